import { type Region, textOf, valueKey } from "../page/region.ts";

import { sharedCount } from "../numbers.ts";
import { PASSAGE_LENGTH, plausibility } from "./expectation.ts";
import type { CatalogNode } from "./format.ts";
import { runSteps } from "../steps/run.ts";

/** The values chosen for a field. */
export interface VoteResult {
  values: string[];
  /** Where they were found. */
  regions: readonly Region[];
  /** From 0 to 1, the share of the rules' weight that stands behind them. */
  support: number;
  /** From 0 to 1, the weight behind the strongest other answer, as a share of the weight behind this one. */
  rivalry: number;
}

/** The outcome on a field that is missing. */
export const MISSING: VoteResult = { values: [], regions: [], support: 0, rivalry: 0 };

/** The texts of some regions: all of them for a list, else the first that is not empty. */
export function valuesOf(regions: readonly Region[], many = false): string[] {
  const values: string[] = [];
  for (const region of regions) {
    const text = textOf(region);
    if (text) values.push(text);
    if (text && !many) break;
  }
  return values;
}

/** The rules that gave one answer. */
interface Ballot {
  regions: readonly Region[];
  values: string[];
  /** From 0 to 1, how much it resembles the examples. Each vote for it is multiplied by this. */
  credit: number;
  weight: number;
}

/** Finds the values of one field within a record. A rule is ignored if its answer `isTaken` by another field. */
export function decide(field: CatalogNode, record: Region, isTaken?: (region: Region) => boolean): VoteResult {
  const ballots: Ballot[] = [];
  const isListOfOne = field.many && field.expect?.example !== undefined;
  let heard = 0, unheard = field.rules.reduce((sum, { weight = 0 }) => sum + weight, 0);
  for (const { steps, weight } of field.rules) {
    const regions = runSteps(steps, record);
    const ballot = regions[0] && isTaken?.(regions[0]) ? undefined : ballotFor(regions, field, ballots);
    if (weight === undefined) {
      if (ballot) return { values: ballot.values, regions: ballot.regions, support: 1, rivalry: 0 };
      continue;
    }
    heard += weight;
    unheard -= weight;
    if (!ballot) continue;
    ballot.weight += weight * ballot.credit;
    // On most pages the first few rules agree, and the rest need not run.
    if (ballots.length === 1 && ballot.weight >= unheard && !isListOfOne) break;
  }
  const keys = ballots.length > 1 ? ballots.map(({ values }) => values.map(valueKey)) : [];
  const votes = ballots.map(({ weight }, index) =>
    keys.length === 0
      ? weight
      : keys.reduce((sum, other, at) => sum + ballots[at].weight * backing(other, keys[index], isListOfOne), 0)
  );
  const most = Math.max(0, ...votes), winner = votes.indexOf(most);
  if (most === 0) return MISSING;
  const { values, regions, weight } = ballots[winner];
  // A shorter answer with the same start, such as a list's first name or a `meta` tag's summary, is no contradiction.
  const whole = keys[winner]?.join();
  const agrees = (key: string): boolean => key.length <= whole.length && whole.startsWith(key.slice(0, PASSAGE_LENGTH));
  const rivals = ballots.filter((_, at) => at !== winner && !agrees(keys[at].join()));
  const rivalry = Math.min(1, Math.max(0, ...rivals.map((rival) => rival.weight)) / weight);
  return { values, regions, support: Math.min(1, most / heard), rivalry };
}

/**
 * From 0 to 1, how far a vote for one answer is also a vote for another. Lists that differ in one item mostly agree.
 */
function backing(voted: readonly string[], other: readonly string[], isListOfOne = false): number {
  const shared = sharedCount(voted, other);
  // When the example had one item, some rules find only a list's first, such as one that reads the page's title.
  // Their vote also counts for a longer list that has that item.
  if (isListOfOne && shared === 1 && voted.length === 1 && other.length > 1) return 0.9;
  return 2 * shared / (voted.length + other.length);
}

/** The ballot for what a rule found, which is added if it is new. */
function ballotFor(regions: readonly Region[], { many, expect }: CatalogNode, ballots: Ballot[]): Ballot | undefined {
  const same = (a: Region, b: Region): boolean => a.page === b.page && a.start === b.start && a.end === b.end;
  const known = ballots.find((ballot) =>
    ballot.regions.length === regions.length && regions.every((region, index) => same(region, ballot.regions[index]))
  );
  if (known) return known;
  const values = valuesOf(regions, many);
  if (values.length === 0) return undefined;
  const equal = ballots.find((ballot) =>
    ballot.values.length === values.length && values.every((value, index) => value === ballot.values[index])
  );
  if (equal) return equal;
  const fit = expect ? values.reduce((sum, value) => sum + plausibility(value, expect), 0) / values.length : 1;
  return ballots[ballots.push({ regions, values, credit: fit, weight: 0 }) - 1];
}

/** A region that may be a record. */
export interface Nominee {
  region: Region;
  /** Whether some of the rules that found other regions passed it over. */
  disputed: boolean;
}

/** The share of the rules' weight that makes a region a record, and the share at which it counts as undisputed. */
const MAJORITY = 0.45, CONSENSUS = 0.9;

/** The regions that may be a node's records, in order: those of each rule in turn, or those that the rules elect. */
export function* elections({ rules }: CatalogNode, within: Region): Generator<Nominee[]> {
  const votes = new Map<unknown, { region: Region; weight: number }>();
  const voters: { weight: number; found: number }[] = [];
  for (const { steps, weight } of rules) {
    const regions = runSteps(steps, within);
    if (weight === undefined) yield regions.map((region) => ({ region, disputed: false }));
    else if (regions.length > 0) {
      voters.push({ weight, found: regions.length });
      for (const region of regions) {
        const key = region.json ?? (region.page === within.page ? region.start : region);
        const vote = votes.get(key) ?? votes.set(key, { region, weight: 0 }).get(key)!;
        vote.weight += weight;
      }
    }
  }
  const weightOf = (some: typeof voters): number => some.reduce((sum, { weight }) => sum + weight, 0);
  const elected = [...votes.values()].filter(({ weight }) => weight >= MAJORITY * weightOf(voters));
  // A rule that misses most of the list has broken, so it is no evidence against the records that it misses.
  const total = weightOf(voters.filter(({ found }) => 4 * found >= elected.length));
  yield elected.map(({ region, weight }) => ({ region, disputed: weight < CONSENSUS * total }))
    .sort((a, b) => a.region.start - b.region.start);
}
