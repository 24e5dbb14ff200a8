import type { Chart } from "../core/chart.ts";
import { documentsIn } from "../core/funnel.ts";
import type { Overview, Story } from "../core/story.ts";
import { formatNumber } from "../text/format.ts";
import { chainOf, unusedNotes } from "./corpus.ts";
import { inlineSvgOf } from "./draw.ts";
import { explanationDisplay } from "./explanation.ts";
import { cellsOf, endsAligned, gridOf } from "./grid.ts";
import { heading, Markup, markup, type MarkupValue, quiet, STYLES } from "./markup.ts";
import { REPORT_STYLE } from "./report_style.ts";
import { type Spec, specOf } from "./spec.ts";

/** Some rows of a table. */
export interface Listing {
  title: string;
  summary?: string;
  columns: readonly string[];
  rows: readonly object[];
  /** What was left out. */
  note?: string;
}

/** One topic of a report. */
export interface Section {
  name: string;
  /** How to read it. */
  guide: string;
  chart?: Chart;
  listings: readonly Listing[];
}

/** A page that a person should look at. */
export interface Doubt {
  why: string;
  story: Story;
}

/** What a report says, as plain data. */
export interface ReportData {
  overview: Overview;
  sections: readonly Section[];
  doubts: readonly Doubt[];
}

const DOUBTS = "Pages to check";
/** The columns whose names, even with spaces put in, would not be plain words. */
const HEADERS = new Map([["id", "page"], ["ngram", "phrase"], ["count", "times"]]);
/** The width of a plot on a phone, in pixels, with its labels and title. */
const PHONE_WIDTH = 335;

/** The report as one HTML page. It holds no script and loads nothing, and its policy forbids both. */
export async function reportHtml({ overview, sections, doubts }: ReportData): Promise<string> {
  const bodies: Markup[] = [];
  for (const { name, guide, chart, listings } of sections) {
    bodies.push(sectionHtml(name, guide, [chart && await figureHtml(chart), listings.map(listingHtml)]));
  }
  const guide = doubts.length > 0
    ? "If the recipe is right about these, it is probably right about the rest. Open one to see each removal and why."
    : "There are none.";
  bodies.push(sectionHtml(DOUBTS, guide, doubts.map(doubtHtml)));
  const names = [...sections.map(({ name }) => name), DOUBTS];
  return markup`
    <!DOCTYPE html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
        <link rel="icon" href="data:,">
        <title>winnow report: ${overview.sources.join(", ")}</title>
        <style>${new Markup(REPORT_STYLE)}</style>
      </head>
      <body>
        <header>
          <h1>winnow report</h1>
          <p class="recipe">${chainOf(overview).map((call) => markup`<span>${call}</span>`)}</p>
          <dl>${figuresOf(overview)}</dl>
          ${unusedNotes(overview).map((note) => markup`<p style="${STYLES.warning}">${note}</p>`)}
          <nav>${names.map((name) => markup`<a href="#${anchorOf(name)}">${name}</a>`)}</nav>
        </header>
        <main>${bodies}</main>
      </body>
    </html>
  `.source;
}

/** The first figure is the sum of the next three. */
function figuresOf({ funnel, documents, pages, words = 0, sites, suspects, head }: Overview): Markup[] {
  const [read] = funnel;
  const given = read.documents + documentsIn([...read.removed, ...read.failed]);
  const failed = documentsIn(funnel.flatMap((stage) => stage.failed));
  const figures = {
    "pages given": given,
    "kept": pages,
    "removed": given - pages - failed,
    "failed": failed,
    ...documents !== pages && { chunks: documents },
    [head[0]?.tokens ? "tokens kept" : "words kept"]: words,
    ...sites > 0 && { [sites === 1 ? "site" : "sites"]: sites },
    "suspect": suspects,
  };
  return Object.entries(figures).map(([name, value]) =>
    markup`<div><dt>${name}</dt><dd>${formatNumber(value)}</dd></div>`
  );
}

function anchorOf(name: string): string {
  return name.toLowerCase().replaceAll(" ", "-");
}

function sectionHtml(name: string, guide: string, body: MarkupValue): Markup {
  return markup`<section id="${anchorOf(name)}"><h2>${name}</h2><p>${guide}</p>${body}</section>`;
}

/** A table that a phone shows as a card for each row, for which each cell carries its column's name. */
function listingHtml({ title, summary, columns, rows, note }: Listing): Markup {
  const grid = gridOf(columns, rows);
  const headers = grid.columns.map((name) => HEADERS.get(name) ?? name.replace(/[A-Z]/g, " $&").toLowerCase());
  const kinds = endsAligned(grid).map((isNumber) => isNumber ? "number" : "text");
  const cell = (text: string, column: number): Markup =>
    markup`<td class="${kinds[column]}" data-name="${headers[column]}" dir="auto">${text}</td>`;
  const table = markup`
    <table>
      <thead><tr>${headers.map((header, column) => markup`<th class="${kinds[column]}">${header}</th>`)}</tr></thead>
      <tbody>${cellsOf(grid).map((row) => markup`<tr>${row.map(cell)}</tr>`)}</tbody>
    </table>
  `;
  return markup`<div class="table">${heading(title, summary)}${rows.length > 0 && table}${note && quiet(note)}</div>`;
}

/** A plot is drawn twice, since one that shrank to fit a phone could not be read. The style sheet picks. */
async function figureHtml(chart: Chart): Promise<Markup> {
  const narrow = specOf(chart, PHONE_WIDTH - 60);
  const config = narrow.config as Record<string, Spec>;
  Object.assign(config.title, { fontSize: 13, frame: "bounds", limit: PHONE_WIDTH - 10 });
  Object.assign(config.legend, { columns: 2, labelLimit: 120 });
  Object.assign(narrow, { width: PHONE_WIDTH, autosize: { type: "fit-x", contains: "padding" } });
  return markup`
    <figure>
      <div class="wide">${await svgHtml(specOf(chart))}</div>
      <div class="narrow">${await svgHtml(narrow)}</div>
    </figure>
  `;
}

async function svgHtml(spec: Spec): Promise<Markup> {
  // Vega has escaped each mark's description. As a title it is a tooltip that needs no script.
  const svg = (await inlineSvgOf(spec)).replace(
    /<path aria-label="([^"]*)"([^>]*)\/>/g,
    (_, description, rest) => `<path${rest}><title>${description}</title></path>`,
  );
  return new Markup(svg);
}

function doubtHtml({ why, story }: Doubt): Markup {
  return markup`
    <details class="page">
      <summary><bdi>${story.id}</bdi> <span>${why}</span></summary>
      <div>${explanationDisplay(story).html?.()}</div>
    </details>
  `;
}
