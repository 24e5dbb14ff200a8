// Ariadne's wrappers: a value is found by the headings above it, so the markup may change if the headings do not.
import { UsageError } from "../../../core/errors.ts";
import type { Learner } from "../../locate/learner.ts";
import type { LabelledPage } from "../../locate/locate.ts";
import { contains, pageRegion, type Region, valueKey } from "../../page/region.ts";
import { tokensOf } from "../../page/tokens.ts";
import type { CatalogNode } from "../../wrapper/format.ts";
import type { RuleStep } from "../../steps/kind.ts";
import { runSteps } from "../../steps/run.ts";
import { sharedCount } from "../../numbers.ts";
import { valuesOf } from "../../wrapper/vote.ts";
import { eachField, USE_DEFAULT } from "../failure.ts";
import { isAt, outlineOf, pathOf } from "../../steps/outline.ts";

/** How many of the places where a value stands are tried. */
const PLACES = 5;
/** The least F1 of a rule on the examples. */
const LEAST_FIT = 0.5;

/** Learns the section that holds each field. */
export const learnSections: Learner = (labelled, { many }) => {
  if (many || labelled.some(({ records }) => records.length > 1 || records[0]?.children.size > 0)) {
    throw new UsageError(`An outline holds one flat record for each page. ${USE_DEFAULT}`);
  }
  const examples = labelled.map((example) => ({ ...example, whole: pageRegion(example.page) }));
  const names = new Set(examples.flatMap(({ records }) => [...records[0]?.values.keys() ?? []]));
  return { rules: [{ steps: [] }], fields: eachField([...names], labelled, (name) => learnField(name, examples)) };
};

function learnField(name: string, examples: readonly (LabelledPage & { whole: Region })[]): CatalogNode {
  const many = examples.some(({ records }) => records[0]?.lists.has(name));
  const fitOf = (steps: readonly RuleStep[]): number => {
    let right = 0, total = 0;
    for (const { whole, records } of examples) {
      const wanted = records[0]?.values.get(name)?.map(({ text }) => valueKey(text)) ?? [];
      const given = valuesOf(runSteps(steps, whole), many).map(valueKey);
      [right, total] = [right + sharedCount(wanted, given), total + wanted.length + given.length];
    }
    return 2 * right / total;
  };
  const { whole, records } = examples.find(({ records }) => records[0]?.values.has(name))!;
  const places = records[0].values.get(name)![0].everywhere.filter(({ region, inner }) => region === inner).slice(
    0,
    PLACES,
  );
  const [best] = places.flatMap(({ region }) => rulesFor(region, whole, many))
    .map((steps) => ({ steps, fit: fitOf(steps) })).sort((a, b) => b.fit - a.fit);
  if (!(best?.fit >= LEAST_FIT)) throw new UsageError(`No heading leads to "${name}". ${USE_DEFAULT}`);
  return { ...many && { many }, rules: [{ steps: best.steps }] };
}

/** The rules that might find a value from the outline, the plainest first. */
function rulesFor(value: Region, whole: Region, many: boolean): RuleStep[][] {
  const sections = outlineOf(whole);
  const own = sections.find(({ heading }) => contains(heading, value));
  if (own) return [[{ heading: own.rank }]];
  const holder = sections.findLast(({ body }) => contains(body, value));
  if (!holder) return [];
  // The outermost heading is often the page's subject, so a path is no longer than it must be to name one section.
  const suffixes = pathOf(holder).map((_, count, path) => path.slice(-1 - count));
  const section = suffixes.find((path) => sections.filter((other) => isAt(other, path)).length === 1) ?? suffixes[0];
  const before = tokensOf({ ...holder.body, end: value.start }).findLast(({ element }) => !element);
  const after = tokensOf({ ...holder.body, start: value.end }).find(({ element }) => !element);
  const starts: RuleStep[][] = [[], ...before ? [[{ after: [[before.text]] }]] : []];
  const units: RuleStep[][] = many ? [[{ css: "li" }], [{ each: "line" }]] : [[{ each: "line" }, { nth: 1 }], []];
  const ends: RuleStep[][] = [[], ...after ? [[{ before: [[after.text]] }], [{ split: after.text }]] : []];
  return ends.flatMap((end) =>
    starts.flatMap((start) => units.map((unit) => [{ section }, ...start, ...unit, ...end]))
  );
}
