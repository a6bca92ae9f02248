// What a bundle fetches after the first slow call, in one chunk.
export { load } from 'splitbase/load.js';
export { PATCHES } from '../../libraries/patches.js';
