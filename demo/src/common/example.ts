/** The parameters of RNP19's worked example, which the lessons and Side channels follow. */
export const SPLITTING = { name: 'split-prime', R: 89, c: 8 } as const;
