// STALKER (Muslea, Minton and Knoblock, 1998): each node of a tree of records, lists and values is found within its
// parent, apart from its siblings, by a start rule and an end rule.
import { UsageError } from "../../core/errors.ts";
import type { Learner } from "../locate/learner.ts";
import type { Catalog, CatalogNode } from "../wrapper/format.ts";
import type { LandmarkChain } from "../steps/landmarks.ts";
import type { RuleStep } from "../steps/kind.ts";
import { cover } from "./cover.ts";
import { fieldsOf, isAttribute, type TokenExample, trainingOf } from "./examples.ts";
import { eachField, USE_DEFAULT } from "./failure.ts";
import { growChain, type StopPoint, type Way } from "./landmarks.ts";
import { cutLists, fieldExamples } from "./lists.ts";

/** Learns the embedded catalog. Its shape is that of the example records. */
export const learnStalker: Learner = (labelled, options) => {
  const { pages, many, lists } = trainingOf(labelled, options.many);
  const learnNode = (name: string, parents: readonly TokenExample[], many: boolean): CatalogNode => {
    const items = parents.flatMap(({ items }) => items);
    const isRecord = items[0].fields !== undefined;
    const cut = many ? cutLists(parents, name) : undefined;
    const within = cut?.items ?? parents;
    const stages: RuleStep[][][] = [
      ...cut ? [startRules(name, cut.bodies), endRules(name, cut.bodies), [[{ items: cut.divider }]]] : [],
      ...isRecord ? [] : [startRules(name, within), endRules(name, within)],
    ];
    // Each stage's alternatives are tried in order, so every way through the stages is one rule.
    const ways = stages.reduce((heads, stage) => heads.flatMap((head) => stage.map((tail) => [...head, ...tail])), [
      [],
    ]);
    const learnField = (field: string): CatalogNode => learnNode(field, fieldExamples(within, field), lists.has(field));
    return {
      ...many && { many },
      rules: ways.map((steps) => ({ steps })),
      ...isRecord && { fields: eachField(fieldsOf(items), labelled, learnField) },
    };
  };
  return learnNode("records", pages, many) as Catalog;
};

/** The alternative ways to the start of the item of each example. None may match where there is no item. */
function startRules(name: string, examples: readonly TokenExample[]): RuleStep[][] {
  const starts = examples.map(({ tokens, items }) => ({ tokens, point: items[0]?.from }));
  return disjunction(starts, "after", `STALKER finds no landmarks that lead to "${name}"`);
}

/** An end can be sought onward from the start, or back from the parent's end. The simpler rule wins. */
function endRules(name: string, examples: readonly TokenExample[]): RuleStep[][] {
  const ends = examples.flatMap(({ tokens, items }) =>
    items.map(({ from, to }) => ({ tokens: tokens.slice(from), point: to - from }))
  );
  if (ends.every(({ tokens, point }) => isAttribute(tokens, { from: 0, to: point }))) {
    return [...new Set(ends.map(({ tokens }) => tokens[0].symbols[0]))].map((attribute) => [{ attribute }]);
  }
  const complaint = `STALKER finds no landmarks that end "${name}"`;
  const [simplest] = (["before", "beforeLast"] as const).flatMap((way) => {
    try {
      return [disjunction(ends, way, complaint)];
    } catch (error) {
      if (error instanceof UsageError) return [];
      throw error;
    }
  }).sort((a, b) => a.length - b.length || symbolCount(a) - symbolCount(b));
  if (!simplest) throw new UsageError(`${complaint}. ${USE_DEFAULT}`);
  return simplest;
}

function disjunction(targets: readonly StopPoint[], way: Way, complaint: string): RuleStep[][] {
  const absent = targets.filter(({ point }) => point === undefined);
  // The shortest example has the fewest landmarks to choose from. A value at the very edge needs no landmark, so its
  // rule is tried last.
  const isAtEdge = ({ tokens, point }: StopPoint): number => Number(point === (way === "after" ? 0 : tokens.length));
  const present = targets.filter(({ point }) => point !== undefined)
    .sort((a, b) => isAtEdge(a) - isAtEdge(b) || a.tokens.length - b.tokens.length);
  const chains = cover(present, (seed, uncovered) => growChain(seed, [...uncovered, ...absent], way), complaint);
  return chains.map((chain) => chain.length > 0 ? [{ [way]: chain }] : []);
}

function symbolCount(rules: readonly RuleStep[][]): number {
  return rules.flat().flatMap((step) => (Object.values(step)[0] as LandmarkChain).flat()).length;
}
