import type { Span } from "../../core/span.ts";
import { DIGIT, kindAt, UPPER } from "../../text/characters.ts";
import { WordList } from "../word_list.ts";

/** A word of a sentence that may be repeated. */
export interface Word extends Span {
  /** The hash of its letters. */
  hash: number;
  /** What it starts with. A template's slots are mostly filled by names and numbers. */
  look: "number" | "capital" | "plain";
  /** How much it says, where a word of English is 1. */
  weight: number;
}

/** The one list that each sentence's words are read into. */
export const wordList: WordList = new WordList();

/** The look of the word that starts at `at`. */
export function lookAt(text: string, at: number): Word["look"] {
  const kind = kindAt(text, at);
  return kind & DIGIT ? "number" : kind & UPPER ? "capital" : "plain";
}

/** The weight of the word at `at`. In scripts without spaces a "word" is one character, which says less. */
export function weightAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  if (code < 0x0e00) return 1;
  const isThaiLaoBurmeseOrKhmer = code <= 0x0eff || (code >= 0x1000 && code <= 0x109f) ||
    (code >= 0x1780 && code <= 0x17ff);
  const isKana = code >= 0x3040 && code <= 0x30ff;
  if (isThaiLaoBurmeseOrKhmer || isKana) return 0.3;
  return code >= 0x3400 && code <= 0x9fff ? 0.6 : 1;
}

/** The words of a span. */
export function wordsIn(text: string, { start, end }: Span): Word[] {
  const { starts, ends, hashes, size } = wordList.read(text, start, end);
  const words: Word[] = [];
  for (let index = 0; index < size; index++) {
    const at = starts[index];
    words.push({
      start: at,
      end: ends[index],
      hash: hashes[index],
      look: lookAt(text, at),
      weight: weightAt(text, at),
    });
  }
  return words;
}

/** How much some words say together. */
export function weightOf(words: readonly Word[]): number {
  return words.reduce((sum, word) => sum + word.weight, 0);
}

/** Whether a sentence ends its line. */
export function endsLine(text: string, { end }: Span): boolean {
  return end === text.length || text[end] === "\n";
}

/** Whether a sentence is all of its line. */
export function isLine(text: string, sentence: Span): boolean {
  return (sentence.start === 0 || text[sentence.start - 1] === "\n") && endsLine(text, sentence);
}
