import { once } from "./memo.ts";
import { readModel } from "./model_file.ts";

/** WordNet's parts of speech, in the order of the data file. */
export const PARTS_OF_SPEECH = ["noun", "verb", "adjective", "adverb"] as const;
export type PartOfSpeech = typeof PARTS_OF_SPEECH[number];

/** WordNet 3.0's words of one part of speech. */
interface Dictionary {
  /** Each base form, with how often its senses were seen in WordNet's tagged texts. */
  counts: Map<string, number>;
  /** The base forms of each irregular form. */
  irregular: Map<string, string[]>;
}

/** The endings that WordNet's `morphy` tries, each with what takes its place. */
const ENDINGS: Record<PartOfSpeech, readonly (readonly string[])[]> = {
  noun: endings("s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y"),
  verb: endings("s: ies:y es:e es: ed:e ed: ing:e ing:"),
  adjective: endings("er: est: er:e est:e"),
  adverb: [],
};

function endings(pairs: string): string[][] {
  return pairs.split(" ").map((pair) => pair.split(":"));
}

// Each part of speech has a paragraph. Its lines are a count and the base forms that have it, then "=" and an
// irregular form with its base forms.
const paragraphs = once(() => new TextDecoder().decode(readModel("wordnet")).split("\n\n"));
const lists: Partial<Record<PartOfSpeech, Dictionary>> = {};

function parse(paragraph: string): Dictionary {
  const list: Dictionary = { counts: new Map(), irregular: new Map() };
  for (const line of paragraph.split("\n")) {
    const words = line.split(" ");
    const count = Number(words[0]);
    if (words[0] === "=") list.irregular.set(words[1], words.slice(2));
    else for (let index = 1; index < words.length; index++) list.counts.set(words[index], count);
  }
  return list;
}

function listOf(part: PartOfSpeech): Dictionary {
  return lists[part] ??= parse(paragraphs()[PARTS_OF_SPEECH.indexOf(part)]);
}

/** How common a word is as a base form, from 0, or -1 if it is none. */
export function frequency(word: string, part: PartOfSpeech): number {
  return listOf(part).counts.get(word) ?? -1;
}

/** Whether WordNet lists a form as irregular. */
export function isIrregular(word: string, part: PartOfSpeech): boolean {
  return listOf(part).irregular.has(word);
}

/** The base forms of which a word could be an inflection: its listed ones, or else those that one ending gives. */
export function baseForms(word: string, part: PartOfSpeech): string[] {
  const { counts, irregular } = listOf(part);
  const listed = irregular.get(word);
  if (listed) return listed.filter((base) => counts.has(base));
  const bases: string[] = [];
  for (const [ending, replacement] of ENDINGS[part]) {
    if (!word.endsWith(ending)) continue;
    const base = word.slice(0, -ending.length) + replacement;
    if (counts.has(base)) bases.push(base);
  }
  return bases;
}

/** The lemma that NLTK's `WordNetLemmatizer` gives: the shortest candidate, right or wrong. */
export function shortestBase(word: string, part: PartOfSpeech): string {
  const candidates = [...frequency(word, part) >= 0 ? [word] : [], ...baseForms(word, part)];
  return candidates.reduce((best, base) => base.length < best.length ? base : best, candidates[0] ?? word);
}
