import { UsageError } from "../core/errors.ts";
import { isRecord } from "../core/options.ts";
import type { InputFile } from "../core/source.ts";
import { decompressed } from "./bytes.ts";
import { giveTypes } from "./cell_types.ts";
import { openCsv } from "./csv.ts";
import { jsonColumnsOf } from "./exports.ts";
import { formatOf, type OpenTable } from "./formats.ts";
import { jsonRows } from "./json.ts";
import { chunksIn, type OpenFile, openFile } from "./open.ts";
import { causeOf } from "./page.ts";
import { missingPath, statOf } from "./paths.ts";
import { columnNamed } from "./row.ts";

/** How to read a table. */
export interface TableFileOptions {
  /** The encoding of a CSV or JSON file that has no byte order mark. The default is "utf-8". */
  encoding?: string;
  /** Columns that the caller expects, in any letter case. They tell the header from the titles above it. */
  expected?: readonly string[];
}

/** All that a table file holds. */
export interface TableFile {
  /** In the file's order. */
  columns: string[];
  /** Plain data. */
  rows: Record<string, unknown>[];
  /** What the user should hear about, such as a stray quote. */
  warnings: string[];
}

/** Reads a CSV, TSV, JSON, JSONL or Parquet file whole. A row that cannot be read is a `UsageError` that names it. */
export async function readTableFile(path: string, options: TableFileOptions = {}): Promise<TableFile> {
  const info = statOf(path);
  if (!info) throw new UsageError(missingPath(path));
  const format = formatOf(path);
  if (!info.isFile || (format !== "csv" && format !== "json" && format !== "parquet")) {
    throw new UsageError(`"${path}" is not a table. Give a .csv, .tsv, .json, .jsonl or .parquet file.`);
  }
  const input: InputFile = { path, name: path, origin: path, bytes: info.size, changed: 0 };
  const [rows, warnings]: [TableFile["rows"], string[]] = [[], []];
  try {
    using file = await openFile(input);
    const table = await openTable(file, path, options);
    const columns = new Set(table.columns);
    for await (const row of table.rows) {
      if ("failed" in row) throw new Error(`row ${row.number}: ${row.failed}`);
      if (!isRecord(row.value)) throw new Error(`row ${row.number}: not a row with named fields`);
      for (const name of Object.keys(row.value)) columns.add(name);
      rows.push(row.value);
      if (format === "csv" && columns.size > 1 && Object.keys(row.value).length === 1) {
        warnings.push(`${path}, row ${row.number}: it has only one cell, and may be a note and not a row.`);
      }
      if (row.warning) warnings.push(row.warning);
    }
    if (format === "csv") giveTypes(rows, table, jsonColumnsOf(path));
    return { columns: [...columns], rows, warnings };
  } catch (cause) {
    throw new UsageError(`The table "${path}" cannot be read: ${causeOf(cause)}.`, { cause });
  }
}

async function openTable(file: OpenFile, name: string, options: TableFileOptions): Promise<OpenTable> {
  const { encoding, expected = [] } = options;
  if (formatOf(name) === "parquet") return (await import("./parquet.ts")).openParquet(file);
  const chunks = decompressed(chunksIn(file));
  if (formatOf(name) === "json") return { columns: [], rows: jsonRows(chunks, name, encoding) };
  // The header of a table that winnow wrote is its first line.
  const isOwn = jsonColumnsOf(name) !== undefined;
  const fits = (names: string[]): boolean => expected.length > 0 && expected.every((one) => columnNamed(names, one));
  return await openCsv(chunks, name, { encoding, fits, isOwn, notesQuotes: true });
}
