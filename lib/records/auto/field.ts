import { holderOf } from "../page/boxes.ts";
import { lineageOf, STRUCK_OUT } from "../page/page.ts";

import { overlaps, type Region, valueKey } from "../page/region.ts";
import { type ComparedNode, nodeAt } from "../page/template.ts";
import { goesOn } from "../wrapper/doubts.ts";
import { expectationOf, plausibility, PRICE } from "../wrapper/expectation.ts";
import type { CatalogNode, Expectation, Rule } from "../wrapper/format.ts";
import { decide, valuesOf } from "../wrapper/vote.ts";
import { sharedCount } from "../numbers.ts";
import { candidatesFrom } from "./candidates.ts";
import { conventionalRules } from "./conventions.ts";
import { openEndedRules } from "./open_ends.ts";
import { type FieldTask, likeliest, mostValues, type Proposal, rounded, type Sample, withEchoes } from "./proposal.ts";
import { SURE_LABEL } from "./routes.ts";
import { FEW, MANY, SOME, STRICTNESS, Trust } from "./settings.ts";
import { trustInPlace, widenedRules } from "./slots.ts";

/** A proposal that has been run on the samples. */
interface Tested extends Proposal {
  /** For each sample, from 0 to 1, how well its values matched. */
  fits: number[];
  precision: number;
  recall: number;
  weight: number;
}

/** Learns the rules of one field of text. `unlabelled` are the records of pages without labels. */
export function learnField(task: FieldTask, unlabelled: readonly Region[]): CatalogNode {
  const filled = task.samples.filter(({ wanted }) => wanted.length > 0);
  const expect = expectationOf(
    filled.flatMap(({ wanted }) => wanted.map(({ text }) => text)),
    filled.length / task.samples.length,
  );
  if (!task.many && filled.every(standsApart)) expect.apart = true;
  const wholePages = task.samples.every(({ scope }) => scope.element === scope.page.root && !scope.json);
  const conventions = wholePages ? conventionalRules(task.name, task.many).map((rule) => test(rule, task)) : [];
  let tested = [...search(task), ...conventions.filter(({ recall }) => recall > 0)];
  if (wholePages) tested = fittedToSlot(tested, task);
  if (task.many) tested.push(...unions(tested, task));
  const ranked = weighByUnlabelled(tested.sort((a, b) => b.weight - a.weight), task, unlabelled, expect);
  const rules = committee(ranked, task, expect);
  if (expect.apart && rules.length > 0 && filled.length === task.samples.length) {
    rules.push(...openEndedRules(rules[0], filled[0]));
  }
  if (expect.shape === "link" && expect.present === 1 && filled.length > FEW) rules.push(...byTagsAlone(ranked, rules));
  // A convention that found nothing on the examples is kept as a last resort, in case the site adopts it.
  const confirmed = new Set(conventions.filter(({ recall }) => recall > 0).map(({ basis }) => basis));
  for (const { steps, prior, precision, basis } of conventions) {
    if (precision < 1 || confirmed.has(basis)) continue;
    rules.push({ steps, weight: rounded(prior * (basis === "subject" ? Trust.fair : Trust.low ** 2)) });
    confirmed.add(basis);
  }
  const isPartial = ({ scope }: Sample): boolean => {
    const { regions } = decide({ rules, many: task.many, expect }, scope);
    return regions.length > 0 && goesOn(regions, task.many);
  };
  if (wholePages && filled.some(isPartial)) expect.partial = true;
  return { ...task.many && { many: true }, rules: wholePages ? withoutOldPrice(rules, task) : rules, expect };
}

/**
 * The rules of a detail page, each stretched over its whole slot where the examples allow, and weighed by its place.
 */
function fittedToSlot(tested: readonly Tested[], task: FieldTask): Tested[] {
  const [{ scope }] = task.samples;
  const isShown = ({ steps }: Tested): boolean => {
    const [found] = task.trials.regions(steps, scope);
    return !found || found.page === scope.page && holderOf(found).name !== "title";
  };
  const { shown = [], unseen = [] } = Object.groupBy(tested, (rule) => isShown(rule) ? "shown" : "unseen");
  const widened = likeliest(widenedRules(shown, task), Infinity).map((rule) => test(rule, task))
    .filter(({ recall, precision }) => recall === 1 && precision === 1);
  const best = (rules: readonly Tested[]): number => Math.max(0, ...rules.map(({ weight }) => weight));
  // A `meta` tag or the page's title often holds only the start of what its slot does.
  const rules = widened.length > 0 && best(widened) >= Trust.fair * best(shown)
    ? [...widened, ...unseen.map((rule) => rule.declared ? rule : { ...rule, weight: rule.weight * Trust.low })]
    : tested;
  return rules.map((rule) => ({ ...rule, weight: rule.weight * trustInPlace(rule, task) }));
}

/** The rules of a price, made to pass over the old price that its element holds, struck out, during a sale. */
function withoutOldPrice(rules: readonly Rule[], { samples }: FieldTask): readonly Rule[] {
  const isPrice = samples.flatMap(({ wanted }) => wanted).every(({ text, element }) =>
    PRICE.test(text) && !lineageOf(element).some(({ name }) => STRUCK_OUT.includes(name)) &&
    element.children.length === 0
  );
  return rules.map((rule) =>
    isPrice && rule.steps.at(-1)?.css ? { ...rule, steps: [...rule.steps, { without: STRUCK_OUT.join(", ") }] } : rule
  );
}

/** A last resort that names no class, for a link that every record has. Sites rename classes more often than tags. */
function byTagsAlone(ranked: readonly Tested[], rules: readonly Rule[]): Rule[] {
  const isBare = ({ steps }: Pick<Rule, "steps">): boolean =>
    /^[a-z][a-z\d]*( [a-z][a-z\d]*)?$/.test(String(steps[0]?.css ?? ""));
  const bare = !rules.some(isBare) && ranked.find((rule) => isBare(rule) && rule.precision === 1 && rule.recall === 1);
  return bare ? [{ steps: bare.steps, weight: rounded(rules[0].weight! * Trust.low ** FEW) }] : [];
}

/** Whether no other field of the record has any of a value's text, wherever the value stands. */
function standsApart({ wanted: [{ region, everywhere }], data }: Sample): boolean {
  return !data.some((other) => other !== region && everywhere.some((place) => overlaps(place.region, other)));
}

/** Proposes rules from one sample after another, each time from one that the best rule so far gets wrong. */
function search(task: FieldTask): Tested[] {
  const tested = new Map<string, Tested>();
  const pending = new Set(task.samples.filter(({ wanted }) => wanted.length > 0));
  let best: Tested | undefined;
  for (let round = 0; round < SOME; round++) {
    const missed = [...pending].find((sample) => (best?.fits[task.samples.indexOf(sample)] ?? 0) < 1);
    const seed = missed ?? (round === 1 ? [...pending].at(-1) : undefined);
    if (!seed) break;
    pending.delete(seed);
    const alone = { ...task, samples: [seed] };
    let count = 0;
    for (const proposal of likeliest(candidatesFrom(seed, task), Infinity)) {
      const key = JSON.stringify(proposal.steps);
      if (tested.has(key) || test(proposal, alone).recall === 0) continue;
      const result = test(proposal, task);
      tested.set(key, result);
      if (result.weight > (best?.weight ?? 0)) best = result;
      if (++count * Math.sqrt(task.samples.length) >= 2 * SOME * MANY) break;
    }
  }
  return [...tested.values()];
}

const wantedKeys = new WeakMap<Sample, string[]>();

function keysOf(sample: Sample): string[] {
  if (!wantedKeys.has(sample)) wantedKeys.set(sample, sample.wanted.map(({ text }) => valueKey(text)));
  return wantedKeys.get(sample)!;
}

function test(proposal: Proposal, { samples, many, trials }: FieldTask): Tested {
  let right = 0, given = 0, wanted = 0;
  const fits = samples.map((sample) => {
    const keys = trials.keys(proposal.steps, sample.scope, many ? mostValues(sample) : 1);
    const shared = sharedCount(keys, keysOf(sample));
    right += shared;
    given += keys.length;
    wanted += sample.wanted.length;
    return keys.length + sample.wanted.length === 0 ? 1 : 2 * shared / (keys.length + sample.wanted.length);
  });
  const precision = given === 0 ? 1 : right / given, recall = right / wanted;
  // A rule that misses a record only leaves it to the other rules. But one that misses items of a list drops them in
  // silence, and a "label" that many records lack is some other value. Those two are judged strictly.
  const isStrict = many || proposal.basis === "label";
  const weight = proposal.prior * precision ** STRICTNESS * recall ** (isStrict ? STRICTNESS : 1);
  return { ...proposal, fits, precision, recall, weight };
}

/** Where no one rule finds all of a list, joins rules that each find a part. */
function unions(tested: readonly Tested[], task: FieldTask): Tested[] {
  if (tested.some(({ precision, recall }) => precision === 1 && recall === 1)) return [];
  const parts: Tested[] = [];
  let rest = task, pool = tested;
  while (parts.length < FEW && rest.samples.some(({ wanted }) => wanted.length > 0)) {
    const worth = ({ prior, precision, recall }: Tested): number => prior * precision ** STRICTNESS * recall;
    const [part] = pool.toSorted((a, b) => worth(b) - worth(a));
    if (!part) break;
    parts.push(part);
    const samples = rest.samples.map((sample) => {
      const found = new Set(task.trials.keys(part.steps, sample.scope, Infinity));
      return { ...sample, wanted: sample.wanted.filter(({ text }) => !found.has(valueKey(text))) };
    });
    rest = { ...task, samples };
    pool = search(rest);
  }
  if (parts.length < 2) return [];
  const prior = Trust.fair * Math.min(...parts.map(({ prior }) => prior));
  return [test({ steps: [{ all: parts.map(({ steps }) => steps) }], prior, basis: "union" }, task)];
}

/**
 * Lowers the weight of a rule that on other pages finds nothing, values unlike the examples, or always the same value.
 */
function weighByUnlabelled(
  ranked: Tested[],
  task: FieldTask,
  scopes: readonly Region[],
  expect: Expectation,
): Tested[] {
  if (scopes.length === 0) return ranked;
  const examples = new Set(task.samples.flatMap(keysOf));
  // A rule strays when it lands on a label or in a box about something else, and the example was a value of the subject.
  const at = (region?: Region): ComparedNode | undefined => region && task.site && nodeAt(task.site, region);
  const isOwn = task.samples.some(({ wanted }) =>
    wanted[0]?.everywhere.some(({ region }) => at(region)?.role === "value")
  );
  const isStray = (region?: Region): boolean =>
    isOwn && (at(region)?.role === "elsewhere" || at(region)?.role === "template" && !!at(region)!.names);
  const contenders = [...Map.groupBy(ranked, ({ basis }) => basis).values()].slice(0, 2 * SOME).flatMap((alike) =>
    alike.slice(0, SOME)
  );
  return contenders.map((rule) => {
    const found = scopes.flatMap((scope) => valuesOf(task.trials.regions(rule.steps, scope)));
    const strays = scopes.filter((scope) => isStray(task.trials.regions(rule.steps, scope)[0])).length;
    const likeness = Math.max(0, found.reduce((sum, value) => sum + plausibility(value, expect), 0) - strays);
    const repeats = found.filter((value) => examples.has(valueKey(value))).length;
    const filling = (found.length + 1) / (scopes.length + 1);
    const constant = repeats === found.length ? Math.max(Trust.low ** 2, 1 / (1 + repeats)) : 1;
    const factor = Math.sqrt(filling) * ((likeness + 1) / (found.length + 1)) ** 2 * constant;
    return { ...rule, weight: rule.weight * factor, prior: rule.prior * Math.min(1, filling / Trust.fair) };
  }).sort((a, b) => b.weight - a.weight);
}

/** Chooses the rules that will vote: the best that rely on different things, plus any that correct a wrong sample. */
function committee(ranked: readonly Tested[], task: FieldTask, expect: Expectation): Rule[] {
  if (ranked.length === 0) return [];
  const [top] = ranked;
  // A value that never varies, such as "In stock", may have a class that other values lack, so no name is trusted.
  const isConstant = task.samples.length > 1 && new Set(task.samples.map((sample) => keysOf(sample).join())).size === 1;
  const trusted = !isConstant &&
    ranked.some(({ positional, weight, prior, basis }) =>
      !positional && weight >= top.weight * Trust.good && (basis === "label" ? prior >= SURE_LABEL : prior > Trust.fair)
    );
  // Beside a rule that can be trusted, those that count places add only the risk of taking a neighbour.
  const eligible = ranked.filter(({ positional, weight }) =>
    !(trusted && positional) && weight >= top.weight * Trust.low
  );
  const chosen = withEchoes(withEchoes(eligible, ({ basis }) => basis), ({ origin }) => origin, Trust.good)
    .filter(({ weight }) => weight >= top.weight * Trust.low ** FEW).slice(0, SOME);
  const declared = chosen.find(({ declared, recall, precision }) => declared && recall === 1 && precision === 1);
  if (declared) declared.weight = chosen.reduce((sum, { weight }) => sum + weight, 0);
  const rules = chosen.sort((a, b) => b.weight - a.weight).map(({ steps, weight }): Rule => ({
    steps,
    weight: rounded(weight),
  }));

  const rightWith = (rules: readonly Rule[]): boolean[] =>
    task.samples.map((sample) => {
      const { values, regions, support } = decide({ rules, many: task.many, expect }, sample.scope);
      const yields = expect.apart && sample.wanted.length === 0 && support < Trust.low &&
        sample.data.some((other) => regions.some((region) => overlaps(region, other)));
      const keys = yields ? [] : values.map(valueKey);
      return keys.length === sample.wanted.length && sharedCount(keys, keysOf(sample)) === keys.length;
    });
  const count = (right: boolean[]): number => right.filter(Boolean).length;
  let right = rightWith(rules);
  for (let mended = 0, index = 0; index < right.length && mended < SOME; index++) {
    if (right[index] || task.samples[index].wanted.length === 0) continue;
    mended++;
    const worth = ({ prior, precision }: Tested): number => prior * precision ** STRICTNESS;
    const [helper] = ranked.filter(({ fits }) => fits[index] === 1).sort((a, b) => worth(b) - worth(a));
    const total = rules.reduce((sum, { weight }) => sum + weight!, 0);
    for (const weight of helper ? [worth(helper) * Trust.low ** 2, total] : []) {
      const added = { steps: helper.steps, weight: rounded(weight) };
      const now = rightWith([...rules, added]);
      if (count(now) <= count(right)) continue;
      rules.push(added);
      right = now;
      break;
    }
  }
  return rules;
}
