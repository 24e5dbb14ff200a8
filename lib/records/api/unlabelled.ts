import * as z from "zod";
import { isTooDeep } from "../../core/json.ts";
import { LimitError, LIMITS } from "../../core/limits.ts";
import { bound, checkOptions } from "../../core/options.ts";
import type { Table } from "../../corpus/table.ts";
import { linkedData, objectsIn, typesOf } from "../../extract/scan/json.ts";
import { counted, formatNumber } from "../../text/format.ts";
import { splitFields } from "../discover/fields.ts";
import { alignedRows, repeatedStretches } from "../discover/iepad.ts";
import { isDetailPage, rankLists } from "../discover/lists.ts";
import { tablesOf } from "../discover/tables.ts";
import type { FlatPage } from "../page/page.ts";
import { markedUp, type NamedPage, type Pages, rowsOfPages, tableOf } from "./pages.ts";

/** A row whose columns come from its page. */
export interface FoundRow {
  /** The page's id. */
  id: string;
  /** Named after the page's markup. */
  [column: string]: unknown;
}

/** How records are discovered. */
export interface DiscoverOptions {
  /** `"auto"`, the default, or `"iepad"` for the published method alone. */
  method?: "auto" | "iepad";
  /** How many lists of each page to give, the best first. Over the default of 1, a column `list` holds the rank. */
  lists?: number;
}

const DISCOVER_OPTIONS = { method: z.enum(["auto", "iepad"]).default("auto"), lists: bound(1).default(1) };

/** A search for the lists of some pages, which keeps count as they go by. */
export class Discovery {
  readonly #options: Required<DiscoverOptions>;
  #rows = 0;
  #pages = 0;
  #bare = 0;
  #details = 0;

  constructor(options?: DiscoverOptions) {
    this.#options = checkOptions("discoverRecords", DISCOVER_OPTIONS, options);
  }

  /** The rows of one page. */
  rowsOf(page: FlatPage): object[] {
    const { method, lists } = this.#options;
    const ranked = method === "auto" ? rankLists(page).slice(0, lists) : [];
    const found = method === "iepad"
      ? repeatedStretches(page).slice(0, lists).map(alignedRows)
      : ranked.map(({ records }) => splitFields(records));
    const rows = found.flatMap((rows, rank) =>
      rows.filter((row) => Object.keys(row).length > 0).map((row) => lists > 1 ? { list: rank + 1, ...row } : row)
    );
    this.#pages++;
    this.#rows += rows.length;
    if (rows.length === 0) this.#bare++;
    if (method === "auto" && isDetailPage(page, ranked[0]?.records ?? [])) this.#details++;
    return rows;
  }

  /** The figures so far, and advice if the pages are not lists. */
  get summary(): string {
    return [
      `${counted(this.#rows, "record")} from ${counted(this.#pages, "page")}.`,
      this.#bare > 0 && `No list was found on ${formatNumber(this.#bare)}.`,
      2 * this.#details > this.#pages &&
      "These look like detail pages, whose lists are about other things. For each page's own subject, use findFields() or `winnow records fields`.",
    ].filter(Boolean).join(" ");
  }
}

function pageTable(call: string, title: string, pages: Pages, rowsOf: (page: FlatPage) => object[]): Table<FoundRow> {
  return tableOf(
    markedUp(call, pages),
    (pages: AsyncIterable<NamedPage>) => rowsOfPages(pages, rowsOf),
    (rows) => ({
      title,
      summary: `${counted(rows.length, "row")} from ${counted(new Set(rows.map(({ id }) => id)).size, "page")}.`,
    }),
  );
}

/**
 * The records of each page's main list, split into fields, with no examples. Columns are named after the markup. For
 * pages that are each about one thing, use {@link findFields}.
 */
export function discoverRecords(pages: Pages, options?: DiscoverOptions): Table<FoundRow> {
  let discovery = new Discovery(options);
  return tableOf(markedUp("discoverRecords", pages), (pages) => {
    discovery = new Discovery(options);
    return rowsOfPages(pages, (page) => discovery.rowsOf(page));
  }, () => ({ title: "Discovered records", summary: discovery.summary }));
}

/** The rows of the pages' HTML tables, by heading. `table` counts a page's tables from 1; the option keeps only one. */
export function readTables(pages: Pages, options?: { table?: number }): Table<FoundRow> {
  const { table } = checkOptions("readTables", { table: z.int().min(1).optional() }, options);
  return pageTable(
    "readTables",
    "HTML tables",
    pages,
    (page) =>
      tablesOf(page).flatMap((rows, index) =>
        (table ?? index + 1) === index + 1 ? rows.map((row) => ({ table: index + 1, ...row })) : []
      ),
  );
}

/** A row for each thing that the pages declare in JSON-LD. With `type`, for each thing of that type at any depth. */
export function readJsonLd(pages: Pages, options?: { type?: string }): Table<FoundRow> {
  const { type } = checkOptions("readJsonLd", { type: z.string().min(1).optional() }, options);
  return pageTable("readJsonLd", "JSON-LD", pages, (page) => {
    const declared = page.scanned ? linkedData(page.scanned) : [];
    if (isTooDeep(declared)) {
      throw new LimitError(`JSON-LD nested over ${LIMITS.fieldDepth} deep`);
    }
    const things = type ? objectsIn(declared).filter((thing) => typesOf(thing).includes(type)) : declared;
    // JSON-LD lets a site write "id" for "@id", and here "id" is the page's.
    return things.map(({ "@context": _, id, ...thing }) => id === undefined ? thing : { "@id": id, ...thing });
  });
}
