import { LimitError, LIMITS } from "../../../core/limits.ts";
import type { FlatPage } from "../../page/page.ts";
import { type Region, textOf, valueKey } from "../../page/region.ts";
import { describer } from "./facts.ts";
import { isBreak, isPlain, isWord, JOINING, type TaggedWord, wordsOf } from "./words.ts";

/** A run of words that might fill a slot. */
export interface Phrase {
  /** Its words, `from` up to `to`. */
  from: number;
  to: number;
  region: Region;
  /** Its text without spaces. */
  key: string;
  /** What is true of it and of its context, such as `before=in` or `has=%place`. Every rule is made of these. */
  facts: string[];
}

/** A text, cut into words and phrases. */
export interface PhrasedText {
  words: TaggedWord[];
  phrases: Phrase[];
}

/** The most tokens in a noun phrase, and in the rest of a line. */
const LONGEST_PHRASE = 16, LONGEST_LINE = 60;
/** The Penn tags of the words that make up a noun phrase. */
const NOMINAL = /^(NN|JJ|VB[GN]|CD|FW)/;

const readings = new WeakMap<Region, PhrasedText>();

/** Reads a text. With no parser to find its phrases, every short run of words that could be a noun phrase is one. */
export function read(within: Region): PhrasedText {
  if (within.end - within.start > LIMITS.freeText) {
    throw new LimitError(`over ${LIMITS.freeText} characters, the limit for a free-text method`);
  }
  if (!readings.has(within)) {
    const words = wordsOf(within);
    readings.set(within, { words, phrases: phrasesOf(words, within.page) });
  }
  return readings.get(within)!;
}

/** The first of some phrases, and each later one that overlaps none that was kept. */
export function apart(ranked: readonly Phrase[]): Phrase[] {
  const taken = new Set<number>();
  return ranked.filter(({ from, to }) => {
    const places = Array.from({ length: to - from }, (_, offset) => from + offset);
    if (places.some((place) => taken.has(place))) return false;
    for (const place of places) taken.add(place);
    return true;
  });
}

function phrasesOf(words: readonly TaggedWord[], page: FlatPage): Phrase[] {
  const describe = describer(words);
  return words.flatMap(({ start }, from) =>
    Array.from(new Set([...nounPhraseEnds(words, from), ...labelledEnds(words, from)]), (to) => {
      const region = { page, start, end: words[to - 1].end };
      return { from, to, region, key: valueKey(textOf(region)), facts: describe(from, to) };
    })
  );
}

/** Where a noun phrase that starts at a word might end. Words in lower case are taken in whole runs. */
function* nounPhraseEnds(words: readonly TaggedWord[], from: number): Generator<number> {
  const isNominal = (word?: TaggedWord): boolean => isPlain(word) && NOMINAL.test(word!.tag);
  const first = words[from];
  if (first.continues || !(isWord(first) || /^%./.test(first.kind))) return;
  if (isPlain(first) && (!isNominal(first) || isNominal(words[from - 1]))) return;
  let joins = 0, lines = 0;
  for (let to = from + 1; to <= Math.min(words.length, from + LONGEST_PHRASE); to++) {
    const last = words[to - 1];
    if (last.text === "¶" || (last.text === "⏎" && ++lines > 2) || last.kind === ":") return;
    if (isPlain(last) && !isNominal(last)) {
      if (!JOINING.test(last.tag) || ++joins > (isPlain(first) ? 1 : 3)) return;
    } else if (isWord(last) ? !(isPlain(last) && isNominal(words[to])) : endsWord(last, words[to - 2])) yield to;
  }
}

/** After a label such as "Subject:", the rest of the line is a phrase, whatever its grammar. */
function labelledEnds(words: readonly TaggedWord[], from: number): number[] {
  if (words[from - 1]?.kind !== ":" || words[from].glued) return [];
  const rest = words.slice(from, from + LONGEST_LINE + 1);
  const length = rest.some(isBreak) ? rest.findIndex(isBreak) : rest.length;
  return length > 0 && length <= LONGEST_LINE ? [from + length] : [];
}

/** Whether a mark belongs to the word before it, as in "Jr.", "C++" or "(east wing)". */
function endsWord(mark: TaggedWord, before?: TaggedWord): boolean {
  return mark.glued && (mark.text === "." ? /^\p{L}{1,3}$/u.test(before!.text) : ")%+".includes(mark.text));
}
