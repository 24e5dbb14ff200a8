// Ariadne's mediator: several wrapped sources, answered as one table under one schema.
import * as z from "zod";
import { didYouMean, UsageError } from "../../../core/errors.ts";
import { checkOptions, isRecord, listOf } from "../../../core/options.ts";
import { findingsOf } from "../../../core/view.ts";
import { Table } from "../../../corpus/table.ts";
import { counted, formatNumber } from "../../../text/format.ts";
import { entitiesOf, LEAST_MATCH } from "./keys.ts";

/** The table that the sources are to give. */
export interface MediateOptions {
  /** Each column, with the names that the sources have for it. Its own name is always one of them. */
  schema: Readonly<Record<string, string | readonly string[]>>;
  /** The column that says which thing a row is about. */
  key: string;
  /** From 0 to 1, how alike two keys must be. At 1 they differ only in case, accents, marks and order. Default 0.75. */
  leastMatch?: number;
}

type SourceRow = Record<string, unknown>;

const SOURCE = z.custom<Table<SourceRow> | SourceRow[]>(
  (source) => source instanceof Table || (Array.isArray(source) && source.every(isRecord)),
  "must be a table or a list of rows",
);
const OPTIONS = {
  schema: z.record(z.string(), listOf(z.string())),
  key: z.string(),
  leastMatch: z.number().gt(0).max(1).default(LEAST_MATCH),
};

/**
 * Joins tables on a key that each spells in its own way, and loses no row. A column that several sources have comes
 * once for each, as in `price (Alder)`. `spellings` lists the other keys of a row, and `match` says how alike they are.
 */
export function mediate(
  sources: Readonly<Record<string, Table<object> | readonly object[]>>,
  options: MediateOptions,
): Table {
  const named = Object.entries(checkOptions("mediate", { sources: z.record(z.string(), SOURCE) }, { sources }).sources);
  const { schema, key, leastMatch } = checkOptions("mediate", OPTIONS, options);
  const aliases = new Map([[key, []], ...Object.entries(schema)]);
  const taken = ["spellings", "match"].find((name) => aliases.has(name));
  if (taken) throw new UsageError(`mediate() adds the column "${taken}" itself. Give yours another name.`);
  return new Table(async () => {
    const tables = await Promise.all(named.map(([, source]) => source instanceof Table ? source.rows() : source));
    const fields = tables.map((rows) => [...new Set(rows.flatMap(Object.keys))]);
    /** What each source calls a column. */
    const namesOf = (column: string): (string | undefined)[] =>
      fields.map((known) => [column, ...aliases.get(column)!].find((name) => known.includes(name)));
    const keys = namesOf(key).map((field, source) => {
      if (field === undefined && tables[source].length > 0) {
        throw missing(key, `"${named[source][0]}" does not have`, fields[source]);
      }
      return tables[source].map((row) => String(row[field!] ?? ""));
    });
    const columns = [...aliases.keys()].slice(1).flatMap((column) => {
      const having = namesOf(column).flatMap((field, source) => field === undefined ? [] : { field, source });
      if (having.length === 0 && tables.every(({ length }) => length > 0)) {
        throw missing(column, "no source has", fields.flat());
      }
      return having.map((one) => ({
        ...one,
        name: having.length > 1 ? `${column} (${named[one.source][0]})` : column,
      }));
    });
    const entities = entitiesOf(keys, leastMatch);
    const joined = entities.map(({ rows, match }): SourceRow => {
      const [first, ...spellings] = new Set(rows.flatMap((row, source) => row === undefined ? [] : keys[source][row]));
      const values = columns.map((
        { name, field, source },
      ) => [name, tables[source][rows[source] ?? -1]?.[field] ?? null]);
      return { [key]: first, ...Object.fromEntries(values), spellings, match: Number(match.toFixed(2)) };
    });
    const everywhere = entities.filter(({ rows }) => !rows.includes(undefined)).length;
    return findingsOf(joined, {
      title: "Joined sources",
      summary: `${counted(joined.length, "row")} from ${counted(named.length, "source")}; ${
        formatNumber(everywhere)
      } in all of them.`,
      columns: [key, ...columns.map(({ name }) => name), "spellings", "match"],
    });
  });
}

function missing(column: string, who: string, known: readonly string[]): UsageError {
  const advice = didYouMean(column, known) || ` In the schema, list its name among ${[...new Set(known)].join(", ")}.`;
  return new UsageError(`In mediate(), ${who} the column "${column}".${advice}`);
}
