import * as z from "zod";
import { type Chart, partNote } from "../../core/chart.ts";
import { findingsOf, type View, view } from "../../core/view.ts";
import { counted } from "../../text/format.ts";
import { pagesOf } from "../pages.ts";

/** One place in a page's template, with what the page's site has there. */
export interface TemplateRow {
  /** The place, as a selector for `keep` or `drop`. */
  place: string;
  /** The first text that this page has there. */
  text: string;
  /** How many of the site's pages have this place. Copies of a page count once. */
  pages: number;
  /** How many of them have this text. */
  sameText: number;
  /** Whether `extract()` keeps this text. */
  kept: boolean;
}

const MOST_BARS = 30, LABEL_LENGTH = 40;

/** It learns the site again, in memory, from the sketches of its pages. */
export const template: View<{ id: string }, TemplateRow> = view({
  name: "template",
  takesPages: true,
  argument: "id",
  options: { id: z.string() },
  async find(corpus, { id }) {
    const [page] = await Array.fromAsync(pagesOf(corpus, "template", id));
    const { templateRows } = await import("./template_rows.ts");
    const { rows, pages } = await templateRows(page, pagesOf(corpus, "template"));
    return findingsOf(rows, {
      title: `Template of ${id}`,
      summary: `${counted(rows.length, "place")}, compared over ${counted(pages, "page")} of its site.`,
      columns: ["text", "pages", "sameText", "kept", "place"],
      chart: () => chartOf(rows, pages),
    });
  },
});

function chartOf(rows: readonly TemplateRow[], pages: number): Chart {
  const points = rows.slice(0, MOST_BARS).map(({ text, sameText, kept }, index) => ({
    label: `${index + 1}. ${text.length > LABEL_LENGTH ? `${text.slice(0, LABEL_LENGTH - 1)}…` : text}`,
    value: sameText,
    series: kept ? "kept" : "dropped",
  }));
  return {
    kind: "bars",
    title: "The page's places, from the top down",
    note: partNote(points.length, rows.length, "places"),
    along: { title: "first text in the place" },
    measure: { title: `pages with the same text, of ${pages}` },
    points,
  };
}
