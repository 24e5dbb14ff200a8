import { mentions } from "../page/names.ts";
import { splitFields } from "../discover/fields.ts";
import { dominantList } from "../discover/lists.ts";
import type { FlatPage } from "../page/page.ts";
import { plausibility, shapeOf, USUAL } from "./expectation.ts";
import type { Catalog, Expectation } from "./format.ts";
import type { DataRecord } from "./interpret.ts";

const LEAST_RECORDS = 4;
/** From 0 to 1, how like its examples a column must be to stand for a field, and to do so beyond doubt. */
const LEAST_LIKENESS = 0.45, CLOSE_LIKENESS = 0.6;

/** The records of a redesigned page, and which of them can be trusted. */
export interface Recovered {
  records: DataRecord[];
  isSure(record: DataRecord): boolean;
}

/**
 * The three domains that a page refers to most. Style sheets and icons count for more than links, which often lead to
 * other sites.
 */
export function homesOf(page: FlatPage): string[] {
  const counts = new Map<string, number>();
  for (const { name, attributes: { href, src } } of page.elements) {
    const host = (href ?? src)?.match(/^(?:https?:)?\/\/([^/?#:]{1,253})/)?.[1];
    const domain = host?.match(/[^.]+(\.(ac|com?|edu|gov|net|org))?\.[^.]+$/)?.[0];
    if (domain) counts.set(domain, (counts.get(domain) ?? 0) + (name === "link" ? 10 : 1));
  }
  return [...counts].sort((a, b) => b[1] - a[1]).slice(0, 3).map(([domain]) => domain);
}

/**
 * The records of a list page that was redesigned. It must be of the same site and be mostly one list, in which each
 * usual field has a column of its own with values like the examples. Otherwise there are none.
 */
export function recover({ home, fields }: Catalog, page: FlatPage): Recovered {
  const none = { records: [], isSure: () => false };
  const wanted = Object.entries(fields);
  if (wanted.length < 2 || wanted.some(([, { many, expect }]) => many || !expect)) return none;
  const list = home && homesOf(page).includes(home) ? dominantList(page) : undefined;
  if (!list || list.records.length < LEAST_RECORDS) return none;
  const rows = splitFields(list.records);
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const pairs = wanted.flatMap(([field, { expect }]) =>
    columns.map((column, position) => {
      const fit = likeness(rows.flatMap((row) => row[column] ?? []), rows.length, expect!);
      return { field, column, fit, rank: fit * (mentions(column, field) ? 1.3 : 1) * 0.98 ** position };
    })
  );
  const chosen = new Map<string, string>();
  for (const { field, column, fit } of pairs.sort((a, b) => b.rank - a.rank)) {
    if (fit >= LEAST_LIKENESS && !chosen.has(field) && ![...chosen.values()].includes(column)) {
      chosen.set(field, column);
    }
  }
  if (chosen.size < 2 || wanted.some(([field, { expect }]) => expect!.present >= USUAL && !chosen.has(field))) {
    return none;
  }
  const records = rows.map((row) =>
    Object.fromEntries(wanted.map(([field]) => [field, row[chosen.get(field)!] ?? null]))
  )
    .filter((record) => Object.values(record).some(Boolean));
  const isClose = pairs.every(({ field, column, fit }) => chosen.get(field) !== column || fit >= CLOSE_LIKENESS);
  const isFull = (record: DataRecord): boolean =>
    wanted.every(([field, { expect }]) => record[field] || expect!.present < USUAL);
  return { records, isSure: (record) => isClose && isFull(record) };
}

function likeness(values: readonly string[], rows: number, expect: Expectation): number {
  const [shortest, longest] = expect.length;
  const fits = values.map((value) => {
    if (shapeOf(value) !== expect.shape) return 0;
    const ratio = Math.max(1, shortest / value.length, value.length / longest);
    return expect.shape === "link" ? plausibility(value, expect) : ratio ** -0.5;
  });
  const variety = new Set(values).size / values.length;
  return fits.reduce((sum, fit) => sum + fit, 0) / values.length * Math.sqrt(variety * values.length / rows);
}
