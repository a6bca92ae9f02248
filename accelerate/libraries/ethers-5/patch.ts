export { preset } from '../elliptic/patch.js';
