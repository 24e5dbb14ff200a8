import { createGzip } from "node:zlib";
import { throughZlib } from "../read/bytes.ts";
import { batched, type Content, type Draft } from "./draft.ts";
import { jsonArray, jsonLines, jsonOf } from "./json.ts";
import type { RowFormat } from "./options.ts";
import type { Batch, Columns } from "./spool.ts";
import { fieldOf } from "./types.ts";

/** The content of a file of rows. `always` and `early` order its columns, as in `Spool.columns`. */
export async function encodeRows(
  format: RowFormat,
  rows: AsyncIterable<object>,
  draft: Draft,
  always: readonly string[],
  early: readonly string[] = [],
): Promise<Content> {
  if (format === "jsonl") return jsonLines(rows);
  if (format === "json") return jsonArray(rows);
  const spool = new (await import("./spool.ts")).Spool(draft);
  for await (const row of rows) await spool.add(row);
  return encodeBatches(format, spool.batches(), spool.columns(always, early));
}

/** The content of a file in which every row has every column, in that column's type. */
export async function encodeBatches(format: RowFormat, batches: readonly Batch[], columns: Columns): Promise<Content> {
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
export function packed(content: Content, isGzipped: boolean): Content {
  return isGzipped ? throughZlib(batched(content), createGzip()) : content;
}
