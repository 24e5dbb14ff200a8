import { UsageError } from "../../core/errors.ts";
import type { LearnerOptions } from "../locate/learner.ts";
import type { LabelledPage, LocatedRecord } from "../locate/locate.ts";
import { holderOf } from "../page/boxes.ts";
import { classesOf, kindOf, LOOKALIKES } from "../page/names.ts";
import { elementAround, lineageOf } from "../page/page.ts";
import { pageRegion, type Region, wordingOf } from "../page/region.ts";
import { compare, type Comparison } from "../page/template.ts";
import type { Catalog, CatalogNode, Rule } from "../wrapper/format.ts";
import { homesOf } from "../wrapper/recover.ts";
import { decide } from "../wrapper/vote.ts";
import { learnField } from "./field.ts";
import { rounded, type Sample, withEchoes } from "./proposal.ts";
import { type Cutter, cuttersFor, type Group } from "./record_rules.ts";
import { labelRoutes, SURE_LABEL } from "./routes.ts";
import { FEW, MANY, SOME, STRICTNESS, Trust } from "./settings.ts";
import { skipsOf } from "./skips.ts";
import { Trials } from "./trial.ts";

/** The default learner: it cuts out the records first, then learns each field within them. */
export function learnAuto(examples: readonly LabelledPage[], { unlabelled, many }: LearnerOptions): Catalog {
  const trials = new Trials();
  const groups = examples.map(({ page, records }) => ({ scope: pageRegion(page), records }));
  const others = unlabelled.map(pageRegion);
  if (many ?? (groups.some(({ records }) => records.length > 1) || standsInList(groups, trials))) {
    const [home] = homesOf(examples[0].page);
    return { ...home && { home }, ...learnList(groups, others, trials) };
  }
  const pages = [...examples.map(({ page }) => page), ...unlabelled];
  return learnSingle(groups, others, trials, unlabelled.length > 1 ? compare(pages) : undefined);
}

function learnSingle(
  groups: readonly Group[],
  unlabelled: readonly Region[],
  trials: Trials,
  site?: Comparison,
): Catalog {
  const scopes = new Map(groups.flatMap(({ scope, records }) => records.map((record) => [record, scope])));
  return { rules: [{ steps: [] }], fields: learnFields(scopes, unlabelled, trials, site) };
}

function learnList(groups: readonly Group[], unlabelled: readonly Region[], trials: Trials): Catalog {
  const cutters = cuttersFor(groups, trials);
  if (cutters.length === 0) {
    throw new UsageError(
      "The records could not be told apart. Check that each holds the values of one item only. " +
        "If each is a column of a table, use readTables().",
    );
  }
  const [best] = cutters;
  const skip = skipsOf(best, groups.flatMap(({ records }) => records));
  const others = spread([...best.unlabelled, ...unlabelled.flatMap((scope) => trials.regions(best.steps, scope))])
    .filter((region) => !skip.includes(wordingOf(region)));
  const avoid = (["adverts", "menus"] as const).filter((kind) => ![...best.regions.values()].some(LOOKALIKES[kind]));
  return {
    many: true,
    rules: recordRules(cutters),
    ...skip.length > 0 && { skip },
    ...avoid.length > 0 && { avoid },
    fields: learnFields(best.regions, others, trials),
  };
}

/** The best cutter, and others that cut the examples alike by other means. */
function recordRules(cutters: readonly Cutter[]): Rule[] {
  const [best] = cutters;
  const alike = cutters.filter(({ regions }) =>
    [...best.regions].every(([record, { start }]) => regions.get(record)?.start === start)
  );
  const weighed = alike.map(({ steps, score, basis, strays, unlabelled }) => {
    // A rule that disagrees with the best on the examples gets so little weight that it decides only when the rest
    // fail.
    const agrees = strays.length <= best.strays.length && unlabelled.length === best.unlabelled.length;
    // A `:has()` rule would miss the records that lack that part.
    const caution = JSON.stringify(steps).includes(":has(") ? Trust.low : 1;
    const weight = caution * (score / best.score) ** (STRICTNESS / 2);
    return { steps, basis, agrees, weight: weight * (agrees ? 1 : Trust.low ** FEW) };
  });
  const [voters, reserves] = [true, false].map((kind) =>
    withEchoes(weighed.filter(({ agrees }) => agrees === kind), ({ basis }) => basis)
  );
  return [...voters.slice(0, FEW + 1), ...reserves.slice(0, FEW)]
    .map(({ steps, weight }) => ({ steps, weight: rounded(weight) }));
}

function learnFields(
  scopes: ReadonlyMap<LocatedRecord, Region>,
  unlabelled: readonly Region[],
  trials: Trials,
  site?: Comparison,
): Catalog["fields"] {
  const records = [...scopes.keys()];
  const fields = new Map<string, CatalogNode>();
  for (const name of new Set(records.flatMap(({ values }) => [...values.keys()]))) {
    const all = records.filter(({ unsure, values }) => !unsure.has(name) || values.has(name))
      .map((record) => sampleOf(record, name, scopes.get(record)!));
    const samples = [...new Set([all.find(({ wanted }) => wanted.length > 0)!, ...spread(all)])];
    const many = records.some(({ lists }) => lists.has(name));
    fields.set(name, learnField({ name, many, samples, trials, site }, unlabelled));
  }
  for (const name of new Set(records.flatMap(({ children }) => [...children.keys()]))) {
    const groups = records.map((record) => ({ scope: scopes.get(record)!, records: record.children.get(name) ?? [] }));
    const learn = records.some(({ lists }) => lists.has(name)) ? learnList : learnSingle;
    fields.set(name, learn(groups, unlabelled, trials));
  }
  return Object.fromEntries(fields);
}

function sampleOf({ values }: LocatedRecord, field: string, scope: Region): Sample {
  const data = [...values.values()].flat().map(({ region }) => region);
  return { scope, wanted: values.get(field) ?? [], data };
}

/** At most `MANY` items, evenly spaced. More records teach a rule nothing new. */
function spread<Item>(items: readonly Item[]): Item[] {
  const stride = Math.ceil(items.length / MANY);
  return items.filter((_, index) => index % stride === 0);
}

/** Whether a page's one labelled record is an item of a list, and not the page's subject. */
function standsInList(groups: readonly Group[], trials: Trials): boolean {
  const labelled = groups.filter(({ records }) => records.length > 0);
  const values = labelled.flatMap(({ records }) => [...records[0].values.values()].flat());
  const isSubject = values.some(({ everywhere, text }) =>
    everywhere.some(({ element, attribute, fit }) =>
      !attribute && (fit === "whole" || text.length >= SOME) &&
      lineageOf(element).slice(0, FEW).some(({ name }) => name === "h1" || name === "title")
    )
  );
  const isFact = values.length === 1 &&
    labelRoutes(values[0], { scope: labelled[0].scope, wanted: values, data: [] }, "").some(({ steps, prior }) =>
      steps[0].label && prior >= SURE_LABEL
    );
  if (isSubject || isFact || values.length === 0) return false;
  const [cutter] = cuttersFor(labelled, trials);
  if (!cutter) return false;
  const fields = Object.values(learnFields(cutter.regions, [], trials)).filter(({ fields }) => !fields);
  const others = cutter.unlabelled.slice(0, MANY);
  // One field says little, so the other items must be marked up as this one is, and not be a text's other paragraphs.
  const [own] = cutter.regions.values();
  const markupOf = (region: Region): string =>
    lineageOf(holderOf(region)).slice(0, 2).map((element) => kindOf(element) + (classesOf(element)[0] ?? "")).join();
  const isAlike = (other: Region): boolean =>
    fields.length > 1 || markupOf(other) === markupOf(own) && holderOf(own).name !== "p";
  const complete = others.filter(isAlike).filter((region) =>
    fields.filter((field) => decide(field, region).support > Trust.low / 2).length >=
      Math.round(Trust.good * fields.length)
  );
  if (complete.length >= Math.max(1, others.length / FEW)) return true;
  const { page, start, end } = labelled[0].records[0].region;
  return fields.length > 1 &&
    lineageOf(elementAround(page, start, end)).slice(0, FEW).some(({ name }) => name === "li");
}
