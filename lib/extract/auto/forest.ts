/** Every tree is stored whole to this depth, so that walking one takes no branch. */
export const DEPTH = 6;
/** Leaves in a tree. Its splits are numbered from 1, and the children of split `n` are `2n` and `2n + 1`. */
export const LEAVES: number = 1 << DEPTH;

/** Boosted trees, in a multiple of four. Each array has {@link LEAVES} entries for each tree. */
export interface Forest {
  features: Uint8Array;
  /** A value above its threshold goes right. */
  thresholds: Float32Array;
  leaves: Float32Array;
}

/** The sum of the trees' leaves, in log odds, for the row of features that starts at `row`. */
export function predict({ features, thresholds, leaves }: Forest, rows: Float32Array, row: number): number {
  let sum = 0;
  // Four trees at a time, since each step of one waits for the step before.
  for (let a = 0; a < leaves.length; a += 4 * LEAVES) {
    const b = a + LEAVES, c = b + LEAVES, d = c + LEAVES;
    let inA = 1, inB = 1, inC = 1, inD = 1;
    for (let level = 0; level < DEPTH; level++) {
      inA = inA << 1 | +(rows[row + features[a | inA] | 0] > thresholds[a | inA]);
      inB = inB << 1 | +(rows[row + features[b | inB] | 0] > thresholds[b | inB]);
      inC = inC << 1 | +(rows[row + features[c | inC] | 0] > thresholds[c | inC]);
      inD = inD << 1 | +(rows[row + features[d | inD] | 0] > thresholds[d | inD]);
    }
    sum += leaves[a + inA - LEAVES] + leaves[b + inB - LEAVES] + leaves[c + inC - LEAVES] + leaves[d + inD - LEAVES];
  }
  return sum;
}

/** The probability for some log odds. */
export function probabilityOf(odds: number): number {
  return 1 / (1 + Math.exp(-odds));
}

/** The log odds for a probability. */
export function oddsOf(probability: number): number {
  return Math.log(probability / (1 - probability));
}
