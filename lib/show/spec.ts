import type { Axis, Chart, Point } from "../core/chart.ts";
import { excerpt } from "../text/format.ts";

/** A Vega-Lite specification. It keeps to version 5.6, which is what JupyterLab draws with. */
export type Spec = Record<string, unknown>;

/** Colours that stay apart for colour-blind readers, on white and on black. */
const PALETTE = ["#3d85c6", "#e8853d", "#3aa68a", "#c76ba3", "#b5a132", "#8a79d6", "#5bb8d9", "#cc5252", "#8c8c8c"];
const RULE = "rgba(128,128,128,0.22)";
const WIDTH = 600;
/** About how wide a character of a label is, in pixels. */
const CHARACTER_WIDTH = 5.75;
/** A label that would take more than this share of the width stands above its bar, where it has all of it. */
const SIDE_LABEL_SHARE = 0.31;

/** A Vega expression for a bar's label, cut to the chart's width. Its tooltip has the rest. */
function labelExpression(width: number): string {
  const length = Math.floor(width / CHARACTER_WIDTH);
  // East Asian characters are twice as wide.
  const cut = String.raw`truncate(datum.label, test(/[\u2e80-\ud7ff]/, datum.label) ? ${length >> 1} : ${length})`;
  // A plot's text runs left to right, so a Hebrew or Arabic label is marked off, or its parts would change places.
  return String.raw`test(/^[^A-Za-z]*[\u0590-\u08ff]/, datum.label) ? '\u2067' + ${cut} + '\u2069' : ${cut}`;
}

/** In every plot, blue is what stays and orange what goes. */
const FATES = new Map([
  ...["after", "kept", "left", "restored"].map((name) => [name, PALETTE[0]] as const),
  ...["before", "dropped", "removed"].map((name) => [name, PALETTE[1]] as const),
]);

/** Text takes the colour of the page round it, so one plot serves light and dark themes. */
const CONFIG = {
  font: "Helvetica, Arial, sans-serif",
  view: { stroke: null },
  mark: { color: PALETTE[0] },
  range: { category: PALETTE },
  title: { anchor: "start", color: "currentColor", subtitleColor: "currentColor", fontSize: 14, offset: 12 },
  axis: {
    labelColor: "currentColor",
    titleColor: "currentColor",
    titleFontWeight: "normal",
    labelFontSize: 11,
    titleFontSize: 12,
    titlePadding: 8,
    gridColor: RULE,
    domainColor: RULE,
    tickColor: RULE,
  },
  legend: { labelColor: "currentColor", labelFontSize: 12, labelLimit: 300, orient: "top", columns: 4, title: null },
};

/** The specification that draws a chart: one view with one mark, so that overrides of either apply as they read. */
export function specOf(chart: Chart, width: number = WIDTH): Spec {
  const { kind, title, note, along, measure } = chart;
  // A logarithmic axis has no place for zero, and one such point would blank the whole plot.
  const drawn = chart.points.filter(({ at = 1, value }) => !(along.log && at <= 0) && !(measure.log && value <= 0))
    .map((point) => ({ ...point, label: point.label && excerpt(point.label, 300) }));
  const points = kind === "bars" ? toldApart(drawn) : drawn;
  const series = [...new Set(points.flatMap((point) => point.series ?? []))];
  const isLabelled = points.some((point) => point.label !== undefined);
  const { encoding, ...layout } = kind === "bars" ? bars(chart, points, series, width) : curves(chart, points, width);
  const tooltip = [
    series.length > 0 && { field: "series", type: "nominal" },
    isLabelled && { field: "label", type: "nominal", title: kind === "bars" || along.period ? along.title : "label" },
    kind !== "bars" && !along.period &&
    { field: "at", type: "quantitative", title: along.title, format: formatOf(along) },
    { field: "value", type: "quantitative", title: measure.title, format: formatOf(measure) },
  ].filter(Boolean);
  const range = series.every((name) => FATES.has(name)) && { range: series.map((name) => FATES.get(name)) };
  const color = series.length > 0 &&
    { color: { field: "series", type: "nominal", scale: { domain: series, ...range } } };
  return {
    $schema: "https://vega.github.io/schema/vega-lite/v5.json",
    description: `Plot: ${title}${note ? ` (${note})` : ""}`,
    title: note ? { text: title, subtitle: note } : title,
    width,
    background: "transparent",
    ...layout,
    encoding: { ...encoding, ...color, tooltip },
    data: { values: points.map(datumOf) },
    config: structuredClone(CONFIG),
    usermeta: { embedOptions: { renderer: "svg" } },
  };
}

/** Numbers the bars of a series that share a label, which would else be added up into one. */
function toldApart(points: readonly Point[]): Point[] {
  const uses = new Map<string, number>();
  return points.map((point) => {
    const key = JSON.stringify([point.series, point.label]);
    const use = uses.set(key, (uses.get(key) ?? 0) + 1).get(key)!;
    return use === 1 ? point : { ...point, label: `${point.label} (${use})` };
  });
}

function datumOf({ value, at, label, series }: Point): object {
  const rounded = (number?: number) =>
    number === undefined || Number.isInteger(number) ? number : +number.toPrecision(5);
  const datum = { at: rounded(at), value: Number.isNaN(value) ? null : rounded(value), label, series };
  return Object.fromEntries(Object.entries(datum).filter(([, field]) => field !== undefined));
}

type MarkSpec = Spec & { encoding: Spec };

function bars(
  { along, measure, compared }: Chart,
  points: readonly Point[],
  series: readonly string[],
  width: number,
): MarkSpec {
  const isLong = points.some(({ label = "" }) => label.length * CHARACTER_WIDTH > SIDE_LABEL_SHARE * width);
  const thickness = compared ? 8 * series.length : isLong ? 10 : 14;
  const step = thickness + (isLong ? 22 : 7);
  const above = { labelAlign: "left", labelBaseline: "bottom", labelPadding: -2, labelOffset: -thickness / 2 - 2 };
  const labels = {
    ticks: false,
    domain: false,
    labelFontSize: 12,
    labelLimit: 0,
    labelExpr: labelExpression(width),
    labelPadding: 6,
  };
  return {
    height: step * Math.max(1, new Set(points.map(({ label }) => label)).size),
    mark: { type: "bar" },
    encoding: {
      y: {
        field: "label",
        type: "nominal",
        sort: null,
        title: along.title,
        scale: {
          paddingInner: 1 - thickness / step,
          paddingOuter: (1 - thickness / step) / 2,
          align: isLong ? 0.8 : 0.5,
        },
        axis: isLong ? { ...labels, ...above } : labels,
      },
      x: quantity("value", measure, points, ticksAcross(width)),
      ...compared && { yOffset: { field: "series", sort: series } },
    },
  };
}

function curves({ kind, along, measure, compared }: Chart, points: readonly Point[], width: number): MarkSpec {
  const x = quantity("at", along, points, ticksAcross(width));
  const y = quantity("value", measure, points, 5);
  if (kind === "columns") {
    const places = [...new Set(points.map(({ at = 0 }) => at))];
    const axis = {
      labelAngle: 0,
      labelOverlap: true,
      labelSeparation: 8,
      format: formatOf(along),
      formatType: "number",
    };
    return {
      height: 240,
      mark: { type: "bar" },
      encoding: {
        x: { field: "at", type: "ordinal", title: along.title, axis: { ...axis, ticks: places.length <= 60 } },
        y,
        ...compared && { xOffset: { field: "series", sort: null } },
      },
    };
  }
  // Tooltips need a point to hover over. Many would hide the line, so then they are there but unseen.
  const point = kind === "lines" && points.length <= 60 ? { size: 30 } : { size: 120, opacity: 0 };
  const line = { type: "line", interpolate: kind === "steps" ? "step-after" : "linear", point };
  // Where nothing has changed, "before" shows on both sides of "after".
  const strokeWidth = { value: 2.5, ...compared && { condition: { test: "test(/before$/, datum.series)", value: 5 } } };
  return {
    height: 260,
    mark: kind === "dots" ? { type: "circle", size: 60, opacity: 0.75 } : line,
    encoding: { x, y, strokeWidth },
  };
}

function ticksAcross(width: number): number {
  return Math.round(width / 75);
}

function quantity(field: "at" | "value", axis: Axis, points: readonly Point[], ticks: number): Spec {
  const values = points.map((point) => point[field] ?? 0);
  const channel = { field, type: "quantitative", title: axis.title };
  const format = formatOf(axis);
  if (axis.period) {
    return { ...channel, scale: { zero: false, nice: false, padding: 10 }, axis: timeAxis(axis, values, ticks) };
  }
  if (axis.log && values.length > 0) {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    // A little room at each end keeps a flat curve off the frame.
    const scale = { type: "log", nice: false, padding: 10 };
    return { ...channel, scale, axis: { format, values: roundNumbers(least, most) }, stack: null };
  }
  const isWhole = !axis.percent && values.every(Number.isInteger);
  const tickCount = isWhole ? Math.min(ticks, Math.max(1, ...values.map(Math.abs))) : ticks;
  return { ...channel, axis: { format, tickCount }, ...field === "at" && { scale: { zero: false, nice: false } } };
}

/** Ticks on whole years or months, at a step that a calendar has. */
function timeAxis({ period }: Axis, values: readonly number[], most: number): Spec {
  const [first, last] = [Math.min(...values), Math.max(...values)];
  const years = [1, 2, 5, 10, 20, 50, 100, 500];
  const steps = period === "year" ? years : [1, 2, 3, 6, ...years.map((count) => count * 12)];
  const step = steps.find((step) => (last - first) / step <= most) ?? steps.at(-1)!;
  const ticks: number[] = [];
  for (let tick = Math.ceil(first / step) * step; tick <= last; tick += step) ticks.push(tick);
  const month = "floor(datum.value / 12) + '-' + pad(datum.value % 12 + 1, 2, '0', 'left')";
  return { values: ticks, format: "d", ...period === "month" && { labelExpr: month } };
}

/** Ticks for a logarithmic axis: 1, 2, 5, 10 and so on, or the powers of ten alone over a wide range. */
function roundNumbers(least: number, most: number): number[] {
  const multiples = most / least > 500 ? [1] : [1, 2, 5];
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(least)); 10 ** power <= most; power++) {
    ticks.push(...multiples.map((multiple) => Number(`${multiple}e${power}`)));
  }
  const within = ticks.filter((tick) => tick >= least && tick <= most);
  // The ends are labelled too where there is room, since the highest count is what a reader looks for.
  const room = (most / least) ** 0.1;
  if (within.length === 0 || within[0] > least * room) within.unshift(least);
  if (most > within[within.length - 1] * room) within.push(most);
  return within;
}

function formatOf(axis: Axis): string {
  return axis.percent ? ".1~%" : ",.4~f";
}
