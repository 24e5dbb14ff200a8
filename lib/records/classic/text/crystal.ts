// CRYSTAL (Soderland, 1995): a pattern starts as all that is true of one filler, and is unified with its nearest
// neighbour for as long as it stays accurate.
import type { RuleStep } from "../../steps/kind.ts";
import { cover, type Covering } from "../cover.ts";
import type { Phrase } from "../../steps/phrases/phrases.ts";
import { reliability, type SlotExamples } from "./slots.ts";

/** The share of a pattern's matches that may be wrong. */
const TOLERANCE = 0.1;
/** How many of the nearest neighbours are tried before a pattern is final. */
const TRIES = 8;

/** Covers a slot's fillers from the bottom up. */
export function learnCovering(slot: SlotExamples): RuleStep {
  const patterns = cover([...slot.fillers], (seed, uncovered) => generalise(seed, uncovered, slot));
  const tried = patterns.map((pattern) => ({ pattern, trust: reliability(slot.test(pattern)) }));
  return { phrases: tried.sort((a, b) => b.trust - a.trust).map(({ pattern }) => pattern) };
}

function generalise(seed: Phrase, uncovered: readonly Phrase[], slot: SlotExamples): Covering<Phrase, string[]> {
  const isAccurate = (pattern: readonly string[]): boolean => {
    const { right, wrong } = slot.test(pattern);
    return right > 0 && wrong <= TOLERANCE * (right + wrong);
  };
  const fillers = [...slot.fillers].map(({ facts }) => new Set(facts));
  let pattern: string[] = [];
  // A word comes with its classes as facts of their own, so keeping the shared facts lifts it to a common class.
  for (let wider: string[] | undefined = [...new Set(seed.facts)]; wider;) {
    pattern = wider;
    wider = fillers.map((facts) => pattern.filter((fact) => facts.has(fact)))
      .filter(({ length }) => length < pattern.length)
      .sort((a, b) => b.length - a.length).slice(0, TRIES).find(isAccurate);
  }
  // Examples share many facts by chance, so a fact is kept only if the pattern would match a wrong phrase without it.
  const { wrong } = slot.test(pattern);
  const breadth = new Map(pattern.map((fact) => [fact, slot.test([fact]).right]));
  for (const fact of pattern.toSorted((a, b) => breadth.get(a)! - breadth.get(b)!)) {
    const shorter = pattern.filter((other) => other !== fact);
    if (shorter.length > 0 && slot.test(shorter).wrong === wrong) pattern = shorter;
  }
  const matched = new Set(slot.matches(pattern));
  return { rule: pattern, covered: uncovered.filter((phrase) => matched.has(phrase)) };
}
