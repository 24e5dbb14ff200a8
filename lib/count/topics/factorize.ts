// Non-negative matrix factorisation: each document is a sum of topics, and each topic is a weight for every word.
import type { SparseMatrix } from "../term_matrix.ts";
import { addScaled, type Columns, dot, normalize, times, transposed } from "../algebra.ts";

/** For each topic, the weight of each word, and its weight in each document. */
export interface Factors {
  words: Columns;
  documents: Columns;
}

const POWER_STEPS = 5;
const MOST_SWEEPS = 30;
/** The fit ends when a sweep explains less than this share more. */
const TOLERANCE = 1e-3;
/** Keeps a document that resembles no other from getting a huge weight, and with it a topic of its own. */
const LEAST_CROWD = 0.3;
/** Xu, Liu and Gong use a half, which did a little worse on corpora whose subjects are alike in size. */
const BALANCE = 0.4;

/** The factors of a matrix, from `guess`: for each topic, a random number for each word. */
export async function factorize(given: SparseMatrix, guess: Columns, pause: () => Promise<void>): Promise<Factors> {
  const matrix = balanced(given);
  const turned = transposed(matrix);
  const { words, documents } = await firstFactors(matrix, turned, guess, pause);
  let explained = 0;
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    improve(documents, words, times(matrix, words));
    const before = explained;
    explained = improve(words, documents, times(turned, documents));
    if (explained - before < TOLERANCE * explained) break;
    await pause();
  }
  words.forEach(normalize);
  // The documents' weights are fitted again without the balance, so that they can be compared between documents.
  const targets = times(given, words);
  for (let sweep = 0; sweep < 10; sweep++) improve(documents, words, targets);
  return { words, documents };
}

/**
 * Weighs a document down by how many others resemble it. Otherwise a crowd of near-alike pages takes several topics,
 * and a small subject gets none. This is the normalised-cut weighting of Xu, Liu and Gong (2003).
 */
function balanced(matrix: SparseMatrix): SparseMatrix {
  const { width, starts, columns } = matrix;
  const values = matrix.values.slice();
  const totals = new Float64Array(width);
  for (let cell = 0; cell < values.length; cell++) totals[columns[cell]] += values[cell];
  const [crowds] = times(matrix, [totals]);
  const usual = crowds.reduce((sum, crowd) => sum + crowd, 0) / crowds.length;
  crowds.forEach((crowd, row) => {
    const weight = (crowd / usual + LEAST_CROWD) ** -BALANCE;
    for (let cell = starts[row]; cell < starts[row + 1]; cell++) values[cell] *= weight;
  });
  return { ...matrix, values };
}

/** A start from the matrix's main directions, each cut to its stronger sign: Boutsidis and Gallopoulos's NNDSVD. */
async function firstFactors(
  matrix: SparseMatrix,
  turned: SparseMatrix,
  words: Columns,
  pause: () => Promise<void>,
): Promise<Factors> {
  for (let step = 0; step < POWER_STEPS; step++) {
    words = times(turned, times(matrix, words));
    words.forEach((direction, index) => {
      for (const earlier of words.slice(0, index)) addScaled(direction, -dot(direction, earlier), earlier);
      normalize(direction);
    });
    await pause();
  }
  const documents = times(matrix, words);
  for (const [topic, direction] of words.entries()) {
    const strength = (sign: number): number => squaresWith(sign, direction) * squaresWith(sign, documents[topic]);
    const sign = strength(1) >= strength(-1) ? 1 : -1;
    for (const vector of [direction, documents[topic]]) {
      for (let at = 0; at < vector.length; at++) vector[at] = Math.max(0, sign * vector[at]);
    }
  }
  return { words, documents };
}

function squaresWith(sign: number, vector: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) if (sign * vector[at] > 0) sum += vector[at] ** 2;
  return sum;
}

/**
 * Fits one factor a row and a topic at a time, while the `other` stays fixed. `targets` is the matrix times that other.
 * Returns how much of the matrix's squared size the factors now explain. Most weights are zero, and cost nothing.
 */
function improve(factor: Columns, other: Columns, targets: Columns): number {
  const overlaps = overlapsOf(other);
  const k = factor.length;
  // For each topic, the part of this row's target that is not yet explained.
  const rest = new Float64Array(k);
  const explain = (topic: number, weight: number): void => {
    if (weight !== 0) { for (let next = 0; next < k; next++) rest[next] -= weight * overlaps[topic * k + next]; }
  };
  let explained = 0;
  for (let row = 0; row < factor[0].length; row++) {
    for (let topic = 0; topic < k; topic++) rest[topic] = targets[topic][row];
    for (let topic = 0; topic < k; topic++) explain(topic, factor[topic][row]);
    for (let topic = 0; topic < k; topic++) {
      const old = factor[topic][row], own = overlaps[topic * k + topic];
      if (old === 0 && rest[topic] <= 0) continue;
      factor[topic][row] = own > 0 ? Math.max(0, old + rest[topic] / own) : 0;
      explain(topic, factor[topic][row] - old);
    }
    for (let topic = 0; topic < k; topic++) explained += factor[topic][row] * (targets[topic][row] + rest[topic]);
  }
  return explained;
}

/** The dot product of each pair of vectors, row after row. */
function overlapsOf(vectors: Columns): Float64Array {
  const k = vectors.length;
  const [overlaps, weights, topics] = [new Float64Array(k * k), new Float64Array(k), new Int32Array(k)];
  for (let row = 0; row < vectors[0].length; row++) {
    let count = 0;
    for (let topic = 0; topic < k; topic++) {
      topics[count] = topic;
      weights[count] = vectors[topic][row];
      if (weights[count] !== 0) count++;
    }
    for (let a = 0; a < count; a++) {
      for (let b = 0; b < count; b++) overlaps[topics[a] * k + topics[b]] += weights[a] * weights[b];
    }
  }
  return overlaps;
}
