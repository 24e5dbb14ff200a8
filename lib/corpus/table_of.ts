import * as z from "zod";
import { type Chart, partNote, type Point } from "../core/chart.ts";
import { didYouMean, UsageError } from "../core/errors.ts";
import { checkOptions, isRecord } from "../core/options.ts";
import { findingsOf } from "../core/view.ts";
import { formatValue } from "../text/format.ts";
import { Table } from "./table.ts";

/** How a table of your own rows is titled and plotted. */
export interface TableOfOptions {
  /** Default: "Rows". */
  title?: string;
  /** The column that names the bars. Default: the first that holds text. */
  label?: string;
  /** The column that gives their lengths. Default: the first that holds numbers. */
  value?: string;
  /** The column that colours them. Default: none. */
  series?: string;
}

const MOST_BARS = 40;
const column = z.string().optional();
const OPTIONS = { title: z.string().default("Rows"), label: column, value: column, series: column };

/** A table of your own rows, which shows, plots and exports as any other. Its plot is a bar for each early row. */
export function tableOf<Row extends object>(rows: readonly Row[], options?: TableOfOptions): Table<Row> {
  const list = z.custom((given) => Array.isArray(given) && given.every(isRecord), "must be a list of objects");
  checkOptions("tableOf", { rows: list }, { rows });
  const { title, ...chosen } = checkOptions("tableOf", OPTIONS, options);
  const copies = rows.map((row) => ({ ...row }) as Row & Record<string, unknown>);
  const columns = [...new Set(copies.flatMap(Object.keys))];
  const missing = Object.values(chosen).find((name) => name !== undefined && !columns.includes(name));
  if (missing !== undefined && copies.length > 0) {
    throw new UsageError(`In tableOf(), the rows have no column "${missing}".${didYouMean(missing, columns)}`);
  }
  const firstOf = (type: "string" | "number") =>
    columns.find((name) => copies.some((row) => (typeof row[name] as string) === type));
  const { label = firstOf("string"), value = firstOf("number"), series } = chosen;
  const pointOf = (row: Record<string, unknown>): Point => ({
    label: formatValue(row[label!]),
    value: Number(row[value!]) || 0,
    series: series && formatValue(row[series]),
  });
  const chart = label === undefined || value === undefined ? undefined : (): Chart => ({
    kind: "bars",
    title,
    along: { title: label },
    measure: { title: value },
    note: partNote(MOST_BARS, copies.length, "rows"),
    points: copies.slice(0, MOST_BARS).map(pointOf),
    pointOf,
  });
  return new Table(() => Promise.resolve(findingsOf<Row>(copies, { title, columns, chart })));
}
