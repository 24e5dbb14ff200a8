import * as z from "zod";
import type { Region } from "../page/region.ts";
import { matchesAt } from "../page/taxonomy.ts";
import { type PageToken, tokensOf } from "../page/tokens.ts";
import { eachRegion, type StepKind, stepKind } from "./kind.ts";

/** Landmarks to skip to, one after another. Each is the symbols of adjacent tokens, in reading order. */
export type LandmarkChain = readonly (readonly string[])[];

const LANDMARK = z.array(z.string().min(1)).min(1);
const CHAIN = z.array(LANDMARK).min(1);
const AFFIX_REACH = 200;

/**
 * Skips to each landmark of a chain in turn, from the first token on or from the last one back. Gives the index of
 * the final landmark's first token, or -1.
 */
export function skipTo(chain: LandmarkChain, tokens: readonly PageToken[], direction: "forward" | "backward"): number {
  const forward = direction === "forward";
  let found = -1, edge = forward ? 0 : tokens.length;
  for (const landmark of chain) {
    found = forward ? edge : edge - landmark.length;
    while (!matchesAt(landmark, tokens, found)) {
      found += forward ? 1 : -1;
      if (found < 0 || found >= tokens.length) return -1;
    }
    edge = forward ? found + landmark.length : found;
  }
  return found;
}

const FIRST_WINDOW = 128;
const windows = new WeakMap<Region, Map<number, PageToken[]>>();

/** Looks for a chain in ever longer stretches from one end of a region, since most landmarks are near it. */
function search(
  region: Region,
  chain: LandmarkChain,
  direction: "forward" | "backward",
): { tokens: PageToken[]; found: number } {
  const { page, start, end } = region;
  const text = page.stream.slice(start, end);
  const isAbsent = (symbol: string): boolean => !/^([$<@].|\n)/s.test(symbol) && !text.includes(symbol);
  if (chain.some((landmark) => landmark.some(isAbsent))) return { tokens: [], found: -1 };
  if (!windows.has(region)) windows.set(region, new Map());
  const known = windows.get(region)!;
  for (let size = FIRST_WINDOW;; size *= 8) {
    const whole = 2 * size >= text.length, forward = direction === "forward";
    const key = whole ? 0 : forward ? size : -size;
    if (!known.has(key)) {
      // The token at the cut may be half of a word.
      const part = (): PageToken[] =>
        forward
          ? tokensOf({ page, start, end: start + size }).slice(0, -1)
          : tokensOf({ page, start: end - size, end }).slice(1);
      known.set(key, whole ? tokensOf(region) : part());
    }
    const tokens = known.get(key)!, found = skipTo(chain, tokens, direction);
    if (whole || found >= 0) return { tokens, found };
  }
}

function describeChain(chain: LandmarkChain): string {
  return chain.map((landmark) => JSON.stringify(landmark.join(" "))).join(" then ");
}

function narrowing(keep: "after" | "before", direction: "forward" | "backward"): StepKind {
  return stepKind({
    argument: CHAIN,
    run: eachRegion((region, chain): Region[] => {
      const { tokens, found } = search(region, chain, direction);
      if (found < 0) return [];
      const { page, start, end } = region;
      if (keep === "before") return [{ page, start, end: tokens[found].start }];
      return [{ page, start: tokens[found + chain.at(-1)!.length - 1].end, end }];
    }),
    describe: (chain) => `${keep} ${direction === "forward" ? "" : "the last "}${describeChain(chain)}`,
  });
}

function dropping(side: "start" | "end"): StepKind {
  return stepKind({
    argument: LANDMARK,
    run: eachRegion((region, landmark): Region[] => {
      const { page, start, end } = region;
      const text = (tokens: PageToken[]): PageToken[] =>
        tokens.filter(({ element, kind }) => !element && kind !== "break");
      const tokens = side === "start"
        ? text(tokensOf({ page, start, end: Math.min(end, start + AFFIX_REACH) })).slice(0, landmark.length)
        : text(tokensOf({ page, start: Math.max(start, end - AFFIX_REACH), end })).slice(-landmark.length);
      if (!matchesAt(landmark, tokens, 0)) return [region];
      return [side === "start" ? { page, start: tokens.at(-1)!.end, end } : { page, start, end: tokens[0].start }];
    }),
    describe: (landmark) => `less any ${describeChain([landmark])} at its ${side}`,
  });
}

function matching(region: Region, form: readonly string[]): Region[] {
  const { tokens, found } = search(region, [form], "forward");
  if (found < 0) return [];
  const { page } = region, { start } = tokens[found], { end } = tokens[found + form.length - 1];
  // A number is never cut short: the form of "24.50" takes all of "1,031.00".
  const before = page.stream.slice(Math.max(region.start, start - AFFIX_REACH), start + 1).match(/(\d+[.,'])+(?=\d$)/);
  const after = page.stream.slice(end - 1, Math.min(region.end, end + AFFIX_REACH)).match(/(?<=^\d)([.,']\d+)+/);
  return [{ page, start: start - (before?.[0].length ?? 0), end: end + (after?.[0].length ?? 0) }];
}

const BEFORE = narrowing("before", "forward");

/**
 * Steps that narrow a region to one side of a landmark. Without it, only `until` and the `drop` steps keep the region.
 */
export const LANDMARK_STEPS: Record<string, StepKind> = {
  after: narrowing("after", "forward"),
  before: BEFORE,
  afterLast: narrowing("after", "backward"),
  beforeLast: narrowing("before", "backward"),
  until: stepKind({
    argument: CHAIN,
    run: eachRegion((region, chain) => [BEFORE.run([region], chain)[0] ?? region]),
    describe: (chain) => `up to any ${describeChain(chain)}`,
  }),
  dropPrefix: dropping("start"),
  dropSuffix: dropping("end"),
  match: stepKind({
    argument: LANDMARK,
    run: eachRegion(matching),
    describe: (form) => `the first text of the form ${describeChain([form])}`,
  }),
  having: stepKind({
    argument: CHAIN,
    run: (regions, chain) => regions.filter((region) => search(region, chain, "forward").found >= 0),
    describe: (chain) => `if it has ${describeChain(chain)}`,
  }),
};
