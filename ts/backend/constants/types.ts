export interface CurveConstants {
  readonly p: bigint;
  readonly n: bigint;
  readonly h: bigint;
  readonly a: bigint;
  readonly Gx: bigint;
  readonly Gy: bigint;
}

export interface WeierstrassConstants extends CurveConstants {
  readonly b: bigint;
}

export interface EdwardsConstants extends CurveConstants {
  readonly d: bigint;
}
