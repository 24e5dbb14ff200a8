// SoftMealy (Hsu and Dung, 1998; Hsu and Chang, 1999): a transducer with an edge for each succession of fields seen,
// and rules that are generalised along the token taxonomy.
import { UsageError } from "../../core/errors.ts";
import type { Learner } from "../locate/learner.ts";
import { matches } from "../page/taxonomy.ts";
import type { RuleStep } from "../steps/kind.ts";
import { cover, type Covering } from "./cover.ts";
import { type ExampleToken, fieldsOf, isAttribute, type TokenExample, trainingOf, valuesOf } from "./examples.ts";
import { eachField, USE_DEFAULT } from "./failure.ts";
import { cutLists, fieldExamples } from "./lists.ts";
import { type Edge, fires } from "../steps/machine.ts";
import { machineCatalog } from "./machine_catalog.ts";

/**
 * The tokens read in one state, which end at the separator `point` by an edge, or else at the end of what is labelled.
 */
interface Stay {
  state: string;
  tokens: readonly ExampleToken[];
  entered: number;
  point: number;
  leaves?: Omit<Edge, "from">;
  /** Whether the value that the edge opens or closes is an attribute. */
  attribute?: boolean;
}

type SeparatorRule = Record<"left" | "right", string[]>;

/** The windows to try: so many tokens outside the value, and so many inside. What is inside varies more. */
const WINDOWS = [[1, 2, 3], [4, 6, 8], [12, 18]]
  .flatMap((sizes) => [0, 1].flatMap((inside) => sizes.map((outside) => [outside, inside])))
  .concat([[0, 0], [0, 1]]);

/** One transducer reads the whole page, so only the orders of fields that it has seen are read. */
export const learnSinglePass: Learner = (labelled, options) => {
  const { pages, many, lists } = trainingOf(labelled, options.many);
  return machineCatalog(learnTransducer(pages, many), many, lists);
};

/** One transducer cuts out the body and one the records. Then each field has its own, so their order is free. */
export const learnMultiPass: Learner = (labelled, options) => {
  const { pages, many, lists } = trainingOf(labelled, options.many);
  const records = pages.flatMap(({ items }) => items);
  records.forEach(valuesOf);
  const pass = (name: string, examples: readonly TokenExample[], repeats: boolean): RuleStep[] => {
    const named = examples.map((example) => ({
      ...example,
      items: example.items.map(({ from, to }) => ({ from, to, fields: new Map([[name, [{ from, to }]]]) })),
    }));
    return [{ machine: learnTransducer(named, repeats) }, { slot: name }];
  };
  const cut = many ? cutLists(pages, "records") : undefined;
  const steps = cut ? [...pass("body", cut.bodies, false), ...pass("record", cut.pieces, true)] : [];
  const fields = eachField(fieldsOf(records), labelled, (name) => {
    const rules = [{ steps: pass(name, fieldExamples(cut?.items ?? pages, name), lists.has(name)) }];
    return lists.has(name) ? { many: true, rules } : { rules };
  });
  return { many, rules: [{ steps }], fields };
};

function learnTransducer(examples: readonly TokenExample[], many: boolean): Edge[] {
  const stays = examples.flatMap((example) => staysOf(example, many));
  const edges = [...Map.groupBy(stays, ({ state }) => state)].flatMap(([from, inState]) => {
    const byEdge = Map.groupBy(inState.filter(({ leaves }) => leaves), ({ leaves }) => JSON.stringify(leaves));
    return [...byEdge.values()].flatMap((positives) => {
      const edge = { from, ...positives[0].leaves! };
      const complaint = `SoftMealy finds no context that tells where to go from "${from}" to "${edge.to}"`;
      return cover(positives, (seed, uncovered) => growRule(seed, uncovered, new Set(positives), inState), complaint)
        .map(({ left, right }) => ({ ...edge, ...left.length > 0 && { left }, ...right.length > 0 && { right } }));
    });
  });
  // With one record labelled, no step from a record to the next has been seen. It is taken to be like the first step.
  if (many && !edges.some(({ from, record }) => record && from !== "start")) {
    const first = stays.find(({ leaves }) => leaves)!;
    const last = stays.findLast(({ leaves }) => leaves)!.leaves!.to;
    const opening = first.tokens.slice(0, first.point).findLastIndex(({ kind }) => kind !== "attribute");
    const left = first.tokens.slice(Math.max(0, opening), first.point).map(({ symbols }) => symbols[0]);
    if (left.length > 0) edges.push({ from: last, ...first.leaves!, left });
  }
  return edges;
}

/** The path that a machine must take through an example. */
function staysOf({ tokens, items, partial }: TokenExample, many: boolean): Stay[] {
  const stays: Stay[] = [];
  let [state, entered] = ["start", 0];
  const move = (point: number, leaves: Omit<Edge, "from">, attribute: boolean): void => {
    if (point < entered) {
      throw new UsageError(`Two values overlap, and SoftMealy reads each token once. ${USE_DEFAULT}`);
    }
    stays.push({ state, tokens, entered, point, leaves, attribute });
    [state, entered] = [leaves.to, point];
  };
  for (const record of items) {
    valuesOf(record).forEach(({ field, from, to }, index) => {
      const attribute = isAttribute(tokens, { from, to });
      move(from, { to: `read ${field}`, field, ...many && index === 0 && { record: true } }, attribute);
      if (to < tokens.length) move(to, { to: `past ${field}` }, attribute);
    });
  }
  return partial ? stays : [...stays, { state, tokens, entered, point: tokens.length }];
}

/** The rule for a seed's separator that covers most others and fires nowhere else in the state. */
function growRule(
  seed: Stay,
  uncovered: readonly Stay[],
  positives: ReadonlySet<Stay>,
  inState: readonly Stay[],
): Covering<Stay, SeparatorRule> | undefined {
  const isSafe = (rule: SeparatorRule): boolean =>
    inState.every((stay) => {
      const last = positives.has(stay) || !stay.leaves ? stay.point - 1 : stay.point;
      for (let point = stay.entered; point <= last; point++) {
        if (fires(rule, stay.tokens, stay.entered, point)) return false;
      }
      return true;
    });
  let best: Covering<Stay, SeparatorRule> | undefined;
  for (const [outside, inside] of windowsFor(seed)) {
    const [before, after] = seed.leaves!.field === undefined ? [inside, outside] : [outside, inside];
    const own = windowOf(seed, before, after);
    if (!own) continue;
    let rule = { left: own.left.map(({ symbols }) => symbols[0]), right: own.right.map(({ symbols }) => symbols[0]) };
    if (!isSafe(rule)) continue;
    const covers = ({ tokens, entered, point }: Stay): boolean => fires(rule, tokens, entered, point);
    for (const other of uncovered) {
      const window = covers(other) ? undefined : windowOf(other, before, after);
      if (!window) continue;
      // Each symbol climbs the taxonomy until it matches the other example too.
      const lifted = (side: "left" | "right"): string[] =>
        own[side].map(({ symbols }, index) =>
          symbols.slice(symbols.indexOf(rule[side][index])).find((symbol) => matches(symbol, window[side][index]))!
        );
      const merged = { left: lifted("left"), right: lifted("right") };
      if (isSafe(merged)) rule = merged;
    }
    const covered = uncovered.filter(covers);
    if (covered.length > (best?.covered.length ?? 0)) best = { rule, covered };
    if (covered.length === uncovered.length) break;
  }
  return best;
}

/** An attribute is best known by its own name, and a value after a label such as "Room:" by that label. */
function windowsFor({ tokens, point, leaves, attribute }: Stay): number[][] {
  if (attribute) return [[0, 1], ...WINDOWS.filter(([, inside]) => inside > 0)];
  const colon = tokens.slice(Math.max(0, point - 4), point).reverse().findIndex(({ text }) => text === ":");
  return leaves!.field !== undefined && colon >= 0 ? [[colon + 2, 0], ...WINDOWS] : WINDOWS;
}

function windowOf(stay: Stay, before: number, after: number): Record<"left" | "right", ExampleToken[]> | undefined {
  const { tokens, entered, point } = stay;
  if (point - before < entered || point + after > tokens.length) return undefined;
  return { left: tokens.slice(point - before, point), right: tokens.slice(point, point + after) };
}
