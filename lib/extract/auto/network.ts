/** A network with one hidden layer. It errs on other blocks than the trees do, so their mean is better than either. */
export interface Network {
  /** The columns that it reads. */
  features: Uint8Array;
  /** For each feature, a typical size. A value `x` enters as `x / (|x| + scale)`. */
  scales: Float32Array;
  /** For each hidden unit, a weight for each feature and then its bias. The units are a multiple of four. */
  hidden: Float32Array;
  /** A weight for each hidden unit, and then the bias. */
  output: Float32Array;
}

const INPUTS = new Float64Array(257);

/** The network's log odds for the row of features that starts at `row`. */
export function infer({ features, scales, hidden, output }: Network, rows: Float32Array, row: number): number {
  const width = scales.length + 1, units = output.length - 1;
  for (let feature = 0; feature < scales.length; feature++) {
    const value = rows[row + features[feature]];
    INPUTS[feature] = value / (Math.abs(value) + scales[feature]);
  }
  INPUTS[scales.length] = 1;
  let odds = output[units];
  // Four units at a time, since each addition to one waits for the addition before.
  for (let unit = 0; unit < units; unit += 4) {
    let a = 0, b = 0, c = 0, d = 0;
    for (let feature = 0, at = unit * width; feature < width; feature++, at++) {
      const input = INPUTS[feature];
      a += input * hidden[at];
      b += input * hidden[at + width];
      c += input * hidden[at + 2 * width];
      d += input * hidden[at + 3 * width];
    }
    odds += Math.max(0, a) * output[unit] + Math.max(0, b) * output[unit + 1] + Math.max(0, c) * output[unit + 2] +
      Math.max(0, d) * output[unit + 3];
  }
  return odds;
}
