import { UsageError } from "./errors.ts";

/** One axis of a chart. */
export interface Axis {
  /** What it measures. */
  title: string;
  /** Whether it is logarithmic. */
  log?: boolean;
  /** Whether its values are shares, from 0 to 1. */
  percent?: boolean;
  /** Set where its values are years, or months counted from the year 0. */
  period?: "year" | "month";
}

/** One mark. In `bars`, `label` names the bar and `value` is its length; elsewhere the mark stands at `at`. */
export interface Point {
  /** Its length, or its height. NaN leaves a gap in a line. */
  value: number;
  /** Its place along the axis. */
  at?: number;
  /** Its name. */
  label?: string;
  /** Marks of one series share a colour. Bars with the same label are stacked. */
  series?: string;
}

/** What to plot, apart from how it is drawn. It holds a few hundred points at most, however large its table is. */
export interface Chart {
  /** Horizontal `bars` in the order given, `lines`, a curve of `steps`, `columns` of a histogram, or `dots`. */
  kind: "bars" | "lines" | "steps" | "columns" | "dots";
  /** Shown above the plot. */
  title: string;
  /** Shown under the title. A chart that leaves something out says so here. */
  note?: string;
  /** What `at` or `label` stands for. */
  along: Axis;
  /** What `value` stands for. */
  measure: Axis;
  /** Of every series. */
  points: readonly Point[];
  /** Whether the series are alternatives, whose bars stand side by side, and not parts of a whole. */
  compared?: boolean;
  /** Where each mark is one row of the table, makes the mark of any row. */
  pointOf?(row: never): Point;
}

const MOST_ROWS_DRAWN = 200;

/** The note of a chart that shows only some of its things, such as "8 of 449 sites". There is none if it shows all. */
export function partNote(shown: number, all: number, things: string): string | undefined {
  return shown < all ? `${shown.toLocaleString("en-US")} of ${all.toLocaleString("en-US")} ${things}` : undefined;
}

/** The chart of a table's first rows, of `size` in all. A curve or a histogram needs them all, and says so. */
export function chartOfFirst(chart: Chart, rows: readonly object[], size: number): Chart {
  if (chart.pointOf) {
    const points = rows.slice(0, MOST_ROWS_DRAWN).map((row) => chart.pointOf!(row as never));
    return { ...chart, points, note: partNote(points.length, size, "rows") };
  }
  if (rows.length === size) return chart;
  const withNote = (note?: string): string | undefined => [note, chart.note].filter(Boolean).join("; ") || undefined;
  if (chart.kind !== "bars") return { ...chart, note: withNote("Drawn from the whole table") };
  const labels = [...new Set(chart.points.map(({ label }) => label))];
  const first = new Set(labels.slice(0, rows.length));
  const points = chart.points.filter(({ label }) => first.has(label));
  return { ...chart, points, note: withNote(first.size < labels.length ? `The first ${first.size}` : undefined) };
}

/** One chart of the same measure at two stages. */
export function beforeAndAfter(before: Chart, after: Chart): Chart {
  if (before.kind !== after.kind || before.along.title !== after.along.title) {
    throw new UsageError(
      `In plot(), "before" must be the same kind of table, but "${before.title}" cannot go on "${after.title}".`,
    );
  }
  const named = (stage: string, { points }: Chart): Point[] =>
    points.map((point) => ({ ...point, series: point.series ? `${point.series}, ${stage}` : stage }));
  return { ...after, compared: true, points: [...named("before", before), ...named("after", after)] };
}
