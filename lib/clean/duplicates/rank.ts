import type { Document } from "../../core/document.ts";
import { type Hash, hashText } from "../../text/hash.ts";
import { primaryLanguage } from "../../text/language.ts";
import { packageLists } from "../../text/stop_lists.ts";
import { WordList } from "../word_list.ts";

/** Says which of two copies to keep: the one whose rank is greater, comparing from the first number. */
export type Rank = [standing: number, words: number, tieBreak: number, idHigh: number, idLow: number];

/** How many numbers a rank has. */
export const RANK_WIDTH = 5;

/** Whether a document is a text file, such as the source that a manual ships beside each page. */
export function isTextFile({ id }: Document): boolean {
  return /\.(?:txt|text|md|markdown|rst)$/i.test(id);
}

/** A language's folder or ending, as in "pt-BR/intro.html" and "intro.de.html". */
const LOCALE = /(?<=^|\/)[a-z]{2}(?:[-_][A-Za-z]{2})?(?=\/)|(?<=\.)[a-z]{2}(?:[-_][A-Za-z]{2})?(?=\.html?$)/;

/** The language that a page claims to be in, by its markup or else by its path. */
export function declaredLanguage({ language, url, id }: Document): string | undefined {
  const tag = language ?? LOCALE.exec(url ?? id)?.[0];
  return tag && primaryLanguage(tag);
}

/** So many of a text's words are enough to tell two languages apart. */
const SAMPLE = 100;

/** Counts the stop words of a language in a sample of a text's words. It gives nothing for a language with no list. */
export type StopWordCounter = (words: WordList, language: string) => number | undefined;

/** Loads the stop lists. They tell languages apart well enough here, and load far sooner than the detector. */
export async function stopWordCounter(): Promise<StopWordCounter> {
  const listOf = await packageLists();
  const hashed = new Map<string, Set<number> | undefined>();
  const reader = new WordList({ ignoresCase: true });
  const hashesOf = (language: string): Set<number> | undefined => {
    const words = listOf(language)?.filter((word) => reader.read(word).size === 1);
    return words && new Set(words.map((word) => reader.read(word).hashes[0]));
  };
  return ({ hashes, size }, language) => {
    const stopWords = hashed.getOrInsertComputed(language, hashesOf);
    if (!stopWords) return undefined;
    let count = 0;
    for (let word = 0; word < size; word += Math.ceil(size / SAMPLE)) if (stopWords.has(hashes[word])) count++;
    return count;
  };
}

/**
 * A page comes before a text file, and then one that is in the language it declares before one left in English. Then
 * comes the fuller; then the one at its canonical address, the one most like its language, and the one with the plainer id.
 */
export function rankOf(document: Document, words: WordList, countStopWords: StopWordCounter): Rank {
  const { id, url, canonical } = document;
  const language = declaredLanguage(document);
  const inOwnLanguage = language === undefined ? undefined : countStopWords(words, language);
  const isUntranslated = inOwnLanguage !== undefined && inOwnLanguage < countStopWords(words, "en")!;
  const standing = (isTextFile(document) ? 0 : 2) + (isUntranslated ? 0 : 1);
  const isAtHome = !canonical || !url || canonical === url;
  let codes = 0;
  for (let at = 0; at < id.length; at++) codes += id.charCodeAt(at);
  const tieBreak = (isAtHome ? 2 ** 31 : 0) + (inOwnLanguage ?? 0) * 2 ** 24 + Math.max(0, 2 ** 24 - 1 - codes);
  return [standing, words.size, tieBreak, ...hashText(id)];
}

/** Orders ranks, the greatest first. */
export function byRank(a: ArrayLike<number>, b: ArrayLike<number>): number {
  for (let column = 0; column < RANK_WIDTH; column++) if (a[column] !== b[column]) return b[column] - a[column];
  return 0;
}

/** The hash of the id of the page with this rank. */
export function ownerOf(rank: ArrayLike<number>): Hash {
  return [rank[3], rank[4]];
}
