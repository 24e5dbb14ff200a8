/**
 * Folds one value into another, both in `values`: the one at `from` into the one at `into`.
 */
export type Merge = (values: Uint32Array, into: number, from: number) => void;

/** The numbers that stand before a record's value: the two halves of its key. */
export const KEY_WIDTH = 2;

/** A growing list of records, each a 64-bit hash and a value of `width` unsigned 32-bit numbers. */
export class Keys {
  #numbers = new Uint32Array(1024);
  #used = 0;

  constructor(readonly width: number) {}

  /** How many records there are. */
  get size(): number {
    return this.#used / (KEY_WIDTH + this.width);
  }

  /** The records, one after another. */
  get records(): Uint32Array {
    return this.#numbers.subarray(0, this.#used);
  }

  /** Forgets all but the first `size` records. */
  truncate(size: number): void {
    this.#numbers.fill(0, size * (KEY_WIDTH + this.width), this.#used);
    this.#used = size * (KEY_WIDTH + this.width);
  }

  /** The array that holds the records. Adding a record may replace it. */
  get numbers(): Uint32Array {
    return this.#numbers;
  }

  /** Adds a record, and returns where its value starts. A list is copied; numbers that it lacks are zero. */
  add(high: number, low: number, value: number | ArrayLike<number>): number {
    const at = this.#used;
    this.#used += KEY_WIDTH + this.width;
    if (this.#used > this.#numbers.length) {
      const larger = new Uint32Array(this.#used * 2);
      larger.set(this.#numbers);
      this.#numbers = larger;
    }
    const numbers = this.#numbers;
    numbers[at] = high;
    numbers[at + 1] = low;
    if (typeof value === "number") numbers[at + KEY_WIDTH] = value;
    else for (let column = 0; column < value.length; column++) numbers[at + KEY_WIDTH + column] = value[column];
    return at + KEY_WIDTH;
  }
}
