export { arithmetic } from './backend/arithmetic.js';
export { SplitbaseError, type ErrorCode } from './runtime/errors.js';
export { isSupported } from './runtime/supported.js';
export { harden, type HardenOptions } from './schemes/harden.js';
export { setKeyCache, type KeyCacheOptions } from './tables/key-cache.js';
