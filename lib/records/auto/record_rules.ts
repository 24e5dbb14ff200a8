import type { LocatedRecord, LocatedValue } from "../locate/locate.ts";
import type { JsonPlace } from "../locate/occurrences.ts";
import { labelOf } from "../page/labels.ts";
import { elementAround, firstFrom, lineageOf, type PageElement } from "../page/page.ts";
import { contains, hasWords, linesOf, type Region, textNodesOf, textOf } from "../page/region.ts";
import type { RuleStep } from "../steps/kind.ts";
import { jsonRoutes, placesAbove } from "./json_paths.ts";
import { isAdvert, kindOf } from "../page/names.ts";
import { BARE_TAG, namesOf, type SimpleSelector, tagOf } from "./simple_selectors.ts";
import { chain, likeliest, type Proposal } from "./proposal.ts";
import { selectorsFor } from "./selectors.ts";
import { FEW, MANY, NEARBY, SOME, STRICTNESS, Trust } from "./settings.ts";
import type { Trials } from "./trial.ts";

/** The labelled records within one page, or within one outer record. */
export interface Group {
  scope: Region;
  records: readonly LocatedRecord[];
}

/** A way to cut out records, and how it did. */
export interface Cutter extends Proposal {
  /** The region that it gave to each labelled record. */
  regions: Map<LocatedRecord, Region>;
  /** Its regions that open or close the records' table. They are skipped by their text. */
  frame: Region[];
  /** Its regions with no labelled record that should not be there. */
  strays: Region[];
  /** Its regions that look like records which the user did not bother to label. */
  unlabelled: Region[];
  score: number;
}

/** Ways to cut out the records of some groups, the best first. */
export function cuttersFor(groups: readonly Group[], trials: Trials): Cutter[] {
  const test = (proposal: Proposal): Cutter => testCutter(proposal, groups, trials);
  const byScore = (a: Cutter, b: Cutter): number => b.score - a.score;
  const all = groups.flatMap((group) => group.records.map((record) => ({ group, record })));
  const seeds = new Set([all[0], all[all.length >> 1], all.at(-1)!]);
  const proposals = [...seeds].flatMap(({ group, record }) => proposalsFor(record, group));
  let cutters = likeliest(proposals, Infinity).map(test).sort(byScore);
  const leaky = cutters.filter(({ strays }) => strays.length > 0).slice(0, 2 * SOME);
  cutters = [...cutters, ...likeliest(leaky.flatMap(refinements), Infinity).map(test)].sort(byScore);
  // A thread's opening post, or a promoted result, is often marked up unlike the rest.
  for (let round = 0; round < FEW && cutters.length > 0; round++) {
    const [best] = cutters;
    const missed = all.find(({ record }) => !best.regions.has(record));
    if (!missed) break;
    const joined = proposalsFor(missed.record, missed.group).flatMap((other) => union(best, other)).map(test);
    cutters = [...cutters, ...joined].sort(byScore);
    if (cutters[0] === best) break;
  }
  return cutters.filter(({ regions }) => regions.size > 0);
}

function proposalsFor(record: LocatedRecord, { scope, records }: Group): Proposal[] {
  const object = jsonObjectOf(record);
  if (object) {
    return jsonRoutes(valuesIn(record)[0], object, scope).filter(({ steps }) => "css" in steps[0] || scope.json);
  }
  const { page, start, end } = record.region;
  const index = records.indexOf(record);
  const neighbours = [records[index - 1], records[index + 1]].filter(Boolean);
  const isOwn = (element: PageElement): boolean =>
    element !== scope.element && !/^(html|body)$/.test(element.name) && contains(scope, element) &&
    !neighbours.some(({ region }) => region.start < element.end && region.end > element.start);
  const selectorsOf = (element: PageElement): Proposal[] => {
    const selectors = selectorsFor(element, scope);
    return [...selectors, ...byContent(element, selectors, record)];
  };
  const around = elementAround(page, start, end);
  const containers = lineageOf(around).filter(isOwn).slice(0, SOME);
  // The best container is an item among its like. Failing that, an outer one has room for fields that the examples
  // lack.
  const item = containers.find(({ name }) => name === "li") ?? containers.findLast(hasLikeSibling) ?? containers.at(-1);
  const proposals = containers.flatMap((container) => {
    const prior = container === item
      ? 1
      : container.name === "a"
      ? Trust.low
      : namesOf(container)[0].quality > Trust.fair
      ? Trust.high
      : Trust.good;
    return selectorsOf(container).map((selector) => chain(selector, { prior }));
  });
  const isWrapped = containers.length > 0 && (around.children.length > 1 || containers.length > 1);
  if (isWrapped && records.length > 1) return proposals;

  const parent = containers.length > 0 && !isWrapped ? around.parent! : around;
  const first = parent.children.find((child) => child.end > start);
  const siblings = Math.max(
    ...records.slice(0, MANY).map(({ region }, index) => {
      const next = records[index + 1]?.region.start ?? region.end;
      const { children } = elementAround(page, region.start, region.end);
      return firstFrom(children, Math.max(region.end, Math.min(next, 2 * region.end - region.start + NEARBY))) -
        firstFrom(children, region.start);
    }),
    1,
  );
  // A record of several siblings may also be found by the separator before it, since its first field can be missing.
  for (const [back, opener] of [first, first && parent.children[first.position - 1]].entries()) {
    for (const selector of opener ? selectorsOf(opener) : []) {
      proposals.push(
        chain(selector, { steps: [{ siblings: siblings + back }], prior: back ? Trust.fair : Trust.high }),
      );
    }
  }
  const lists = parent.parent && parent !== scope.element ? likeliest(selectorsFor(parent, scope), SOME) : [];
  const prior = containers.length > 0 && records.length > 1 ? Trust.low : Trust.fair;
  const cuts = textCutsFor(record, records[index + 1], scope);
  for (const list of [...lists, { steps: [], prior: BARE_TAG, basis: "" }]) {
    for (const cut of cuts) proposals.push(chain(list, { steps: [cut], prior }));
  }
  return proposals;
}

function hasLikeSibling(element: PageElement): boolean {
  const { name, parent, position } = element;
  const near = parent!.children.slice(Math.max(0, position - FEW), position + FEW);
  return name !== "td" && near.some((other) => other !== element && kindOf(other) === kindOf(element));
}

/** Ways to cut out a record that has no element of its own: as a line or a part of one, or as several lines. */
function textCutsFor({ region }: LocatedRecord, next: LocatedRecord | undefined, scope: Region): RuleStep[] {
  if (linesOf(region).length <= 1) {
    const separator = next &&
      textOf({ ...region, start: region.end, end: next.region.start }).match(/^\S?\s?([,;|·•])$/)?.[1];
    return [{ each: "line" }, ...separator ? [{ split: separator === "," ? ", " : separator }] : []];
  }
  const before = { page: region.page, start: Math.max(scope.start, region.start - NEARBY), end: region.start };
  const label = textNodesOf(before).filter(hasWords).slice(-1).map(labelOf)[0];
  return [{ each: "paragraph" }, ...label?.colon ? [{ from: `${label.text}:` }] : []];
}

/** An element with no name of its own, such as a bare row, may be known by a named part. */
function byContent(element: PageElement, selectors: readonly Proposal[], record: LocatedRecord): Proposal[] {
  if (namesOf(element)[0].quality > Trust.fair) return [];
  const parts = valuesIn(record).slice(0, SOME).flatMap((value) => lineageOf(value.element).slice(0, FEW))
    .filter((part) => part !== element && contains(element, part));
  const names = [...new Set(parts)].map((part) => namesOf(part)[0])
    .filter(({ quality }) => quality >= Trust.low).sort((a, b) => b.quality - a.quality).slice(0, FEW);
  const bases = selectors.filter(({ positional }) => !positional).slice(0, FEW).map(({ steps }) => steps[0].css);
  return [tagOf(element), ...bases].flatMap((base) =>
    names.map(({ css, quality }) => ({
      steps: [{ css: `${base}:has(${css})` }],
      prior: Trust.good * quality,
      basis: css,
    }))
  );
}

function valuesIn(record: LocatedRecord): LocatedValue[] {
  return [...record.values.values()].flat();
}

/** The object that holds all of a record's values, if they are in embedded JSON. */
function jsonObjectOf(record: LocatedRecord): JsonPlace | undefined {
  const values = valuesIn(record);
  if (values.length === 0 || !values.every(({ json }) => json)) return undefined;
  const lineages = values.map(({ json }) => placesAbove(json!).slice(1));
  return lineages[0].find((place) => lineages.every((places) => places.includes(place)));
}

function testCutter(proposal: Proposal, groups: readonly Group[], trials: Trials): Cutter {
  const cutter: Cutter = { ...proposal, regions: new Map(), frame: [], strays: [], unlabelled: [], score: 0 };
  let total = 0, passedOver = 0;
  for (const { scope, records } of groups) {
    total += records.length;
    const starts = records.map(({ region }) => region);
    const objects = new Map(records.map((record) => [jsonObjectOf(record)?.value, record]));
    const spare: Region[] = [], taken: Region[] = [];
    for (const region of trials.regions(proposal.steps, scope)) {
      const index = firstFrom(starts, region.start);
      const alone = starts[index] && contains(region, starts[index]) && !(starts[index + 1]?.start < region.end);
      const record = region.json ? objects.get(region.json) : alone ? records[index] : undefined;
      if (record && !cutter.regions.has(record)) {
        cutter.regions.set(record, region);
        taken.push(region);
      } else if (record || region.json || hasWords(region)) spare.push(region);
    }
    const places = new Set(taken.map(placeOf));
    const model = records.find((record) => cutter.regions.has(record));
    for (const region of spare) {
      if (framesTable(region, taken)) {
        cutter.frame.push(region);
        continue;
      }
      const outside = !taken.some((other) => contains(other, region) || contains(region, other)) || region.json;
      const isLater = region.json || region.start > (taken.at(-1)?.start ?? 0);
      const isPaid = !region.json && isAdvert(region) && !taken.some(isAdvert);
      const isLike = outside && !isPaid && (isLater || records.length < FEW) && places.has(placeOf(region)) &&
        (region.json || hasPartsOf(model!, cutter.regions.get(model!)!, region));
      if (isLike && !isLater) passedOver++;
      (isLike ? cutter.unlabelled : cutter.strays).push(region);
    }
  }
  const recall = cutter.regions.size / total;
  // So few records are only a sample of their list, wherever they stand in it.
  const isSample = total < FEW * groups.length;
  const likely = cutter.regions.size + (isSample ? cutter.unlabelled.length : 0);
  const precision = likely / (likely + cutter.strays.length || 1);
  // When only a few records were labelled, a rule that finds more of their like is the better one.
  const reach = isSample ? (1 + cutter.unlabelled.length) ** (1 / FEW) : cutter.unlabelled.length > 0 ? Trust.good : 1;
  // People copy from the top of a list, so an item that they passed over may be an advert, which a rule should not
  // take.
  const heed = passedOver > 0 ? Trust.good : 1;
  cutter.score = Math.sqrt(proposal.prior * (recall * precision) ** STRICTNESS) * recall * reach * heed;
  return cutter;
}

/** Whether an unlabelled row is the headings over some records, or a note across the foot of their table. */
function framesTable(region: Region, records: readonly Region[]): boolean {
  const row = region.element, own = records[0]?.element;
  if (row?.name !== "tr" || row.parent !== own?.parent) return false;
  const hasFigures = (region: Region): boolean => /\d/.test(textOf(region));
  // People copy from the top, so a first row that they passed over holds no record, unless it has figures.
  if (row.position === 0) return !hasFigures(region) && (records.length > 1 || hasFigures(records[0]));
  return row === row.parent!.children.at(-1) && row.children.length === 1 && own.children.length > 1;
}

/** What the records of one list have in common: their place in the tree. */
function placeOf(region: Region): string {
  if (region.json) return "json";
  const element = openerOf(region), { parent } = element;
  return `${pathOf(element)} ${parent && kindOf(parent)} ${parent?.parent && kindOf(parent.parent)}`;
}

const paths = new WeakMap<PageElement, string>();

/** The path of tags to an element. Records whose end tags are missing nest in each other, and count as one level. */
function pathOf(element: PageElement): string {
  const { parent } = element;
  if (!parent) return "";
  if (!paths.has(element)) {
    const isUnclosed = kindOf(element) === kindOf(parent) && !kindOf(element).endsWith(".");
    paths.set(element, pathOf(parent) + (isUnclosed ? "" : ` ${element.name}`));
  }
  return paths.get(element)!;
}

function openerOf({ page, start, element }: Region): PageElement {
  return element ?? elementAround(page, start, start + 1);
}

/** Whether a region has elements like those that hold most of a record's values. */
function hasPartsOf(record: LocatedRecord, own: Region, { page: { elements }, start, end }: Region): boolean {
  const roleOf = (element: PageElement): string =>
    `${element.parent?.name} ${kindOf(element)} ${Number(element.attributes.colspan) > 1}`;
  const first = firstFrom(elements, start);
  const roles = new Set(elements.slice(first, Math.min(firstFrom(elements, end), first + SOME * MANY)).map(roleOf));
  const holders = [...record.values.values()].flatMap(([{ element, shared }]) =>
    shared || !contains(own, element) ? [] : element
  );
  return holders.filter((element) => roles.has(roleOf(element))).length >= holders.length * Trust.fair;
}

/**
 * Narrows a selector to leave out what it wrongly takes: by a name that only those have, or a part that only they
 * lack.
 */
function refinements(cutter: Cutter): Proposal[] {
  const [{ css }, ...rest] = cutter.steps as RuleStep[];
  if (!css || cutter.strays.length === 0 || rest.some((step) => !("siblings" in step))) return [];
  const records = [...cutter.regions.values()];
  const theirs = new Set(records.flatMap((region) => namesOf(openerOf(region)).map(({ css }) => css)));
  const foreign = cutter.strays.flatMap((region) =>
    namesOf(openerOf(region)).find(({ css, quality }) =>
      !css.includes("[href") && quality >= Trust.low && !theirs.has(css)
    )?.css ?? []
  );
  const filters: SimpleSelector[] = foreign.length > 0
    ? [{ css: `:not(${[...new Set(foreign)].slice(0, FEW).join(", ")})`, quality: Trust.good }]
    : [];
  const parts: SimpleSelector[] = [];
  for (const record of [...cutter.regions.keys()].slice(0, 1)) {
    for (const { element } of valuesIn(record).slice(0, SOME)) {
      for (const part of lineageOf(element).slice(0, FEW)) parts.push(namesOf(part)[0]);
    }
  }
  filters.push(...parts.map(({ css, quality }) => ({ css: `:has(${css})`, quality })));
  return filters.map((filter) => ({
    ...cutter,
    steps: [{ css: css + filter.css }, ...rest],
    prior: cutter.prior * filter.quality,
  }));
}

function union(first: Proposal, second: Proposal): Proposal[] {
  const steps = [...first.steps, ...second.steps];
  if (![first, second].every(({ steps }) => steps[0]?.css) || !steps.every((step) => step.css || step.siblings)) {
    return [];
  }
  const siblings = Math.max(...steps.map((step) => Number(step.siblings ?? 0)));
  return [{
    steps: [{ css: `${first.steps[0].css}, ${second.steps[0].css}` }, ...siblings > 0 ? [{ siblings }] : []],
    prior: first.prior * Trust.good ** (1 - second.prior),
    basis: first.basis,
  }];
}
