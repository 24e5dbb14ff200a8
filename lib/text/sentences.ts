import type { Structure } from "../core/structure.ts";
import {
  abbreviationKind,
  AFTER_ORDINALS,
  BEFORE_ORDINALS,
  LONGEST_ABBREVIATION,
  SENTENCE_STARTERS,
} from "./abbreviations.ts";
import {
  BREAK,
  CLOSER,
  DIGIT,
  ENDINGS,
  FULL_STOP,
  isApostrophe,
  kindAt,
  LETTER,
  LOWER,
  MARK,
  OPENER,
  skip,
  SPACE,
  STOP,
  UNSPACED,
  UPPER,
} from "./characters.ts";
import { spanAt, type Verbatim, verbatimSpans } from "./verbatim.ts";

const CANDIDATE = new RegExp(`[${ENDINGS.join("")}]`, "g");
const FOOTNOTES = /(?:\[\d{1,3}\]){1,20}/y;
const POINT = 46;

/**
 * The start and the end of each of a document's sentences in turn, without the space round them. No sentence ends inside
 * a formula, or inside a line of code.
 */
export function sentenceBounds(
  document: { text: string; structure?: Structure; sentences?: Uint32Array },
): Uint32Array {
  if (document.sentences) return document.sentences;
  const { text } = document;
  const verbatim = verbatimSpans(document);
  const bounds: number[] = [];
  let start = 0;
  while (true) {
    while (start < text.length && kindAt(text, start) & SPACE) start++;
    if (start === text.length) return new Uint32Array(bounds);
    let end = sentenceEnd(text, start, verbatim);
    while (kindAt(text, end - 1) & SPACE) end--;
    bounds.push(start, end);
    start = end;
  }
}

/** The sentences that these bounds mark in a text. */
export function sentencesAt(text: string, bounds: Uint32Array): string[] {
  return Array.from({ length: bounds.length / 2 }, (_, n) => text.slice(bounds[2 * n], bounds[2 * n + 1]));
}

/** The bounds of the pieces between line breaks and ". ", which is how many lessons split text. */
export function simpleSentenceBounds(text: string): Uint32Array {
  const bounds: number[] = [];
  const after = (separator: string, from: number): number => text.indexOf(separator, from) + 1 || text.length;
  for (let from = 0, line = 0, point = 0; from < text.length; from = Math.min(line, point)) {
    if (line === from) line = after("\n", from);
    if (point === from) point = after(". ", from);
    let [start, end] = [from, Math.min(line, point)];
    while (start < end && kindAt(text, start) & SPACE) start++;
    while (start < end && kindAt(text, end - 1) & SPACE) end--;
    if (start < end) bounds.push(start, end);
  }
  return new Uint32Array(bounds);
}

function sentenceEnd(text: string, start: number, verbatim: readonly Verbatim[]): number {
  CANDIDATE.lastIndex = start;
  while (CANDIDATE.test(text)) {
    const stop = CANDIDATE.lastIndex - 1;
    const kind = kindAt(text, stop);
    const inside = spanAt(verbatim, stop);
    if (inside && !(kind & BREAK && inside.kind === "code")) continue;
    if (kind & BREAK) return stop;
    const afterStops = skip(text, stop, STOP | FULL_STOP);
    const isUnspaced = kind & FULL_STOP ||
      (text.charCodeAt(stop) !== POINT && text[stop] !== "…" && kindAt(text, stop - 1) & UNSPACED);
    const end = isUnspaced ? afterUnspacedClosers(text, afterStops) : afterClosers(text, afterStops);
    if (isUnspaced) {
      // In Japanese, a particle ties a quotation to its verb.
      if (end === afterStops || (text[end] !== "と" && text[end] !== "っ")) return end;
    } else if (kindAt(text, end) & SPACE && endsSentence(text, start, stop, afterStops, end)) return end;
    CANDIDATE.lastIndex = end;
  }
  return text.length;
}

/** With no space to go by, a mark that can also open a quotation is taken to open the next sentence. */
function afterUnspacedClosers(text: string, at: number): number {
  while ((kindAt(text, at) & (CLOSER | OPENER)) === CLOSER) at++;
  const end = skip(text, at, CLOSER);
  return kindAt(text, end) & SPACE ? end : at;
}

function afterClosers(text: string, at: number): number {
  const end = skip(text, at, CLOSER);
  if (text[end] === "[") {
    FOOTNOTES.lastIndex = end;
    return FOOTNOTES.test(text) ? FOOTNOTES.lastIndex : end;
  }
  // French puts a space before its closing quotation mark.
  const isFrench = text[end + 1] === "»" && (kindAt(text, end) & (SPACE | BREAK)) === SPACE &&
    !(kindAt(text, end + 2) & (LETTER | DIGIT));
  return isFrench ? end + 2 : end;
}

/** Whether the stops from `stop` to `afterStops`, with closing marks up to `end`, end the sentence begun at `start`. */
function endsSentence(text: string, start: number, stop: number, afterStops: number, end: number): boolean {
  const gapEnd = skip(text, end, SPACE);
  // A point that follows is part of a spaced ellipsis.
  if (kindAt(text, gapEnd) & STOP && kindAt(text, gapEnd + 1) & SPACE) return false;
  if (text[gapEnd] === "," || text[gapEnd] === ";") return false;
  const next = skip(text, gapEnd, OPENER);
  const nextKind = kindAt(text, next);
  const isPoint = text.charCodeAt(stop) === POINT;
  const isEllipsis = text[stop] === "…" || (isPoint && (afterStops > stop + 1 || text[stop - 2] === "." &&
      text[stop - 1] === " "));
  if (isEllipsis) return stop > start && (nextKind & UPPER) !== 0;
  // A small letter starts a sentence only in a name like "iPhone", or where the writer uses no capitals.
  const runsOn = (nextKind & LOWER) !== 0 && !(kindAt(text, next + 1) & UPPER) &&
    (end > afterStops || !(kindAt(text, start) & LOWER));
  if (!isPoint) return !runsOn && text[stop - 1] !== "(";

  const wordStart = startOfWord(text, start, stop);
  if (stop - wordStart > LONGEST_ABBREVIATION) return !(runsOn && end > afterStops);
  const word = text.slice(wordStart, stop);
  // Before a small letter, a short or capitalised word is most likely an abbreviation that is not listed.
  if (runsOn && (end > afterStops || !/^\p{Ll}{5,}$/u.test(word))) return false;
  if (kindAt(text, stop - 1) & DIGIT) return !isOrdinal(text, start, word, wordStart, next);
  switch (abbreviationKind(word)) {
    case "leading":
      return false;
    case "numbering":
      if (word.length > 1 || nextKind & DIGIT) return !(nextKind & DIGIT);
      return startsSentence(text, next);
    case "trailing":
      return startsSentence(text, next);
    default:
      // One letter is a list's label, or half of a spaced abbreviation such as "z. B.".
      if (word.length === 1 && kindAt(text, wordStart) & LOWER) return wordStart > start && text[next + 1] !== ".";
      return wordStart > start || !/^[IVX]+$/.test(word);
  }
}

/** Where the word that ends at `end` starts, inner points included. It looks back no further than an abbreviation. */
function startOfWord(text: string, floor: number, end: number): number {
  floor = Math.max(floor, end - LONGEST_ABBREVIATION - 1);
  let at = end;
  for (; at > floor; at--) {
    if (kindAt(text, at - 1) & (LETTER | MARK | DIGIT) || text.charCodeAt(at - 1) === POINT) continue;
    if (!((isApostrophe(text, at - 1) || text[at - 1] === "&") && kindAt(text, at - 2) & LETTER)) break;
  }
  return at;
}

function wordAt(text: string, at: number): string {
  return text.slice(at, skip(text, at, LETTER));
}

function startsSentence(text: string, at: number): boolean {
  return text[at + 1] !== "." && SENTENCE_STARTERS.has(wordAt(text, at));
}

/** Whether a number with a point labels a list's item or a section, or is an ordinal. */
function isOrdinal(text: string, start: number, number: string, numberStart: number, next: number): boolean {
  if (!/^\d{1,3}(?:\.\d{1,2})*$/.test(number)) return false;
  if (skip(text, start, OPENER) >= numberStart) return true;
  if (AFTER_ORDINALS.has(wordAt(text, next))) return true;
  const before = text.slice(startOfWord(text, start, numberStart - 1), numberStart - 1);
  return BEFORE_ORDINALS.has(before.toLowerCase()) && !startsSentence(text, next);
}
