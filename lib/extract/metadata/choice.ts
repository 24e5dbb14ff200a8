/** Chooses among candidates by multinomial logistic regression: each has signs, and each sign has a learned weight. */
import { keyOf } from "../../text/letters.ts";

/** One value that a field might have, and the signs for and against it. */
export interface FieldCandidate {
  value: string;
  /** Each sign's name and strength. */
  signs: Map<string, number>;
  /** Its log odds before any sign is weighed. Default: 0. */
  prior?: number;
}

/** A value, and the probability that it is right. */
export interface Guess {
  value: string;
  chance: number;
}

/** The weight of each sign, and the least probability at which a value is given. */
export interface Chooser {
  weights: ReadonlyMap<string, number>;
  threshold: number;
}

/** The choosers for a page alone, and the one that corrects its title by its site. */
export type Choosers = Record<"title" | "author" | "titleOnSite", Chooser>;

/** Candidates by their keys, so that those which differ only in case, spaces or punctuation are one. */
export class Candidates<Extra = unknown> extends Map<string, FieldCandidate & Partial<Extra>> {
  /** Notes a sign for a value, which is spelt as it was first met. */
  note(value: string, sign: string, key: string = keyOf(value)): FieldCandidate & Partial<Extra> {
    let candidate = this.get(key);
    if (!candidate) this.set(key, candidate = { value, signs: new Map() } as FieldCandidate & Partial<Extra>);
    candidate.signs.set(sign, 1);
    return candidate;
  }
}

/** A candidate that needs no rivals, with that as its only sign. */
export function undisputed(value: string): FieldCandidate {
  return { value, signs: new Map().set("undisputed", 1) };
}

/** The probability of each candidate. What is left of 1 is the probability that none is right. */
export function probabilities(candidates: readonly FieldCandidate[], weights: ReadonlyMap<string, number>): number[] {
  const odds = candidates.map(({ signs, prior }) => {
    let score = prior ?? 0;
    signs.forEach((strength, sign) => score += strength * (weights.get(sign) ?? 0));
    return Math.exp(score);
  });
  const total = odds.reduce((sum, own) => sum + own, 1);
  return odds.map((own) => own / total);
}

/** The candidates with their probabilities, the likeliest first. */
export function ranked<C extends FieldCandidate>(candidates: readonly C[], { weights }: Chooser): (C & Guess)[] {
  return probabilities(candidates, weights)
    .map((chance, index) => Object.assign(candidates[index], { chance }))
    .sort((a, b) => b.chance - a.chance);
}

/** The first of some ranked values, unless it is in doubt. */
export function choose([best]: readonly Guess[], { threshold }: Chooser): string | undefined {
  return best?.chance >= threshold ? best.value : undefined;
}

let shipped: Choosers | undefined;

/** The choosers that ship with the library. `tools/train_metadata.ts` fits them. */
export function shippedChoosers(): Choosers {
  return shipped ??= JSON.parse(
    Deno.readTextFileSync(new URL("../../models/metadata.json", import.meta.url)),
    (key, value) => key === "weights" ? new Map(Object.entries(value)) : value,
  );
}
