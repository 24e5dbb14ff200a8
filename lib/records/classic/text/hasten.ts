// HASTEN (Krupka, 1995): the labelled phrases are the patterns, and a new phrase is judged by the nearest of them.
// There the weights of the similarity were set by hand. Here they are fitted, each text against the others' examples.
import { textOf } from "../../page/region.ts";
import type { RuleStep } from "../../steps/kind.ts";
import type { Phrase } from "../../steps/phrases/phrases.ts";
import type { SlotExamples } from "./slots.ts";
import type { Nearest } from "../../steps/phrases/steps.ts";

/** A phrase of a labelled text, with its facts as numbers. */
interface Case {
  text: number;
  facts: number[];
  fills: boolean;
  /** Its weight in training. The mentions of one value share a weight of 1. */
  say: number;
}

/** The nearness at which a phrase is as likely as not to fill the slot. */
const EVEN = 3;
/** How near a phrase must be, and how much less may do for the nearest of a text. */
const THRESHOLD = 3.5, LENIENCE = 2.5;
/** A phrase that scores less than this is so clearly rejected that training skips it. */
const SETTLED = -4;
const ROUNDS = 10;
const RATE = 0.2;
/** The share of a phrase's facts hidden at each step, so that a slot does not depend on one fact alone (dropout). */
const HIDDEN = 0.35;
const LEAST_WEIGHT = 0.03;

/** Keeps a slot's fillers, with the weights that best tell them from the other phrases. */
export function learnNearest(slot: SlotExamples): RuleStep {
  const numbers = new Map<string, number>();
  const numberOf = (fact: string): number => numbers.get(fact) ?? numbers.set(fact, numbers.size).size - 1;
  // Only a filler's facts can weigh for a phrase. They get the low numbers, which keeps each example's table small.
  for (const { facts } of slot.fillers) facts.forEach(numberOf);
  const cases = slot.texts.flatMap(({ phrases }, text) =>
    phrases.map((phrase): Case => {
      const fills = slot.fillers.has(phrase);
      const mentions = fills ? phrases.filter(({ key }) => key === phrase.key).length : 1;
      return { text, facts: phrase.facts.map(numberOf), fills, say: 1 / Math.sqrt(mentions) };
    })
  );
  const fitted = fitWeights(cases, numbers.size);
  const weights = new Map(
    [...numbers].flatMap(([fact, number]) =>
      Math.abs(fitted[number]) < LEAST_WEIGHT ? [] : [[fact, Number(fitted[number].toFixed(2))] as const]
    ),
  );
  const exampleOf = ({ region, facts }: Phrase): Nearest["examples"][number] => ({
    text: textOf(region),
    facts: facts.filter((fact) => (weights.get(fact) ?? 0) > 0),
  });
  // Where most texts fill the slot, a text's nearest phrase is likely right even if it is not very near.
  const filled = slot.texts.filter(({ wanted }) => wanted.has(slot.name)).length / slot.texts.length;
  const firstThreshold = Number((THRESHOLD - LENIENCE * filled).toFixed(2));
  const examples = [...slot.fillers].map(exampleOf);
  return { nearest: { threshold: THRESHOLD, firstThreshold, examples, weights: Object.fromEntries(weights) } };
}

/** Logistic regression on nearness, by gradient steps that shrink for each fact as it is seen (AdaGrad). */
function fitWeights(cases: readonly Case[], count: number): Float64Array {
  const weights = new Float64Array(count), seen = new Float64Array(count).fill(0.1);
  const sum = (facts: readonly number[]): number => facts.reduce((total, fact) => total + weights[fact], 0);
  const fillers = cases.filter(({ fills }) => fills);
  const highest = fillers.reduce((most, { facts }) => Math.max(most, ...facts), 0);
  const examples = fillers.map(({ text, facts }) => {
    const has = new Uint8Array(highest + 1);
    for (const fact of facts) has[fact] = 1;
    return { text, has };
  });
  /** The facts that count: those against the phrase, and those for it that its nearest example shares. */
  const counting = (facts: readonly number[], text: number): readonly number[] => {
    const positive = facts.filter((fact) => weights[fact] > 0);
    let nearest: Uint8Array | undefined, most = -1;
    for (const example of examples) {
      if (example.text === text) continue;
      let shared = 0;
      for (const fact of positive) shared += example.has[fact] * weights[fact];
      if (shared > most) [nearest, most] = [example.has, shared];
    }
    return facts.filter((fact) => weights[fact] <= 0 || (nearest?.[fact] ?? 1));
  };
  let seed = 1;
  const isShown = (): boolean => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) / 2 ** 32 > HIDDEN;
  for (let round = 0; round < ROUNDS; round++) {
    for (const { text, facts, fills, say } of cases) {
      if (!fills && sum(facts) < SETTLED) continue;
      const shown = facts.filter(isShown), counted = counting(shown, text);
      const error = say * (Number(fills) - 1 / (1 + Math.exp(EVEN - sum(counted) / (1 - HIDDEN))));
      for (const fact of shown) weights[fact] += RATE * error / Math.sqrt(seen[fact] += error ** 2);
    }
  }
  return weights;
}
