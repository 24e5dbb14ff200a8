import type { Document } from "../core/document.ts";
import type { Span } from "../core/span.ts";
import { languageDetector } from "../text/language.ts";
import { NLTK_ENGLISH } from "../text/stop_lists.ts";
import type { Column, Tokens } from "../text/tokens.ts";

/** The fields in which an export holds the lists that come from `chunk()`, `sentences()`, `tokenize()` and `tag()`. */
export const WORD_FIELDS = ["headings", "sentences", "tokens", "tags"];

let detector: ReturnType<typeof languageDetector> | undefined;

/** Turns the fields that an export wrote for chunks, sentences, tokens and tags back into those parts of a document. */
export async function withEarlierWork(document: Document): Promise<Document> {
  if (!document.fields) return document;
  const { page, headings, sentences, tokens, tags } = document.fields;
  const work: Partial<Document> = {};
  const used: string[] = [];
  if (typeof page === "string" && isList(headings)) {
    Object.assign(work, { page, headings });
    used.push("page", "headings");
  }
  if (isNestedList(tokens)) {
    const hasTags = isNestedList(tags) && tags.length === tokens.length &&
      tags.every((sentence, at) => sentence.length === tokens[at].length);
    // An export does not hold the language that tokenize() found, and later word steps go by it.
    const language = (await (detector ??= languageDetector()))(document);
    work.tokens = { ...tokensIn(document.text, tokens, hasTags ? tags : undefined), language };
    used.push("tokens", ...hasTags ? ["tags"] : []);
  } else if (isList(sentences) && (work.sentences = boundsIn(document.text, sentences))) used.push("sentences");
  if (used.length === 0) return document;
  const fields = Object.fromEntries(Object.entries(document.fields).filter(([name]) => !used.includes(name)));
  return { ...document, ...work, fields };
}

function isList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

function isNestedList(value: unknown): value is string[][] {
  return Array.isArray(value) && value.every((item) => isList(item) && item.length > 0);
}

function boundsIn(text: string, sentences: readonly string[]): Uint32Array | undefined {
  const bounds: number[] = [];
  for (const sentence of sentences) {
    const start = text.indexOf(sentence, bounds.at(-1));
    if (start < 0) return undefined;
    bounds.push(start, start + sentence.length);
  }
  return Uint32Array.from(bounds);
}

/** How many characters of dropped words may lie between two tokens. */
const REACH = 2_000;
/** A match is rejected if one of the next so many tokens stands before it. */
const LOOKAHEAD = 4;
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'\p{L}+)?/u;
const WORDS = new RegExp(WORD, "gu");
/** Matches between two letters of a word, in a script that parts words with spaces. */
const WITHIN_WORD = /(?<=[\p{Cased}\d]'?)(?=[\p{Cased}\d])/uy;

/**
 * An export holds no places, so each token is looked for in the text. Words between two tokens were dropped, and
 * become one dropped token, which keeps an n-gram from joining its neighbours.
 */
function tokensIn(text: string, sentences: readonly string[][], tags?: readonly string[][]): Tokens {
  const plain = folded(text);
  const [forms, tagOfForm] = [sentences.flat().map(spelt), tags?.flat()];
  const found: (Span & { word: string; tag: string; isDropped: boolean })[] = [];
  const sentenceEnds: number[] = [];
  let [at, index] = [0, 0];
  for (const sentence of sentences) {
    for (const word of sentence) {
      const span = placeOf(plain, at, forms[index], forms.slice(index + 1, index + 1 + LOOKAHEAD));
      const gap = span.start > at && WORD.exec(plain.slice(at, span.start));
      if (gap) {
        const start = at + gap.index;
        found.push({ start, end: start + gap[0].length, word: gap[0], tag: "", isDropped: true });
      }
      found.push({ start: span.start, end: span.end, word, tag: tagOfForm?.[index] ?? "", isDropped: false });
      at = span.end;
      index++;
    }
    sentenceEnds.push(found.length);
  }
  const words = columnOf(found.map(({ word }) => word));
  return {
    starts: Uint32Array.from(found, ({ start }) => start),
    ends: Uint32Array.from(found, ({ end }) => end),
    sentenceEnds: Uint32Array.from(sentenceEnds),
    dropped: Uint8Array.from(found, ({ isDropped }) => Number(isDropped)),
    words,
    spellings: words.values.map((word) => word.toLowerCase()),
    ...tags && { tags: columnOf(found.map(({ tag }) => tag)) },
  };
}

/** A text in lower case, without accents and with straight quotes. Every character keeps its place. */
function folded(text: string): string {
  return text.replace(/[À-ɏ]/g, (letter) => letter.normalize("NFD")[0]).replace(/[‘’]/g, "'").replace(/[“”]/g, '"')
    .toLowerCase();
}

/** A token as it would stand in the folded text. The Treebank style spells quotes in a way of its own. */
function spelt(token: string): string {
  return token === "``" || token === "''" ? '"' : folded(token);
}

/**
 * Where a token stands, from `from` on. A lemma such as "be" may not be there, and then the likeliest word is taken.
 */
function placeOf(plain: string, from: number, word: string, later: readonly string[]): Span {
  const [next = ""] = later;
  const ahead = plain.slice(from, from + REACH);
  const start = startOf(ahead, word);
  const before = start < 0 ? ahead : ahead.slice(0, start);
  // If a later token stands before the match, the match belongs to another use of the word.
  const places = before.length > 1 ? later.map((token) => startOf(before, token)).filter((place) => place >= 0) : [];
  const following = places.length > 0 ? Math.min(...places) : -1;
  if (start < 0 || following >= 0) {
    const words = WORD.test(word) ? [...ahead.slice(0, following).matchAll(WORDS).take(following < 0 ? 1 : 20)] : [];
    const [standIn] = words.sort(([a], [b]) => likeness(b, word) - likeness(a, word));
    return { start: from + (standIn?.index ?? 0), end: from + (standIn ? standIn.index + standIn[0].length : 0) };
  }
  let end = start + (ahead.startsWith(word, start) ? word.length : word.length - 1);
  // A stem stands for its whole word, unless the next token goes on from it, as "n't" does from "do".
  const isParted = /['\p{Lo}]/u.test(next) && ahead.startsWith(next, end);
  if (!isParted) { while (isWithinWord(ahead, end) || (ahead[end] === "'" && isWithinWord(ahead, end + 1))) end++; }
  return { start: from + start, end: from + end };
}

const STOP_WORDS = new Set(NLTK_ENGLISH);

/** How likely a word is to be an irregular form of a lemma: "ran" starts as "run" does, and "that" is a stop word. */
function likeness(written: string, lemma: string): number {
  let shared = 0;
  while (shared < lemma.length && written[shared] === lemma[shared]) shared++;
  if (shared < 3 && STOP_WORDS.has(written) && !STOP_WORDS.has(lemma)) return 0;
  return 100 * shared + written.length;
}

/** The first place where a word starts like this token. Stemmers change a last letter, as in "happi". */
function startOf(text: string, word: string): number {
  const opening = word.length > 4 || (word.length > 2 && word.endsWith("i")) ? word.slice(0, -1) : word;
  for (let at = -1; opening !== "" && (at = text.indexOf(opening, at + 1)) >= 0;) {
    // A very short token is no stem, so it must be the whole word.
    const end = at + word.length;
    const isWhole = word.length > 2 || !isWithinWord(text, end) || text.startsWith("n't", end);
    if (isWhole && !isWithinWord(text, at)) return at;
  }
  return -1;
}

function isWithinWord(text: string, at: number): boolean {
  WITHIN_WORD.lastIndex = at;
  return WITHIN_WORD.test(text);
}

function columnOf(strings: readonly string[]): Column {
  const places = new Map<string, number>();
  const indices = Uint32Array.from(strings, (string) => places.getOrInsertComputed(string, () => places.size));
  return { values: [...places.keys()], indices };
}
