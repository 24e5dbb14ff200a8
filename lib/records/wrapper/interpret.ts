import { labelKey } from "../page/labels.ts";
import { LOOKALIKES } from "../page/names.ts";
import type { FlatPage } from "../page/page.ts";
import { overlaps, pageRegion, type Region, textOf, wordingOf } from "../page/region.ts";
import type { Catalog, CatalogNode } from "./format.ts";
import { decide, elections, MISSING, type Nominee, type VoteResult } from "./vote.ts";

/** A field's value: text, a list of texts, or nested records. A missing field is `null`, or an empty list. */
export type Value = string | null | string[] | DataRecord | DataRecord[];

/** One record, by field. */
export interface DataRecord {
  /** Each field of the wrapper. */
  [field: string]: Value;
}

/** How one field of text was decided. */
export interface FieldResult extends VoteResult {
  name: string;
  field: CatalogNode;
}

/** A record, and how it was found. */
export interface FoundRecord {
  record: DataRecord;
  /** Those of its own fields of text, and of the records within it. */
  outcomes: FieldResult[];
  /** Whether some of the rules for records passed it over. */
  disputed: boolean;
  /** The sum of the support for its own fields. */
  support: number;
}

/** A record that some rules passed over is kept if it has this share of the best record's support. */
const LEAST_SUPPORT = 0.35;
/** When two fields find the same text, one keeps it alone if it has this many times the other's support. */
const SURER = 2;
const LONGEST_LABEL = 100;

/** The records that a catalog finds on a page. A record in which every field is missing is left out. */
export function findRecords(catalog: Catalog, page: FlatPage): FoundRecord[] {
  return recordsIn(catalog, pageRegion(page));
}

/** The records of the first rule that gives any. */
function recordsIn(node: CatalogNode, within: Region): FoundRecord[] {
  for (const nominees of elections(node, within)) {
    const drafts: FoundRecord[] = [];
    for (const nominee of nominees) {
      if (node.skip?.includes(wordingOf(nominee.region))) continue;
      if (node.avoid?.some((kind) => LOOKALIKES[kind](nominee.region))) continue;
      const draft = recordAt(node, nominee);
      if (Object.values(draft.record).some((value) => value !== null && value.length !== 0)) drafts.push(draft);
      if (!node.many && drafts.length > 0) break;
    }
    // A disputed region with few of the fields that the others have is some other box in the list.
    const best = drafts.reduce((most, { support }) => Math.max(most, support), 0);
    const kept = drafts.filter(({ disputed, support }) => !disputed || support >= LEAST_SUPPORT * best);
    if (kept.length > 0) return kept;
  }
  return [];
}

function recordAt(node: CatalogNode, { region, disputed }: Nominee): FoundRecord {
  const fields = Object.entries(node.fields!);
  const claims = fields.map(([, field]) => field.fields ? MISSING : decide(field, region));
  const outcomes: FieldResult[] = [];
  let support = 0;
  const entries = fields.map(([name, field], index): [string, Value] => {
    if (field.fields) {
      const inner = recordsIn(field, region);
      for (const found of inner) outcomes.push(...found.outcomes);
      return [name, oneOrAll(field, inner.map(({ record }) => record))];
    }
    const claim = claims[index];
    const isTaken = (found: Region): boolean => isLabel(found, node) || isNeighbours(found, claim.support, claims);
    const outcome = field.expect?.apart && claim.regions.slice(0, 1).some(isTaken)
      ? decide(field, region, isTaken)
      : claim;
    outcomes.push({ name, field, ...outcome });
    support += outcome.support;
    return [name, oneOrAll(field, outcome.values)];
  });
  return { record: Object.fromEntries(entries), outcomes, disputed, support };
}

/**
 * Whether a region holds the value of a surer field. A rule that goes by position lands there when its own is missing.
 */
function isNeighbours(region: Region, support: number, claims: readonly VoteResult[]): boolean {
  return claims.some((other) =>
    other.support > SURER * support && other.values.length === 1 && overlaps(region, other.regions[0]) &&
    textOf(region).includes(other.values[0])
  );
}

const labelKeys = new WeakMap<CatalogNode, Set<string>>();

/**
 * Whether a region is the label of one of the record's fields. A rule lands on the next label when its value is empty.
 */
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
