import * as z from "zod";
import type { Chart } from "../core/chart.ts";
import { findingsOf, type View, view } from "../core/view.ts";
import { counted } from "../text/format.ts";
import { density } from "./density.ts";
import { draftOf, keepBelongings } from "./draft/draft.ts";
import { DEFAULT_METHOD, loadMethod, METHOD_NAMES, type MethodName } from "./methods.ts";
import { pagesOf, rounded } from "./pages.ts";
import { placeSelectors } from "./place_selector.ts";
import { blockText, tagName } from "./scan/page.ts";
import { scanPage } from "./shell.ts";

/** The options of `blocks()`. */
export interface BlocksOptions {
  /** The method that scores the blocks. Default: "auto". */
  method?: MethodName;
}

/** One block of a page. */
export interface BlockRow {
  /** Its place on the page, from 1. */
  block: number;
  /** The block-level element that holds it. */
  tag: string;
  /** A CSS selector for that element and its like, to give to `extract()` as `keep` or `drop`. */
  place: string;
  /** Its text, as the page has it. */
  text: string;
  /** The share of its text that is inside links. */
  links: number;
  /** The length of its text, less links, against the length of its markup. */
  density: number;
  /** From 0 to 1: how much it looks like content to the method. */
  score: number;
  /** Whether the method keeps it. */
  kept: boolean;
  /** Why it is dropped. It is empty for a block that is kept. */
  reason: string;
}

const MOST_POINTS = 400;

/** The blocks of one page, each with its text density, its score, and whether the method keeps it. */
export const blocks: View<BlocksOptions & { id: string }, BlockRow> = view({
  name: "blocks",
  takesPages: true,
  argument: "id",
  options: { id: z.string(), method: z.enum(METHOD_NAMES).default(DEFAULT_METHOD) },
  async find(survey, { id, method }) {
    const [{ html, charset }] = await Array.fromAsync(pagesOf(survey, "blocks", id));
    const page = scanPage(html, charset), { start, end, element, linkLength } = page.blocks;
    const verdict = (await loadMethod(method))(page), densities = density(page).scores;
    if (method === "auto") keepBelongings(draftOf(page, verdict.keep), verdict.keep);
    const placeOf = placeSelectors(page);
    const rows = Array.from(verdict.keep, (kept, block): BlockRow => ({
      block: block + 1,
      tag: element[block] === 0 ? "body" : tagName(page, element[block]),
      place: placeOf(block),
      text: blockText(page, block),
      links: rounded(linkLength[block] / (end[block] - start[block])),
      density: rounded(densities[block]),
      score: rounded(verdict.scores[block]),
      kept: kept === 1,
      reason: kept ? "" : verdict.reason(block),
    }));
    return findingsOf(rows, {
      title: `Blocks of ${id}`,
      summary: `"${method}" keeps ${rows.filter((row) => row.kept).length} of ${
        counted(rows.length, "block")
      }, judging the page alone.`,
      columns: ["block", "tag", "text", "links", "density", "score", "kept", "reason", "place"],
      chart: () => chartOf(rows, method),
    });
  },
});

function chartOf(rows: readonly BlockRow[], method: MethodName): Chart {
  const longest = rows.toSorted((a, b) => b.text.length - a.text.length).slice(0, MOST_POINTS);
  const measure = method === "density" ? "text density" : `score by "${method}"`;
  return {
    kind: "dots",
    title: rows.length > MOST_POINTS ? `The ${MOST_POINTS} longest blocks` : "Blocks, from the top of the page down",
    along: { title: "block" },
    measure: { title: measure },
    points: longest.map((row) => ({
      at: row.block,
      value: row.score,
      series: row.kept ? "kept" : "dropped",
      label: row.text,
    })),
  };
}
