import { mix } from "../../../lib/text/hash.ts";

/** Random choices that depend only on a seed. */
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = mix(seed + 1);
  }

  /** A whole number from `least` to `most`. */
  between(least: number, most: number): number {
    return least + mix(this.state = this.state + 0x9e3779b9 | 0) % (most - least + 1);
  }

  /** True with the probability `share`. */
  chance(share: number): boolean {
    return this.between(0, 999) < share * 1000;
  }

  /** One of `choices`. */
  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }

  /** The items in a random order. */
  shuffled<T>(items: readonly T[]): T[] {
    const keyed = items.map((item) => ({ item, key: this.between(0, 2 ** 30) }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }

  /** From `least` to `most` results of `make`, joined by `separator`. */
  some(least: number, most: number, make: (index: number) => string, separator = ""): string {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index)).join(separator);
  }
}
