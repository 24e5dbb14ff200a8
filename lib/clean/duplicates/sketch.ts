// A page shows others its shingles as a Bloom filter, in which they look up their own.
import { PairTable } from "../../text/pair_table.ts";

/** The most shingles in a filter. Of a longer text it holds a sample: those with the least hashes. */
const MOST_SHINGLES = 2048;
const BITS = 1 << 14;
const [CEILING, COUNT, FILTER] = [0, 1, 2];
/** How many numbers a sketch has: the greatest hash in its sample, the sample's size, and the filter. */
export const SKETCH_WIDTH: number = FILTER + BITS / 32;

/** A changed word spoils 5 shingles in a row, and a changed date 7. More is text of the page's own. */
const PASSAGE = 8;

/** How a page compares with another. */
export interface PageComparison {
  /** An estimate of the Jaccard index. */
  similarity: number;
  /** The standard error of that estimate. */
  error: number;
  /** About how many of its shingles the other lacks. */
  ownShingles: number;
  /** Whether it has a passage that the other lacks, and not just a word changed here and there. */
  hasOwnPassage: boolean;
}

const seen = new PairTable();

const firstBit = (hash: number): number => hash & BITS - 1;
const secondBit = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> 18;

/** The sketch of a text with these shingles. */
export function sketchOf(shingles: Uint32Array): Uint32Array {
  const sketch = new Uint32Array(SKETCH_WIDTH);
  const ceiling = sketch[CEILING] = 0xffffffff * Math.min(1, MOST_SHINGLES / shingles.length);
  const set = (bit: number): void => void (sketch[FILTER + (bit >>> 5)] |= 1 << bit);
  seen.clear(Math.min(shingles.length, MOST_SHINGLES));
  for (const hash of shingles) {
    if (hash > ceiling || seen.add(hash, 0) > 1) continue;
    set(firstBit(hash));
    set(secondBit(hash));
  }
  sketch[COUNT] = seen.size;
  return sketch;
}

/** Compares a text's shingles with another's sketch. */
export function compare(shingles: Uint32Array, other: ArrayLike<number>): PageComparison {
  const ceiling = other[CEILING], theirs = other[COUNT];
  const has = (bit: number): boolean => (other[FILTER + (bit >>> 5)] >>> bit & 1) === 1;
  seen.clear(Math.min(shingles.length, MOST_SHINGLES));
  let [hits, lacking, lackingFrom, hasOwnPassage] = [0, 0, 0, false];
  for (let place = 0; place < shingles.length; place++) {
    const hash = shingles[place];
    if (hash > ceiling) continue;
    const isHit = has(firstBit(hash)) && has(secondBit(hash));
    if (seen.add(hash, 0) === 1 && isHit) hits++;
    if (isHit) lacking = 0;
    else if (++lacking === 1) lackingFrom = place;
    // In a sample, a few misses in a row may still be separate changes.
    hasOwnPassage ||= lacking >= PASSAGE - 2 && place - lackingFrom >= PASSAGE - 1;
  }
  // The filter says yes to this share of the shingles that it lacks.
  const falseYes = (1 - Math.exp(-2 * theirs / BITS)) ** 2;
  const misses = (seen.size - hits) / (1 - falseYes);
  const shared = Math.max(0, Math.min(theirs, seen.size - misses));
  const all = Math.max(1, seen.size + theirs - shared);
  const similarity = shared / all;
  const ownShingles = misses * 0xffffffff / ceiling;
  const filterVariance = misses * falseYes * ((1 + similarity) / all) ** 2;
  const sampleVariance = (1 - ceiling / 0xffffffff) * similarity * (1 - similarity) / all;
  return { similarity, error: Math.sqrt(filterVariance + sampleVariance), ownShingles, hasOwnPassage };
}
