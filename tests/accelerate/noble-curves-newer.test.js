import { nobleCurves } from '../../accelerate/libraries/noble-curves/index.ts';
import { isFrom } from '../../accelerate/library.ts';
import { testNobleCurves } from './noble/curves.js';
import { describeVersions } from './support/differential.js';

const versions = Object.keys(nobleCurves.versions).filter((version) => isFrom(version, '1.9.2'));

describeVersions(nobleCurves, testNobleCurves, versions);
