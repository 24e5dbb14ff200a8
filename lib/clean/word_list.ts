import { forEachWord } from "../text/words.ts";

const SPACE = 32;
const ZERO = 48;

const lowerCases = new Uint16Array(0x10000);

/** Lowering a whole text first would take half as long again as reading it. Going by capitals joins Greek's two sigmas. */
function lowerCaseOf(code: number): number {
  return lowerCases[code] ||= String.fromCharCode(code).toUpperCase().toLowerCase().charCodeAt(0);
}

/** The words of a text, hashed. One list serves page after page, since allocating would cost more than hashing. */
export class WordList {
  size = 0;
  starts: Uint32Array = new Uint32Array(0);
  ends: Uint32Array = new Uint32Array(0);
  hashes: Int32Array = new Int32Array(0);
  #text = "";
  readonly #ignoresCase: boolean;

  constructor({ ignoresCase = false } = {}) {
    this.#ignoresCase = ignoresCase;
  }

  /** Replaces the list by the words of `text`, or of its part from `start` to `end`. */
  read(text: string, start = 0, end: number = text.length): this {
    if (end - start > this.hashes.length) {
      const room = (end - start) * 2;
      [this.starts, this.ends, this.hashes] = [new Uint32Array(room), new Uint32Array(room), new Int32Array(room)];
    }
    this.size = 0;
    this.#text = text;
    const caseBit = this.#ignoresCase ? 32 : 0;
    // Most words are ASCII letters before a space, or before one sign and a space. Those are hashed as they are read.
    for (let at = start; at < end; at++) {
      const from = at;
      let hash = 0, code = 0;
      for (; at < end && ((code = text.charCodeAt(at)) | 32) - 97 >>> 0 < 26; at++) hash = fold(hash, code | caseBit);
      if (at === end || code <= SPACE || (code < ZERO && text.charCodeAt(at + 1) <= SPACE)) {
        if (at > from) this.#push(from, at, hash);
        continue;
      }
      while (at < end && text.charCodeAt(at) > SPACE) at++;
      forEachWord(text, this.add, from, at);
    }
    return this;
  }

  /** Adds the word at this place of the text that was read last. */
  readonly add = (start: number, end: number): void => {
    const text = this.#text;
    let hash = 0;
    for (let at = start; at < end; at++) {
      hash = fold(hash, this.#ignoresCase ? lowerCaseOf(text.charCodeAt(at)) : text.charCodeAt(at));
    }
    this.#push(start, end, hash);
  };

  #push(start: number, end: number, hash: number): void {
    this.starts[this.size] = start;
    this.ends[this.size] = end;
    this.hashes[this.size++] = hash;
  }
}

/** One more value into a running 32-bit hash. */
export function fold(hash: number, value: number): number {
  hash = Math.imul(hash ^ value, 0x9e3779b1);
  return hash ^ (hash >>> 15);
}

/** Like {@link fold} and unrelated to it, for the other half of a 64-bit key. */
export function foldLow(hash: number, value: number): number {
  hash = Math.imul(hash + value | 0, 0x85ebca77);
  return hash ^ (hash >>> 13);
}
