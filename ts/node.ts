// What needs Node's file system. Bun and Deno have it too.
export { fileStore } from './stores/file.js';
export type { ListingStore, TableStore } from './stores/store.js';
