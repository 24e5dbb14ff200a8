import { Parser } from "htmlparser2";
import { checkNesting } from "../../core/limits.ts";

/** One element. `start` and `end` are positions in its page's stream, and take in its own tags. */
export interface Element {
  name: string;
  attributes: Record<string, string>;
  parent: Element | null;
  children: Element[];
  /** Its place among its parent's children. */
  position: number;
  start: number;
  end: number;
  /** The content of a script or a style sheet, which is no part of the page's text. */
  source?: string;
}

/**
 * A page flattened to one string, the stream: its text, with one mark for each tag, attribute and line break.
 * An element and a run of words are then both a stretch of the stream, so tree rules and landmark rules combine.
 */
export interface FlatPage {
  stream: string;
  /** The parent of the outermost elements. It has no tags. */
  root: Element;
  /** In document order, without the root. */
  elements: Element[];
  url?: string;
}

/** The marks of a stream. Unicode reserves these characters for a program's own use. */
export const MARK = { inline: "\uFDD0", attribute: "\uFDD1", cell: "\uFDD2", block: "\uFDD3", line: "\uFDD4" } as const;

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

const TERM = /^d[dt]$/, CELL = /^t[dh]$/, ROWS = /^(tr|thead|tbody|tfoot)$/;
/** The earlier elements that a tag ends. */
const ENDINGS = new Map(
  Object.entries({ li: /^li$/, dd: TERM, dt: TERM, td: CELL, th: CELL, tr: /^tr$/, tbody: ROWS, tfoot: ROWS }),
);
/** What old pages leave unclosed at the end of an item, a cell or a row. */
const LEFT_OPEN = /^(a|b|big|center|em|font|i|nobr|p|small|span|strong|td|th|u)$/;
const MAX_UNCLOSED = 16;

/** The item, cell or row that a new one ends. The parser sees this only when nothing in it was left unclosed. */
function endedBy(name: string, open: Element): Element | undefined {
  const ending = ENDINGS.get(name);
  for (let height = 0; ending && height < MAX_UNCLOSED; height++, open = open.parent!) {
    if (ending.test(open.name)) return open;
    if (!LEFT_OPEN.test(open.name)) return undefined;
  }
}

function newRoot(end: number): Element {
  return { name: "", attributes: {}, parent: null, children: [], position: 0, start: 0, end, source: undefined };
}

/** Parses HTML. A page with no tags at all is read as plain text, which keeps its line breaks. */
export function parsePage(html: string, url?: string): FlatPage {
  if (!/<[a-z!]/i.test(html)) return textPage(html, url);
  const root = newRoot(0);
  const elements: Element[] = [];
  /** What the parser holds open, which may include elements that have ended here. */
  const parserStack: Element[] = [];
  let open = root, stream = "", preformatted = 0;
  const closeThrough = (last: Element): void => {
    while (last.end === 0) {
      if (open.name === "pre") preformatted--;
      stream += markOf(open.name);
      open.end = stream.length;
      open = open.parent!;
    }
  };
  new Parser({
    onopentag(name, attributes): void {
      for (let ended; (ended = endedBy(name, open));) closeThrough(ended);
      const source = name === "script" || name === "style" ? "" : undefined;
      const position = open.children.length;
      const element = { name, attributes, parent: open, children: [], position, start: stream.length, end: 0, source };
      checkNesting(parserStack.push(element));
      open.children.push(element);
      elements.push(element);
      open = element;
      stream += markOf(name);
      for (const _ in attributes) stream += MARK.attribute;
      if (name === "pre") preformatted++;
    },
    ontext(text): void {
      if (open.source !== undefined) open.source += text;
      else stream += preformatted > 0 ? keepLines(text) : text.replace(ANY_MARK, "");
    },
    onclosetag(name): void {
      // A page cut off inside a tag closes an element that never opened.
      if (name === parserStack.at(-1)?.name) closeThrough(parserStack.pop()!);
    },
    // Otherwise a page's `<iframe/>` or `<script/>` would swallow all that follows it.
  }, { recognizeSelfClosing: true }).end(html);
  if (open !== root) closeThrough(root.children.at(-1)!);
  root.end = stream.length;
  return { stream, root, elements, url };
}

/** Plain text as a page: a stream without tags. */
export function textPage(text: string, url?: string): FlatPage {
  const stream = keepLines(text);
  return { stream, root: newRoot(stream.length), elements: [], url };
}

function keepLines(text: string): string {
  return text.replace(ANY_MARK, "").replace(NEWLINE, MARK.line);
}

/** Whether a page is only text, bare or wrapped in one `<pre>`. */
export function isPlainText(page: FlatPage): boolean {
  return page.elements.every(({ name }) => /^(html|head|meta|title|body|pre)$/.test(name));
}

/** An attribute's value, safe to ask for under any name. */
export function attributeOf(element: Element, name: string): string | undefined {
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
export function elementAround(page: FlatPage, start: number, end: number): Element {
  let element = page.elements[firstFrom(page.elements, start + 1) - 1] ?? page.root;
  while (element.parent && (element.end < end || element.end <= start)) element = element.parent;
  return element;
}

/** An element, then its ancestors from the nearest outwards, without the root. */
export function lineageOf(element: Element): Element[] {
  const lineage: Element[] = [];
  for (let current = element; current.parent; current = current.parent) lineage.push(current);
  return lineage;
}
