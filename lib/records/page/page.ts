import { decodeHTML } from "entities/decode";
import type { Document } from "../../core/document.ts";
import { attributesOf, type ScannedPage, sourceBetween, sourceInside, tagName } from "../../extract/scan/page.ts";
import { scan } from "../../extract/scan/scan.ts";

/** An element of the scanned page, with its place in the stream. `start` and `end` take in its own tags. */
export class PageElement {
  readonly name: string;
  readonly children: PageElement[] = [];
  /** Its place among its parent's children. */
  readonly position: number;
  end = 0;
  readonly #scanned?: ScannedPage;
  #attributes?: Record<string, string>;

  /** `number` is its number in the scanned page. The root's is 0. */
  constructor(
    readonly number: number,
    readonly parent: PageElement | null,
    readonly start: number,
    scanned?: ScannedPage,
  ) {
    this.name = scanned ? tagName(scanned, number) : "";
    this.position = parent ? parent.children.push(this) - 1 : 0;
    this.#scanned = scanned;
  }

  /** They are read from its start tag when first asked for, since rules look at few elements. */
  get attributes(): Record<string, string> {
    return this.#attributes ??= this.#scanned ? Object.fromEntries(attributesOf(this.#scanned, this.number)) : {};
  }

  /** The content of a script or a style sheet, which is no part of the page's text. */
  get source(): string | undefined {
    return isCode(this.name) ? sourceInside(this.#scanned!, this.number) : undefined;
  }
}

/**
 * A scanned page laid out as one string, the stream: all its text, with one mark for each tag, attribute and line
 * break.
 * An element and a run of words are then both a stretch of the stream, so tree rules and landmark rules combine.
 */
export interface FlatPage {
  /** Plain text has none. */
  scanned?: ScannedPage;
  stream: string;
  /** The parent of the outermost elements. It has no tags. */
  root: PageElement;
  /** In document order, without the root. */
  elements: PageElement[];
  url?: string;
  /** For text that a step took out of another page, such as an attribute's value, the place that it came from. */
  origin?: { page: FlatPage; start: number; end: number; element?: PageElement };
}

/** The marks of a stream. Unicode reserves these characters for a program's own use. */
export const MARK = { inline: "\uFDD0", attribute: "\uFDD1", cell: "\uFDD2", block: "\uFDD3", line: "\uFDD4" } as const;

/** The tags of text that no longer holds, such as an old price. */
export const STRUCK_OUT: readonly string[] = ["del", "s", "strike"];

const ANY_MARK = /[\uFDD0-\uFDD4]/g;
const NEWLINE = /\r\n?|\n/g;
const BLOCKS = new Set(
  ("address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset figcaption " +
    "figure footer form h1 h2 h3 h4 h5 h6 head header hr html legend li main menu nav ol option p pre section " +
    "summary table tbody tfoot thead title tr ul").split(" "),
);

function markOf(name: string): string {
  return BLOCKS.has(name) ? MARK.block : name === "td" || name === "th" ? MARK.cell : MARK.inline;
}

/** Whether an element stands within a line. */
export function isInline({ name, parent }: PageElement): boolean {
  return parent !== null && markOf(name) === MARK.inline;
}

/** The nearest element round another that is not inline. */
export function blockAround(element: PageElement): PageElement {
  return lineageOf(element).find((outer) => !isInline(outer)) ?? element;
}

function isCode(name: string): boolean {
  return name === "script" || name === "style";
}

/** Scans HTML and lays it out. A page with no tags at all is read as plain text, which keeps its line breaks. */
export function flatPage(html: string | Uint8Array, url?: string, charset?: string): FlatPage {
  /** Four numbers for each run of text: its start and end in the source, its element, and 1 if it has no entities. */
  const runs: number[] = [];
  const onText = (from: number, to: number, holder: number, literal: boolean): void => {
    runs.push(from, to, holder, Number(literal));
  };
  // Saved rules count on `<i/>` being empty, as its author meant, though a browser leaves it open.
  const scanned = scan(html, charset, { onText, xhtml: true });
  if (!/<[a-z!]/i.test(scanned.html)) return textPage(sourceBetween(scanned, 0, scanned.html.length), url);
  const root = new PageElement(0, null, 0);
  const elements: PageElement[] = [];
  let open = root, stream = "", preformatted = 0;

  const closeDownTo = (number: number): void => {
    for (; open.number > number; open = open.parent!) {
      if (open.name === "pre") preformatted--;
      stream += markOf(open.name);
      open.end = stream.length;
    }
  };
  const openUpTo = (place: number): void => {
    const { count, tagStart, parent, attributeCount } = scanned.elements;
    for (let number = elements.length + 1; number < count && tagStart[number] < place; number++) {
      closeDownTo(parent[number]);
      elements.push(open = new PageElement(number, open, stream.length, scanned));
      stream += markOf(open.name) + MARK.attribute.repeat(attributeCount[number]);
      if (open.name === "pre") preformatted++;
    }
  };
  for (let at = 0; at < runs.length; at += 4) {
    const from = runs[at], to = runs[at + 1], holder = runs[at + 2], literal = runs[at + 3];
    openUpTo(from);
    closeDownTo(holder);
    if (isCode(open.name)) continue;
    const written = sourceBetween(scanned, from, to),
      text = literal || !written.includes("&") ? written : decodeHTML(written);
    stream += preformatted > 0 ? keepLines(text) : text.replace(ANY_MARK, "");
  }
  openUpTo(Infinity);
  closeDownTo(0);
  root.end = stream.length;
  return { scanned, stream, root, elements, url };
}

/** A document's markup, or its text if it has no markup. */
export function flatPageOf({ html, charset, text, url }: Document): FlatPage {
  return html === undefined ? textPage(text, url) : flatPage(html, url, charset);
}

/** Plain text as a page: a stream without tags. */
export function textPage(text: string, url?: string): FlatPage {
  const stream = keepLines(text);
  return { stream, root: Object.assign(new PageElement(0, null, 0), { end: stream.length }), elements: [], url };
}

function keepLines(text: string): string {
  return text.replace(ANY_MARK, "").replace(NEWLINE, MARK.line);
}

/** Whether a page is only text, bare or wrapped in one `<pre>`. */
export function isPlainText(page: FlatPage): boolean {
  return page.elements.every(({ name }) => /^(html|head|meta|title|body|pre)$/.test(name));
}

/** An attribute's value, safe to ask for under any name. */
export function attributeOf(element: PageElement, name: string): string | undefined {
  return Object.hasOwn(element.attributes, name) ? element.attributes[name] : undefined;
}

/** The index of the first of `items`, which are in order of `start`, that starts at or after `position`. */
export function firstFrom(items: readonly { start: number }[], position: number): number {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (items[middle].start < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The innermost element that holds all of a stretch of the stream. */
export function elementAround(page: FlatPage, start: number, end: number): PageElement {
  let element = page.elements[firstFrom(page.elements, start + 1) - 1] ?? page.root;
  while (element.parent && (element.end < end || element.end <= start)) element = element.parent;
  return element;
}

/** An element, then its ancestors from the nearest outwards, without the root. */
export function lineageOf(element: PageElement): PageElement[] {
  const lineage: PageElement[] = [];
  for (let current = element; current.parent; current = current.parent) lineage.push(current);
  return lineage;
}
