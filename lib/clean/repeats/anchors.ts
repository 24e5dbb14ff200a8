// A sentence is counted by its whole text and by a few anchors: pieces that two fillings of one template, such as
// "Posted by X on DATE", are likely to share wherever the slots are.
import type { Span } from "../../core/span.ts";
import { type Hash, hashText, mix } from "../../text/hash.ts";
import { fold, foldLow } from "../word_list.ts";
import { endsLine, isLine, lookAt, weightAt, wordList } from "./words.ts";

/** Up to this weight a line may be a label with a slot, such as "By X", and one word anchors it. */
const SHORT_LINE = 12;
/** Past this weight a sentence is no template, but may hold a notice that lacks its full stops. */
export const RUN_ON = 50;

/** The key of some hashes, from `from` up to `to`, within a site or a group. */
export function keyOf(
  scope: Hash,
  salt: number,
  hashes: ArrayLike<number>,
  from = 0,
  to: number = hashes.length,
): Hash {
  let high = scope[0] ^ salt;
  let low = scope[1] + salt;
  for (let at = from; at < to; at++) {
    high = fold(high, hashes[at]);
    low = foldLow(low, hashes[at]);
  }
  return [mix(high), mix(low)];
}

/** What keeps the kinds of key apart. */
const Salt = { whole: 0, start: 1, end: 2, inside: 3, dateline: 4 } as const;

/**
 * The key of a sentence's whole text, then those of its anchors. It has none if it has no word. Only prose has
 * anchors.
 */
export function keysOf(text: string, sentence: Span, site: Hash, isProse: boolean): Hash[] {
  const { hashes, starts, size } = wordList.read(text, sentence.start, sentence.end);
  if (size === 0) return [];
  const keys = [keyOf(site, Salt.whole, hashes, 0, size)];
  if (!isProse) return keys;

  const wordWeight = weightAt(text, starts[size >> 1]);
  const length = wordWeight < 1 ? 4 : 3;
  let [plainRun, firstPlain] = [0, -1];
  for (let at = 0; at < size; at++) {
    const look = lookAt(text, starts[at]);
    if (look === "number") hashes[at] = 1;
    plainRun = look === "plain" ? plainRun + 1 : 0;
    if (plainRun === length && firstPlain < 0) firstPlain = at + 1 - length;
  }
  const add = (salt: number, from: number, count: number): void => {
    if (from >= 0 && from + count <= size) keys.push(keyOf(site, salt, hashes, from, from + count));
  };
  add(Salt.start, 0, length);
  add(Salt.end, size - length, length);
  // The first words that are no name or number anchor a template with a slot at each end.
  const isLast = endsLine(text, sentence);
  if (firstPlain > 0 && (isLast || firstPlain > 1)) add(Salt.inside, firstPlain, length);

  if (size * wordWeight <= SHORT_LINE) {
    add(Salt.start, 0, 2);
    add(Salt.end, size - 2, 2);
    if (isLast && wordWeight === 1) {
      add(Salt.start, 0, 1);
      add(Salt.end, size - 1, 1);
    }
    if (isLine(text, sentence) && dateIn(text, sentence)) {
      keys.push(keyOf(site, Salt.dateline, hashText(shapeOf(text, sentence))));
    }
  } else if (size * wordWeight > RUN_ON) {
    // Anchors are picked by their own words, so that each page picks the same ones in a shared run.
    for (let at = 0; at < size - 5; at++) if ((fold(hashes[at], hashes[at + 1]) & 3) === 0) add(Salt.inside, at, 5);
  }
  return keys;
}

function shapeOf(text: string, { start, end }: Span): string {
  return text.slice(start, end).replace(/\p{L}[\p{L}\p{M} .'’-]*/gu, "a").replace(/\d+/g, "0");
}

const YEAR = "(?:19|20)\\d\\d(?!\\d)";
const DAY = "(?<!\\d)\\d\\d?(?:st|nd|rd|th)?";
/** Any word of a script with spaces, so that no language is left out. */
const MONTH = "[A-Za-z\\u00c0-\\u0dff]{3,12}";
const DATE = new RegExp(
  `${DAY}[ ./-]{1,2}(?:de )?(?:${MONTH}|\\d\\d?)[ .,/-]{1,2}(?:de )?${YEAR}|${MONTH}\\.? ${DAY},? ${YEAR}|` +
    `${YEAR}[./年년-] ?\\d\\d?[./月월-] ?\\d\\d?[日일]?`,
);

/** Where a sentence holds a date with a day and a year, if it does. */
export function dateIn(text: string, { start, end }: Span): Span | undefined {
  const sentence = text.slice(start, end);
  const match = /\d{4}/.test(sentence) ? DATE.exec(sentence) : null;
  return match ? { start: start + match.index, end: start + match.index + match[0].length } : undefined;
}
