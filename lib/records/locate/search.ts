import { linesOf, type Region, textOf } from "../page/region.ts";
import { sharedCount } from "../numbers.ts";

const IGNORED = /[\s\u00AD\u200B-\u200F\u2060\uFDD0-\uFDD4]/g;
/** How much of two texts must be the same for one to be suggested for the other. */
const LEAST_RESEMBLANCE = 0.6;
const MAX_PIECE_PLACES = 10_000;

/** Text without what changes when a person copies it: spacing, letter case, and the style of quotes and dashes. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(IGNORED, "").toUpperCase()
    .replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[‐‑–—]/g, "-");
}

/** From 0 to 1, the share of two texts' pairs of letters that both have. */
function resemblance(first: string, second: string): number {
  const pairsOf = (text: string): string[] =>
    Array.from({ length: text.length - 1 }, (_, at) => text.slice(at, at + 2));
  const [a, b] = [pairsOf(` ${first} `), pairsOf(` ${second} `)];
  return 2 * sharedCount(a, b) / (a.length + b.length);
}

/** Finds values in the text of a region, whatever tags and spaces lie between their characters. */
export class TextSearch {
  readonly #region: Region;
  #folded = "";
  /** The position in the stream of each folded character. */
  readonly #positions: number[] = [];

  constructor(region: Region) {
    this.#region = region;
    for (const run of region.page.stream.slice(region.start, region.end).matchAll(/[!-~]+|[^\s\uFDD0-\uFDD4]/gu)) {
      const ascii = run[0] <= "\x7F";
      const folded = ascii ? run[0].toUpperCase() : fold(run[0]);
      this.#folded += folded;
      for (let index = 0; index < folded.length; index++) {
        this.#positions.push(region.start + run.index + (ascii ? index : 0));
      }
    }
  }

  /** The first `limit` places where a folded value stands. */
  find(folded: string, limit: number): Region[] {
    return this.#indexesOf(folded, limit).map((index) => this.#regionAt(index, folded.length));
  }

  /** The stretch of text that shares most four-letter pieces with a folded value, in the same order. */
  nearest(folded: string): string | undefined {
    const size = Math.min(folded.length < 8 ? 2 : 4, folded.length);
    const votes = new Map<number, number>();
    for (let offset = 0; offset + size <= Math.min(folded.length, 200); offset++) {
      const piece = folded.slice(offset, offset + size);
      for (const at of this.#indexesOf(piece, MAX_PIECE_PLACES)) {
        const start = Math.max(0, at - offset);
        votes.set(start, (votes.get(start) ?? 0) + 1);
      }
    }
    const [best] = [...votes].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
    if (!best) return undefined;
    const guess = this.#regionAt(best[0], Math.min(folded.length, this.#folded.length - best[0]));
    // A value that is a letter too long would reach into the next line.
    const lines = linesOf(guess).filter((line) => textOf(line).length > 2);
    const near = lines.length > 0 ? { ...lines[0], end: lines.at(-1)!.end } : guess;
    const { stream } = near.page;
    // A message reads better with whole words.
    while (/[a-z\d]/i.test(stream[near.start - 1] ?? "") && near.start > this.#region.start) near.start--;
    while (/[a-z\d]/i.test(stream[near.end] ?? "") && near.end < this.#region.end) near.end++;
    return resemblance(folded, fold(textOf(near))) >= LEAST_RESEMBLANCE ? textOf(near) : undefined;
  }

  #indexesOf(folded: string, limit: number): number[] {
    const indexes: number[] = [];
    let index = this.#folded.indexOf(folded);
    for (; index >= 0 && indexes.length < limit; index = this.#folded.indexOf(folded, index + 1)) indexes.push(index);
    return indexes;
  }

  #regionAt(index: number, length: number): Region {
    const { page } = this.#region;
    const last = this.#positions[index + length - 1];
    return { page, start: this.#positions[index], end: last + (page.stream.codePointAt(last)! > 0xFFFF ? 2 : 1) };
  }
}
