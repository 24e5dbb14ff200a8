import { partNote } from "../core/chart.ts";
import type { Document } from "../core/document.ts";
import { didYouMean, UsageError } from "../core/errors.ts";
import { groupOf, METADATA_FIELDS } from "../core/row.ts";
import type { Survey } from "../core/view.ts";

/** The option that every count has. */
export interface ByOption {
  /** A field, such as "site" or "language", whose values are counted apart; or "year" or "month", from the date. */
  by?: string;
}

/** A chart tells this many groups apart, at most. */
export const MOST_SERIES = 8;

/** The note of a chart that has no room for all of so many groups. */
export function groupsNote(groups: number, by: string | undefined): string | undefined {
  return partNote(MOST_SERIES, groups, by === "site" || by === "language" ? `${by}s` : `groups by ${by}`);
}

/** Each document with its value of the field `by`, or "" without one. Some document must have it, by default. */
export async function* grouped(
  survey: Survey,
  by: string | undefined,
  mustHaveField = true,
): AsyncGenerator<[string, Document]> {
  const known = new Set<string>(["id", "year", "month", ...METADATA_FIELDS]);
  let isEmpty = true;
  for await (const document of survey.documents()) {
    isEmpty = false;
    if (document.page !== undefined) known.add("page");
    if (by !== undefined && !known.has(by)) Object.keys(document.fields ?? {}).forEach((field) => known.add(field));
    yield [by === undefined ? "" : groupOf(document, by), document];
  }
  if (by === undefined || isEmpty || !mustHaveField || known.has(by)) return;
  const hint = didYouMean(by, [...known]) || ` They have ${[...known].slice(0, 20).join(", ")}.`;
  throw new UsageError(`"by" is "${by}", and no document has that field.${hint}`);
}

/** A row that starts with its group, if there are groups. */
export function inGroup<Row extends object>(by: string | undefined, group: string, row: Row): Row {
  return by === undefined ? row : { [by]: group, ...row };
}

/** A table's title and columns, which both name `by`. */
export function heading(
  title: string,
  columns: readonly string[],
  by: string | undefined,
): { title: string; columns: string[] } {
  if (by === undefined) return { title, columns: [...columns] };
  if (by !== "id" && columns.includes(by)) {
    throw new UsageError(
      `"by" is "${by}", and so is a column of this table. Copy that field to another name with map().`,
    );
  }
  return { title: `${title}, by ${by}`, columns: [...new Set([by, ...columns])] };
}

/** The order of two strings, the same in every locale. */
export function byCodeUnit(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
