// The copy of elliptic that ethers 5 carries in its ES modules, which bundlers take.
import type { Library } from '../../library.js';
import { bundleEdits } from '../elliptic/index.js';
import versions from './versions.json' with { type: 'json' };

export const ethers5: Library = {
  name: '@ethersproject/signing-key',
  folder: 'ethers-5',
  versions,
  edited: ['lib.esm/elliptic.js'],
  bypassed: [],
  edits: () => bundleEdits('signature'),
};
