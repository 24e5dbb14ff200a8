import { elementAround, firstFrom, type FlatPage, MARK, type PageElement, textPage } from "./page.ts";

/** A stretch of a page's stream. Every step of a rule takes regions and gives regions. */
export interface Region {
  page: FlatPage;
  start: number;
  end: number;
  /** Set when the region is exactly one element. */
  element?: PageElement;
  /** Set when the region stands for an object in embedded JSON. */
  json?: object;
  /** The named parts that a pattern or a machine found. The `slot` step reads them. */
  slots?: ReadonlyMap<string, readonly Region[]>;
}

/** The whole of a page. */
export function pageRegion(page: FlatPage): Region {
  return elementRegion(page, page.root);
}

/** One element, with its tags. */
export function elementRegion(page: FlatPage, element: PageElement): Region {
  return { page, start: element.start, end: element.end, element };
}

/** A region over a string that is no part of a page's text, such as an attribute's value. */
export function stringRegion(text: string, url?: string): Region {
  return pageRegion(textPage(text, url));
}

/** The place of an attribute's mark in the stream. */
export function attributeRegion(page: FlatPage, element: PageElement, name: string): Region {
  const start = element.start + 1 + Object.keys(element.attributes).indexOf(name);
  return { page, start, end: start + 1 };
}

/** Whether `inner` lies within `outer`. */
export function contains(outer: { start: number; end: number }, inner: { start: number; end: number }): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Whether two regions share any of one page. */
export function overlaps(a: Region, b: Region): boolean {
  return a.page === b.page && a.start < b.end && b.start < a.end;
}

/** A region's text, one block to a line. A region of one attribute gives its value. */
export function textOf({ page, start, end, element }: Region): string {
  if (element?.source !== undefined) return element.source.trim();
  if (end === start + 1 && page.stream[start] === MARK.attribute) {
    const owner = elementAround(page, start, end);
    return Object.values(owner.attributes)[start - owner.start - 1]?.trim() ?? "";
  }
  return page.stream.slice(start, end)
    .replace(/[\uFDD0\uFDD1]+/g, "")
    .replace(/[\s\uFDD2-\uFDD4]{2,}|[^\S ]|[\uFDD2-\uFDD4]/g, (gap) => /[\uFDD3\uFDD4]/.test(gap) ? "\n" : " ")
    .trim();
}

/** Whether a region holds any text. It stops at the first character that it finds. */
export function hasText({ page, start, end }: Region): boolean {
  return /[^\s\u200B\uFDD0-\uFDD4]/.test(page.stream.slice(start, end));
}

/** Whether a region holds a letter or a digit, and so is more than a separator. */
export function hasWords({ page, start, end }: Region): boolean {
  return /[\p{L}\p{N}]/u.test(page.stream.slice(start, end));
}

/** The stretches of a region that hold text and no tag. */
export function textNodesOf(region: Region): Region[] {
  return piecesOf(region, /[^\s\uFDD0-\uFDD4][^\uFDD0-\uFDD4]*/g);
}

/** The stretches of a region that a browser shows as separate lines or cells. */
export function linesOf(region: Region): Region[] {
  return piecesOf(region, /[^\uFDD2-\uFDD4]+/g).filter(hasText);
}

/** The stretches of a region between empty lines, which HTML writes as two `<br>`. */
export function paragraphsOf({ page, start, end }: Region): Region[] {
  const paragraphs: Region[] = [];
  let from = start;
  for (const { 0: gap, index } of page.stream.slice(start, end).matchAll(/[\uFDD3\uFDD4][\s\uFDD1\uFDD3\uFDD4]*/g)) {
    const at = start + index;
    const tags = page.elements.slice(firstFrom(page.elements, at), firstFrom(page.elements, at + gap.length));
    if (gap.split(MARK.line).length - 1 + tags.filter(({ name }) => name === "br").length < 2) continue;
    paragraphs.push({ page, start: from, end: at });
    from = tags.findLast(({ name }) => name === "br")?.end ?? at + gap.lastIndexOf(MARK.line) + 1;
  }
  return [...paragraphs, { page, start: from, end }];
}

function piecesOf({ page, start, end }: Region, piece: RegExp): Region[] {
  const pieces: Region[] = [];
  for (const match of page.stream.slice(start, end).matchAll(piece)) {
    pieces.push({ page, start: start + match.index, end: start + match.index + match[0].length });
  }
  return pieces;
}

/** What two spellings of a value must share to count as equal: all but spacing and compatibility forms. */
export function valueKey(text: string): string {
  return text.normalize("NFKD").replace(/[\s\u200B]+/g, "");
}

/** A region's text on one line, with "#" for each number. A table's headings and its page counter keep theirs. */
export function wordingOf(region: Region): string {
  return textOf(region).replace(/\s+/g, " ").replace(/\d+(?:[.,]\d+)*/g, "#");
}
