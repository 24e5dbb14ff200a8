/** Where a byline may be: under the headline, or at either end of the prose. */
import type { Span } from "../../core/span.ts";
import type { ScannedPage } from "../scan/page.ts";
import { Flag } from "../scan/tags.ts";

/** Where a page's prose lies in its text, and where its headline ends. */
export interface Landmarks extends Span {
  headline: number;
}

/** A date or a name within this distance is in the byline. Beyond `FARTHEST`, none is looked for. */
export const BYLINE = 250, FARTHEST = 1500;
/** A block is prose if it has more characters than this outside links. */
const PROSE = 50;
/** A longer block is no byline. */
export const LONGEST_LINE = 160;
/** This many blocks in a row that are nothing but links are a menu. */
const SHORTEST_MENU = 5;

/** The run of blocks with the most prose. It is found apart from any method, so that all give the same metadata. */
export function proseSpan({ blocks, text }: ScannedPage): Span {
  const best = { start: 0, end: text.length };
  let most = 0, sum = 0, start = 0;
  for (let block = 0; block < blocks.count; block++) {
    if (blocks.flags[block] & Flag.hidden) continue;
    if (sum <= 0) {
      sum = 0;
      start = blocks.start[block];
    }
    sum += blocks.end[block] - blocks.start[block] - blocks.linkLength[block] - PROSE;
    if (sum <= most) continue;
    most = sum;
    best.start = start;
    best.end = blocks.end[block];
  }
  return best;
}

/** How far a place in the text is from where a byline is expected. Places other than under the headline count extra. */
export function distanceOf(at: number, { headline, start, end }: Landmarks): number {
  const fromHeadline = at >= headline ? at - headline : 3 * (headline - at);
  return Math.min(fromHeadline, 400 + 2 * Math.abs(start - at), 900 + 2 * Math.abs(at - end));
}

/** The short blocks within a distance of where a byline is expected, in order, without code and menus. */
export function linesNear({ blocks }: ScannedPage, landmarks: Landmarks, farthest: number): number[] {
  const { start, end, flags, count } = blocks, lines: number[] = [];
  for (let block = 0; block < count; block++) {
    let afterLinks = block;
    while (afterLinks < count && flags[afterLinks] & Flag.link && flags[afterLinks] & Flag.item) afterLinks++;
    if (afterLinks - block >= SHORTEST_MENU) block = afterLinks - 1;
    else if (end[block] - start[block] > LONGEST_LINE || flags[block] & Flag.code) continue;
    else if (distanceOf(start[block], landmarks) <= farthest) lines.push(block);
  }
  return lines;
}
