import * as z from "zod";
import type { Checked } from "../core/options.ts";
import { localStep, type Step } from "../core/step.ts";
import type { Column, Tokens } from "../text/tokens.ts";
import { notEnglish, textFunction } from "./arguments.ts";
import { lemmaOf, roleOf, ROLES } from "./lemma.ts";
import { listMemo } from "./list_memo.ts";
import { memoized } from "./memo.ts";
import { tagsOf } from "./tag.ts";
import { TAGS } from "./tagger/features.ts";
import { tokensOf } from "./tokenize.ts";
import { PARTS_OF_SPEECH, shortestBase } from "./wordnet.ts";

/** How to find lemmas. */
export interface LemmatizeOptions {
  /**
   * "tagged", the default, uses each word's part of speech, so "was" gives "be". "wordnet" is NLTK's
   * `WordNetLemmatizer`, which takes every word for a noun, so "was" gives "wa".
   */
  mode?: "tagged" | "wordnet";
  /** Takes every word for this part of speech. Default: its own, but "noun" for "wordnet". */
  partOfSpeech?: "noun" | "verb" | "adjective" | "adverb";
}

const options = {
  mode: z.enum(["tagged", "wordnet"]).default("tagged"),
  partOfSpeech: z.enum(PARTS_OF_SPEECH).optional(),
};

const signature = { name: "lemmatize", options, argument: "mode" } as const;

const ROLE_OF_TAG = TAGS.map((tag) => ROLES.indexOf(roleOf(tag)));
const [NAME, PLURAL_NAME] = [TAGS.indexOf("NNP"), TAGS.indexOf("NNPS")];
const LEMMATIZERS = ROLES.map((role) => memoized((word) => lemmaOf(word, role)));

/** Each token's lemma, from its word and its tag. */
function taggedLemmas({ words }: Tokens, tags: Column): Column {
  const values: string[] = [];
  const indices = new Uint32Array(words.indices.length);
  // A word nearly always has the same part of speech throughout a text, so only its latest lemma is remembered.
  const latestRole = new Int8Array(words.values.length).fill(-1);
  const latestLemma = new Uint32Array(words.values.length);
  for (let token = 0; token < indices.length; token++) {
    const word = words.indices[token];
    const tag = tags.indices[token];
    // "Americans" is a plural, but "United States" and "Mr Banks" are names.
    const role = ROLE_OF_TAG[tag === PLURAL_NAME && token > 0 && tags.indices[token - 1] === NAME ? NAME : tag];
    if (latestRole[word] !== role) {
      const lemma = LEMMATIZERS[role](words.values[word]);
      if (latestRole[word] < 0 || values[latestLemma[word]] !== lemma) latestLemma[word] = values.push(lemma) - 1;
      latestRole[word] = role;
    }
    indices[token] = latestLemma[word];
  }
  return { values, indices };
}

/** The lemmatizer for options under which a word's sentence does not matter. */
function contextFree({ mode, partOfSpeech }: Checked<typeof options>): ((word: string) => string) | undefined {
  if (mode === "wordnet") return (word) => shortestBase(word, partOfSpeech ?? "noun");
  return partOfSpeech && LEMMATIZERS[ROLES.indexOf(partOfSpeech === "noun" ? "plural" : partOfSpeech)];
}

/** What gives the lemmas of a text's tokens under these options. */
function columnLemmatizer(given: Checked<typeof options>): (text: string, tokens: Tokens) => Column {
  const lemmatizer = contextFree(given);
  if (!lemmatizer) return (text, tokens) => taggedLemmas(tokens, tokens.tags ?? tagsOf(text, tokens));
  const lemmasOf = listMemo(lemmatizer);
  return (_text, { words: { values, indices } }) => ({ values: lemmasOf(values), indices });
}

/** The lemma of a word that has no sentence. It takes "better" for an adjective. */
function loneLemma(word: string): string {
  const role = roleOf(TAGS[tagsOf(word, tokensOf(word)).indices[0]]);
  return lemmaOf(word, role === "adverb" ? "adjective" : role);
}

/**
 * The lemma of an English word: `lemmatize("was")` gives "be". Given a sentence, it gives the lemmas of its words,
 * joined by spaces, and tells "saw" the tool from "saw" the verb.
 */
export const lemmatizeText: (text: string, options?: LemmatizeOptions["mode"] | LemmatizeOptions) => string =
  textFunction(
    signature,
    (given) => {
      const lemmasOf = columnLemmatizer(given);
      const lemmatizer = contextFree(given);
      return memoized((text) => {
        if (lemmatizer && !/\s/.test(text)) return lemmatizer(text);
        const tokens = tokensOf(text);
        if (!lemmatizer && tokens.starts.length === 1) return loneLemma(tokens.words.values[0]);
        const { values, indices } = lemmasOf(text, tokens);
        return Array.from(indices, (index) => values[index]).join(" ");
      });
    },
  );

/** Turns each English token into its dictionary form. It tags the whole sentence first, unless `tag()` already has. */
export const lemmatize: Step<LemmatizeOptions> = localStep({
  ...signature,
  after: "tokenize",
  before: ["stem"],
  prepare: (given) => ({ lemmasOf: columnLemmatizer(given) }),
  apply(document, { lemmasOf }) {
    const tokens = document.tokens!;
    const spared = notEnglish(tokens.language);
    if (spared) return { document, spared };
    const lemmas = lemmasOf(document.text, tokens);
    return { document: { ...document, tokens: { ...tokens, lemmas } } };
  },
});
