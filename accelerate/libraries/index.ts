import type { Library } from '../library.js';
import { cognito } from './cognito/index.js';
import { elliptic } from './elliptic/index.js';
import { ethers5 } from './ethers-5/index.js';

export const LIBRARIES: readonly Library[] = [cognito, elliptic, ethers5];
