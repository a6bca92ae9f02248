// The four methods that the eavesdropper watches.

interface Subject {
  title: string;
  story: string;
  /** What the attack reads. */
  source: string;
}

const subjects = {
  binary: {
    title: 'Double-and-add',
    story:
      'Modulo p it is called square-and-multiply. It adds only for a 1, so the bars spell the secret in binary: after the leading 1, a short bar alone is a 0, and a short and a tall one are a 1.',
    source: 'the operations',
  },
  sabm: {
    title: 'Buffered additions (SABM, MH11)',
    story:
      'Additions wait in a queue, the buffer, and leave it at a fixed rate. That hides the bits unless it overflows. But it is written exactly when a bit is 1.',
    source: "the buffer's writes",
  },
  direct: {
    title: "The paper's splitting (RNP19)",
    story:
      'Every digit costs one addition, which is what the paper calls constant time. But the column read and the bucket written are the digit.',
    source: 'the addresses',
  },
  scanned: {
    title: "Splitting in splitbase's scanned form",
    story:
      'The same method, but each digit reads its whole row and rewrites every bucket. Arithmetic, not the address, picks the one that it wants.',
    source: 'the addresses',
  },
} satisfies Record<string, Subject>;

export type SubjectName = keyof typeof subjects;
export const SUBJECTS: Readonly<Record<SubjectName, Subject>> = subjects;
