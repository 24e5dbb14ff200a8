import type { Findings } from "../core/view.ts";
import type { Display } from "./displayed.ts";
import { counted, formatNumber, printable } from "../text/format.ts";
import { gridOf } from "./grid.ts";
import { gridHtml } from "./grid_html.ts";
import { gridText } from "./grid_text.ts";
import { heading, markup, quiet } from "./markup.ts";
import { specOf } from "./spec.ts";

const HEAD = 10;

/**
 * A table's first `limit` rows, and its natural plot. By default it shows its digest if it has one, else ten rows, or
 * all of a table so short that hiding the rest would save little.
 */
export async function tableDisplay(findings: Findings<object>, limit?: number): Promise<Display> {
  const { title, summary, columns, size } = findings;
  const { rows, note } = (limit === undefined && findings.digest) ||
    await firstRowsOf(findings, limit ?? (size <= 3 * HEAD ? size : HEAD));
  const grid = rows.length > 0 ? gridOf(columns, rows) : undefined;
  const footer = size === 0 && !summary ? "No rows." : note;
  return {
    text: printable([title, summary, grid && gridText(grid), footer].filter(Boolean).join("\n")),
    html: () =>
      markup`${heading(title, summary)}${grid && gridHtml(grid)}${
        footer && markup`<div style="margin:0 0 10px">${quiet(footer)}</div>`
      }`,
    async plot() {
      const chart = await findings.chart?.();
      return chart?.points.length ? specOf(chart) : undefined;
    },
  };
}

/** The first rows, and a sentence that counts them if there are more. */
export async function firstRowsOf<Row>(
  findings: Findings<Row>,
  limit: number,
): Promise<{ rows: Row[]; note?: string }> {
  const rows: Row[] = [];
  if (Math.min(findings.size, limit) > 0) {
    for await (const row of findings.rows(limit)) if (rows.push(row) >= limit) break;
  }
  if (rows.length === findings.size) return { rows };
  return { rows, note: `The first ${formatNumber(rows.length)} of ${counted(findings.size, "row")}.` };
}
