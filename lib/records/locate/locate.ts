import { elementAround, firstFrom, type FlatPage, lineageOf } from "../page/page.ts";
import type { Region } from "../page/region.ts";
import { type Absence, absencesOf } from "./missing.ts";
import { Finder, type Occurrence } from "./occurrences.ts";
import { fold } from "./search.ts";

/** A record as a person copies it from a page. A field that the record lacks is left out, empty or `null`. */
export interface ExampleRecord {
  /** Text, a list of texts, or nested records. */
  readonly [field: string]:
    | string
    | number
    | null
    | undefined
    | ExampleRecord
    | readonly (string | number)[]
    | readonly ExampleRecord[];
}

/** One value of an example, found on its page. */
export interface LocatedValue extends Occurrence {
  /** Every place where the same value stands, this one included. */
  everywhere: readonly Occurrence[];
  /** Set when several records have this very occurrence, such as the heading above them. */
  shared: boolean;
}

/** One record of an example, found on its page. */
export interface LocatedRecord {
  /** From the start of its first value to the end of its last, leaving out those that it shares. */
  region: Region;
  /** The values of each field of text, in the order given. */
  values: Map<string, LocatedValue[]>;
  /** The records of each nested field. */
  children: Map<string, LocatedRecord[]>;
  /** The fields that were given as lists. */
  lists: Set<string>;
  /** The fields of which a value was not on the page. They say nothing about what a rule should find. */
  unsure: Set<string>;
}

/** A page with its records, in the page's order. */
export interface LabelledPage {
  id: string;
  page: FlatPage;
  records: LocatedRecord[];
  /** The values that were not found, and were passed over. */
  absences: Absence[];
  /** What a learner had to pass over besides. */
  warnings: string[];
}

/** A value to place, and where it goes once placed. */
interface Wanted {
  field: string;
  value: string;
  record: LocatedRecord;
  candidates: Occurrence[];
}

const FIT_COST = { whole: 0, nodes: 0.3, words: 2, letters: 4 };
const MAX_PIVOTS = 300;
const NEIGHBOURS = 6;

/**
 * Finds the values of some records on their page. Of the places where a value stands, it takes the one that keeps
 * the record close together, and is marked up like that field of the other records.
 */
export function locate(id: string, page: FlatPage, examples: readonly ExampleRecord[]): LabelledPage {
  const finder = new Finder(page);
  const groups = examples.map((example) => {
    const wanted: Wanted[] = [];
    return { record: outline(example, "", wanted, finder, page), wanted };
  });
  const everyValue = groups.flatMap(({ wanted }) => wanted);
  const absences = absencesOf(id, everyValue, finder);
  const costs = placeCosts(everyValue);

  const taken = new Map<string, LocatedValue>();
  // A fixed order makes the result the same however the records were listed.
  const keyOf = (wanted: Wanted[]): string => wanted.map(({ field, value }) => field + value).sort().join();
  groups.sort((a, b) => b.wanted.length - a.wanted.length || (keyOf(a.wanted) < keyOf(b.wanted) ? -1 : 1));
  for (const { wanted } of groups) {
    const found = wanted.filter(({ candidates }) => candidates.length > 0);
    arrange(found, costs, taken).forEach((occurrence, index) => {
      const { field, record, candidates } = found[index];
      const earlier = taken.get(placeKey(field, occurrence));
      const located = { ...occurrence, everywhere: candidates, shared: earlier !== undefined };
      if (earlier) earlier.shared = true;
      taken.set(placeKey(field, occurrence), located);
      record.values.get(field.slice(field.lastIndexOf("\n") + 1))!.push(located);
    });
  }
  return { id, page, records: measured(groups.map(({ record }) => record)), absences, warnings: [] };
}

/** An empty located record in the shape of an example. Its values are added to `wanted`. */
function outline(
  example: ExampleRecord,
  path: string,
  wanted: Wanted[],
  finder: Finder,
  page: FlatPage,
): LocatedRecord {
  const region = { page, start: 0, end: 0 };
  const record: LocatedRecord = { region, values: new Map(), children: new Map(), lists: new Set(), unsure: new Set() };
  for (const [name, given] of Object.entries(example)) {
    if (Array.isArray(given)) record.lists.add(name);
    const field = `${path}\n${name}`;
    for (const item of [given ?? []].flat()) {
      if (typeof item === "object") {
        if (!record.children.has(name)) record.children.set(name, []);
        record.children.get(name)!.push(outline(item, field, wanted, finder, page));
      } else if (fold(String(item))) {
        const value = typeof item === "number" ? spelling(item, finder) : String(item);
        const candidates = finder.find(value);
        wanted.push({ field, value, record, candidates });
        if (candidates.length === 0) record.unsure.add(name);
        else if (!record.values.has(name)) record.values.set(name, []);
      }
    }
  }
  return record;
}

/** A number as its page spells it. JSON has lost the last zero of 24.50, and has no commas. */
function spelling(number: number, finder: Finder): string {
  const spellings = ["en", "de"].flatMap((locale) =>
    [false, true].flatMap((useGrouping) =>
      [2, 1, 0].map((minimumFractionDigits) =>
        number.toLocaleString(locale, { useGrouping, minimumFractionDigits, maximumFractionDigits: 20 })
      )
    )
  );
  const fitting = (most: number): string | undefined =>
    spellings.find((text) => finder.find(text).some(({ fit }) => FIT_COST[fit] <= most));
  return fitting(FIT_COST.nodes) ?? fitting(FIT_COST.words) ?? String(number);
}

function placeKey(field: string, { region, inner, json }: Occurrence): string {
  return `${field} ${region.start} ${inner.start} ${json ? jsonNumber(json) : ""}`;
}

const jsonNumbers = new WeakMap<object, number>();
let jsonCount = 0;

function jsonNumber(place: object): number {
  if (!jsonNumbers.has(place)) jsonNumbers.set(place, jsonCount++);
  return jsonNumbers.get(place)!;
}

/** What each candidate costs on its own: little if it is whole, visible, and placed like most values of its field. */
function placeCosts(wanted: readonly Wanted[]): Map<string, Map<Occurrence, number>> {
  const costs = new Map<string, Map<Occurrence, number>>();
  for (const [field, values] of Map.groupBy(wanted, ({ field }) => field)) {
    const ofField = new Map<Occurrence, number>();
    const markups = new Map(values.flatMap(({ candidates }) => candidates).map((place) => [place, markupOf(place)]));
    const support = new Map<string, number>();
    for (const alike of Map.groupBy(values, ({ value }) => value).values()) {
      for (const [markup, places] of Map.groupBy(alike[0].candidates, (place) => markups.get(place)!)) {
        support.set(markup, (support.get(markup) ?? 0) + Math.min(places.length, alike.length));
      }
    }
    for (const [place, markup] of markups) {
      const hidden = place.json || place.element.source ? 3 : place.attribute ? 0.5 : 0;
      ofField.set(place, FIT_COST[place.fit] + hidden + 6 * (1 - support.get(markup)! / values.length));
    }
    costs.set(field, ofField);
  }
  return costs;
}

function markupOf({ element, attribute, json, fit }: Occurrence): string {
  const tags = lineageOf(element).slice(0, 6).map(({ name }) => name);
  return [...tags, attribute, json?.key, fit === "whole" || fit === "nodes"].join(" ");
}

/** Tries each place of the record's rarest value, puts the other values near it, and keeps the cheapest result. */
function arrange(
  wanted: readonly Wanted[],
  costs: Map<string, Map<Occurrence, number>>,
  taken: ReadonlyMap<string, unknown>,
): Occurrence[] {
  const [rarest] = wanted.toSorted((a, b) =>
    a.candidates.length - b.candidates.length || b.value.length - a.value.length || (a.field < b.field ? -1 : 1)
  );
  let best: Occurrence[] = [], lowest = Infinity;
  const free = rarest?.candidates.filter((place) => !taken.has(placeKey(rarest.field, place))) ?? [];
  const starts = wanted.map(({ candidates }) => candidates.map(({ region }) => region));
  for (const pivot of (free.length > 0 ? free : rarest?.candidates ?? []).slice(0, MAX_PIVOTS)) {
    const used = new Set<Occurrence>();
    const anchors = new Map<LocatedRecord, Occurrence>();
    let total = 0;
    const chosen = wanted.map((item, index) => {
      const anchor = anchors.get(item.record) ?? pivot;
      const middle = firstFrom(starts[index], anchor.region.start);
      const reach = NEIGHBOURS + used.size;
      const nearby = item === rarest ? [pivot] : item.candidates.slice(Math.max(0, middle - reach), middle + reach);
      const [{ place, cost }] = nearby.map((place) => ({
        place,
        cost: costs.get(item.field)!.get(place)! + distance(anchor, place) +
          (used.has(place) ? 8 : taken.has(placeKey(item.field, place)) ? 3 : 0),
      })).sort((a, b) => a.cost - b.cost);
      used.add(place);
      if (item.record !== rarest.record && !anchors.has(item.record)) anchors.set(item.record, place);
      total += cost;
      return place;
    });
    if (total < lowest) [best, lowest] = [chosen, total];
  }
  return best;
}

/** How far apart two places are: mostly by the size of the element that holds both, and a little by the gap between. */
function distance(first: Occurrence, second: Occurrence): number {
  if (first === second) return 0;
  if (first.json && second.json) return first.json.parent === second.json.parent ? 0 : 2;
  const start = Math.min(first.region.start, second.region.start), end = Math.max(first.region.end, second.region.end);
  const holder = elementAround(first.region.page, start, end);
  const gap = Math.max(first.region.start, second.region.start) - Math.min(first.region.end, second.region.end);
  return Math.log2(holder.end - holder.start) * 0.7 + Math.log2(2 + Math.max(0, gap)) * 0.3;
}

/** Gives records their regions, drops those with no value, and sorts the rest. */
function measured(records: readonly LocatedRecord[]): LocatedRecord[] {
  return records.filter((record) => {
    for (const [name, children] of record.children) record.children.set(name, measured(children));
    const values = [...record.values.values()].flat();
    const own = values.filter(({ shared }) => !shared);
    const parts = [...own.length > 0 ? own : values, ...[...record.children.values()].flat()];
    record.region.start = parts.reduce((start, { region }) => Math.min(start, region.start), Infinity);
    record.region.end = parts.reduce((end, { region }) => Math.max(end, region.end), 0);
    return parts.length > 0;
  }).sort((a, b) => a.region.start - b.region.start);
}
