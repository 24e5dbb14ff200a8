import { Buffer } from "node:buffer";
import type { Span } from "../core/document.ts";
import type { SpanCut } from "../core/cuts.ts";
import { messageOf, UsageError } from "../core/errors.ts";
import { type ContentFinder, traceOf } from "./content.ts";
import type { Method } from "./method.ts";
import { compileSelector, selectAll, type Selector } from "./scan/css.ts";
import type { ScannedPage } from "./scan/page.ts";
import { Flag } from "./scan/tags.ts";

/** What becomes of one character of the page's text. */
const KEPT = 0, NOT_SELECTED = 1, DROPPED = 2;
const REASONS = ["", "outside the selected elements", "inside a dropped element"];
const NEWLINE = 10, SPACE = 32;

/** The content that `method` keeps, inside a match of `select` and outside every match of `drop`. */
export function contentBySelectors(
  method: Method,
  select?: readonly string[],
  drop?: readonly string[],
): ContentFinder {
  const selector = select?.length ? compiled("select", select) : undefined;
  const dropper = drop?.length ? compiled("drop", drop) : undefined;
  return (page) => {
    const { text, blocks } = page;
    const selected = matchedSpans(page, selector);
    const fates = new Uint8Array(text.length).fill(selector ? NOT_SELECTED : KEPT);
    for (const { start, end } of selected) fates.fill(KEPT, start, end);
    for (const { start, end } of matchedSpans(page, dropper)) fates.fill(DROPPED, start, end);

    // The method sees the whole page, since it judges a block by what is around it.
    const judged = method(page);
    const narrowed = narrow(page, fates, new Set(selected.map((span) => span.start)));
    const isEmptied = (block: number): boolean => narrowed.blocks.start[block] === narrowed.blocks.end[block];
    const keep = judged.keep.map((kept, block) => isEmptied(block) ? 0 : kept);
    const reason = (block: number): string =>
      isEmptied(block) ? REASONS[fates[blocks.end[block] - 1]] : judged.reason(block);
    const verdict = { ...judged, keep, reason };
    return {
      verdict,
      kept: { page: narrowed, keep },
      trace: () => traceOf(page, verdict, cutsInside(page, keep, fates)),
    };
  };
}

function compiled(option: string, selectors: readonly string[]): Selector {
  try {
    return compileSelector(selectors.join(","));
  } catch (error) {
    throw new UsageError(`In extract(), "${option}" has a selector that cannot be used: ${messageOf(error)}.`);
  }
}

/** The text of each outermost match. */
function matchedSpans(page: ScannedPage, selector?: Selector): Span[] {
  const { end, textStart, textEnd } = page.elements;
  const spans: Span[] = [];
  let next = 0;
  for (const element of selector ? selectAll(page, selector) : []) {
    if (element < next) continue;
    spans.push({ start: textStart[element], end: textEnd[element] });
    next = end[element];
  }
  return spans;
}

function cutsInside({ blocks }: ScannedPage, keep: Uint8Array, fates: Uint8Array): SpanCut[] {
  const cuts: SpanCut[] = [];
  for (let block = 0; block < blocks.count; block++) {
    for (let start = blocks.start[block], end; keep[block] && start < blocks.end[block]; start = end) {
      for (end = start + 1; end < blocks.end[block] && fates[end] === fates[start];) end++;
      if (fates[start] !== KEPT) cuts.push({ span: { start, end }, reason: REASONS[fates[start]] });
    }
  }
  return cuts;
}

/** A copy of the page with only the characters that are kept, and a new line at each of `lineStarts`. */
function narrow(page: ScannedPage, fates: Uint8Array, lineStarts: ReadonlySet<number>): ScannedPage {
  const { text, blocks, elements } = page;
  const output = new Uint16Array(text.length + lineStarts.size + 1), moved = new Int32Array(text.length + 1);
  const start = new Int32Array(blocks.count), end = new Int32Array(blocks.count);
  let length = 0, at = 0;
  for (let block = 0; block < blocks.count; block++) {
    for (; at < blocks.start[block]; at++) moved[at] = length;
    start[block] = end[block] = length;
    const isCode = (blocks.flags[block] & Flag.code) !== 0;
    for (; at < blocks.end[block]; at++) {
      if (lineStarts.has(at) && length > start[block]) {
        length = end[block];
        output[length++] = NEWLINE;
      }
      moved[at] = length;
      const code = text.charCodeAt(at);
      if (fates[at] !== KEPT) {
        // White space at the edge of a dropped element may be all that parts its neighbours.
        const atEdge = fates[at - 1] === KEPT || fates[at + 1] === KEPT;
        if (code > SPACE || !atEdge || isCode) continue;
      }
      if (code <= SPACE && !isCode && (length === start[block] || length > end[block])) continue;
      output[length++] = code;
      if (code > SPACE) end[block] = length;
    }
    if (end[block] > start[block]) output[length++] = NEWLINE;
  }
  moved.fill(length, at);
  const move = (column: Int32Array): Int32Array => column.map((position) => moved[position]);
  return {
    html: page.html,
    text: Buffer.from(output.buffer, 0, length * 2).toString("utf16le"),
    blocks: Object.assign(Object.create(blocks), { start, end }),
    elements: Object.assign(Object.create(elements), {
      textStart: move(elements.textStart),
      textEnd: move(elements.textEnd),
    }),
  };
}
