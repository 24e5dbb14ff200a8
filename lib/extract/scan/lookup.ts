/** Finds a scanned page's blocks and elements by their place in its text. */
import type { Span } from "../../core/span.ts";
import type { ScannedPage } from "./page.ts";
import { Flag, Trait, traitsOf } from "./tags.ts";

/** How many of the first `count` numbers, which ascend, are below a limit. */
export function countBelow(numbers: ArrayLike<number>, count: number, limit: number): number {
  let low = 0, high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (numbers[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The block that holds the character at a place in the text, or else the next block. */
export function blockAt({ blocks }: ScannedPage, at: number): number {
  return countBelow(blocks.end, blocks.count, at + 1);
}

/** The blocks that hold some of a span of the text: the first, and one past the last. */
export function blocksIn(page: ScannedPage, { start, end }: Span): [from: number, to: number] {
  return [blockAt(page, start), countBelow(page.blocks.start, page.blocks.count, end)];
}

/** The first element whose text begins at or after a place. */
export function elementFrom({ elements }: ScannedPage, at: number): number {
  return countBelow(elements.textStart, elements.count, at);
}

/** A span of the text without the white space at its ends. */
export function trimmed(text: string, start: number, end: number): Span {
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return { start, end };
}

/** Where an element's text is, without the white space at its ends. */
export function spanOf({ text, elements }: ScannedPage, element: number): Span {
  return trimmed(text, elements.textStart[element], elements.textEnd[element]);
}

/** How long an element's text is. */
export function lengthOf({ elements }: ScannedPage, element: number): number {
  return elements.textEnd[element] - elements.textStart[element];
}

/** Whether an element begins and ends a block of text. */
export function isBlockLevel({ elements: { tag, flags, parent } }: ScannedPage, element: number): boolean {
  return (traitsOf(tag[element]) & Trait.block || flags[element] & ~flags[parent[element]] & Flag.code) !== 0;
}

/** The sibling after an element, or 0. */
export function nextSibling({ elements: { end, parent } }: ScannedPage, element: number): number {
  return end[element] < end[parent[element]] ? end[element] : 0;
}
