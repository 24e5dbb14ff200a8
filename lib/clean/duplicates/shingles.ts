import { crc32 } from "node:zlib";
import { type Hash, mix } from "../../text/hash.ts";
import { fold, foldLow, WordList } from "../word_list.ts";

/** Similarity is the Jaccard index of two texts' sets of shingles, which are runs of this many words. */
export const SHINGLE = 5;

/** A text's words and shingles, whatever their case and punctuation. It holds until the next one is made. */
export interface Shingled {
  text: string;
  words: WordList;
  /** The hash of the shingle that starts at each word. */
  shingles: Uint32Array;
}

// Allocating these for each page would cost as much as reading a short one.
const words = new WordList({ ignoresCase: true });
let room = new Uint32Array(0);

/** Reads a text. One that is shorter than a shingle has none. */
export function shingled(text: string): Shingled {
  const { hashes, size } = words.read(text);
  if (room.length < size) room = new Uint32Array(2 * size);
  const shingles = room.subarray(0, Math.max(0, size - SHINGLE + 1));
  // A polynomial in the last five words, which rolls along the text.
  const base = 0x01000193;
  let [hash, leaving] = [0, 1];
  for (let power = 0; power < SHINGLE; power++) leaving = Math.imul(leaving, base);
  for (let word = 0; word < size; word++) {
    hash = Math.imul(hash, base) + hashes[word] | 0;
    if (word >= SHINGLE) hash = hash - Math.imul(hashes[word - SHINGLE], leaving) | 0;
    if (word >= SHINGLE - 1) shingles[word - SHINGLE + 1] = mix(hash);
  }
  return { text, words, shingles };
}

/** A key that equal texts share. The native checksum takes a fraction of the time of hashing every character here. */
export function textKey({ text, shingles }: Shingled): Hash {
  return [mix(crc32(text)), mix(text.length + (shingles[shingles.length >> 1] ?? 0) | 0)];
}

/** How a MinHash signature is cut up. Two texts of similarity J share a band with odds of 1 - (1 - J^rows)^count. */
export interface Bands {
  count: number;
  rows: number;
}

/** The bands with which a pair of just this similarity is missed once in 10,000 times: 13 of 6 rows at 0.9. */
export function bandsFor(similarity: number): Bands {
  const rows = similarity >= 0.8 ? 6 : 4;
  return { rows, count: Math.max(1, Math.ceil(Math.log(1e-4) / Math.log(1 - similarity ** rows))) };
}

const BINS = 512;
const least = new Uint32Array(BINS);
const EMPTY = 0xffffffff;

/** The key of each band, by MinHash with one permutation: the signature is the least hash in each bin. */
export function bandKeys({ shingles }: Shingled, { count, rows }: Bands): Hash[] {
  if (shingles.length === 0) return [];
  least.fill(EMPTY);
  for (let at = 0; at < shingles.length; at++) {
    const hash = shingles[at];
    if (hash < least[hash & BINS - 1]) least[hash & BINS - 1] = hash;
  }
  const keys: Hash[] = [];
  for (let band = 0; band < count; band++) {
    let high = band + 1, low = band + 1;
    // A short text leaves bins empty, so a band takes the next filled ones. Each band walks the bins at its own odd
    // stride, or the bands of a short text would all be nearly the same.
    const first = Math.floor(band * BINS / count), stride = 2 * band + 1;
    for (let step = 0, taken = 0; step < BINS && taken < rows; step++) {
      const value = least[first + step * stride & BINS - 1];
      if (value === EMPTY) continue;
      high = fold(high, value);
      low = foldLow(low, value);
      taken++;
    }
    keys.push([mix(high), mix(low)]);
  }
  return keys;
}
