// A page gets its modules as hex. Base64 is shorter, but hides a module's repeats from gzip, and so
// ends up a fifth larger on the wire.
export { decodeHex as decodeModule } from './decode-hex.js';
