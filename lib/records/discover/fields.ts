import { kindOf, ownName } from "../page/names.ts";
import { headingOver } from "../page/labels.ts";
import { elementAround, firstFrom, lineageOf, type PageElement } from "../page/page.ts";
import { hasText, hasWords, type Region, textOf } from "../page/region.ts";
import { uniqueName } from "./unique_name.ts";

/** One part of one record: an element, cut off where the record ends, or the text between two. */
interface RecordPart extends Region {
  row: number;
  isPassage?: boolean;
}

/** The parts that play one role in the records, and the name that the nearest markup gives it. */
interface AlignedParts {
  name: string;
  parts: RecordPart[];
}

/** A column with values in fewer records than this is dropped, unless it holds prose. */
const LEAST_FILLED = 0.2;
const MAX_COLUMNS = 100;
const WRITTEN = /^(b|i|u|em|strong|mark|sub|sup|code|p|blockquote)\.$/;
/** What a template puts between two values. */
const SEPARATORS = /^[-–—»·•|:,] | [-–—»·•|]$/g;
const TAG_NAMES = new Map([["a", "link"], ["time", "date"], ["img", "image"], ["p", "text"]]);

/** Splits records into fields, by aligning their trees from the top down. A missing part leaves a gap. */
export function splitFields(records: readonly Region[]): Record<string, string>[] {
  const columns: { name: string; values: Map<number, string> }[] = [];
  const add = (name: string, parts: readonly RecordPart[], read: (part: RecordPart) => string | undefined): void => {
    const values = new Map(parts.map((part) => [part.row, read(part) ?? ""] as const).filter(([, value]) => value));
    const texts = [...values.values()];
    const isTemplate = values.size > 2 && values.size > records.length / 2 && new Set(texts).size === 1 &&
      /^\D{0,30}$/.test(texts[0]);
    const isRare = values.size < records.length * LEAST_FILLED && texts.every(({ length }) => length < 40);
    const isCopy = columns.some((column) => [...values].every(([row, value]) => column.values.get(row) === value));
    if (values.size > 0 && !isTemplate && !isRare && !isCopy) columns.push({ name, values });
  };
  const pending: AlignedParts[] = [{ name: "text", parts: records.map((record, row) => ({ ...record, row })) }];
  for (let role; columns.length < MAX_COLUMNS && (role = pending.pop());) {
    const { name, parts } = role;
    const children = templateParts(parts);
    const whole = children.length === 0;
    if (whole) add(name, parts, (part) => hasWords(part) ? textOf(part).replace(SEPARATORS, "") : undefined);
    else for (const inner of rolesOf(children, name).reverse()) pending.push(inner);
    add(name === "link" ? "url" : `${name}_url`, parts, (part) => linkOf(part, whole));
    add(name, parts, ({ element }) => element?.name === "img" ? element.attributes.src : undefined);
  }
  const uses = new Map<string, number>([["id", 1], ["list", 1]]);
  const names = columns.map(({ name }) => uniqueName(name, uses));
  return records.map((_, row) =>
    Object.fromEntries(
      columns.flatMap(({ values }, index) => values.has(row) ? [[names[index], values.get(row)!]] : []),
    )
  );
}

/** The outermost elements in a part, and the texts between them. */
function partsIn({ page, start, end, element, row }: RecordPart): RecordPart[] {
  const parts: RecordPart[] = [];
  for (let at = element ? start + 1 : start; at < end;) {
    const next: PageElement | undefined = page.elements[firstFrom(page.elements, at)];
    const gap = { page, start: at, end: Math.min(next?.start ?? end, end), row };
    if (hasText(gap)) parts.push(gap);
    if (!next || next.start >= end) break;
    if (next.source === undefined) {
      parts.push({ page, start: next.start, end: Math.min(next.end, end), element: next, row });
    }
    at = next.end;
  }
  return parts;
}

/**
 * The children of a role in each record. In running text, such as a post, the parts that the template did not
 * put there are joined into passages. A role that is one passage has no children.
 */
function templateParts(parts: readonly RecordPart[]): RecordPart[][] {
  const children = parts.map((part) => part.isPassage ? [] : partsIn(part));
  const filled = children.map((inner) => inner.filter(hasWords)).filter(({ length }) => length > 0);
  const most = (rows: readonly unknown[], share: number): boolean => rows.length >= filled.length * share;
  if (children.flat().every(({ element }) => !element)) return [];
  if (filled.length === 0) return children;
  if (/^(h[1-6])$/.test(parts[0].element?.name ?? "") && filled.every((inner) => inner.length === 1)) return [];
  const isProse = ({ element }: RecordPart): boolean => !element || (element.name === "p" && !element.attributes.class);
  if (!most(filled.filter((inner) => inner.some(isProse)), 0.3)) return children;

  const kindsOf = (inner: readonly RecordPart[]): string[] =>
    inner.map(({ element }) => element ? kindOf(element) : "");
  const isRegular = [...Map.groupBy(filled, (inner) => kindsOf(inner).join()).values()].some((alike) =>
    most(alike, 0.85)
  );
  // A template puts the same number of an element in most records. Emphasis and paragraphs may do so by chance.
  const counts = filled.flatMap((inner) => [...Map.groupBy(kindsOf(inner), (kind) => kind)]);
  const template = new Set(
    [...Map.groupBy(counts, ([kind, { length }]) => `${length} ${kind}`).values()].filter((alike) => most(alike, 0.7))
      .map(([[kind]]) => kind).filter((kind) => kind && (isRegular || !WRITTEN.test(kind))),
  );
  if (template.size === 0 || filled.every((inner) => inner.length === 1 && isProse(inner[0]))) return [];
  return children.map((inner) => {
    const joined: RecordPart[] = [];
    for (const part of inner) {
      const last = joined.at(-1);
      const isIcon = joined.length === 0 && part.element?.name === "a" && !hasWords(part);
      if (isIcon || (part.element && template.has(kindOf(part.element)))) joined.push(part);
      else if (last?.isPassage) last.end = part.end;
      else if (hasWords(part)) joined.push({ ...part, element: undefined, isPassage: true });
    }
    return joined;
  });
}

/** The label or the currency sign that opens a part. */
function leadOf({ page, start, end }: RecordPart): string {
  return textOf({ page, start, end: Math.min(end, start + 60) }).match(/^(?:\p{Sc}|[\p{L} ]{1,30}[:：](?!\/))/u)?.[0] ??
    "";
}

/** Groups the children of a role by their kind, the label that most records give them, and their place among those. */
function rolesOf(children: readonly RecordPart[][], inherited: string): AlignedParts[] {
  const leads = Map.groupBy(children.flatMap((inner) => inner.slice(0, MAX_COLUMNS)), leadOf);
  const usualLeads = new Map(
    [...leads].filter(([, { length }]) => length > 1 && length >= children.length / 2)
      .flatMap(([lead, parts]) => parts.map((part) => [part, lead])),
  );
  const roles = new Map<string, AlignedParts>();
  for (const inner of children) {
    const seen = new Map<string, number>();
    let previous = "";
    for (const part of inner.slice(0, MAX_COLUMNS)) {
      // Bare text is known by the element before it, so that a missing one shifts nothing.
      const markup = part.element ? previous = kindOf(part.element) : `after ${previous}`;
      // A cell keeps its place, and so does an element with a class, whatever its text.
      const kind = /^t[dh]\.|\../.test(markup) ? markup : markup + (usualLeads.get(part) ?? "");
      const key = `${kind} ${seen.set(kind, (seen.get(kind) ?? 0) + 1).get(kind)}`;
      if (!roles.has(key)) roles.set(key, { name: nameOf(part, inherited), parts: [] });
      roles.get(key)!.parts.push(part);
    }
  }
  return [...roles.values()];
}

/** The heading of a cell's column, if the table marks it as one. */
function headingOf({ page, element }: RecordPart): string | undefined {
  const label = element?.name === "td" && headingOver(page, element);
  const isMarked = label && lineageOf(elementAround(page, label.start, label.end)).some(({ name }) => name === "th");
  return isMarked ? label.text : undefined;
}

function nameOf(part: RecordPart, inherited: string): string {
  const { element } = part;
  if (!element) return inherited;
  const heading = headingOf(part)?.replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^_|_$/g, "");
  const name = element.attributes.itemprop ? ownName(element) : heading || ownName(element);
  if (name) return name;
  if (/^h[1-6]$/.test(element.name)) return "title";
  return element.name === "img" ? "image" : inherited === "text" ? TAG_NAMES.get(element.name) ?? inherited : inherited;
}

/** The address of a link, or of the one link that a short value holds. */
function linkOf({ page, start, end, element }: RecordPart, whole: boolean): string | undefined {
  if (element?.name === "a") return element.attributes.href;
  if (!whole || !element) return undefined;
  const links = page.elements.slice(firstFrom(page.elements, start), firstFrom(page.elements, end))
    .filter(({ name }) => name === "a");
  const isMain = links.length > 0 && (links[0].end - links[0].start) * 3 > end - start;
  return isMain || /^h[1-6]$/.test(element.name) ? links[0]?.attributes.href : undefined;
}
