import { Worker } from 'node:worker_threads';

new Worker(new URL('by-import.js', import.meta.url));
