/** Learns the vocabulary: logistic models over a page's tokens, which mirror `scoreTokens`. */
import { probabilityOf } from "../../lib/extract/auto/forest.ts";
import { Column, PAGE_KINDS, type Vocabulary } from "../../lib/extract/auto/vocabulary.ts";
import { mix } from "../../lib/text/hash.ts";
import type { PageTokens } from "./page_tokens.ts";
import { Weights } from "./weights.ts";

const EPOCHS = 3;
const RATES = { names: 0.1, words: 0.3, kinds: 0.6 };
/** The share of class names left out of each step, so that the others learn to do without them. */
const DROPOUT = 0.3;
/** A unit's words carry little of a page's weight, and would otherwise take too small steps. */
const WORD_GAIN = 20;

/** Learns what each of `hashes` says: of a unit, as a name or as a word, and of the kind of page. */
export function learnVocabulary(hashes: Int32Array, pages: PageTokens[]): Vocabulary {
  const weights = new Weights(hashes);
  for (const page of shuffledEpochs(pages)) {
    learnNames(page, weights);
    learnWords(page, weights);
    learnKind(page, weights);
  }
  return weights.vocabulary();
}

function* shuffledEpochs(pages: PageTokens[]): Iterable<PageTokens> {
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const order = [...pages.keys()].sort((a, b) => mix(a + epoch * 1e6) - mix(b + epoch * 1e6));
    for (const position of order) yield pages[position];
  }
}

function learnNames(page: PageTokens, weights: Weights): void {
  const { names: { hashes, starts }, parent, holdsOneUnit, nameWeights } = page;
  const count = parent.length, salt = weights.steps * 65_537;
  const factor = (box: number, row: number): number =>
    mix(row + salt) < DROPOUT * 2 ** 32 ? 0 : nameWeights[box] / (1 - DROPOUT);
  const odds = new Float32Array(count), errors = new Float32Array(count);
  for (let box = 1; box < count; box++) {
    odds[box] = odds[parent[box]];
    for (let token = starts[box]; token < starts[box + 1]; token++) {
      const row = hashes[token], own = holdsOneUnit[box] ? weights.get(row, Column.ownWeight) : 0;
      odds[box] += factor(box, row) * (weights.get(row, Column.weight) + own);
    }
  }
  page.targets.forEach((target, unit) => {
    const holder = page.box[unit];
    errors[holder] += page.weights[unit] * (probabilityOf(odds[holder]) - target);
  });
  for (let box = count - 1; box > 0; box--) {
    if (errors[box] === 0) continue;
    errors[parent[box]] += errors[box];
    for (let token = starts[box]; token < starts[box + 1]; token++) {
      const row = hashes[token], error = errors[box] * factor(box, row);
      weights.push(row, Column.weight, error);
      if (holdsOneUnit[box]) weights.push(row, Column.ownWeight, error);
    }
  }
  weights.step(RATES.names);
}

function learnWords(page: PageTokens, weights: Weights): void {
  const { words: { hashes, starts } } = page;
  page.targets.forEach((target, unit) => {
    if (page.weights[unit] === 0) return;
    const from = starts[unit], to = starts[unit + 1], scale = 1 / Math.sqrt(to - from);
    const columnOf = (token: number): number => token === from ? Column.ownWeight : Column.weight;
    let odds = 0;
    for (let token = from; token < to; token++) odds += weights.get(hashes[token], columnOf(token));
    const error = page.weights[unit] * (probabilityOf(odds * scale) - target) * WORD_GAIN;
    for (let token = from; token < to; token++) weights.push(hashes[token], columnOf(token), error * scale);
  });
  weights.step(RATES.words);
}

function learnKind({ example, telling }: PageTokens, weights: Weights): void {
  const scale = 1 / Math.sqrt(telling.length + 1);
  for (let kind = 0; kind < PAGE_KINDS.length; kind++) {
    let odds = 0;
    for (const row of telling) odds += weights.get(row, Column.kinds + kind);
    const error = probabilityOf(odds * scale) - Number(kind === example.kind);
    for (const row of telling) weights.push(row, Column.kinds + kind, error * scale);
  }
  weights.step(RATES.kinds);
}
