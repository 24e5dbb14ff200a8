import assert from "node:assert/strict";
import { readPages } from "winnow";
import { dice } from "../support.ts";

const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));

/** A seeded writer of made-up text, in which no phrase comes twice. */
export function writer(seed) {
  const roll = dice(seed);
  const pick = (items) => items[roll(items.length)];
  const several = (count, make) => Array.from({ length: count }, make);
  const word = () => several(2 + roll(2), () => pick(SYLLABLES)).join("");
  const words = (count) => several(count, word).join(" ");
  const name = () => word().replace(/^./, (letter) => letter.toUpperCase());
  const sentence = () => `${name()} ${words(8 + roll(10))}.`;
  const paragraph = (sentences = 3) => several(sentences, sentence).join(" ");
  const chinese = () =>
    several(3, () => several(20, () => String.fromCharCode(0x4e00 + roll(3000))).join("") + "。").join("");
  const shuffled = (items) =>
    items.map((item) => [roll(2 ** 30), item]).sort(([a], [b]) => a - b).map(([, item]) => item);
  return { roll, pick, word, words, name, sentence, paragraph, chinese, shuffled };
}

/** The rows of one site. `make` gives each page's text, or its fields. */
export function site(size, make, host = "gazette.example") {
  const write = writer(size + host.length);
  return Array.from({ length: size }, (_, number) => {
    const page = make(write, number);
    const url = `https://${host}/${number}`;
    return { id: `${host}/${number}`, url, ...typeof page === "string" ? { text: page } : page };
  });
}

export async function textsOf(corpus) {
  return (await corpus.toArray()).map((row) => row.text);
}

export async function idsOf(corpus) {
  return (await corpus.toArray()).map((row) => row.id);
}

export const corpusOf = (texts) => readPages(texts.map((text) => ({ text })));

/** Checks what a step makes of each text. A case with one text is one that must not change. */
export async function assertRewrites(step, cases) {
  const pairs = cases.map((one) => Array.isArray(one) ? one : [one, one]);
  assert.deepEqual(await textsOf(step(corpusOf(pairs.map(([text]) => text)))), pairs.map(([, left]) => left));
}
