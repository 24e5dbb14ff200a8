import type { IsoCode } from "multilingual-stemmer";
import { stem as porter2 } from "porter2";
import * as z from "zod";
import { UsageError } from "../core/errors.ts";
import { checkOptions, gatherOptions, isRecord } from "../core/options.ts";
import { localStep, type Step } from "../core/step.ts";
import { primaryLanguage } from "../text/language.ts";
import { checkText, languageOption, notEnglish } from "./arguments.ts";
import { lowered, normalized } from "../text/spelling.ts";
import { listMemo } from "./list_memo.ts";
import { LONGEST_WORD, memoized, once } from "./memo.ts";
import { splitTokens } from "./tokenize.ts";

/** Which stemmer to use. */
export interface StemOptions {
  /**
   * "snowball", the default, follows each document's language. The others are for English: "snowball-nltk" is NLTK's
   * `SnowballStemmer`, which differs on 1 word in 10,000; "porter" is Porter's own reference version of his 1980
   * algorithm; "lancaster" is Paice and Husk's.
   */
  algorithm?: "snowball" | "snowball-nltk" | "porter" | "lancaster";
  /** The language of every text. Default: each document's own. */
  language?: string;
}

type Algorithm = NonNullable<StemOptions["algorithm"]>;
type Stemmer = (word: string) => string;

const options = {
  algorithm: z.enum(["snowball", "snowball-nltk", "porter", "lancaster"]).default("snowball"),
  language: languageOption,
};

/** The languages of Snowball 3.1.1 besides English. */
const SNOWBALL = "ar ca cs da de el eo es et eu fa fi fr ga hi hu hy id it lt ne nl no pl pt ro ru sr st sv ta tr yi"
  .split(" ") as IsoCode[];
const NORWEGIAN = ["nb", "nn"];
const LANGUAGES = [...SNOWBALL, ...NORWEGIAN, "sl"].sort();

const HOLDS_R2 =
  /^(?:gener|commun|arsen|(?!gener|commun|arsen)y?[^aeiouy]*[aeiouy]+[^aeiouy])[^aeiouy]*[aeiouy]+[^aeiouy]/;

/** NLTK forgets the region R2 when it replaces a suffix that starts before it, so "realization" keeps its "e". */
function nltkSnowball(word: string): string {
  const stem = porter2(word);
  const root = stem.slice(0, -2);
  const isReplaced = /^(?:iz(?:er|ation)|ational(?!s?$|ed$|ing$))/.test(word.slice(root.length));
  return isReplaced && /[^aeiou]$/.test(root) && !HOLDS_R2.test(root) ? `${stem}e` : stem;
}

/** Stemmers expect a word in lower case, and would spoil an address. */
function skippingAddresses(stemmer: Stemmer): Stemmer {
  return (token) => token.length > LONGEST_WORD || /[.@]/.test(token) ? token : stemmer(lowered(token)) || token;
}

/** A stemmer for what a user types: one word, however it is spelt, or several. */
function onText(stemmer: Stemmer): Stemmer {
  return memoized((text) => /\s/.test(text) ? splitTokens(text).map(stemmer).join(" ") : stemmer(normalized(text)));
}

const snowballEnglish = onText(skippingAddresses(porter2));

async function englishStemmer(algorithm: Algorithm): Promise<Stemmer> {
  if (algorithm === "snowball") return porter2;
  if (algorithm === "snowball-nltk") return nltkSnowball;
  const { default: stemmer } = algorithm === "porter"
    ? await import("natural/lib/natural/stemmers/porter_stemmer.js")
    : await import("natural/lib/natural/stemmers/lancaster_stemmer.js");
  return (word) => stemmer.stem(word);
}

/** Loads an algorithm's stemmers, by language. */
async function stemmersOf(algorithm: Algorithm): Promise<Map<string, Stemmer>> {
  const stemmers = new Map([["en", skippingAddresses(await englishStemmer(algorithm))]]);
  if (algorithm !== "snowball") return stemmers;
  const [snowball, { default: older }] = await Promise.all([
    import("multilingual-stemmer"),
    import("snowball-stemmers"),
  ]);
  for (const language of SNOWBALL) stemmers.set(language, skippingAddresses((word) => snowball.stem(language, word)));
  for (const language of NORWEGIAN) stemmers.set(language, stemmers.get("no")!);
  // Snowball itself has never released its draft for Slovene.
  const slovene = once(() => older.newStemmer("slovene"));
  stemmers.set("sl", skippingAddresses((word) => slovene().stem(word)));
  return stemmers;
}

function checkLanguage(call: string, algorithm: Algorithm, language = "en"): string {
  const code = primaryLanguage(language);
  const known = ["en", ...algorithm === "snowball" ? LANGUAGES : []];
  if (known.includes(code)) return code;
  throw new UsageError(`In ${call}(), "${algorithm}" has no stemmer for "${language}". It has: ${known.join(", ")}.`);
}

/** The Snowball stem of an English word: `stem("running")` gives "run". {@link stemmer} gives the other stemmers. */
export function stemWord(word: string): string {
  checkText("stem", word);
  // `words.map(stem)` passes an index, which is harmless. Options would be ignored, which is not.
  if (isRecord(arguments[1]) || typeof arguments[1] === "string") {
    throw new UsageError(
      'stem() takes no options. For another stemmer, write const porter = await stemmer("porter").',
    );
  }
  return snowballEnglish(word);
}

/** Loads a stemmer for single words: `(await stemmer({ language: "de" }))("Häuser")` gives "haus". */
export async function stemmer(given?: StemOptions["algorithm"] | StemOptions): Promise<(word: string) => string> {
  const { algorithm, language } = checkOptions("stemmer", options, gatherOptions("stemmer", "algorithm", [given]));
  const code = checkLanguage("stemmer", algorithm, language);
  return onText((await stemmersOf(algorithm)).get(code)!);
}

/** Cuts each token, or its lemma, down to its stem. A language that has no stemmer is left alone. */
export const stem: Step<StemOptions> = localStep({
  name: "stem",
  options,
  argument: "algorithm",
  after: "tokenize",
  before: ["stem"],
  check: ({ algorithm, language }) => void checkLanguage("stem", algorithm, language),
  prepare: async ({ algorithm, language }) => ({
    algorithm,
    named: language && primaryLanguage(language),
    stemmers: new Map([...await stemmersOf(algorithm)].map(([code, stemOf]) => [code, listMemo(stemOf)])),
  }),
  apply(document, { algorithm, named, stemmers }) {
    const tokens = document.tokens!;
    const language = named ?? tokens.language ?? "en";
    const stemsOf = stemmers.get(language);
    if (!stemsOf) {
      return { document, spared: algorithm === "snowball" ? `no stemmer for ${language}` : notEnglish(language) };
    }
    const { values, indices } = tokens.lemmas ?? tokens.words;
    return { document: { ...document, tokens: { ...tokens, stems: { values: stemsOf(values), indices } } } };
  },
});
