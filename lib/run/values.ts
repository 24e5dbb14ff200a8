import { KEY_WIDTH, type Keys, type Merge } from "./keys.ts";
import type { Mergeable } from "../core/merges.ts";
import type { Emit, Key, Merged } from "../core/rounds.ts";
import { type Hash, hashText } from "../text/hash.ts";

type Value = Record<string, unknown>;

/** Lays a round's named values out as rows of numbers, which are cheap to sort, send and spill. */
export class ValueLayout {
  readonly #parts: { name: string; part: Mergeable<unknown>; offset: number }[] = [];
  /** How many numbers a value takes. */
  readonly width: number = 0;

  constructor(values: Record<string, Mergeable<unknown>>) {
    for (const [name, part] of Object.entries(values)) {
      this.#parts.push({ name, part, offset: this.width });
      this.width += part.width;
    }
  }

  /** Folds one value into another, part by part. */
  readonly merge: Merge = (numbers, into, from) => {
    for (const { part, offset } of this.#parts) part.merge(numbers, into + offset, from + offset);
  };

  /** The function with which a round adds to `keys`. */
  emitter(keys: Keys): Emit<Value> {
    return (key, value) => {
      const hash = hashOf(key);
      const at = keys.add(hash[0], hash[1], 0);
      if (value === undefined) return;
      for (const { name, part, offset } of this.#parts) {
        const given = value[name];
        if (given !== undefined) part.write(keys.numbers, at + offset, given);
      }
    };
  }

  /** The value that starts at `at`. */
  read(numbers: Uint32Array, at: number): Value {
    const value: Value = {};
    for (const { name, part, offset } of this.#parts) value[name] = part.read(numbers, at + offset);
    return value;
  }
}

/** One document's answers: those of a batch's `records` that start at `places`. */
export class MergedValues implements Merged<Value> {
  #placeByKey: Map<number, number> | undefined;

  constructor(readonly layout: ValueLayout, readonly records: Uint32Array, readonly places: Uint32Array) {}

  get size(): number {
    return this.places.length;
  }

  at(index: number): Value {
    return this.#valueAt(this.places[index]);
  }

  get(key: Key): Value {
    const { records, places } = this;
    this.#placeByKey ??= new Map(Array.from(places, (place) => [joined(records[place], records[place + 1]), place]));
    return this.#valueAt(this.#placeByKey.get(joined(...hashOf(key))));
  }

  *[Symbol.iterator](): Generator<Value> {
    for (const place of this.places) yield this.#valueAt(place);
  }

  #valueAt(place: number | undefined): Value {
    if (place === undefined) throw new Error("A step asked for a key that this document did not emit.");
    return this.layout.read(this.records, place + KEY_WIDTH);
  }
}

function hashOf(key: Key): Hash {
  return typeof key === "string" ? hashText(key) : key;
}

/** As much of a hash as one number holds, which is enough to tell one document's keys apart. */
function joined(high: number, low: number): number {
  return (high >>> 0) * 2 ** 21 + (low >>> 11);
}
