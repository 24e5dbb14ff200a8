// STALKER's search for a rule: a chain of landmarks that, skipped to in turn, stops exactly at a target.
import { type LandmarkChain, skipTo } from "../steps/landmarks.ts";
import type { Covering } from "./cover.ts";
import type { ExampleToken } from "./examples.ts";

/** Tokens, and the point between two of them where a rule must stop. With no point, it must not match. */
export interface StopPoint {
  tokens: readonly ExampleToken[];
  point?: number;
}

/** The step that a chain is for: to stop after it or before it going forward, or before it going back from the end. */
export type Way = "after" | "before" | "beforeLast";

/** A landmark, and where the seed has it. */
interface Landmark {
  at: number;
  symbols: string[];
}

/** The landmarks in the order in which they are skipped to. The last one touches the target. */
type DraftChain = readonly Landmark[];

const ROUNDS = 8;
/** How far from the last landmark a new one is looked for. */
const REACH = 60;

/** The chain, grown from `seed`, that stops right on most targets and wrong on none. */
export function growChain(
  seed: StopPoint,
  targets: readonly StopPoint[],
  way: Way,
): Covering<StopPoint, LandmarkChain> | undefined {
  const at = way === "after" ? seed.point! - 1 : seed.point!;
  // The first candidates are the token beside the target and its classes. A target at the very edge needs no landmark.
  const firsts: DraftChain[] = seed.tokens[at]?.symbols.map((symbol) => [{ at, symbols: [symbol] }]) ?? [[]];
  const wanted = targets.filter(({ point }) => point !== undefined).length;
  let perfect: Judgement | undefined;
  for (const first of firsts) {
    let candidates = [first];
    for (let round = 0; round < ROUNDS && perfect?.covered.length !== wanted; round++) {
      const ranked = candidates.map((candidate) => judge(candidate, seed, targets, way)).sort((a, b) =>
        b.covered.length - a.covered.length || b.early - a.early || a.miss - b.miss || a.cost - b.cost
      );
      const flawless = ranked.find(({ wrong, miss }) => wrong === 0 && miss === 0);
      if (flawless && flawless.covered.length > (perfect?.covered.length ?? 0)) perfect = flawless;
      const imperfect = ranked.find(({ wrong, miss }) => wrong > 0 && miss < Infinity);
      candidates = imperfect ? refinements(imperfect.candidate, seed.tokens, way) : [];
    }
  }
  return perfect;
}

/** Where a chain stops, or -1. */
function stopOf(chain: LandmarkChain, tokens: StopPoint["tokens"], way: Way): number {
  if (chain.length === 0) return way === "after" ? 0 : tokens.length;
  const found = skipTo(chain, tokens, way === "beforeLast" ? "backward" : "forward");
  return found >= 0 && way === "after" ? found + chain.at(-1)!.length : found;
}

interface Judgement extends Covering<StopPoint, LandmarkChain> {
  candidate: DraftChain;
  wrong: number;
  /** How promising a chain is: the targets that a longer one could still reach, less its false matches. */
  early: number;
  /** How far from the seed's target it stops. */
  miss: number;
  cost: number;
}

function judge(candidate: DraftChain, seed: StopPoint, targets: readonly StopPoint[], way: Way): Judgement {
  const rule = candidate.map(({ symbols }) => symbols);
  const stops = targets.map(({ tokens }) => stopOf(rule, tokens, way));
  const covered = targets.filter(({ point }, index) => stops[index] === point);
  const wrong = stops.filter((stop) => stop >= 0).length - covered.length;
  const early = targets.reduce((sum, { point }, index) => {
    if (stops[index] < 0) return sum;
    return sum +
      (point === undefined ? -1 : Number(way === "beforeLast" ? stops[index] > point : stops[index] < point));
  }, 0);
  const stop = stops[targets.indexOf(seed)];
  // Fewer classes, then fewer landmarks, then markup before wording.
  const cost =
    rule.flat().reduce((sum, symbol) => sum + (/^\$./.test(symbol) ? 3 : /^[<@]./.test(symbol) ? 1 : 1.2), 0) +
    rule.length / 2;
  return { candidate, rule, covered, wrong, early, miss: stop < 0 ? Infinity : Math.abs(stop - seed.point!), cost };
}

/** Each landmark lengthened by a neighbouring token of the seed, and each way to put a new landmark before the last. */
function refinements(candidate: DraftChain, tokens: StopPoint["tokens"], way: Way): DraftChain[] {
  const longer = candidate.flatMap(({ at, symbols }, index) => {
    // The last landmark may grow only away from the target.
    const rightward = index === candidate.length - 1 && way !== "after";
    return (tokens[rightward ? at + symbols.length : at - 1]?.symbols ?? []).map((symbol) =>
      candidate.with(
        index,
        rightward ? { at, symbols: [...symbols, symbol] } : { at: at - 1, symbols: [symbol, ...symbols] },
      )
    );
  });
  const last = candidate.at(-1);
  if (!last) return [];
  const direction = way === "beforeLast" ? -1 : 1;
  const edge = direction > 0 ? last.at : last.at + last.symbols.length - 1;
  const deeper = Array.from({ length: REACH }, (_, count) => edge - direction * (count + 1)).flatMap((at) => {
    const earlier = candidate.filter((landmark) => direction * landmark.at < direction * at).length;
    return tokens[at]
      ? [candidate.toSpliced(Math.min(earlier, candidate.length - 1), 0, { at, symbols: [tokens[at].symbols[0]] })]
      : [];
  });
  return [...longer, ...deeper];
}
