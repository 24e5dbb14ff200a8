/**
 * One named part of a key's value: how it is stored in 32-bit numbers, and how two of them become one. A merge must be
 * associative and commutative, or the result would depend on page order. A part that is not emitted is all zeros, which
 * must change nothing.
 */
export interface Mergeable<T> {
  /** How many numbers it takes. */
  width: number;
  /** Stores a value at `at`. */
  write(numbers: Uint32Array, at: number, value: T): void;
  /** The value that is stored at `at`. */
  read(numbers: Uint32Array, at: number): T;
  /** Folds the value at `from` into the one at `into`. */
  merge(numbers: Uint32Array, into: number, from: number): void;
}

function wholeNumber(merge: Mergeable<number>["merge"]): Mergeable<number> {
  return { width: 1, write: (numbers, at, value) => numbers[at] = value, read: (numbers, at) => numbers[at], merge };
}

/** Adds whole numbers, up to a total of 4 billion. */
export const sum: Mergeable<number> = wholeNumber((numbers, into, from) => numbers[into] += numbers[from]);

/** Keeps the greatest of whole numbers under 2³². */
export const max: Mergeable<number> = wholeNumber((numbers, into, from) =>
  numbers[into] = Math.max(numbers[into], numbers[from])
);

const WORD = 2 ** 32;
const FRACTION_STEPS = 2 ** 12;

/** Adds shares and other numbers that are not negative. Each is rounded to 1/4096, so their order cannot matter. */
export const fractionSum: Mergeable<number> = {
  width: 2,
  write(numbers, at, value): void {
    const steps = Math.round(value * FRACTION_STEPS);
    numbers[at] = steps / WORD;
    numbers[at + 1] = steps;
  },
  read: (numbers, at) => (numbers[at] * WORD + numbers[at + 1]) / FRACTION_STEPS,
  merge(numbers, into, from): void {
    const low = numbers[into + 1] + numbers[from + 1];
    numbers[into] += numbers[from] + (low >= WORD ? 1 : 0);
    numbers[into + 1] = low;
  },
};

/** Keeps the greatest of lists of `width` whole numbers, compared from the first. It picks one page to speak for all. */
export function greatestList(width: number): Mergeable<ArrayLike<number>> {
  return {
    width,
    write: (numbers, at, list) => numbers.set(list, at),
    read: (numbers, at) => numbers.slice(at, at + width),
    merge(numbers, into, from): void {
      let same = 0;
      while (same < width && numbers[into + same] === numbers[from + same]) same++;
      if (same < width && numbers[from + same] > numbers[into + same]) numbers.copyWithin(into, from, from + width);
    },
  };
}
