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
 * Fits each topic of one factor in turn, while the rest stay fixed. `targets` is the matrix times the `other` factor.
 * Returns how much of the matrix's squared size the factors now explain.
 */
function improve(factor: Columns, other: Columns, targets: Columns): number {
  const overlaps = other.map((a, row) => other.slice(0, row + 1).map((b) => dot(a, b)));
  const rest = new Float64Array(factor[0].length);
  let explained = 0;
  for (const [topic, vector] of factor.entries()) {
    const own = overlaps[topic][topic];
    if (own === 0) {
      vector.fill(0);
      continue;
    }
    rest.set(targets[topic]);
    for (let earlier = 0; earlier < topic; earlier++) addScaled(rest, -overlaps[topic][earlier], factor[earlier]);
    vector.set(rest);
    for (let later = topic + 1; later < factor.length; later++) {
      addScaled(vector, -overlaps[later][topic], factor[later]);
    }
    for (let at = 0; at < vector.length; at++) vector[at] = vector[at] > 0 ? vector[at] / own : 0;
    explained += 2 * dot(vector, rest) - own * dot(vector, vector);
  }
  return explained;
}
