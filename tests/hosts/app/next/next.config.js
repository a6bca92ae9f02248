import { fileURLToPath } from 'node:url';
import { filter } from 'splitbase/loader.js';

export default {
  output: 'export',
  distDir: 'build',
  turbopack: {
    root: fileURLToPath(new URL('..', import.meta.url)),
    rules: { '*.js': { condition: { path: filter }, loaders: ['splitbase/loader.js'] } },
  },
};
