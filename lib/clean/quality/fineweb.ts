import { endsSentence, lengthOf, type Line, repeated, shareOf } from "./prose.ts";
import type { PageRule } from "./rule.ts";

/** The rules of FineWeb (Penedo et al. 2024). Each is a limit, or false to turn the rule off. */
export interface FineWebOptions {
  /** The share of lines that end as a sentence does. Default: 0.12. */
  minPunctuatedLines?: number | false;
  /** The share of lines of 30 characters or fewer. Default: 0.67. */
  maxShortLines?: number | false;
  /** The share of characters in lines that repeat an earlier one. Default: 0.01. */
  maxDuplicateCharacters?: number | false;
  /** Line breaks for each word. Default: 0.3. */
  maxLineBreaks?: number | false;
}

const SHORT_LINE = 30;

/** A Chinese character or a Korean syllable says about as much as three letters. */
function isShort({ text }: Line): boolean {
  return text.length <= SHORT_LINE && text.replace(/[\u3040-\u9fff\uac00-\ud7af]/g, "...").length <= SHORT_LINE;
}

/** FineWeb's rules. */
export const FINEWEB: Readonly<Record<keyof FineWebOptions, PageRule>> = {
  minPunctuatedLines: {
    limit: 0.12,
    measure: ({ lines, hasStops }) => hasStops ? shareOf(lines, endsSentence) : undefined,
  },
  maxShortLines: { limit: 0.67, measure: ({ lines }) => shareOf(lines, isShort) },
  maxDuplicateCharacters: {
    limit: 0.01,
    measure({ lines }) {
      const texts = lines.map(({ text }) => text);
      return lengthOf(repeated(texts)) / Math.max(1, lengthOf(texts));
    },
  },
  maxLineBreaks: {
    limit: 0.3,
    measure: ({ lines }) =>
      Math.max(0, lines.length - 1) / Math.max(1, lines.reduce((sum, { words }) => sum + words, 0)),
  },
};
