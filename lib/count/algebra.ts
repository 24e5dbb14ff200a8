import type { SparseMatrix } from "./term_matrix.ts";

/** A matrix with a column for each topic, stored column by column. */
export type Columns = Float64Array[];

/** The matrix with its rows and columns exchanged. */
export function transposed({ width, starts, columns, values }: SparseMatrix): SparseMatrix {
  const turned = {
    width: starts.length - 1,
    starts: new Uint32Array(width + 1),
    columns: new Uint32Array(columns.length),
    values: new Float32Array(values.length),
  };
  for (let cell = 0; cell < columns.length; cell++) turned.starts[columns[cell] + 1]++;
  for (let column = 0; column < width; column++) turned.starts[column + 1] += turned.starts[column];
  const next = turned.starts.slice();
  for (let row = 0; row < turned.width; row++) {
    for (let cell = starts[row]; cell < starts[row + 1]; cell++) {
      const place = next[columns[cell]]++;
      turned.columns[place] = row;
      turned.values[place] = values[cell];
    }
  }
  return turned;
}

/** The product of a sparse matrix and some vectors. This is most of the work, so it takes four vectors at a time. */
export function times({ starts, columns, values }: SparseMatrix, vectors: Columns): Columns {
  const height = starts.length - 1;
  const products = vectors.map(() => new Float64Array(height));
  for (let first = 0; first < vectors.length; first += 4) {
    const four = [0, 1, 2, 3].map((offset) => Math.min(first + offset, vectors.length - 1));
    const [a, b, c, d] = four.map((index) => vectors[index]);
    const [intoA, intoB, intoC, intoD] = four.map((index) => products[index]);
    for (let row = 0, cell = 0; row < height; row++) {
      let sumA = 0, sumB = 0, sumC = 0, sumD = 0;
      for (const end = starts[row + 1]; cell < end; cell++) {
        const column = columns[cell], value = values[cell];
        sumA += value * a[column];
        sumB += value * b[column];
        sumC += value * c[column];
        sumD += value * d[column];
      }
      intoA[row] = sumA;
      intoB[row] = sumB;
      intoC[row] = sumC;
      intoD[row] = sumD;
    }
  }
  return products;
}

/** The dot product. */
export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** Adds `factor` times `other` to `vector`. */
export function addScaled(vector: Float64Array, factor: number, other: Float64Array): void {
  for (let at = 0; at < vector.length; at++) vector[at] += factor * other[at];
}

/** Scales a vector to length 1, unless it is zero, and returns the length that it had. */
export function normalize(vector: Float64Array): number {
  const length = Math.sqrt(dot(vector, vector));
  if (length > 0) { for (let at = 0; at < vector.length; at++) vector[at] /= length; }
  return length;
}
