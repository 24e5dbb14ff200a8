import type { LocatedValue } from "../locate/locate.ts";
import type { Region } from "../page/region.ts";
import type { Comparison } from "../page/template.ts";
import type { RuleStep } from "../steps/kind.ts";
import { FEW, SOME, Trust } from "./settings.ts";
import type { Trials } from "./trial.ts";

/** A rule, or a part of one, before it is tested. */
export interface Proposal {
  steps: readonly RuleStep[];
  /** How likely such a rule is to hold on other pages, judged by its form alone. */
  prior: number;
  /** What it relies on. Rules that rely on the same thing fail together, so they count for less in a vote. */
  basis: string;
  /** Whether it counts places, and so takes a neighbour's value when its own is missing. */
  positional?: boolean;
  /**
   * Whether it reads what the page declares, in JSON-LD or a column's heading, which outranks every guess from the
   * markup.
   */
  declared?: boolean;
  /** The place of the example's value that it was made from. */
  origin?: object;
}

/** One labelled record, as one field sees it. */
export interface Sample {
  scope: Region;
  /** Empty when the record lacks the field. */
  wanted: readonly LocatedValue[];
  /** Where the values of all the record's fields stand. Text there is no part of the template. */
  data: readonly Region[];
}

/** The field that is being learned. */
export interface FieldTask {
  name: string;
  many: boolean;
  samples: readonly Sample[];
  trials: Trials;
  /** What comparing the site's detail pages showed, if others were given. */
  site?: Comparison;
}

/** One proposal, then another. */
export function chain(first: Proposal, second: Partial<Proposal>): Proposal {
  return {
    ...first,
    steps: second.steps ? [...first.steps, ...second.steps] : first.steps,
    prior: first.prior * (second.prior ?? 1),
    positional: first.positional || second.positional,
  };
}

/** The `count` most promising of some proposals, each once. */
export function likeliest<P extends Proposal>(proposals: readonly P[], count: number): P[] {
  const seen = new Set<string>();
  return proposals.toSorted((a, b) => b.prior - a.prior)
    .filter(({ steps }) => seen.size < count && seen.size < seen.add(JSON.stringify(steps)).size);
}

/** A rule that finds more values than this for a sample's list has found something else, and the rest go unread. */
export function mostValues({ wanted }: Sample): number {
  return FEW * (wanted.length + SOME);
}

/** Sorts rules by weight. Those of one group would fail together, so each counts for `share` of the one before it. */
export function withEchoes<R extends { weight: number }>(
  rules: readonly R[],
  groupOf: (rule: R) => unknown,
  share: number = Trust.low,
): R[] {
  const heaviestFirst = (a: R, b: R): number => b.weight - a.weight;
  return [...Map.groupBy(rules.toSorted(heaviestFirst), (rule) => groupOf(rule) ?? rule).values()]
    .flatMap((group) => group.map((rule, rank) => ({ ...rule, weight: rule.weight * share ** rank })))
    .sort(heaviestFirst);
}

/** A weight as it is stored. */
export function rounded(weight: number): number {
  return Math.max(1e-6, Number(weight.toPrecision(2)));
}
