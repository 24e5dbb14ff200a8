// How rows are matched, in a corpus's join and in a table's.
import { didYouMean, UsageError } from "../core/errors.ts";
import { columnNamed } from "../read/row.ts";
import { readMetadata } from "../read/metadata.ts";

/** All the rows of a table. */
export interface Rows {
  columns: readonly string[];
  rows: readonly Record<string, unknown>[];
}

/** The table's own spelling of each of these columns. It throws for one that it lacks, unless it is empty. */
export function columnsNamed(call: string, { columns, rows }: Rows, wanted: readonly string[]): string[] {
  return wanted.map((name) => {
    const found = columnNamed(columns, name);
    if (found !== undefined || rows.length === 0) return found ?? name;
    const advice = didYouMean(name, columns) || ` It has: ${columns.slice(0, 20).join(", ")}.`;
    throw new UsageError(`In ${call}(), the table has no column "${name}".${advice}`);
  });
}

/** A value as it is matched: 7 equals "7", space round it does not count, and a day is a day in any spelling. */
function comparable(name: string, value: unknown): string {
  const text = typeof value === "string"
    ? value.trim()
    : value instanceof Date
    ? value.toJSON() ?? ""
    : typeof value === "object"
    ? JSON.stringify(value)
    : String(value);
  if (name === "date" || name === "language") return readMetadata(name, text)?.value || text;
  return text.normalize();
}

/** The key of a row whose values `valueOf` gives. A row that lacks one has none, and matches nothing. */
export function joinKey(on: readonly string[], valueOf: (name: string, index: number) => unknown): string | undefined {
  let key = "";
  for (let index = 0; index < on.length; index++) {
    const part = comparable(on[index], valueOf(on[index], index) ?? "");
    if (part === "") return undefined;
    key = index === 0 ? part : `${key}\0${part}`;
  }
  return key;
}

/** The rows that have each key. `columns` are the table's spellings of `on`. */
export function rowsByKey(
  rows: Rows["rows"],
  on: readonly string[],
  columns: readonly string[],
): Map<string, Rows["rows"]> {
  const groups = Map.groupBy(rows, (row) => joinKey(on, (_, index) => row[columns[index]]) ?? "");
  groups.delete("");
  return groups;
}
