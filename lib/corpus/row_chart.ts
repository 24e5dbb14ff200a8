import { type Chart, partNote, type Point } from "../core/chart.ts";
import { formatValue } from "../text/format.ts";

/** The columns that a chart of bars is drawn from. */
export interface BarColumns {
  /** The column that names the bars. Default: the first that holds text. */
  label?: string;
  /** The column that gives their lengths. Default: the first that holds numbers, other than `rank`. */
  value?: string;
  /** The column that colours them. Default: none. */
  series?: string;
}

/** A row of any table. */
export type TableRow = Record<string, unknown>;

const MOST_BARS = 40;

/** A chart with a mark for each early row, made by `chart.pointOf`. */
export function chartOfRows(chart: Chart, rows: readonly TableRow[]): Chart {
  const points = rows.slice(0, MOST_BARS).map((row) => chart.pointOf!(row as never));
  return { ...chart, points, note: partNote(points.length, rows.length, "rows") };
}

/** The plot of rows that have none of their own: a bar for each early row. It needs a text and a number. */
export function barsOf(
  title: string,
  columns: readonly string[],
  rows: readonly TableRow[],
  chosen: BarColumns = {},
): (() => Chart) | undefined {
  const firstOf = (type: "string" | "number"): string | undefined =>
    columns.find((name) => name !== "rank" && rows.some((row) => (typeof row[name] as string) === type));
  const { label = firstOf("string"), value = firstOf("number"), series } = chosen;
  if (label === undefined || value === undefined) return undefined;
  const pointOf = (row: TableRow): Point => ({
    label: formatValue(row[label]),
    value: Number(row[value]) || 0,
    series: series && formatValue(row[series]),
  });
  const axes = { along: { title: label }, measure: { title: value } };
  return () => chartOfRows({ kind: "bars", title, ...axes, points: [], pointOf }, rows);
}
