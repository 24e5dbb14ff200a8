import { lowered } from "../text/spelling.ts";
import { LONGEST_WORD } from "./memo.ts";
import { baseForms, frequency, isIrregular, type PartOfSpeech, PARTS_OF_SPEECH } from "./wordnet.ts";

/** The groups of Penn tags that call for different lemmas. */
export const ROLES = [
  "other",
  "name",
  "singular",
  "plural",
  "plainVerb",
  "verb",
  "modal",
  "adjective",
  "adverb",
] as const;
export type TagRole = typeof ROLES[number];

/** The role of a Penn tag. */
export function roleOf(tag: string): TagRole {
  if (tag === "NNP") return "name";
  if (tag.startsWith("NN")) return tag === "NN" ? "singular" : "plural";
  if (tag.startsWith("VB")) return tag === "VB" || tag === "VBP" ? "plainVerb" : "verb";
  if (tag === "JJR" || tag === "JJS") return "adjective";
  if (tag === "RBR" || tag === "RBS") return "adverb";
  return tag === "MD" ? "modal" : "other";
}

function tableOf(pairs: string): Map<string, string> {
  return new Map(pairs.split(" ").map((pair) => pair.split(":") as [string, string]));
}

/** Forms whose lemma no tag can change, so that a tagger's slip never gives "wa" or "doe". */
const ALWAYS = tableOf(
  "is:be are:be was:be were:be been:be has:have had:have does:do did:do n't:not 're:be 'm:be 've:have",
);
const MODALS = tableOf("ca:can wo:will sha:shall 'll:will 'd:would");
const VERB_PIECES = tableOf("'s:be 'd:have");
/** WordNet lists these as base forms that are commoner than their singulars, or does not know them as inflections. */
const PLURALS = tableOf("people:people media:media men:man");
/** Such a verb doubles its last letter, as in "hopping", so "hoping" must be from "hope". */
const ONE_SHORT_SYLLABLE = /^[^aeiou]*[aeiou][^aeiouwxy]$/;

function commonest(bases: readonly string[], part: PartOfSpeech): string | undefined {
  return bases.length < 2
    ? bases[0]
    : bases.reduce((best, base) => frequency(base, part) > frequency(best, part) ? base : best);
}

function singularOf(word: string): string | undefined {
  if (word.endsWith("ss")) return word;
  const base = PLURALS.get(word) ?? commonest(baseForms(word, "noun").filter((base) => base.length > 1), "noun");
  // "Species" and "data" are words in their own right, far commoner than "specie" and "datum".
  return base && frequency(word, "noun") > 3 * frequency(base, "noun") && !PLURALS.has(word) ? word : base;
}

function infinitiveOf(word: string): string | undefined {
  const bases = baseForms(word, "verb");
  if (isIrregular(word, "verb")) return commonest(bases, "verb");
  if (word.endsWith("ss")) return word;
  // "Shines" is not from "shin", which would take a bare "s".
  if (word.endsWith("es") && !/(?:[sxzo]|[cs]h|i)es$/.test(word)) return bases.find((base) => base.endsWith("e"));
  const withE = bases.find((base) => base.endsWith("e") && ONE_SHORT_SYLLABLE.test(base.slice(0, -1)));
  return withE ?? commonest(bases, "verb");
}

function positiveOf(word: string, part: PartOfSpeech): string | undefined {
  const bases = baseForms(word, part).filter((base) => base !== word);
  if (/^(?:more|most|less|least)$/.test(word)) return word;
  return commonest(bases, part) ?? (part === "adverb" ? positiveOf(word, "adjective") : undefined);
}

function baseIn(word: string, role: TagRole): string | undefined {
  switch (role) {
    case "plural":
      return singularOf(word);
    case "verb":
      return VERB_PIECES.get(word) ?? infinitiveOf(word);
    case "plainVerb":
      return VERB_PIECES.get(word) ?? (frequency(word, "verb") < 0 ? infinitiveOf(word) : word);
    case "singular":
      return frequency(word, "noun") < 0 ? singularOf(word) : word;
    case "adjective":
    case "adverb":
      return positiveOf(word, role);
    default:
      return role === "modal" ? MODALS.get(word) ?? word : word;
  }
}

/** The dictionary form of an English word in a role. An unknown word stays as it is, and only a name keeps capitals. */
export function lemmaOf(token: string, role: TagRole): string {
  if (token.length > LONGEST_WORD) return token;
  const isNoun = role === "name" || role === "singular" || role === "plural";
  if (isNoun && token.length > 2 && token.endsWith("'s")) return lemmaOf(token.slice(0, -2), role);
  if (role === "name" || token === "I") return token;
  const word = lowered(token);
  const base = ALWAYS.get(word) ?? baseIn(word, role);
  if (base !== undefined) return base;
  // The tag may be wrong, if the word can only be an inflection of another part of speech.
  if (PARTS_OF_SPEECH.some((part) => frequency(word, part) >= 0)) return word;
  return singularOf(word) ?? infinitiveOf(word) ?? word;
}
