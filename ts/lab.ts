// The lab: every method of the five papers on any group, with a trace and operation counts.
// Nothing here is constant time.
export type { Coordinates } from './lab/arithmetic.js';
export { methods } from './lab/model/catalogue.js';
export type {
  Method,
  MethodChoice,
  MethodDescription,
  MethodName,
  Parameter,
} from './lab/model/catalogue.js';
export type { Counts, FieldCounts, GroupCounts, Operation } from './lab/model/counts.js';
export { curveNames, curves, type CurveName } from './lab/model/curves.js';
export { examples, type Erratum, type Example } from './lab/examples.js';
export { formatTrace, type FormatOptions } from './lab/format.js';
export {
  pointsOf,
  pointToMontgomery,
  pointToWeierstrass,
  toMontgomery,
  toWeierstrass,
} from './lab/forms.js';
export type {
  Element,
  Integers,
  Modp,
  MontgomeryCurve,
  Point,
  WeierstrassCurve,
} from './lab/model/descriptions.js';
export type { Group, GroupKind } from './lab/model/groups.js';
export { pseudocode } from './lab/pseudocode.js';
export { recode } from './lab/recode.js';
export type {
  ChainTerms,
  CombDigits,
  CoverDigits,
  HalfDigits,
  NafCombDigits,
  PlainDigits,
  PrimeDigits,
  RecodeOptions,
  Recoding,
  RnsDigits,
  SegmentDigits,
} from './lab/recode.js';
export { countOperations, layoutOf, run, tableOf } from './lab/run.js';
export type { CountOptions, LayoutOptions, Run, RunOptions, TableOptions } from './lab/run.js';
export type { Access, Phase, Step, StepEvent, StepOf, StepValues } from './lab/model/step.js';
export type { Layout, TableRow } from './lab/model/layout.js';
