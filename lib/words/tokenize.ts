import * as z from "zod";
import { UsageError } from "../core/errors.ts";
import { bound, type Checked } from "../core/options.ts";
import { localStep, type Step } from "../core/step.ts";
import { languageDetector, primaryLanguage } from "../text/language.ts";
import { sentenceBounds } from "../text/sentences.ts";
import type { Tokens } from "../text/tokens.ts";
import { languageOption, textFunction } from "./arguments.ts";
import { STYLES, type TokenRules } from "./token_rules.ts";
import { Tokenizer } from "./tokenizer.ts";

/** How to cut text into tokens. */
export interface TokenizeOptions {
  /**
   * "standard", the default, handles every script and keeps "don't", "3.75" and addresses whole. "simple" is gensim's
   * `simple_preprocess` ("don"), "strip" deletes punctuation ("dont"), and "treebank" is NLTK's `word_tokenize` ("do",
   * "n't").
   */
  style?: "standard" | "simple" | "strip" | "treebank";
  /** Whether tokens are put in lower case. Default: true, but false for "treebank". */
  lowercase?: boolean;
  /** Whether accents are removed, so that "café" gives "cafe". Default: false. */
  deaccent?: boolean;
  /** Tokens of fewer characters are dropped. Default: 1, but 2 for "simple". */
  minLength?: number;
  /** Tokens of more characters are dropped. Default: Infinity, but 15 for "simple". */
  maxLength?: number;
  /** Whether numbers are kept. Default: true, but "simple" has none. */
  numbers?: boolean;
  /** Whether emoji are kept. Default: true, but "simple" and "strip" have none. */
  emoji?: boolean;
  /** Whether punctuation is kept. Default: false, but true for "treebank"; "simple" and "strip" have none. */
  punctuation?: boolean;
  /** The language of every text, for this step and the later ones. Default: found from each text. */
  language?: string;
}

const options = {
  style: z.enum(STYLES).default("standard"),
  lowercase: z.boolean().optional(),
  deaccent: z.boolean().default(false),
  minLength: z.int().min(1).optional(),
  maxLength: bound(1).optional(),
  numbers: z.boolean().optional(),
  emoji: z.boolean().optional(),
  punctuation: z.boolean().optional(),
  language: languageOption,
};

const signature = { name: "tokenize", options, argument: "style" } as const;

const NEVER_KEPT = {
  standard: [],
  treebank: [],
  simple: ["numbers", "emoji", "punctuation"],
  strip: ["emoji", "punctuation"],
} as const;

function rulesOf(given: Checked<typeof options>): TokenRules {
  const { style, deaccent, numbers = true, emoji = true } = given;
  const { lowercase = style !== "treebank", punctuation = style === "treebank" } = given;
  const { maxLength = style === "simple" ? 15 : Infinity } = given;
  const { minLength = style === "simple" ? Math.min(2, maxLength) : 1 } = given;
  if (minLength > maxLength) {
    throw new UsageError(`In tokenize(), "minLength" is ${minLength}, which is over "maxLength", ${maxLength}.`);
  }
  for (const kind of NEVER_KEPT[style]) {
    if (given[kind]) throw new UsageError(`The "${style}" style of tokenize() keeps no ${kind}. Use "standard".`);
  }
  return { style, lowercase, deaccent, minLength, maxLength, numbers, emoji, punctuation };
}

/** The tokens of a text that is in no corpus, with their places. */
export const tokensOf: (text: string, style?: TokenizeOptions["style"]) => Tokens = textFunction(signature, (given) => {
  const tokenizer = new Tokenizer(rulesOf(given));
  return (text) => tokenizer.tokens(text, sentenceBounds({ text }));
});

/** The tokens of a text: `tokenize("Don’t stop.")` gives `["don't", "stop"]`. */
export const splitTokens: (text: string, options?: TokenizeOptions["style"] | TokenizeOptions) => string[] =
  textFunction(
    signature,
    (given) => {
      const tokenizer = new Tokenizer(rulesOf(given));
      const language = given.language && primaryLanguage(given.language);
      return (text) => tokenizer.list(text, sentenceBounds({ text }), language);
    },
  );

/** Cuts each sentence into `tokens`. Each token keeps its place in the text, which no later step changes. */
export const tokenize: Step<TokenizeOptions> = localStep({
  ...signature,
  before: ["tokenize"],
  check: (given) => void rulesOf(given),
  async prepare(given) {
    const named = given.language && primaryLanguage(given.language);
    return { tokenizer: new Tokenizer(rulesOf(given)), languageOf: named ? () => named : await languageDetector() };
  },
  apply(document, { tokenizer, languageOf }) {
    const tokens = tokenizer.tokens(document.text, sentenceBounds(document), languageOf(document));
    return { document: { ...document, tokens }, trace: () => ({ cuts: tokenizer.cuts(tokens) }) };
  },
});
