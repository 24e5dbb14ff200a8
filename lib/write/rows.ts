import { createGzip } from "node:zlib";
import { throughZlib } from "../read/bytes.ts";
import { jsonColumnsMark } from "../read/exports.ts";
import { batched, type DraftFolder, type FileContent } from "./draft.ts";
import { jsonArray, jsonLines, jsonOf } from "./json.ts";
import type { RowFormat } from "./options.ts";
import type { DatasetColumns, SpooledRows } from "./spool.ts";
import { fieldOf } from "./types.ts";

/** How to write a file of rows. */
export interface RowFile {
  format: RowFormat;
  /** The first columns, written even if no row has them. */
  always: readonly string[];
  /** The columns that come next, if some row has them. */
  early?: readonly string[];
  /** The paths of the input files, whose columns keep their types. */
  inputs: readonly string[];
}

/** The content of a file of rows, and the line that its card needs for it to be read back. */
export async function encodeRowFile(
  rows: AsyncIterable<object>,
  draft: DraftFolder,
  { format, always, early, inputs }: RowFile,
): Promise<{ content: FileContent; mark?: string }> {
  if (format === "jsonl") return { content: jsonLines(rows) };
  if (format === "json") return { content: jsonArray(rows) };
  const spool = new (await import("./spool.ts")).Spool(draft);
  for await (const row of rows) await spool.add(row);
  const columns = spool.columns(always, early);
  if (format === "parquet") await (await import("./input_types.ts")).keepInputTypes(columns, spool.batches(), inputs);
  return { content: await encodeBatches(format, spool.batches(), columns), mark: markOf(format, columns) };
}

/** The line of a card that says which cells of CSV or TSV are not text. Other formats say that themselves. */
export function markOf(format: RowFormat, columns: DatasetColumns): string | undefined {
  if (format !== "csv" && format !== "tsv") return undefined;
  const textKinds = ["string", "mixed", "time", "bytes"];
  return jsonColumnsMark(columns.filter(([, type]) => !textKinds.includes(type.kind)).map(([name]) => name));
}

/** The content of a file in which every row has every column, in that column's type. */
export async function encodeBatches(
  format: RowFormat,
  batches: readonly SpooledRows[],
  columns: DatasetColumns,
): Promise<FileContent> {
  if (format === "parquet") return (await import("./parquet.ts")).parquetBytes(batches, columns);
  if (format === "csv" || format === "tsv") {
    return (await import("./csv.ts")).csvLines(batches, columns, format === "csv" ? "," : "\t");
  }
  const converters = columns.map(([name, type]) => [name, type.converter()] as const);
  return batches.values().flatMap((batch) => batch.load()).map((row) =>
    `${jsonOf(Object.fromEntries(converters.map(([name, convert]) => [name, convert(fieldOf(row, name))])))}\n`
  );
}

/** The content, packed if asked. Zlib's header has no time in it, so the bytes are the same at every run. */
export function packed(content: FileContent, isGzipped: boolean): FileContent {
  return isGzipped ? throughZlib(batched(content), createGzip()) : content;
}
