import * as z from "zod";
import type { Cut } from "../core/cuts.ts";
import { UsageError } from "../core/errors.ts";
import { type Checked, checkOptions, gatherOptions, listOf } from "../core/options.ts";
import { localStep, type Step } from "../core/step.ts";
import { primaryLanguage } from "../text/language.ts";
import type { Tokens } from "../text/tokens.ts";
import { languageOption, notEnglish } from "./arguments.ts";
import { lowered, normalized } from "../text/spelling.ts";
import { type StopChanges, StopFilter } from "./stop_filter.ts";
import { LISTED_LANGUAGES, NLTK_ENGLISH, packageLists } from "../text/stop_lists.ts";

/** Which words are stop words. Case does not matter. */
export interface StopwordsOptions {
  /**
   * "stopword", the default, is that package's list for each document's language, with every negation added, and in
   * English the missing pronouns and auxiliaries. "nltk" is NLTK's English list.
   * A list of your own applies to every language.
   */
  list?: "stopword" | "nltk" | readonly string[];
  /** More words to drop, in any language. They also match a lemma or a stem that an earlier step made. */
  add?: string | readonly string[];
  /** Words that are never dropped. */
  keep?: string | readonly string[];
  /** Whether "not", "never", "don't" and the other negations stay. Default: false. */
  keepNegations?: boolean;
  /** The language of every text. Default: each document's own. */
  language?: string;
}

const word = z.custom<string>(
  (value) => typeof value === "string" && /^\S+$/.test(value.trim()),
  "must be one word (for a phrase, use dropSentences before tokenize)",
);
const options = {
  list: z.union([z.enum(["stopword", "nltk"]), z.array(word), z.set(word).transform((words) => [...words])], {
    error: 'must be "stopword", "nltk" or a list of single words (name a language as { language: "de" })',
  }).default("stopword"),
  add: listOf(word).default([]),
  keep: listOf(word).default([]),
  keepNegations: z.boolean().default(false),
  language: languageOption,
};
type StopwordSettings = Checked<typeof options>;

function spelt(word: string): string {
  return lowered(normalized(word.trim()));
}

function changesOf({ add, keep, keepNegations }: StopwordSettings): StopChanges {
  return { add: add.map(spelt), keep: keep.map(spelt), keepNegations };
}

/** Loads the lists. A language that has none gets no filter. */
async function stopFilters(given: StopwordSettings): Promise<(language: string) => StopFilter | undefined> {
  const { list } = given;
  if (typeof list !== "string") {
    const own = new StopFilter(list.map(spelt), changesOf(given));
    return () => own;
  }
  const wordsOf = list === "nltk" ? (code: string) => code === "en" ? NLTK_ENGLISH : undefined : await packageLists();
  const filters = new Map<string, StopFilter | undefined>();
  return (language) => {
    if (!filters.has(language)) {
      const words = wordsOf(language);
      filters.set(language, words && new StopFilter(words, changesOf(given), language));
    }
    return filters.get(language);
  };
}

function checkLanguage(call: string, { list, language = "en" }: StopwordSettings): string {
  const code = primaryLanguage(language);
  const known = list === "nltk" ? ["en"] : LISTED_LANGUAGES;
  if (typeof list !== "string" || known.includes(code)) return code;
  throw new UsageError(`In ${call}(), "${list}" has no list for "${language}". It has: ${known.join(", ")}.`);
}

/** The stop words that `dropStopwords` uses with these options, sorted: `await stopwords({ language: "de" })`. */
export async function stopwords(given?: StopwordsOptions["list"] | StopwordsOptions): Promise<string[]> {
  const checked = checkOptions("stopwords", options, gatherOptions("stopwords", "list", [given]));
  const language = checkLanguage("stopwords", checked);
  return [...(await stopFilters(checked))(language)!.words].sort();
}

function cutsBetween({ starts, ends, dropped: before }: Tokens, after: Uint8Array): Cut[] {
  const cuts: Cut[] = [];
  after.forEach((isDropped, token) => {
    if (isDropped && !before[token]) {
      cuts.push({ span: { start: starts[token], end: ends[token] }, reason: "stop word" });
    }
  });
  return cuts;
}

/** Drops stop words, by each document's language. It matches words as written, so it may also follow `stem()`. */
export const dropStopwords: Step<StopwordsOptions> = localStep({
  name: "dropStopwords",
  options,
  argument: "list",
  after: "tokenize",
  check: (given) => void checkLanguage("dropStopwords", given),
  async prepare(given) {
    const unlisted = new StopFilter([], changesOf(given));
    const named = given.language && primaryLanguage(given.language);
    return { filterOf: await stopFilters(given), unlisted, named, isNltk: given.list === "nltk" };
  },
  apply(document, { filterOf, unlisted, named, isNltk }) {
    const tokens = document.tokens!;
    const language = named ?? tokens.language ?? "en";
    const filter = filterOf(language);
    const dropped = (filter ?? unlisted).dropped(document.text, tokens);
    return {
      document: { ...document, tokens: { ...tokens, dropped } },
      trace: () => ({ cuts: cutsBetween(tokens, dropped) }),
      spared: filter ? undefined : isNltk ? notEnglish(language) : `no stop list for ${language}`,
    };
  },
});
