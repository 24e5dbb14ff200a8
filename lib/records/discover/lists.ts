import { isAboutOtherThings, subjectOf } from "../page/boxes.ts";
import { classesOf, isAdvert, isInFurniture, kindOf } from "../page/names.ts";
import { elementAround, firstFrom, type FlatPage, lineageOf, type PageElement } from "../page/page.ts";
import { contains, elementRegion, pageRegion, type Region, textOf } from "../page/region.ts";
import { median } from "../numbers.ts";
import { regionOfStretch, repeatedStretches } from "./iepad.ts";

/** Spans that may be the records of one list. */
export interface RecordList {
  records: Region[];
  score: number;
}

const DOMINANT = 0.2;
/** The shares of a list's score at which it gives way to one with more records, and to one with more of each. */
const FINER = 0.75, WIDER = 0.5;
const MAX_JUDGED = 60;
const SAMPLED_RECORDS = 30;
const SAMPLED_ELEMENTS = 120;
const EMPHASIS = /^(b|i|em|strong|br|wbr)$/;
const NEVER_RECORDS = /^(head|body|script|style|option|optgroup|meta|link|br|path|g)$/;

/** A page's lists of records, the likeliest to be its main content first. No two hold the same text. */
export function rankLists(page: FlatPage): RecordList[] {
  const repeats = repeatedStretches(page).map((stretches) => stretches.map(regionOfStretch));
  return rank(page, [...likeElements(page), ...siblingRuns(page), ...repeats], 0);
}

/** The list of elements that makes up much of a page's text, if there is one. It is quick to say that there is not. */
export function dominantList(page: FlatPage): RecordList | undefined {
  return rank(page, likeElements(page), DOMINANT)[0];
}

/**
 * Whether a page is about one thing: it names a subject, and its best list is a side box, or says less than the rest.
 */
export function isDetailPage(page: FlatPage, list: readonly Region[]): boolean {
  const subject = subjectOf(page);
  if (!subject || list.length === 0) return !!subject;
  const lengthOf = textMeasure(page), holder = elementAround(page, list[0].start, list.at(-1)!.end);
  const between = lengthOf({ page, start: subject.end, end: Math.max(subject.end, list[0].start) });
  const isAside =
    lineageOf(holder).slice(0, 3).some(({ attributes }) => /review/i.test(`${attributes.class} ${attributes.id}`)) ||
    isAboutOtherThings(page, holder);
  return isAside || list.every(({ element }) => element?.name === "p") ||
    between > list.reduce((sum, record) => sum + lengthOf(record), 0) / 2;
}

function rank(page: FlatPage, lists: readonly Region[][], leastShare: number): RecordList[] {
  const lengthOf = textMeasure(page);
  const least = leastShare * lengthOf(pageRegion(page));
  const candidates = lists.map((regions) => {
    const all = regions.filter((region) => lengthOf(region) > 0 && !isTablePart(region));
    const unpaid = all.filter((region) => !isAdvert(region));
    // On a site of small ads, the adverts are the records.
    const records = unpaid.length > 1 ? unpaid : all;
    return { records, score: records.length < 2 ? 0 : bulkOf(records.map(lengthOf)) * (records === unpaid ? 1 : 0.3) };
  });
  const byScore = (a: RecordList, b: RecordList): number => b.score - a.score;
  const ranked = candidates.filter(({ score }) => score > least).sort(byScore).slice(0, MAX_JUDGED)
    .map(({ records, score }) => ({
      records,
      score: score * likeness(records) * evenness(records) * prominence(records),
    })).sort(byScore);
  const apart: RecordList[] = [];
  for (let rest = ranked; rest.length > 0;) {
    const best = bestCutOf(rest[0], rest, lengthOf);
    apart.push(best);
    rest = rest.slice(1).filter(({ records }) => !overlaps(records, best.records));
  }
  return apart;
}

/** One list can be cut into records in several ways with like scores. This takes the most records, then the widest. */
function bestCutOf(list: RecordList, ranked: readonly RecordList[], lengthOf: (region: Region) => number): RecordList {
  const textIn = (records: readonly Region[]): number => records.reduce((sum, region) => sum + lengthOf(region), 0);
  const finer = ranked.find((other) =>
    other.score >= FINER * list.score && other.records.length >= 1.25 * list.records.length &&
    textIn(other.records) >= 0.9 * textIn(list.records) && overlaps(list.records, other.records) &&
    overlaps(other.records, list.records)
  );
  const { records, score } = finer ?? list;
  // The last record is not measured, since it may run on into the page's footer.
  const widthOf = ({ records }: RecordList): number => textIn(records.slice(0, -1));
  return ranked.filter((other) => other.score >= WIDER * score && holdsEach(other.records, records))
    .sort((a, b) => widthOf(b) - widthOf(a))[0];
}

/** Whether a region is a table's row of headings, or a cell that holds one value of a row. */
function isTablePart({ element }: Region): boolean {
  if (element?.name === "tr") return element.children.every(({ name }) => name === "th");
  return /^t[dh]$/.test(element?.name ?? "") && element!.children.length === 0 && element!.parent!.children.length > 1;
}

/** Counts the characters of any region's text at once. */
function textMeasure({ stream }: FlatPage): (region: Region) => number {
  const before = new Uint32Array(stream.length + 1);
  for (let at = 0; at < stream.length; at++) {
    const code = stream.charCodeAt(at);
    // An ideograph says about as much as three letters.
    const weight = code <= 32 || code === 0xA0 || (code >= 0xFDD0 && code <= 0xFDD4) ? 0 : code >= 0x3000 ? 3 : 1;
    before[at + 1] = before[at] + weight;
  }
  return ({ start, end }) => before[end] - before[start];
}

/** Groups of siblings with one tag, and of elements with one class wherever they stand. */
function likeElements(page: FlatPage): Region[][] {
  const groups = new Map<string, PageElement[]>();
  for (const element of page.elements) {
    if (NEVER_RECORDS.test(element.name)) continue;
    const parent = element.parent!, siblings = `${parent.start} ${parent.name} ${element.name}`;
    const classes = classesOf(element).slice(0, 4).flatMap((
      name,
    ) => [`${siblings}.${name}`, `${element.name}.${name}`]);
    const numbered = element.attributes.id?.match(/^(\D*)\d/)?.[1];
    const cousins = `${parent.parent && kindOf(parent.parent)} ${kindOf(parent)} ${kindOf(element)}`;
    for (const key of new Set([siblings, cousins, ...classes, ...numbered ? [`${element.name}#${numbered}`] : []])) {
      if (groups.has(key)) groups.get(key)!.push(element);
      else groups.set(key, [element]);
    }
  }
  const distinct = new Map<string, PageElement[]>();
  for (const group of groups.values()) {
    if (group.length > 1) distinct.set(`${group[0].start} ${group.at(-1)!.start} ${group.length}`, group);
  }
  // A reply inside its parent, or an item that was never closed, ends the record before it.
  return [...distinct.values()].map((group) =>
    group.map((element, index) => {
      const next = group[index + 1]?.start ?? Infinity;
      return next < element.end ? { page, start: element.start, end: next } : elementRegion(page, element);
    })
  );
}

/** Records of several siblings each, such as two rows of a table: from each sibling of one kind up to the next. */
function siblingRuns(page: FlatPage): Region[][] {
  const { elements } = page;
  const outlineOf = (element: PageElement): string => {
    const first = firstFrom(elements, element.start);
    const names = Object.keys(element.attributes).filter((name) => name !== "class");
    return [...names, ...elements.slice(first, first + 3).filter(({ start }) => start < element.end).map(kindOf)]
      .join();
  };
  return [page.root, ...elements].filter(({ children }) => children.length >= 4).flatMap(({ children, end }) =>
    [...Map.groupBy(children, outlineOf).values()].flatMap((openers) => {
      const period = median(openers.slice(1).map(({ position }, index) => position - openers[index].position));
      if (!(period > 1)) return [];
      return [openers.map(({ start, position }, index) => {
        const next = Math.min(openers[index + 1]?.position ?? position + period, position + 2 * period);
        return { page, start, end: children[next]?.start ?? end };
      })];
    })
  );
}

/**
 * The amount of text in a list. One huge item counts for less, as it is layout, and so do tiny ones, as they are a
 * menu.
 */
function bulkOf(lengths: readonly number[]): number {
  const usual = lengths.length === 2 ? Math.min(...lengths) : median(lengths);
  const total = lengths.reduce((sum, length) => sum + Math.min(length, 4 * usual), 0);
  return total * usual / (usual + 40) * (1 - 1 / lengths.length);
}

/** How alike the records are in their markup, how much of it they share, and how unlike they are in their text. */
function likeness(records: readonly Region[]): number {
  const sample = records.slice(0, SAMPLED_RECORDS);
  const shapes = sample.map(({ page: { elements }, start, end }) => {
    const first = firstFrom(elements, start);
    const inside = elements.slice(first, Math.min(firstFrom(elements, end), first + SAMPLED_ELEMENTS)).filter((
      { name },
      index,
    ) => index === 0 || !EMPHASIS.test(name));
    return Map.groupBy(inside, (element) => `${element.parent!.name} ${kindOf(element)}`);
  });
  const inMost = (kinds: string[]): Set<string> =>
    new Set(
      [...Map.groupBy(kinds, (kind) => kind)].filter(([, all]) => all.length > sample.length / 2).map(([kind]) => kind),
    );
  const core = inMost(shapes.flatMap((shape) => [...shape.keys()]));
  // Parts that occur once in each record are counted, since a region with every part twice is two records.
  const single = inMost(
    shapes.flatMap((shape) => [...shape].filter(([, all]) => all.length === 1).map(([kind]) => kind)),
  );
  const shares = shapes.map((shape) => {
    const shared = core.intersection(shape).size;
    return shared / (core.size + (shape.size - shared) / 2 || 1);
  });
  const alike = shares.reduce((sum, share) => sum + share) / shares.length;
  const texts = new Set(
    sample.map((region) => textOf({ ...region, element: undefined, end: Math.min(region.end, region.start + 5_000) })),
  );
  const linked = [...core].some((kind) => kind.includes(" a.")) ? 1 : 0.6;
  return linked * alike ** 1.5 * (single.size + 0.5) / (single.size + 3) *
    Math.sqrt((single.size + 1) / (core.size + 1)) *
    (texts.size / sample.length);
}

/** Records have about as many elements each. Groups of records, and the parts of a layout, do not. */
function evenness(records: readonly Region[]): number {
  const sizes = records.map(({ page: { elements }, start, end }) =>
    firstFrom(elements, end) - firstFrom(elements, start) + 1
  );
  const usual = median(sizes);
  const even = sizes.reduce((sum, size) => sum + Math.min(size / usual, usual / size), 0) / sizes.length;
  return even * Math.min(records.length, 12) ** 0.12;
}

/** A factor that is lower for a list in a menu or side bar, and for one whose records are not whole elements. */
function prominence(records: readonly Region[]): number {
  const { page, start, end, element } = records[records.length >> 1];
  return (isInFurniture(page, elementAround(page, start, end)) ? 0.25 : 1) * (element ? 1 : 0.7);
}

function holdsEach(outer: readonly Region[], inner: readonly Region[]): boolean {
  return outer.length === inner.length && outer.every((region, index) => contains(region, inner[index]));
}

function overlaps(records: readonly Region[], others: readonly Region[]): boolean {
  const touching = records.filter(({ start, end }) => others[firstFrom(others, end) - 1]?.end > start);
  return touching.length * 2 >= records.length;
}
