import { hashText } from "../../text/hash.ts";
import { lowered, normalized } from "../../text/spelling.ts";
import { LONGEST_WORD } from "../memo.ts";
import { baseForms, frequency, PARTS_OF_SPEECH } from "../wordnet.ts";

/** The Penn Treebank's tags. The first {@link OPEN_TAGS} are those that a new word can have. */
export const TAGS: readonly string[] = (
  "NN NNS NNP NNPS JJ JJR JJS RB VB VBD VBG VBN VBP VBZ CD FW UH RBR RBS CC DT EX IN LS MD PDT POS PRP PRP$ RP SYM TO " +
  "WDT WP WP$ WRB . , : ( ) `` '' # $"
).split(" ");
const OPEN_TAGS = 17;

/** The tags of a word that training met often enough, the commonest first. If `closed`, it gets no other tag. */
export interface Usage {
  tags: readonly number[];
  closed: boolean;
}

/** Usages, by {@link lexiconKey}. */
export type TagLexicon = ReadonlyMap<string, Usage>;

/** All that the tagger knows of one written word. Each number is a hash. */
export interface WordTraits {
  /** The tags that it may take. */
  candidates: Uint8Array;
  /** The word itself or, if it is rare, its `usage`. */
  word: number;
  /** Its commonest tags or, if it is rare, its `dictionary` and `shape`. */
  usage: number;
  /** What WordNet says that it can be. */
  dictionary: number;
  shape: number;
  suffix2: number;
  suffix3: number;
  suffix4: number;
  /** Its first letters or, in a compound, what its last part can be. */
  affix: number;
  /** 1 if it starts with a capital, -1 if with a small letter. */
  capital: number;
}

function hash(text: string): number {
  return hashText(text)[0] >> 2;
}

/** The form under which a word is in the lexicon. */
export function lexiconKey(written: string): string {
  return lowered(normalized(written.slice(0, LONGEST_WORD))).replace(/\d/g, "0");
}

function dictionaryEntry(word: string): string {
  let [entry, commonest, most] = ["", "", -1];
  for (const part of PARTS_OF_SPEECH) {
    const own = frequency(word, part);
    const inflected = Math.max(-1, ...baseForms(word, part).map((base) => frequency(base, part)));
    entry += `${Math.sign(own)}${inflected < 0 ? "" : "i"},`;
    if (Math.max(own, inflected) > most) [commonest, most] = [part, Math.max(own, inflected)];
  }
  return entry + commonest + (/(?:s|ed|ing|er|est|ly)$/.exec(word)?.[0] ?? "");
}

function shapeOf(written: string): string {
  return written.replace(/\p{Lu}/gu, "X").replace(/(?!X)\p{L}/gu, "x").replace(/\p{N}/gu, "0").replace(
    /(.)\1+/gu,
    "$1$1",
  )
    .replaceAll("xx", "x").slice(0, 6);
}

const OPEN = Array.from({ length: OPEN_TAGS }, (_, tag) => tag);
const NAMES = [TAGS.indexOf("NNP"), TAGS.indexOf("NNPS")];
const SYMBOL = [TAGS.indexOf("SYM")];
const DASH = [TAGS.indexOf(":")];
const CURRENCY = [TAGS.indexOf("$")];
const candidateLists = new Map<string, Uint8Array>();

function candidatesOf(key: string, capital: number, lexicon: TagLexicon): Uint8Array {
  const { tags = [], closed = false } = lexicon.get(key) ?? {};
  let candidates = [...tags, ...!closed ? OPEN : capital > 0 && key !== "i" ? NAMES : []];
  if (/^\p{Sc}$/u.test(key)) candidates = CURRENCY;
  else if (/^\p{Dash}+$/u.test(key)) candidates = DASH;
  else if (!/[\p{L}\p{N}]/u.test(key)) candidates = tags.length > 0 ? [...tags] : SYMBOL;
  // Most words have one of a few lists, and a typed array for each would be most of their memory.
  const name = candidates.join();
  if (!candidateLists.has(name)) candidateLists.set(name, Uint8Array.from(new Set(candidates)));
  return candidateLists.get(name)!;
}

/** Works out what the tagger needs to know of a word. */
export function traitsOf(written: string, lexicon: TagLexicon): WordTraits {
  const key = lexiconKey(written);
  const known = lexicon.get(key);
  const shape = shapeOf(written.slice(0, LONGEST_WORD));
  const capital = shape[0] === "X" ? 1 : shape[0] === "x" ? -1 : 0;
  const dictionary = dictionaryEntry(key);
  const usage = hash(known ? `${known.tags.slice(0, 2)} ${capital > 0}` : dictionary + shape);
  const hyphen = key.lastIndexOf("-");
  return {
    candidates: candidatesOf(key, capital, lexicon),
    word: known ? hash(key) : usage,
    usage,
    dictionary: hash(dictionary),
    shape: hash(shape),
    suffix2: hash(key.slice(-2)),
    suffix3: hash(key.slice(-3)),
    suffix4: hash(key.slice(-4)),
    affix: hash(hyphen > 0 ? dictionaryEntry(key.slice(hyphen + 1)) : key.slice(0, 3)),
    capital,
  };
}

/** What stands before a sentence's first word and after its last. */
const EDGE: WordTraits = {
  candidates: new Uint8Array(),
  word: 1,
  usage: 1,
  dictionary: 1,
  shape: 1,
  suffix2: 1,
  suffix3: 1,
  suffix4: 1,
  affix: 1,
  capital: 0,
};

/** 0 for a sentence with no capitals, 2 for one in title case, where they do not mark names, else 1. */
export function casingOf(words: readonly WordTraits[]): number {
  let [capitals, small] = [0, 0];
  for (const { capital } of words) {
    if (capital > 0) capitals++;
    else if (capital < 0) small++;
  }
  return capitals === 0 ? 0 : capitals > 2 * small && capitals > 2 ? 2 : 1;
}

function pair(first: number, second: number): number {
  const mixed = Math.imul(first, 0x2c1b3c6d);
  return (mixed ^ (mixed >>> 15)) + second | 0;
}

/** How many features a word has. */
export const FEATURES = 28;

/** Fills `features` for the word at `at`, given the `tags` before it and the last verb's tag. */
export function fillFeatures(
  features: Int32Array,
  words: readonly WordTraits[],
  at: number,
  tags: ArrayLike<number>,
  lastVerb: number,
  casing: number,
): void {
  const own = words[at];
  const before = at > 0 ? words[at - 1] : EDGE;
  const earlier = at > 1 ? words[at - 2] : EDGE;
  const after = at + 1 < words.length ? words[at + 1] : EDGE;
  const later = at + 2 < words.length ? words[at + 2] : EDGE;
  const tag = at > 0 ? tags[at - 1] : TAGS.length;
  const twoTags = tag * 64 + (at > 1 ? tags[at - 2] : TAGS.length);
  const setting = pair(own.shape, casing * 2 + (at === 0 ? 1 : 0));
  features[0] = own.word;
  features[1] = own.usage;
  features[2] = own.suffix2;
  features[3] = own.suffix3;
  features[4] = own.suffix4;
  features[5] = own.affix;
  features[6] = setting;
  features[7] = pair(setting, own.dictionary);
  features[8] = pair(setting, own.usage);
  features[9] = tag;
  features[10] = twoTags;
  features[11] = pair(own.word, tag);
  features[12] = pair(own.usage, tag);
  features[13] = pair(own.dictionary, tag);
  features[14] = before.word;
  features[15] = after.word;
  features[16] = earlier.word;
  features[17] = later.word;
  features[18] = pair(before.word, own.word);
  features[19] = pair(own.word, after.word);
  features[20] = after.usage;
  features[21] = pair(after.usage, later.usage);
  features[22] = pair(after.usage, tag);
  features[23] = pair(own.usage, after.usage);
  features[24] = pair(own.word, after.usage);
  features[25] = pair(pair(before.shape, own.shape), after.shape);
  features[26] = pair(lastVerb, tag);
  features[27] = pair(own.usage, lastVerb);
}
