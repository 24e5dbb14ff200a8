import { elementAround, firstFrom, type FlatPage, lineageOf, type PageElement } from "./page.ts";
import { elementRegion, hasWords, type Region, textNodesOf, textOf } from "./region.ts";

/** Text that may name the value after it: a short text node, or the start of one up to a colon. */
export interface Label extends Region {
  /** As the page spells it, without the colon. */
  text: string;
  /** Whether a colon follows, which is the surest sign of a label. */
  colon: boolean;
  /** The text node that it starts. */
  node: Region;
}

const MAX_LABEL_LENGTH = 48, MAX_LABEL_WORDS = 4;
/** How far a value may run from its label, in characters of the stream, before the next label ends it. */
const MAX_VALUE_LENGTH = 50_000;
/** How far into its table a column's heading may stand. */
const MAX_HEADINGS_LENGTH = 5_000;
const searches = new WeakMap<FlatPage, Map<string, Label[]>>();

/** What spellings of one label share: "Author:", "AUTHORS" and "Author(s)" are the same. */
export function labelKey(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "").replace(/(?<=...)s$/, "");
}

/** The label that a text node is or starts with, if it could be one. */
export function labelOf(node: Region): Label | undefined {
  const { page, start, end } = node;
  const whole = page.stream.slice(start, end).trimEnd();
  // The colons of "http://" and "10:30" end no label.
  const colon = whole.slice(0, MAX_LABEL_LENGTH).search(/[:：](?![/\d])|(?<!\d)[:：](?=\d)/);
  if (colon < 0 && whole.length > MAX_LABEL_LENGTH) return undefined;
  const text = (colon < 0 ? whole : whole.slice(0, colon)).replace(/\s+/g, " ").trim();
  if (!/\p{L}/u.test(text)) return undefined;
  if (colon >= 0) return { page, start, end: start + colon + 1, text, colon: true, node };
  return { page, start, end, text, colon: /^[\s\uFDD0\uFDD1]*[:：]/.test(page.stream.slice(end, end + 20)), node };
}

/** The labels in a region that read as `text`. A colon in `text` must be on the page too. */
export function labelsNamed({ page, start, end }: Region, text: string): Label[] {
  if (!searches.has(page)) searches.set(page, new Map());
  const known = searches.get(page)!;
  if (!known.has(text)) known.set(text, searchLabels(page, text));
  const all = known.get(text)!;
  const labels = all.slice(firstFrom(all, start), firstFrom(all, end));
  return labels.some(({ colon }) => colon) ? labels.filter(({ colon }) => colon) : labels;
}

/** Looks only at the text nodes that start with the label's first word, which is far quicker than reading all. */
function searchLabels(page: FlatPage, text: string): Label[] {
  const key = labelKey(text);
  const firstWord = labelKey(text.match(/[\p{L}\p{N}]+/u)?.[0] ?? "");
  if (!firstWord) return [];
  const labels: Label[] = [];
  const search = new RegExp(firstWord, "gi");
  for (let match; (match = search.exec(page.stream));) {
    let start = match.index;
    while (start > 0 && !/[\uFDD0-\uFDD4]/.test(page.stream[start - 1])) start--;
    const [node] = page.stream.slice(start).match(/^[^\uFDD0-\uFDD4]*/)!;
    const end = search.lastIndex = start + node.length;
    const label = labelOf({ page, start: end - node.trimStart().length, end });
    if (label && labelKey(label.text) === key && (label.colon || (!text.endsWith(":") && !isMenuItem(label)))) {
      labels.push(label);
    }
  }
  return labels;
}

function isMenuItem({ page, start, end }: Label): boolean {
  const names = lineageOf(elementAround(page, start, end)).slice(0, 3).map(({ name }) => name);
  return names.some((name) => /^(a|option|button)$/.test(name)) &&
    !names.some((name) => name === "th" || name === "dt");
}

/** What the step `prose` needs to stop at a text: the label that it is, or else its first two words. */
export function stopAt(node: Region): string {
  const label = labelOf(node), words = textOf(node).split(" ");
  return label && (label.colon || words.length <= MAX_LABEL_WORDS) ? label.text : `${words.slice(0, 2).join(" ")}…`;
}

/** Whether an element is marked up as the name of something. */
export function isCaption({ name, attributes }: PageElement): boolean {
  return /^(b|strong|th|dt|label|h[2-6])$/.test(name) || /label|lbl|key|term/i.test(attributes.class ?? "");
}

/** Whether an element is the name in one of several rows of names and values. */
export function opensRow(element: PageElement): boolean {
  if (/^(th|dt)$/.test(element.name) || /label|lbl/i.test(element.attributes.class ?? "")) return true;
  const row = element.parent!;
  if (element.position > 0 && !(element.name === "td" && element.position % 2 === 0)) return false;
  const alike = row.parent?.children.slice(Math.max(0, row.position - 20), row.position + 20).filter((
    { name, children: [first] },
  ) => name === row.name && first?.name === element.name && first.attributes.class === element.attributes.class);
  return (element.name === "td" || isCaption(element) || row.children.length === 2) && (alike?.length ?? 0) > 2;
}

/**
 * What a label names: the text after it, as far as the end of the smallest element that holds both, the next label
 * that is marked up in the same way, or `limit`.
 */
export function valueAfter(label: Label, limit: number): Region | undefined {
  const { page } = label;
  const own = elementAround(page, label.start, label.end);
  let holder = own;
  const rest = (): Region => ({
    page,
    start: label.end,
    end: Math.min(holder.end, limit, label.end + MAX_VALUE_LENGTH),
  });
  while (!hasWords(rest()) && holder.parent && holder.end < limit) {
    // If the value's own cell is empty, the value is missing: the next row must not be read in its place.
    if (holder !== own && holder.name === "tr" && holder.children.length > 1) return undefined;
    const next = holder.parent.children[holder.position + 1];
    if (holder.name === "dt" && next?.name === "dd" && !hasWords(elementRegion(page, next))) return undefined;
    holder = holder.parent;
  }
  const value = rest();
  for (const node of textNodesOf(value)) {
    const other = node.start > label.node.end && labelOf(node);
    if (!other) continue;
    const element = elementAround(page, other.start, other.end);
    if (element.name !== own.name || element.attributes.class !== own.attributes.class) continue;
    if (label.colon ? !other.colon : element === own || !isCaption(own)) continue;
    value.end = element === own ? other.start : element.start;
    break;
  }
  return hasWords(value) ? value : undefined;
}

/** What a caption names: the text before it in the element that it ends, as in a tile "4 Servings". */
export function valueBefore({ page, start, end }: Label): Region | undefined {
  for (const holder of lineageOf(elementAround(page, start, end)).slice(0, 3)) {
    if (hasWords({ page, start: end, end: holder.end })) return undefined;
    const value = { page, start: holder.start, end: start };
    if (hasWords(value)) return value;
  }
}

function cellAround({ page, start, end }: Label): PageElement | undefined {
  return lineageOf(elementAround(page, start, end)).find(({ name }) => name === "th" || name === "td");
}

/** The label at the top of a cell's column. */
export function headingOver(page: FlatPage, cell: PageElement): Label | undefined {
  const row = cell.parent!;
  const table = lineageOf(row).find(({ name }) => name === "table");
  let index = table ? firstFrom(page.elements, table.start) : Infinity;
  while (page.elements[index] && page.elements[index].name !== "tr") index++;
  const top = page.elements[index];
  if (top === row || top?.children.length !== row.children.length) return undefined;
  return textNodesOf(elementRegion(page, top.children[cell.position])).map(labelOf).find(Boolean);
}

/** The cell of one row that stands under a heading of its table. */
export function cellUnder(heading: string, page: FlatPage, row: PageElement): PageElement | undefined {
  const { start } = row.parent!.name === "tbody" ? row.parent!.parent! : row.parent!;
  const [label] = labelsNamed({ page, start, end: Math.min(row.start, start + MAX_HEADINGS_LENGTH) }, heading);
  const cell = label && cellAround(label);
  return cell && cell.parent!.children.length === row.children.length ? row.children[cell.position] : undefined;
}

/** The cell under a label that heads a column, in each later row of its table. */
export function cellsBelow(label: Label): PageElement[] {
  const cell = cellAround(label);
  const row = cell?.parent;
  if (!cell || !row?.parent) return [];
  const later = row.parent.name === "thead"
    ? row.parent.parent!.children.slice(row.parent.position + 1).flatMap((part) =>
      part.name === "tr" ? part : part.children
    )
    : row.parent.children.slice(row.position + 1);
  return later.flatMap(({ children }) => children.length === row.children.length ? children[cell.position] : []);
}
