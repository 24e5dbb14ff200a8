import { endsInEllipsis, lengthOf, type Prose, repeated, shareOf } from "./prose.ts";
import type { PageRule } from "./rule.ts";

/** The rules of Gopher (Rae et al. 2021). Each is a limit, or false to turn the rule off. */
export interface GopherOptions {
  /** Default: 50. */
  minWords?: number | false;
  /** Default: 100,000. */
  maxWords?: number | false;
  /** In English only. Default: 3. */
  minMeanWordLength?: number | false;
  /** In English only. Default: 10. */
  maxMeanWordLength?: number | false;
  /** Hash signs for each word. Default: 0.1. */
  maxHashes?: number | false;
  /** Ellipses for each word. Default: 0.1. */
  maxEllipses?: number | false;
  /** The share of lines that start with a bullet. Default: 0.9. */
  maxBulletLines?: number | false;
  /** The share of lines that end in an ellipsis. Default: 0.3. */
  maxEllipsisLines?: number | false;
  /** The share of words that have a letter. Default: 0.8. */
  minAlphabeticWords?: number | false;
  /** How many of "the, be, to, of, and, that, have, with" it has, in English only. Default: 2. */
  minStopWords?: number | false;
  /** The share of lines that repeat an earlier one. Default: 0.3. */
  maxRepeatedLines?: number | false;
  /** The same of paragraphs, which blank lines part. Default: 0.3. */
  maxRepeatedParagraphs?: number | false;
  /** The share of characters in those lines. Default: 0.2. */
  maxRepeatedLineCharacters?: number | false;
  /** The share of characters in those paragraphs. Default: 0.2. */
  maxRepeatedParagraphCharacters?: number | false;
  /** The share of characters in the commonest 2-gram. Default: 0.2. */
  maxTop2grams?: number | false;
  /** The same of the commonest 3-gram. Default: 0.18. */
  maxTop3grams?: number | false;
  /** The same of the commonest 4-gram. Default: 0.16. */
  maxTop4grams?: number | false;
  /** The share of characters in repeated 5-grams. Default: 0.15. */
  maxRepeated5grams?: number | false;
  /** The same of 6-grams. Default: 0.14. */
  maxRepeated6grams?: number | false;
  /** The same of 7-grams. Default: 0.13. */
  maxRepeated7grams?: number | false;
  /** The same of 8-grams. Default: 0.12. */
  maxRepeated8grams?: number | false;
  /** The same of 9-grams. Default: 0.11. */
  maxRepeated9grams?: number | false;
  /** The same of 10-grams. Default: 0.1. */
  maxRepeated10grams?: number | false;
}

const STOP_WORDS = /(?<![\w'’-])(?:the|be|to|of|and|that|have|with)(?![\w'’-])/gi;

function perWord({ words }: Prose, count: number): number {
  return count / Math.max(1, words.size);
}

function meanWordLength(page: Prose): number {
  return perWord(page, page.wordCharacters);
}

/** A figure that counts against a page only in English. The language is detected only when that matters. */
function inEnglish(page: Prose, figure: number, passes: boolean): number | undefined {
  return passes || page.isEnglish() ? figure : undefined;
}

function repeatRules(partsOf: (page: Prose) => string[]): [count: PageRule<Prose>, characters: PageRule<Prose>] {
  const share = (parts: string[]): number => repeated(parts).length / Math.max(1, parts.length);
  return [
    { limit: 0.3, measure: (page) => share(partsOf(page)) },
    { limit: 0.2, measure: (page) => lengthOf(repeated(partsOf(page))) / Math.max(1, page.text.length) },
  ];
}

function topNgram(n: number, limit: number): PageRule<Prose> {
  return { limit, measure: (page) => page.ngramShares(n).top };
}

function repeatedNgrams(n: number, limit: number): PageRule<Prose> {
  return { limit, measure: (page) => page.ngramShares(n).repeated };
}

const [maxRepeatedLines, maxRepeatedLineCharacters] = repeatRules(({ lines }) => lines.map(({ text }) => text));
const [maxRepeatedParagraphs, maxRepeatedParagraphCharacters] = repeatRules(({ text }) =>
  text.includes("\n\n") ? text.trim().split(/\n{2,}/) : [text]
);

/** Gopher's rules of quality, and then of repetition. */
export const GOPHER: Readonly<Record<keyof GopherOptions, PageRule<Prose>>> = {
  minWords: { limit: 50, measure: ({ words }) => words.size },
  maxWords: { limit: 100_000, measure: ({ words }) => words.size },
  minMeanWordLength: {
    limit: 3,
    measure: (page, limit) => inEnglish(page, meanWordLength(page), meanWordLength(page) >= limit),
  },
  maxMeanWordLength: {
    limit: 10,
    measure: (page, limit) => inEnglish(page, meanWordLength(page), meanWordLength(page) <= limit),
  },
  maxHashes: { limit: 0.1, measure: (page) => perWord(page, page.text.match(/#/g)?.length ?? 0) },
  maxEllipses: { limit: 0.1, measure: (page) => perWord(page, page.text.match(/\.{3}|…+/g)?.length ?? 0) },
  maxBulletLines: {
    limit: 0.9,
    measure: ({ lines }) => shareOf(lines, ({ text }) => /^(?:[•‣◦▪●・-]|\* )/.test(text)),
  },
  maxEllipsisLines: { limit: 0.3, measure: ({ lines }) => shareOf(lines, endsInEllipsis) },
  minAlphabeticWords: { limit: 0.8, measure: (page) => perWord(page, page.alphabeticWords) },
  minStopWords: {
    limit: 2,
    measure(page, limit) {
      const found = new Set<string>();
      for (const [word] of page.text.matchAll(STOP_WORDS)) if (found.add(word.toLowerCase()).size >= limit) break;
      return inEnglish(page, found.size, found.size >= limit);
    },
  },
  maxRepeatedParagraphs,
  maxRepeatedParagraphCharacters,
  maxRepeatedLines,
  maxRepeatedLineCharacters,
  maxTop2grams: topNgram(2, 0.2),
  maxTop3grams: topNgram(3, 0.18),
  maxTop4grams: topNgram(4, 0.16),
  maxRepeated5grams: repeatedNgrams(5, 0.15),
  maxRepeated6grams: repeatedNgrams(6, 0.14),
  maxRepeated7grams: repeatedNgrams(7, 0.13),
  maxRepeated8grams: repeatedNgrams(8, 0.12),
  maxRepeated9grams: repeatedNgrams(9, 0.11),
  maxRepeated10grams: repeatedNgrams(10, 0.1),
};
