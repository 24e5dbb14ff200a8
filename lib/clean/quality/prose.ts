import type { Span } from "../../core/span.ts";
import { kindAt, LETTER, UNSPACED } from "../../text/characters.ts";
import { type LanguageDetector, NO_LANGUAGE } from "../../text/language.ts";
import { PairTable } from "../../text/pair_table.ts";
import { WordList } from "../word_list.ts";
import { type NgramShares, ngramShares } from "./ngrams.ts";

/** A line that is not blank. */
export interface Line extends Span {
  /** Without the space round it. */
  text: string;
  /** How many words it has. */
  words: number;
}

/** Some lines of a text, as the quality rules see them. */
export interface Lines {
  lines: readonly Line[];
  text: string;
  /** Whether it is in a script without spaces, whose words are a character or two. */
  isUnspaced: boolean;
  /** Whether its script marks the end of a sentence, as Thai and Lao do not. */
  hasStops: boolean;
}

/** A whole text, with its words. It holds until the next one is made. */
export interface Prose extends Lines {
  words: WordList;
  /** How many characters its words have together. */
  wordCharacters: number;
  /** How many of its words have a letter. */
  alphabeticWords: number;
  ngramShares(n: number): NgramShares;
  isEnglish(): boolean;
}

const words = new WordList();
let segmenter: Intl.Segmenter | undefined;
/** The segmenter's time grows with the square of its input. */
const PIECE = /[^\n]{1,1000}/gu;

/** Reads words by dictionary: the limits were set for words, and single Chinese characters repeat far more. */
function readByDictionary(text: string): void {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  words.size = 0;
  for (const { index: offset, 0: piece } of text.matchAll(PIECE)) {
    for (const { index, segment, isWordLike } of segmenter.segment(piece)) {
      if (isWordLike) words.add(offset + index, offset + index + segment.length);
    }
  }
}

function measureWords(text: string): { characters: number; alphabetic: number; unspaced: number; thai: number } {
  const { starts, ends, size } = words;
  let [characters, alphabetic, unspaced, thai] = [0, 0, 0, 0];
  for (let word = 0; word < size; word++) {
    const start = starts[word], end = ends[word], kind = kindAt(text, start);
    characters += end - start;
    if (kind & LETTER || /\p{L}/u.test(text.slice(start, end))) alphabetic++;
    if (kind & UNSPACED) unspaced++;
    // Thai and Lao share one block of Unicode.
    if (kind & UNSPACED && text.charCodeAt(start) >> 8 === 0x0e) thai++;
  }
  return { characters, alphabetic, unspaced, thai };
}

/** The lines of the text whose words were just read. */
function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let [start, word] = [0, 0];
  for (const written of text.split("\n")) {
    const end = start + written.length, first = word, line = written.trim();
    while (word < words.size && words.starts[word] < end) word++;
    if (line !== "") lines.push({ start, end, text: line, words: word - first });
    start = end + 1;
  }
  return lines;
}

/** Splits a text into lines and words. */
export function proseOf(text: string, detect: LanguageDetector): Prose {
  words.read(text);
  let measures = measureWords(text);
  // A few foreign names change no figure, and the dictionary is slow.
  if (measures.unspaced > words.size / 50) {
    readByDictionary(text);
    measures = measureWords(text);
  }
  let isEnglish: boolean | undefined;
  const isUnspaced = measures.unspaced > words.size / 3;
  return {
    lines: linesOf(text),
    text,
    isUnspaced,
    hasStops: !isUnspaced || measures.thai < measures.unspaced / 2,
    words,
    wordCharacters: measures.characters,
    alphabeticWords: measures.alphabetic,
    ngramShares: ngramShares(words, text.length, isUnspaced ? 0 : 1),
    isEnglish: () => isEnglish ??= !isUnspaced && detect({ text, language: NO_LANGUAGE }) === "en",
  };
}

/** The share of the items that pass a test, or 0 of none. */
export function shareOf<T>(items: readonly T[], test: (item: T) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

const outlines = new PairTable();

/** The texts that an earlier one equals. */
export function repeated(texts: readonly string[]): string[] {
  // A set reads every character of a text. Few texts share their length and their middle character, so most need not.
  const middleOf = (text: string): number => text.charCodeAt(text.length >> 1);
  outlines.clear(texts.length);
  for (const text of texts) outlines.add(text.length, middleOf(text));
  const seen = new Set<string>();
  return texts.filter((text) => outlines.get(text.length, middleOf(text)) > 1 && seen.size === seen.add(text).size);
}

/** How many characters some texts have together. */
export function lengthOf(texts: readonly string[]): number {
  return texts.reduce((length, text) => length + text.length, 0);
}

/** Whether a line ends as a sentence does, in any script. */
export function endsSentence({ text }: Line): boolean {
  const isGreekQuestion = /\p{sc=Greek}[;\u037e]$/u.test(text.slice(-2));
  return isGreekQuestion || /[\p{STerm}"'”’“»«」』།][)）\]\p{Cf}]{0,2}$/u.test(text.slice(-4));
}

/** Whether a line trails off. */
export function endsInEllipsis({ text }: Line): boolean {
  return text.endsWith("...") || text.endsWith("…");
}
