import { PairTable } from "../text/pair_table.ts";
import { CAPACITY, LONGEST_WORD } from "./memo.ts";
import type { Spans } from "./scan/spans.ts";

/**
 * Remembers a number for each written form, by a 64-bit hash of its characters, so that a word met before is neither
 * cut out of its text nor worked on again.
 */
export class WordNumbers {
  /** One more than each word's number, by the halves of its hash. */
  readonly #table = new PairTable();
  #numbers = new Int32Array(256);
  #hashes = new Int32Array(512);
  #characters = 0;
  readonly #numberOf: (word: string) => number;
  // Random seeds keep a hostile text from making its words collide.
  readonly #seeds = crypto.getRandomValues(new Int32Array(2));

  /** `numberOf` is asked once for each new word. */
  constructor(numberOf: (word: string) => number) {
    this.#numberOf = numberOf;
  }

  /** Whether its owner should start afresh, to keep memory flat. */
  get isFull(): boolean {
    return this.#table.size > CAPACITY || this.#characters > LONGEST_WORD * CAPACITY;
  }

  /** The number of the word at each span, in an array that the next call overwrites. */
  numbersOf(spans: Spans): Int32Array {
    const { text, starts, ends, size } = spans;
    if (this.#numbers.length < size) {
      [this.#numbers, this.#hashes] = [new Int32Array(starts.length), new Int32Array(2 * starts.length)];
    }
    const [numbers, hashes] = [this.#numbers, this.#hashes];
    hashAll(spans, this.#seeds, hashes);
    // Hashing is done first, so that the processor can overlap the cache misses of these look-ups.
    for (let span = 0; span < size; span++) {
      const high = hashes[2 * span];
      const low = hashes[2 * span + 1];
      numbers[span] = (this.#table.get(high, low) || this.#add(high, low, text.slice(starts[span], ends[span]))) - 1;
    }
    return numbers;
  }

  #add(high: number, low: number, slice: string): number {
    // A slice of 13 characters or more would keep its whole text in memory.
    const stored = this.#numberOf(slice.length < 13 ? slice : ` ${slice}`.trimStart()) + 1;
    this.#characters += slice.length;
    return this.#table.add(high, low, stored);
  }
}

/** Writes the two halves of each word's hash in turn. */
function hashAll({ codes, starts, ends, size }: Spans, seeds: Int32Array, hashes: Int32Array): void {
  for (let span = 0; span < size; span++) {
    let high = seeds[0];
    let low = seeds[1];
    for (let at = starts[span], end = ends[span]; at < end; at++) {
      high = Math.imul(high ^ codes[at], 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low + codes[at], 0x85ebca77);
      low ^= low >>> 13;
    }
    hashes[2 * span] = high;
    hashes[2 * span + 1] = low;
  }
}
