import type { Library } from '../library.js';

export const LIBRARIES: readonly Library[] = [];
