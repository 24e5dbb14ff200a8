import { once } from "../memo.ts";
import { readModel } from "../model_file.ts";
import type { Spans } from "../scan/spans.ts";
import { WordNumbers } from "../word_numbers.ts";
import { casingOf, FEATURES, fillFeatures, type TagLexicon, TAGS, traitsOf, type WordTraits } from "./features.ts";

/** Tags one sentence's words. A tag is given as its index in {@link TAGS}. */
export type SentenceTagger = (spans: Spans) => number[];

const ROW_BITS = 19;
/** How many weights there are. A feature's hash picks a place, and the weight of each tag follows in turn. */
export const WEIGHTS: number = (1 << ROW_BITS) + TAGS.length;

const IS_VERB = TAGS.map((tag) => tag.startsWith("VB") || tag === "MD");
const rows = new Int32Array(FEATURES);

/** Tags a sentence from left to right. In training, `learn` is told of each choice and of the weights behind it. */
export function bestTags(
  words: readonly WordTraits[],
  weights: Int8Array | Int32Array,
  learn?: (at: number, chosen: number, rows: Int32Array) => void,
): number[] {
  const tags: number[] = [];
  const casing = casingOf(words);
  let lastVerb = TAGS.length;
  for (let at = 0; at < words.length; at++) {
    const { candidates } = words[at];
    let best = candidates[0];
    if (candidates.length > 1) {
      fillFeatures(rows, words, at, tags, lastVerb, casing);
      for (let feature = 0; feature < FEATURES; feature++) {
        const mixed = Math.imul(rows[feature] + Math.imul(feature, 0x632be5ab), 0x85ebca6b);
        rows[feature] = Math.imul(mixed ^ (mixed >>> 16), 0x9e3779b1) >>> (32 - ROW_BITS);
      }
      let highest = -0x40000000;
      for (let index = 0; index < candidates.length; index++) {
        const tag = candidates[index];
        let score = 0;
        for (let feature = 0; feature < FEATURES; feature++) score += weights[rows[feature] + tag];
        if (score <= highest) continue;
        highest = score;
        best = tag;
      }
      learn?.(at, best, rows);
    }
    tags.push(best);
    if (IS_VERB[best]) lastVerb = best;
  }
  return tags;
}

/** A lexicon as text. Each line is a usage ("!" if closed, then tag numbers) and the words that have it. */
export function lexiconText(lexicon: TagLexicon): string {
  const groups = Map.groupBy(lexicon, ([, { tags, closed }]) => `${closed ? "!" : "?"}${tags.join()}`);
  return [...groups].map(([usage, words]) => [usage, ...words.map(([word]) => word).sort()].join(" ")).join("\n");
}

function parseLexicon(text: string): TagLexicon {
  const lexicon = new Map();
  for (const line of text.split("\n")) {
    const [usage, ...words] = line.split(" ");
    const entry = { tags: usage.slice(1).split(",").map(Number), closed: usage[0] === "!" };
    for (const word of words) lexicon.set(word, entry);
  }
  return lexicon;
}

/** Loads the averaged perceptron. Its file holds the weights, a byte each, then the lexicon. */
export const perceptronTagger: () => SentenceTagger = once(() => {
  const bytes = readModel("tagger");
  const weights = new Int8Array(bytes.buffer, bytes.byteOffset, WEIGHTS);
  const lexicon = parseLexicon(new TextDecoder().decode(bytes.subarray(WEIGHTS)));
  let traits: WordTraits[] = [];
  const numberOf = (written: string): number => traits.push(traitsOf(written, lexicon)) - 1;
  let vocabulary = new WordNumbers(numberOf);
  return (spans) => {
    if (vocabulary.isFull) [traits, vocabulary] = [[], new WordNumbers(numberOf)];
    const numbers = vocabulary.numbersOf(spans);
    const words: WordTraits[] = [];
    for (let word = 0; word < spans.size; word++) words.push(traits[numbers[word]]);
    return bestTags(words, weights);
  };
});
