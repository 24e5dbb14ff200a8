import type { Chart } from "../core/chart.ts";
import { printable } from "../text/format.ts";
import { gridOf } from "./grid.ts";
import { gridText } from "./grid_text.ts";

const MOST_LINES = 30;
const LONGEST_BAR = 30;

/** A chart for a terminal: a bar for each point, or for an even choice of them. */
export function chartText({ title: name, note, along, measure, points }: Chart): string {
  const title = note ? `${name} (${note})` : name;
  if (points.length === 0) return printable(`${title}\nNothing to draw.`);
  const stride = Math.ceil(points.length / MOST_LINES);
  const most = Math.max(...points.map(({ value }) => Math.abs(value))) || 1;
  const rows = points.filter((_, index) => index % stride === 0).map(({ series, at, label, value }) => ({
    series,
    along: at ?? label,
    value,
    bar: "█".repeat(Math.ceil(LONGEST_BAR * Math.abs(value) / most)),
  }));
  const grid = gridOf(["series", "along", "value", "bar"], rows);
  const names = new Map([["along", along.title], ["value", measure.title]]);
  return printable(`${title}\n${gridText({ ...grid, columns: grid.columns.map((name) => names.get(name) ?? "") })}`);
}
