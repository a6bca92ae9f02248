// The shape of a fixed-base table.

export interface TableRow {
  /** Columns count from 1. Column 0 is the identity, which is not stored. */
  readonly columns: number;
  /** Negative multiples, which follow the others where negation is not free. */
  readonly negatives: number;
}

export interface Layout {
  readonly entries: number;
  readonly rows: readonly TableRow[];
  readonly buckets: number;
  /** R, or 0 for a comb. */
  readonly radix: number;
  /** The digits in radix R; a comb's spacing; or a NAF comb's windows. */
  readonly digits: number;
  /** Q of split-cover, or 0. */
  readonly seedRadix: number;
}
