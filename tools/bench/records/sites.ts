import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { decodePage } from "../../../lib/core/decode.ts";
import { sharedCount } from "../../../lib/records/numbers.ts";

/** A record of the labels, or of a wrapper. */
export type Fields = Record<string, string | string[]>;

/** A page with its true records. */
export interface LabelledPage {
  id: string;
  html: string;
  bytes: number;
  records: Fields[];
}

/** The labelled pages of one site, in the order of their ids. */
export interface Site {
  name: string;
  pages: LabelledPage[];
}

/** The sites of one set, each stored as `labels.json` and `pages/ID.html.gz`. */
export function sitesOf(shared: string, set: string): Site[] {
  return readdirSync(join(shared, "records", set)).sort().map((name) => {
    const folder = join(shared, "records", set, name);
    const labels: Record<string, Fields[]> = JSON.parse(Deno.readTextFileSync(join(folder, "labels.json")));
    const pages = Object.keys(labels).sort().map((id) => {
      const bytes = gunzipSync(Deno.readFileSync(join(folder, "pages", `${id}.html.gz`)));
      return { id, html: decodePage(bytes), bytes: bytes.length, records: labels[id] };
    });
    return { name, pages };
  });
}

/** The values of a field as they are compared: in NFKC, without spaces. */
export function keysOf(value: unknown): string[] {
  return [value ?? []].flat().map((item) => String(item).normalize("NFKC").replace(/\s+/g, "")).filter(Boolean);
}

/** F1 over values, each counted under its page and field. `found` holds the records given for each page. */
export function f1Of(site: Site, pages: readonly LabelledPage[], found: readonly object[][]): number {
  const labelled = new Set(site.pages.flatMap(({ records }) => records.flatMap(Object.keys)));
  const valuesOf = (records: readonly object[], page: number): string[] =>
    records.flatMap(Object.entries).filter(([field]) => labelled.has(field))
      .flatMap(([field, value]) => keysOf(value).map((key) => `${page} ${field} ${key}`));
  const [wanted, given] = [pages.map(({ records }) => records), found].map((all) => all.flatMap(valuesOf));
  return 2 * sharedCount(wanted, given) / (wanted.length + given.length || 1);
}

/**
 * Whether some rows are a page's list: they pair off with its records at an F1 of 0.8. A row is a record if it holds
 * the start of at least half of the record's values.
 */
export function isRightList(records: readonly Fields[], rows: readonly object[]): boolean {
  const unpaired = rows.map((row) => keysOf(Object.values(row)).join(""));
  const paired = records.filter((record) => {
    const starts = keysOf(Object.values(record).flat()).map((key) => key.slice(0, 30));
    const held = unpaired.map((row) => starts.filter((start) => row.includes(start)).length);
    const most = Math.max(0, ...held);
    return 2 * most >= starts.length && unpaired.splice(held.indexOf(most), 1);
  });
  return 2 * paired.length >= 0.8 * (records.length + rows.length);
}
