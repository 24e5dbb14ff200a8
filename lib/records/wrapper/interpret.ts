import { labelKey } from "../page/labels.ts";
import { LOOKALIKES } from "../page/names.ts";
import type { FlatPage } from "../page/page.ts";
import { overlaps, pageRegion, type Region, textOf, wordingOf } from "../page/region.ts";
import type { Catalog, CatalogNode } from "./format.ts";
import { decide, elections, MISSING, type Nominee, type Outcome } from "./vote.ts";

/** A field's value: text, a list of texts, or nested records. A missing field is `null`, or an empty list. */
export type Value = string | null | string[] | DataRecord | DataRecord[];

/** One record, by field. */
export interface DataRecord {
  /** Each field of the wrapper. */
  [field: string]: Value;
}

/** Called with each decision on a field of text. */
export type Observer = (name: string, field: CatalogNode, outcome: Outcome) => void;

/** A record that may yet be left out. */
interface Draft {
  record: DataRecord;
  decisions: Parameters<Observer>[];
  disputed: boolean;
  /** The sum of the support for its fields. */
  support: number;
}

/** The share of the best record's support that a disputed one needs. */
const LEAST_SUPPORT = 0.35;
/** A field gives up a text to another that has this many times its support. */
const SURER = 2;
const LONGEST_LABEL = 100;

/** The records that a catalog finds on a page. A record in which every field is missing is left out. */
export function extractRecords(catalog: Catalog, page: FlatPage, observe?: Observer): DataRecord[] {
  return recordsIn(catalog, pageRegion(page), observe);
}

/** The records of the first rule that gives any. */
function recordsIn(node: CatalogNode, within: Region, observe?: Observer): DataRecord[] {
  for (const nominees of elections(node, within)) {
    const drafts: Draft[] = [];
    for (const nominee of nominees) {
      if (node.skip?.includes(wordingOf(nominee.region))) continue;
      if (node.avoid?.some((kind) => LOOKALIKES[kind](nominee.region))) continue;
      const draft = draftOf(node, nominee, observe);
      if (Object.values(draft.record).some((value) => value !== null && value.length !== 0)) drafts.push(draft);
      if (!node.many && drafts.length > 0) break;
    }
    // A region that the rules dispute, and that has little of what the others have, is a box among the records.
    const best = drafts.reduce((most, { support }) => Math.max(most, support), 0);
    const kept = drafts.filter(({ disputed, support }) => !disputed || support >= LEAST_SUPPORT * best);
    for (const { decisions } of observe ? kept : []) for (const decision of decisions) observe!(...decision);
    if (kept.length > 0) return kept.map(({ record }) => record);
  }
  return [];
}

function draftOf(node: CatalogNode, { region, disputed }: Nominee, observe?: Observer): Draft {
  const fields = Object.entries(node.fields!);
  const claims = fields.map(([, field]) => field.fields ? MISSING : decide(field, region));
  const decisions: Draft["decisions"] = [];
  const entries = fields.map(([name, field], index): [string, Value] => {
    if (field.fields) return [name, oneOrAll(field, recordsIn(field, region, observe))];
    const claim = claims[index];
    const isTaken = (found: Region): boolean => isLabel(found, node) || isNeighbours(found, claim.support, claims);
    const outcome = field.expect?.apart && claim.regions.slice(0, 1).some(isTaken)
      ? decide(field, region, isTaken)
      : claim;
    decisions.push([name, field, outcome]);
    return [name, oneOrAll(field, outcome.values)];
  });
  const support = decisions.reduce((sum, [, , outcome]) => sum + outcome.support, 0);
  return { record: Object.fromEntries(entries), decisions, disputed, support };
}

/** Whether a region holds the value of a surer field. A rule that counts places takes one when its own is missing. */
function isNeighbours(region: Region, support: number, claims: readonly Outcome[]): boolean {
  return claims.some((other) =>
    other.support > SURER * support && other.values.length === 1 && overlaps(region, other.regions[0]) &&
    textOf(region).includes(other.values[0])
  );
}

const labelKeys = new WeakMap<CatalogNode, Set<string>>();

/** Whether a region is the label by which one of a record's fields is found. It is next in line after an empty value. */
function isLabel(region: Region, node: CatalogNode): boolean {
  const keys = labelKeys.getOrInsertComputed(node, ({ fields = {} }) => {
    const labels = Object.values(fields).flatMap(({ rules: [best] }) => best?.steps[0]?.label ?? []);
    return new Set(labels.map((label) => labelKey(String(label))));
  });
  return keys.size > 0 && region.end - region.start < LONGEST_LABEL && keys.has(labelKey(textOf(region)));
}

function oneOrAll(field: CatalogNode, items: string[] | DataRecord[]): Value {
  return field.many ? items : items[0] ?? null;
}
