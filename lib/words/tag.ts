import * as z from "zod";
import { localStep, type Step } from "../core/step.ts";
import { sentenceBounds } from "../text/sentences.ts";
import { type Column, shownTags, type Tokens } from "../text/tokens.ts";
import { notEnglish, textFunction } from "./arguments.ts";
import { Spans } from "./scan/spans.ts";
import { treebankScanner } from "./scan/treebank.ts";
import { brillTagger } from "./tagger/brill.ts";
import { TAGS } from "./tagger/features.ts";
import { perceptronTagger, type SentenceTagger } from "./tagger/perceptron.ts";
import { tokensOf } from "./tokenize.ts";

/** How to tag parts of speech. */
export interface TagOptions {
  /** "penn", the default, has tags such as NNS and VBD. "universal" has NLTK's twelve, such as NOUN and VERB. */
  tagset?: "penn" | "universal";
  /** "perceptron", the default, or the less accurate "brill". */
  tagger?: "perceptron" | "brill";
}

const tagset = z.enum(["penn", "universal"]).default("penn");
const spans = new Spans();

/**
 * The Penn tag of each token. The tagger reads the text itself, with its capitals, punctuation and dropped words, so
 * the steps before cannot spoil it. A token takes the tag of the Treebank word in which it starts.
 */
export function tagsOf(text: string, { starts }: Tokens, tagger: SentenceTagger = perceptronTagger()): Column {
  const indices = new Uint32Array(starts.length);
  const bounds = sentenceBounds({ text });
  let token = 0;
  spans.open(text);
  for (let bound = 0; bound < bounds.length; bound += 2) {
    spans.size = 0;
    treebankScanner(spans, bounds[bound], bounds[bound + 1]);
    const tags = tagger(spans);
    for (let word = 0; word < spans.size; word++) {
      for (; token < starts.length && starts[token] < spans.ends[word]; token++) indices[token] = tags[word];
    }
  }
  return { values: TAGS, indices };
}

/** The words of an English text with their tags: `tag("Dogs bark.")` gives `[["Dogs", "NNS"], ["bark", "VBP"], …]`. */
export const tagText: (
  text: string,
  options?: TagOptions["tagset"] | Pick<TagOptions, "tagset">,
) => [word: string, tag: string][] = textFunction(
  { name: "tag", options: { tagset }, argument: "tagset" },
  ({ tagset }) => (text) => {
    const tokens = tokensOf(text, "treebank");
    const { words } = tokens;
    const tags = shownTags({ ...tokens, tagset, tags: tagsOf(text, tokens) })!;
    return Array.from(words.indices, (word, token) => [words.values[word], tags.values[tags.indices[token]]]);
  },
);

/** Gives each English token its part of speech, from its whole sentence. Rows show these as `tags`. */
export const tag: Step<TagOptions> = localStep({
  name: "tag",
  options: { tagset, tagger: z.enum(["perceptron", "brill"]).default("perceptron") },
  argument: "tagset",
  after: "tokenize",
  costly: true,
  prepare: async ({ tagset, tagger }) => ({ tagset, tagger: tagger === "brill" ? await brillTagger() : undefined }),
  apply(document, { tagset, tagger }) {
    const tokens = document.tokens!;
    const spared = notEnglish(tokens.language);
    if (spared) return { document, spared };
    return { document: { ...document, tokens: { ...tokens, tagset, tags: tagsOf(document.text, tokens, tagger) } } };
  },
});
