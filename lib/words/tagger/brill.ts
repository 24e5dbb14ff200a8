import { normalized } from "../../text/spelling.ts";
import { TAGS } from "./features.ts";
import type { SentenceTagger } from "./perceptron.ts";

/** The lexicon's own names for some tags. */
const AS_PENN = new Map(Object.entries({ "N": "NN", "PP$": "PRP$", '"': "''", "!": ".", "?": ".", ";": ":" }));

/** Treebank words that the lexicon lacks, or has as nouns. */
const MISSING = "I/PRP i/PRP n't/RB 're/VBP 'm/VBP 've/VBP 'll/MD 'd/MD ca/MD wo/MD ''/'' ``/`` “/`` ”/'' --/: —/:"
  .split(" ").map((pair) => pair.split("/"));

/** Loads the Brill tagger of the `natural` package. */
export async function brillTagger(): Promise<SentenceTagger> {
  const { default: natural } = await import("natural/lib/natural/brill_pos_tagger/index.js");
  const lexicon = new natural.Lexicon("EN", "NN", "NNP");
  for (const [word, tag] of MISSING) lexicon.addWord(word, [tag]);
  const tagger = new natural.BrillPOSTagger(lexicon, new natural.RuleSet("EN"));
  const numbers = new Map(TAGS.map((tag, number) => [tag, number]));
  return ({ text, starts, ends, size }) => {
    const words = Array.from({ length: size }, (_, word) => normalized(text.slice(starts[word], ends[word])));
    return tagger.tag(words).taggedWords.map(({ tag = "NN" }: { tag?: string }) =>
      numbers.get(AS_PENN.get(tag) ?? tag.split("|")[0]) ?? numbers.get("NN")!
    );
  };
}
