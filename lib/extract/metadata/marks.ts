/** What a page's metadata has in common with the rest of its site is found by counting marks, which are hashes. */
import { hashText } from "../../text/hash.ts";
import { attributeAt, type ScannedPage } from "../scan/page.ts";

/** How many of the site's other pages have a mark, and how many others there are. */
export interface Siblings {
  count: number;
  having(mark: number): number;
}

/** The mark of a text of some kind, such as a heading. */
export function markOf(kind: string, text: string): number {
  return hashText(kind)[0] ^ hashText(text)[0];
}

/** Whether so many other pages have a mark that it comes from the template. */
export function isSiteWide(mark: number, { count, having }: Siblings, share: number): boolean {
  return having(mark) >= Math.max(Math.min(2, count), share * count);
}

/** A mark for where an element stands in the template: the tag and first class name of it and of its parent. */
export function slotOf(page: ScannedPage, element: number): number {
  const { tag, classAt, parent } = page.elements;
  const nameOf = (box: number): string => tag[box] + /^[^ \d]*/.exec(attributeAt(page, classAt[box]))![0];
  return markOf(nameOf(Math.max(0, parent[element])) + " >", nameOf(element));
}
