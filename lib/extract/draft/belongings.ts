/** The blocks that stay because others do, whatever a model makes of them: they read like nothing else on a page. */
import type { ScannedPage } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";
import { wrapperOf } from "./code.ts";
import type { Footnote } from "./footnotes.ts";
import { blockAt, blocksIn, lengthOf, spanOf } from "../scan/lookup.ts";
import { isCallout } from "./nesting.ts";

/**
 * Ties, four numbers each: the blocks from the first number up to the second belong to those from the third up to the
 * fourth, and stay if any of those does.
 */
export type Ties = ArrayLike<number>;

/** How many blocks away the text may be that code or a formula belongs to. A heading and a label may stand between. */
const REACH = 3;

/** Ties each block of code, formula and callout to the text beside it, and each footnote to its markers. */
export function tiesOf(page: ScannedPage, notable: readonly number[], notes: readonly Footnote[]): number[] {
  const { blocks, elements: { tag, flags, end } } = page;
  const ties: number[] = [];
  const tieToNeighbours = (block: number, reach: number = REACH): void => {
    if (blocks.flags[block] & Flag.hidden || ties.at(-4) === block) return;
    ties.push(block, block + 1, ...beside(page, wrapperOf(page, block), block, block + 1, reach));
  };
  for (let block = 0; block < blocks.count; block++) {
    if (blocks.flags[block] & Flag.code || isTex(page, block)) tieToNeighbours(block);
  }
  let reached = 0;
  for (const element of notable) {
    if (element < reached) continue;
    // A formula in a link is in the title of another page.
    if (flags[element] & Flag.formula && !(flags[element] & Flag.link)) {
      if (lengthOf(page, element) > 0) tieToNeighbours(blockAt(page, page.elements.textStart[element]));
      reached = end[element];
      continue;
    }
    if (flags[element] & Flag.hidden || !isCallout(page, element) || isPromotion(page, element)) continue;
    const [from, to] = blocksIn(page, spanOf(page, element)), [before] = beside(page, element, from, to, 1);
    if (before < from) ties.push(from, to, from - 1, to);
    reached = end[element];
  }
  for (const note of notes) {
    for (const { start } of note.markers) {
      const block = blockAt(page, start - 1);
      // A paragraph that cites a note is an author's.
      if (tag[blocks.element[block]] === Tag.p) tieToNeighbours(block, 1);
      ties.push(...blocksIn(page, note), block, block + 1);
    }
  }
  return ties;
}

function isTex({ text, blocks }: ScannedPage, block: number): boolean {
  const start = blocks.start[block];
  return (text[start] === "\\" || text[start] === "$") && /^(?:\$\$|\\\[|\\begin\{)/.test(text.substr(start, 7));
}

/** The blocks within `reach` on either side of an element that share its parent, with the element's own between them. */
function beside(
  page: ScannedPage,
  element: number,
  from: number,
  to: number,
  reach: number,
): [from: number, to: number] {
  const [first, last] = blocksIn(page, spanOf(page, element));
  const [least, most] = blocksIn(page, spanOf(page, Math.max(0, page.elements.parent[element])));
  return [Math.max(least, Math.min(first, from) - reach), Math.min(most, Math.max(last, to) + reach)];
}

/** Sites also call a box "callout" when it asks for a subscription, or lists other pages. */
function isPromotion(page: ScannedPage, box: number): boolean {
  const { blocks, elements: { tag, end } } = page, span = spanOf(page, box), [from, to] = blocksIn(page, span);
  for (let inner = box; inner < end[box]; inner++) if (tag[inner] === Tag.input || tag[inner] === Tag.form) return true;
  const linked = blocks.linkLength.subarray(from, to).reduce((sum, length) => sum + length, 0);
  return span.end - span.start < 20 || 3 * linked > span.end - span.start;
}

/** Sets `keep` for the blocks that are tied to kept ones, and lists those that were not kept before. */
export function keepTied(ties: Ties, keep: Uint8Array): number[] {
  const added: number[] = [];
  for (let at = 0; at < ties.length; at += 4) {
    if (!keep.subarray(ties[at + 2], ties[at + 3]).includes(1)) continue;
    for (let block = ties[at]; block < ties[at + 1]; block++) {
      if (!keep[block]) added.push(block);
      keep[block] = 1;
    }
  }
  return added;
}
