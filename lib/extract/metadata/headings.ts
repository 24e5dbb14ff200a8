import { tidy } from "../../text/letters.ts";
import type { ScannedPage } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";

/** A longer text is no title. */
export const LONGEST_TITLE = 400;
const MOST_HEADINGS = 60;
const { h1: H1, h6: H6 } = Tag, ASIDES = [Tag.nav, Tag.aside, Tag.footer];

/** A page's `h1` elements and its first lesser headings, if they have text that could be a title. */
export function headingsOf({ elements: { tag, textStart, textEnd, count } }: ScannedPage): number[] {
  const headings: number[] = [];
  for (let element = 1; element < count && headings.length < 2 * MOST_HEADINGS; element++) {
    if (tag[element] < H1 || tag[element] > (headings.length < MOST_HEADINGS ? H6 : H1)) continue;
    const length = textEnd[element] - textStart[element];
    if (length > 0 && length <= LONGEST_TITLE) headings.push(element);
  }
  return headings;
}

/** 1 for `h1`, up to 6 for `h6`. */
export function rankOf({ elements }: ScannedPage, heading: number): number {
  return elements.tag[heading] - H1 + 1;
}

/** Whether a heading is inside a link, or starts with one. */
export function isLinked({ elements: { flags, end } }: ScannedPage, heading: number): boolean {
  return ((flags[heading] | flags[Math.min(heading + 1, end[heading] - 1)]) & Flag.link) !== 0;
}

/** Whether a heading is hidden, or in a `nav`, an `aside` or a `footer`. */
export function isAside({ elements: { flags, parent, tag } }: ScannedPage, heading: number): boolean {
  for (let box = heading; box > 0; box = parent[box]) if (ASIDES.includes(tag[box])) return true;
  return (flags[heading] & Flag.hidden) !== 0;
}

/** A heading's text, without a button at its end, and without a permalink's sign that is not a link. */
export function headingText(page: ScannedPage, heading: number): string {
  const { tag, end, textStart, textEnd } = page.elements;
  let last = textEnd[heading];
  for (let inner = end[heading] - 1; inner > heading; inner--) {
    const isAtEnd = textEnd[inner] >= last - 1 && textStart[inner] > textStart[heading] + 1;
    if (tag[inner] === Tag.button && isAtEnd) last = textStart[inner];
  }
  return tidy(page.text.slice(textStart[heading], last)).replace(/ ?(?:[¶§\ue000-\uf8ff]|🔗)$| #$|^[¶#] /, "");
}
