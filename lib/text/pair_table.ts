/** A slot is the first of a pair, the second, their number (0 where the slot is free), and padding to a power of two. */
const WIDTH = 4;
const FEWEST_SLOTS = 64;

/**
 * A hash table with a positive number for each pair of 32-bit numbers, such as two words or the halves of a
 * hash. A `Map` cannot take a pair without making a string of it, ends at 16 million entries, and needs several times
 * the memory.
 */
export class PairTable {
  #slots = new Int32Array(FEWEST_SLOTS * WIDTH);
  #mask = (FEWEST_SLOTS - 1) * WIDTH;
  #size = 0;

  /** How many pairs it holds. */
  get size(): number {
    return this.#size;
  }

  /** A pair's number, or 0. */
  get(first: number, second: number): number {
    return this.#slots[this.#placeOf(first | 0, second | 0) + 2] >>> 0;
  }

  /** Adds a positive amount to a pair's number, and returns the sum. */
  add(first: number, second: number, amount = 1): number {
    const slots = this.#slots, at = this.#placeOf(first | 0, second | 0), before = slots[at + 2] >>> 0;
    slots[at] = first;
    slots[at + 1] = second;
    slots[at + 2] = before + amount;
    if (before === 0 && ++this.#size * WIDTH > 0.6 * this.#mask) this.#grow();
    return before + amount;
  }

  /** Empties it, with room for `expected` pairs. This is quicker than making a new table for each page. */
  clear(expected = 0): this {
    const length = WIDTH << 32 - Math.clz32(Math.max(FEWEST_SLOTS, 2 * expected) - 1);
    if (length > this.#slots.length) this.#slots = new Int32Array(length);
    else this.#slots.fill(0, 0, length);
    this.#mask = length - WIDTH;
    this.#size = 0;
    return this;
  }

  /** Each pair whose number is `least` or more, unsigned and in no useful order. */
  *atLeast(least: number): Generator<[first: number, second: number, count: number]> {
    const slots = this.#slots;
    for (let at = 0; at <= this.#mask; at += WIDTH) {
      if (slots[at + 2] >>> 0 >= least) yield [slots[at] >>> 0, slots[at + 1] >>> 0, slots[at + 2] >>> 0];
    }
  }

  #placeOf(first: number, second: number): number {
    const slots = this.#slots, mask = this.#mask;
    let hash = Math.imul(Math.imul(first, 0x9e3779b1) + second | 0, 0x85ebca6b);
    hash = Math.imul(hash ^ hash >>> 16, 0xc2b2ae35);
    let at = (hash ^ hash >>> 15) & mask;
    while (slots[at + 2] !== 0 && (slots[at] !== first || slots[at + 1] !== second)) at = at + WIDTH & mask;
    return at;
  }

  #grow(): void {
    const old = this.#slots.subarray(0, this.#mask + WIDTH);
    this.#slots = new Int32Array(old.length * 2);
    this.#mask = this.#slots.length - WIDTH;
    this.#size = 0;
    for (let at = 0; at < old.length; at += WIDTH) {
      if (old[at + 2] !== 0) this.add(old[at], old[at + 1], old[at + 2] >>> 0);
    }
  }
}
