/** Finds the notes of markers that have no link that works, by the labels that they share. */
import { blockAt, countBelow, elementFrom, isBlockLevel, lengthOf, nextSibling, spanOf } from "../scan/lookup.ts";
import { attributesOf, blockText, elementText, type ScannedPage } from "../scan/page.ts";
import { Role } from "../scan/roles.ts";
import { Flag, Tag } from "../scan/tags.ts";
import { LABEL, type Marker } from "./markers.ts";
import { LABELLED_LINE, type Note } from "./notes.ts";

const NOTES_HEADING = /^(?:(?:foot|end)?notes?|references?|sources|citations|bibliography|notes and references)\s?:?$/i;

/** The notes that have the labels of markers. Those markers are taken out of `open`. */
export function labelledNotes(page: ScannedPage, open: Set<Marker>): Note[] {
  const markers = [...open].filter((marker) =>
    marker.label !== "" && (marker.isCertain || !isExponent(page.text, marker))
  )
    .sort((a, b) => a.start - b.start);
  if (markers.length === 0) return [];
  const byLabel = Map.groupBy(labelledLines(page, markers), (line) => line.label);
  const starts = new Map([...byLabel].map(([label, lines]) => [label, lines.map((line) => line.start)]));
  const notes = new Set<Note>();
  let highest = 0;
  for (const marker of markers) {
    const { label } = marker, lines = starts.get(label) ?? [];
    const note = byLabel.get(label)?.[countBelow(lines, lines.length, marker.end)];
    // Notes are numbered as they come.
    if (!note || !marker.isCertain && Number(label) > highest + 1) continue;
    highest = Math.max(highest, Number(label) || 0);
    note.markers.push(marker);
    notes.add(note);
    open.delete(marker);
  }
  return [...notes];
}

/** After a number other than a year, or after a unit or a variable, raised digits are a power. */
function isExponent(text: string, { start }: Marker): boolean {
  const before = text.slice(Math.max(0, start - 6), start);
  return text[start] !== "[" && /(?:^|[^\p{L}'’])(?:\p{L}|[kcmdµ]m|ft|mc)$|\d$/u.test(before) &&
    !/\b[12]\d{3}$/.test(before);
}

/** The lines after the first marker that begin with a note's label, and the items of lists of notes. */
function labelledLines(page: ScannedPage, markers: readonly Marker[]): (Note & { label: string })[] {
  const { blocks, elements: { tag, parent, roles, textStart, count } } = page;
  const lines: (Note & { label: string })[] = [],
    numbers = new Map<number, number>(),
    answers = new Map<number, boolean>();
  const starts = markers.map((marker) => marker.start);
  let isUnderHeading = false, lastItem = 0;
  for (let block = blockAt(page, markers[0].end - 1) + 1; block < blocks.count; block++) {
    const element = blocks.element[block], first = elementFrom(page, blocks.start[block]);
    if (blocks.flags[block] & Flag.code) continue;
    const isHeading = blocks.end[block] - blocks.start[block] < 24 && NOTES_HEADING.test(blockText(page, block));
    if (isHeading || blocks.flags[block] & Flag.heading) {
      isUnderHeading = isHeading;
      continue;
    }
    for (let before = first; before < count && textStart[before] === blocks.start[block]; before++) {
      isUnderHeading ||= tag[before] === Tag.hr;
    }
    const around = [element, parent[element], parent[parent[element]]].filter((outer) => outer > 0);
    const isAmongNotes = isUnderHeading ||
      around.some((outer) => (roles[outer] | roles[parent[outer]]) & Role.note || tag[outer] === Tag.aside);
    const item = around.find((outer) => tag[outer] === Tag.li && tag[parent[outer]] === Tag.ol);
    if (
      item && (isAmongNotes || answers.getOrInsertComputed(parent[item], (list) => answersMarkers(page, list, markers)))
    ) {
      if (item === lastItem) continue;
      const list = parent[lastItem = item],
        number = numbers.get(list) ?? (Number(attributesOf(page, list).get("start")) || 1);
      numbers.set(list, number + 1);
      lines.push({ ...spanOf(page, item), element: item, label: String(number), isInline: false, markers: [] });
      continue;
    }
    const aside = around.find((outer) => tag[outer] === Tag.aside && roles[outer] & Role.note);
    const cited = markers[countBelow(starts, starts.length, blocks.start[block]) - 1];
    // A note in the margin needs no label when it follows the paragraph that cites it.
    if (
      aside && cited.isCertain && blockAt(page, cited.end - 1) === block - 1 && !/^[[(]?\d/.test(blockText(page, block))
    ) {
      lines.push({ ...spanOf(page, aside), element: aside, label: cited.label, isInline: false, markers: [] });
    }
    let start = blocks.start[block];
    for (const line of blockText(page, block).split("\n")) {
      const label = labelOfLine(page, start, line, isAmongNotes);
      const end = line.length <= 5 && start === blocks.start[block]
        ? blocks.end[Math.min(block + 1, blocks.count - 1)]
        : blocks.end[block];
      if (label) lines.push({ start, end, element, label, isInline: false, markers: [] });
      start += line.length + 1;
    }
  }
  return lines;
}

/** Whether a plain list follows the last of several markers, with an item for each. */
function answersMarkers(page: ScannedPage, list: number, markers: readonly Marker[]): boolean {
  const last = markers.at(-1)!;
  let items = 0;
  for (let item = list + 1; item > 0; item = nextSibling(page, item)) items++;
  return items > 1 && last.label === String(items) && last.end <= page.elements.textStart[list];
}

/** A line's label, if it is raised or in brackets. Among notes, a plain number will do. */
function labelOfLine(page: ScannedPage, start: number, line: string, isAmongNotes: boolean): string | undefined {
  const { count, tag, textStart } = page.elements;
  for (let element = elementFrom(page, start); element < count && textStart[element] === start; element++) {
    const isSetOff = tag[element] === Tag.sup || isAmongNotes && !isBlockLevel(page, element);
    const label = isSetOff && lengthOf(page, element) < 8 && LABEL.exec(elementText(page, element))?.[1];
    if (label) return label;
  }
  const [, bracketed, plain, sign] = LABELLED_LINE.exec(line) ?? [];
  return bracketed ?? sign ?? (isAmongNotes ? plain : undefined);
}
