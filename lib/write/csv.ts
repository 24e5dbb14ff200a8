import { stringify } from "csv-stringify/sync";
import { guarded } from "../read/formula.ts";
import { jsonOf } from "./json.ts";
import type { DatasetColumns, SpooledRows } from "./spool.ts";
import { fieldOf } from "./types.ts";

function cellOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  return typeof value === "string" ? guarded(value) : jsonOf(value);
}

/** The lines of a table as RFC 4180 has them. A list or an object is one cell of JSON. */
export function* csvLines(
  batches: readonly SpooledRows[],
  columns: DatasetColumns,
  delimiter: string,
): Generator<string> {
  // A spreadsheet may split at ";" and run what follows as a formula, so a cell with any separator is quoted.
  const settings = { delimiter, quoted_match: /[,;\t\r]/, quoted_empty: columns.length === 1 };
  yield stringify([columns.map(([name]) => cellOf(name))], settings);
  // A column of text such as "12" or "true" is put in quotes, by which a reader can tell it from numbers or booleans.
  const isQuoted = columns.map(([name, type]) => type.kind === "string" && !type.hasWords && name !== "id");
  const cast = { object: (cell: object) => ({ ...cell, quoted: true }) as { value: string; quoted: boolean } };
  for (const batch of batches) {
    const records = batch.load().map((row) =>
      columns.map(([name, type], at) => {
        const value = fieldOf(row, name);
        // The spool holds -Infinity as a string, which must not be escaped as a formula.
        const cell = typeof value === "string" && type.kind === "float64" ? value : cellOf(value);
        return isQuoted[at] && cell !== "" ? { value: cell } : cell;
      })
    );
    yield stringify(records, { ...settings, cast });
  }
}
