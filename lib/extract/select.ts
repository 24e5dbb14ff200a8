import { Buffer } from "node:buffer";
import type { SpanCut } from "../core/cuts.ts";
import { messageOf, UsageError } from "../core/errors.ts";
import { compileSelector, selectAll, type Selector } from "./scan/css.ts";
import type { ScannedPage } from "./scan/page.ts";
import { Flag } from "./scan/tags.ts";

/** The options of `extract()` that are CSS selectors. */
export interface Selectors {
  select?: readonly string[];
  drop?: readonly string[];
  keep?: readonly string[];
}

/** What a user's selectors make of one page. */
export interface Rulings {
  /** The page with only the text that may stay. Its blocks have the same numbers, and some may be empty. */
  page: ScannedPage;
  /** For each block: 1 if it must stay, -1 if it must go, and 0 if that is for the method to say. */
  rulings: Int8Array;
  /** Why a block must stay or go. */
  reason(block: number): string;
  /** The cuts inside the blocks that stay. */
  cuts(keep: Uint8Array): SpanCut[];
}

/** What becomes of one character of the page's text. */
const OPEN = 0, FORCED = 1, NOT_SELECTED = 2, DROPPED = 3, NOT_FORCED = 4;
const REASONS = [
  "",
  "inside a kept element",
  "outside the selected elements",
  "inside a dropped element",
  "outside the kept element",
];
const NEWLINE = 10, SPACE = 32;

/**
 * Compiles the selectors, and gives a function that applies them to a page, given what its method would keep. Where a
 * match of `keep` and one of `drop` nest, the inner one rules.
 */
export function overruler({ select, drop, keep }: Selectors): (page: ScannedPage, judged: Uint8Array) => Rulings {
  const selector = compiled("select", select), dropper = compiled("drop", drop), keeper = compiled("keep", keep);
  return (page, judged) => {
    const { text, blocks, elements: { count, parent, flags, textStart, textEnd } } = page;
    const own = new Uint8Array(count).fill(OPEN), selected = selector ? selectAll(page, selector) : [];
    const fates = new Uint8Array(text.length).fill(selector ? NOT_SELECTED : OPEN), lineStarts = new Set<number>();
    let reached = 0;
    for (const element of selected) {
      if (element < reached) continue;
      fates.fill(OPEN, textStart[element], textEnd[element]);
      lineStarts.add(textStart[element]);
      reached = page.elements.end[element];
    }
    for (const element of keeper ? selectAll(page, keeper) : []) own[element] = FORCED;
    for (const element of dropper ? selectAll(page, dropper) : []) own[element] = DROPPED;
    const shown = flags.slice(0, count);
    for (let element = 0; element < count; element++) {
      const outer = element > 0 ? own[parent[element]] : OPEN;
      // What a kept element hides stays hidden.
      own[element] ||= outer === FORCED && flags[element] & ~flags[parent[element]] & Flag.hidden ? OPEN : outer;
      if (own[element] !== outer) fates.fill(own[element], textStart[element], textEnd[element]);
      if (own[element] === DROPPED) shown[element] |= Flag.unseen;
    }

    const rulings = new Int8Array(blocks.count);
    for (let block = 0; block < blocks.count; block++) {
      const inside = fates.subarray(blocks.start[block], blocks.end[block]);
      if (!keeper || !inside.includes(FORCED)) continue;
      rulings[block] = 1;
      if (!judged[block]) inside.forEach((fate, at) => inside[at] = fate === OPEN ? NOT_FORCED : fate);
    }
    const narrowed = narrow(page, fates, lineStarts, shown), { start, end } = narrowed.blocks;
    for (let block = 0; block < blocks.count; block++) if (start[block] === end[block]) rulings[block] = -1;
    return {
      page: narrowed,
      rulings,
      reason: (block) => REASONS[rulings[block] > 0 ? FORCED : fates[blocks.end[block] - 1]],
      cuts: (keep) => cutsInside(page, keep, fates),
    };
  };
}

function compiled(option: string, selectors?: readonly string[]): Selector | undefined {
  if (!selectors?.length) return undefined;
  try {
    return compileSelector(selectors.join(","));
  } catch (error) {
    throw new UsageError(`In extract(), "${option}" has a selector that cannot be used: ${messageOf(error)}.`);
  }
}

function cutsInside({ blocks }: ScannedPage, keep: Uint8Array, fates: Uint8Array): SpanCut[] {
  const cuts: SpanCut[] = [];
  for (let block = 0; block < blocks.count; block++) {
    for (let start = blocks.start[block], end; keep[block] && start < blocks.end[block]; start = end) {
      for (end = start + 1; end < blocks.end[block] && fates[end] === fates[start];) end++;
      if (fates[start] > FORCED) cuts.push({ span: { start, end }, reason: REASONS[fates[start]] });
    }
  }
  return cuts;
}

/** A copy of the page with only the characters that are kept, and a new line at each of `lineStarts`. */
function narrow(page: ScannedPage, fates: Uint8Array, lineStarts: ReadonlySet<number>, flags: Int32Array): ScannedPage {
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
      if (fates[at] > FORCED) {
        // White space at the edge of a dropped element may be all that parts its neighbours.
        const atEdge = fates[at - 1] <= FORCED || fates[at + 1] <= FORCED;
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
    ...page,
    text: Buffer.from(output.buffer, 0, length * 2).toString("utf16le"),
    blocks: Object.assign(Object.create(blocks), { start, end }),
    elements: Object.assign(Object.create(elements), {
      flags,
      textStart: move(elements.textStart),
      textEnd: move(elements.textEnd),
    }),
  };
}
