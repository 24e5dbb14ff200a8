import { kindAt, MARK, skip, UNSPACED } from "../../text/characters.ts";
import { once } from "../memo.ts";

/** A text, and a growing list of places in it. It is reused from one text to the next. */
export class Spans {
  text = "";
  /** The text's code units, then a zero. A typed array is several times quicker to read than a string. */
  codes: Uint16Array = new Uint16Array(1024);
  starts: Uint32Array = new Uint32Array(256);
  ends: Uint32Array = new Uint32Array(256);
  size = 0;

  /** Starts on a text, with no places. */
  open(text: string): this {
    if (this.codes.length <= text.length) this.codes = new Uint16Array(Math.ceil(text.length * 1.5));
    const { codes } = this;
    const { length } = text;
    for (let at = 0; at < length; at++) codes[at] = text.charCodeAt(at);
    codes[length] = 0;
    this.text = text;
    this.size = 0;
    return this;
  }

  /** Adds the place from `start` up to `end`. */
  add(start: number, end: number): void {
    if (this.size === this.starts.length) [this.starts, this.ends] = [doubled(this.starts), doubled(this.ends)];
    this.starts[this.size] = start;
    this.ends[this.size++] = end;
  }
}

function doubled(numbers: Uint32Array): Uint32Array {
  const larger = new Uint32Array(numbers.length * 2);
  larger.set(numbers);
  return larger;
}

/** Adds to `spans` each token of its text's sentence from `from` to `to`. */
export type TokenScanner = (spans: Spans, from: number, to: number) => void;

const BLANK = 32;

/** The end of the run of ASCII letters from `at`. Most words are such a run and a space, and need no other rule. */
export function plainEnd(codes: Uint16Array, at: number): number {
  while (((codes[at] | 32) - 97) >>> 0 < 26) at++;
  return at;
}

/** Adds the words from `at` on that are only ASCII letters before a space. Returns where something else starts. */
export function addPlainWords(spans: Spans, at: number, to: number): number {
  const { codes } = spans;
  for (let end = plainEnd(codes, at); codes[end] === BLANK && end < to; end = plainEnd(codes, at)) {
    if (end > at) spans.add(at, end);
    at = end + 1;
  }
  return at;
}

const segmenter = once(() => new Intl.Segmenter("en", { granularity: "word" }));
/** The segmenter's time grows with the square of its input. */
const LONGEST_RUN = 400;

/** Adds the words of a run of Chinese, Japanese, Thai or the like, found by ICU's dictionaries. Returns its end. */
export function addUnspaced(spans: Spans, at: number): number {
  const { text } = spans;
  const end = skip(text, at, UNSPACED | MARK);
  while (at < end) {
    const start = at;
    const limit = Math.min(end, start + LONGEST_RUN);
    for (const { index, segment } of segmenter().segment(text.slice(start, limit))) {
      // The last word of a part may be cut short, so it starts the next part.
      if (index > 0 && limit < end && start + index + segment.length === limit) break;
      at = start + index + segment.length;
      if (kindAt(text, start + index) & UNSPACED) spans.add(start + index, at);
    }
  }
  return end;
}
