export const LOOKUPS = {
  direct: 'Direct, as in the papers',
  scanned: 'Scanned, in constant time',
};
