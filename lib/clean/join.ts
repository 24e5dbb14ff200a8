import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Document } from "../core/document.ts";
import { UsageError } from "../core/errors.ts";
import { METADATA_FIELDS } from "../core/row.ts";
import { localStep, type Revision, type Step } from "../core/step.ts";
import { missingPath, statOf } from "../read/paths.ts";
import { readMetadata } from "../read/metadata.ts";
import { columnsNamed, joinKey, type Rows, rowsByKey } from "./join_keys.ts";

/** Options of `join()`. */
export interface JoinOptions {
  /** The field, or fields, whose values must be equal. The table's header may have them in any case. Default: "id". */
  on?: string | readonly string[];
  /** The encoding of a CSV or JSON file that has no byte order mark. Default: "utf-8". */
  encoding?: string;
}

/** A `Table` as the step sees it. Being a function, it keeps the step on the main thread and out of recipes. */
export interface LiveTable {
  (): Promise<Rows>;
  /** The files that its rows come from. */
  files(): readonly string[];
}

/** The schema of `on`. */
export const ON: z.ZodType<string[]> = z.union([
  z.string().min(1).transform((name) => [name]),
  z.array(z.string()).min(1),
], {
  error: "must be a column's name, or a list of them",
}).default(["id"]);

/** The table's other cells, by the key of their row. */
type Lookup = Map<string, [name: string, value: unknown][]>;

const lookups = new WeakMap<Rows, Lookup>();

/** Looks each document up in the table, which every thread reads whole. */
export const join: Step<JoinOptions & { table: string | LiveTable }> = localStep({
  name: "join",
  options: {
    table: z.custom<string | LiveTable>(
      (table) => (typeof table === "string" && table !== "") || (typeof table === "function" && "files" in table),
      "must be a Table or a file's path (for a list of rows, use tableOf)",
    ),
    on: ON,
    encoding: z.string().optional(),
  },
  argument: "table",
  takesPages: true,
  files: ({ table }) => typeof table === "string" ? [table] : table.files(),
  check({ table }): void {
    if (typeof table === "string" && !statOf(table)) throw new UsageError(missingPath(table));
  },
  async prepare({ table, on, encoding }) {
    const rows = typeof table === "string" ? await readFile(table, on, encoding) : await table();
    return { on, lookup: lookups.getOrInsertComputed(rows, () => lookupOf(rows, on)) };
  },
  apply(document, { on, lookup }): Revision {
    const find = (id: string) => lookup.get(joinKey(on, (name) => name === "id" ? id : fieldOf(document, name)) ?? "");
    // A label that was given to a page holds for its chunks.
    const page = document.page ?? document.fields?.page;
    const cells = find(document.id) ?? (typeof page === "string" && document.id.startsWith(`${page}#`) && find(page));
    return cells ? { document: withCells(document, cells) } : { document, spared: "no match in the table" };
  },
});

async function readFile(path: string, expected: string[], encoding?: string): Promise<Rows> {
  const table = await (await import("../read/table.ts")).readTableFile(path, { expected, encoding });
  for (const warning of table.warnings) console.warn(warning);
  return table;
}

function lookupOf(table: Rows, on: readonly string[]): Lookup {
  const keys = columnsNamed("join", table, on);
  const others = table.columns.filter((name) => !keys.includes(name) && name.trim() !== "");
  const lookup: Lookup = new Map();
  for (const [key, [row, ...twins]] of rowsByKey(table.rows, on, keys)) {
    if (twins.some((twin) => !isDeepStrictEqual(twin, row))) {
      const which = keys.map((name) => `${name} "${row[name]}"`).join(" and ");
      throw new UsageError(`In join(), the table has several different rows with ${which}. Keep one for each.`);
    }
    // A stray space in a spreadsheet would make "for" and "for " two groups.
    const cells = others.filter((name) => Object.hasOwn(row, name)).map((name): [string, unknown] => {
      return [name.trim(), typeof row[name] === "string" ? row[name].trim() : row[name]];
    });
    lookup.set(key, cells.filter(([, value]) => (value ?? "") !== ""));
  }
  return lookup;
}

type MetadataField = typeof METADATA_FIELDS[number];

function metadataNamed(name: string): MetadataField | undefined {
  return METADATA_FIELDS.find((field) => field === name.toLowerCase());
}

function fieldOf(document: Document, name: string): unknown {
  const { record, fields = {}, page, text } = document;
  const own = metadataNamed(name);
  if (record && Object.hasOwn(record, name)) return record[name];
  if (name === "text") return text;
  return (own ? document[own] : name === "page" ? page : undefined) ??
    (Object.hasOwn(fields, name) ? fields[name] : null);
}

/** What a row shows of the document itself, and no table may replace. */
const CONTENT_FIELDS = ["id", "text", "html", "sentences", "tokens"];

/** A document with a row's cells as fields. No value is lost where a name is taken. */
function withCells(document: Document, cells: readonly [string, unknown][]): Document {
  const joined = { ...document };
  const fields = new Map(Object.entries(document.record ?? document.fields ?? {}));
  for (const [name, value] of cells) {
    const own = document.record ? undefined : metadataNamed(name);
    const read = own && readMetadata(own, value instanceof Date ? value.toJSON() : String(value));
    if (own && read?.value && read.value === (joined[own] ??= read.value)) continue;
    if (own || CONTENT_FIELDS.includes(name)) {
      fields.set(`joined_${name}`, value);
      continue;
    }
    if (fields.has(name) && !isDeepStrictEqual(fields.get(name), value)) fields.set(`source_${name}`, fields.get(name));
    fields.set(name, value);
  }
  return { ...joined, [document.record ? "record" : "fields"]: Object.fromEntries(fields) };
}
