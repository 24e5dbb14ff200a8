/** Finds the notes that markers point to: by link, or beside the marker in the text. */
import type { Span } from "../../core/span.ts";
import { textIn } from "../scan/markup.ts";
import { attributeAt, attributesOf, blockText, elementText, type ScannedPage } from "../scan/page.ts";
import { Role } from "../scan/roles.ts";
import { Flag, Tag } from "../scan/tags.ts";
import { blockAt, isBlockLevel, lengthOf, nextSibling, spanOf } from "../scan/lookup.ts";
import { LABEL, type Marker } from "./markers.ts";

/** Where a footnote stands in a page's text. */
export interface Note extends Span {
  /** The element that is the note, or else the one that its text stands in. */
  element: number;
  /** Whether it interrupts a sentence, as a note in the margin does in the markup. */
  isInline: boolean;
  markers: Marker[];
  /** Whether its span takes in its marker, so that a new marker must be written in its place. */
  isOwnMarker?: boolean;
  /** Its text, where the page keeps that in an attribute of the marker. */
  stored?: string;
}

/** A link to something longer leads to a section. */
const LONGEST_NOTE = 6000;
/** The start of a line such as "[1] …", "1. …" or "* …". */
export const LABELLED_LINE = /^(?:\[(\d{1,3})\]|(\d{1,3})[.):]?(?= )|(\*{1,3}|[†‡]))/;

/** The notes that links point to, in order. Markers that have one are taken out of `open`. */
export function linkedNotes(page: ScannedPage, open: Set<Marker>): Note[] {
  const { end, roles, tag } = page.elements;
  const byTarget = new Map<number, Marker[]>();
  let ids: Map<string, number> | undefined;
  for (const marker of open) {
    const target = marker.ids.map((id) => (ids ??= idsOf(page)).get(id)).find(Boolean) ?? 0;
    // A link that points back is mostly a note's way to its marker, but a note in the margin may come first.
    const isMargin = end[target] <= marker.element && isBlockLevel(page, target) &&
      (roles[target] & Role.note || tag[target] === Tag.aside);
    if (target >= end[marker.element] || marker.isCertain && isMargin) {
      byTarget.getOrInsertComputed(target, () => []).push(marker);
    }
  }
  const targets = [...byTarget.keys()].sort((a, b) => a - b);
  const notes = targets.flatMap((target, index) =>
    noteAt(page, target, targets[index + 1], byTarget.get(target)!) ?? []
  );
  for (const { markers } of notes) for (const marker of markers) open.delete(marker);
  return notes;
}

/** The elements that a fragment can name. The last of an id stands, since a marker may share its note's. */
function idsOf(page: ScannedPage): Map<string, number> {
  const { count, tag, idAt, flags } = page.elements;
  const ids = new Map<string, number>();
  for (let element = 1; element < count; element++) {
    if (flags[element] & Flag.unseen || tag[element] === Tag.input) continue;
    const name = tag[element] === Tag.a && lengthOf(page, element) < 20
      ? attributesOf(page, element).get("name")
      : undefined;
    if (name) ids.set(name, element);
    // GitHub and others prefix the ids of their users' content, and leave the links to a script.
    if (idAt[element] > 0) {
      const id = attributeAt(page, idAt[element]);
      ids.set(id, element).set(id.replace(/^user-content-/, ""), element);
    }
  }
  return ids;
}

/** The note that begins at an element: the largest thing that begins there too, and does not reach the `next` note. */
function noteAt(page: ScannedPage, target: number, next = Infinity, markers: Marker[]): Note | undefined {
  const { text, blocks, elements: { tag, parent, end: ends, textStart, flags } } = page;
  const own = spanOf(page, target), block = blockAt(page, own.start);
  if (block === blocks.count) return undefined;
  const from = Math.max(own.start, blocks.start[block]);
  const lead = /(?:^|\n)([^\n\p{L}\p{N}]{0,4}|\d{1,3}[.)] ?)$/u.exec(text.slice(Math.max(0, from - 6), from));
  if (!lead) return isSubstantial(page, target) ? { ...own, element: target, isInline: true, markers } : undefined;

  let start = from - lead[1].length;
  let element = own.start === own.end && start === blocks.start[block]
    ? Math.max(target, blocks.element[block])
    : target;
  const isNote = (outer: number): boolean =>
    outer > 0 && textStart[outer] >= start - 1 && ends[outer] <= next && !SECTIONS.has(tag[outer]);
  const climb = (): void => {
    while (tag[element] !== Tag.li && isNote(parent[element])) element = parent[element];
  };
  climb();
  // The label may stand in an element of its own, before the one that the link names.
  const outer = spanOf(page, parent[element]).start, before = text.slice(outer, Math.min(start, outer + 12)).trim();
  if (tag[element] !== Tag.li && LABEL.exec(before)?.[1] === markers[0].label) {
    start = outer;
    climb();
  }

  let { end } = spanOf(page, element);
  const isLabel = end <= start || LABEL.test(text.slice(start, end));
  if (!isBlockLevel(page, element) && (isLabel || end < blocks.end[block])) end = blocks.end[block];
  // The label may have a term, a cell or a heading to itself.
  if (end <= start || LABEL.test(text.slice(start, end))) {
    end = isBlockLevel(page, element) && nextSibling(page, element)
      ? spanOf(page, ends[element]).end
      : blocks.end[block + 1];
  } else if (blocks.flags[block] & Flag.heading || tag[element] === Tag.figure || flags[element] & Flag.formula) {
    return undefined;
  }
  // Many short lines are a toolbar or a form.
  const isProse = end - start <= LONGEST_NOTE &&
    (tag[parent[element]] === Tag.ol || 25 * (blockAt(page, end - 1) - block - 2) < end - start);
  return end > start && isProse ? { start, end, element, isInline: false, markers } : undefined;
}

const SECTIONS = new Set([Tag.body, Tag.main, Tag.article, Tag.section, Tag.ol, Tag.ul, Tag.dl]);

function isSubstantial(page: ScannedPage, element: number): boolean {
  const length = lengthOf(page, element);
  return length > 2 && length <= LONGEST_NOTE && !LABEL.test(elementText(page, element));
}

/** The notes that stand inside a sentence, for a style sheet to move to the margin or a script to pop up. */
export function inlineNotes(page: ScannedPage, notable: readonly number[]): Note[] {
  const { text, elements: { roles, flags, tag, end, hrefAt } } = page;
  const notes: Note[] = [];
  for (const element of notable) {
    if (!(roles[element] & Role.note) || flags[element] & Flag.code || hrefAt[element] > 0) continue;
    if (isBlockLevel(page, element) || tag[element] === Tag.label || !isSubstantial(page, element)) continue;
    const span = spanOf(page, element), outer = notes.at(-1);
    if (span.start === 0 || text[span.start - 1] === "\n" && text[page.elements.textStart[element] - 1] === "\n") {
      continue;
    }
    if (/^[\d\s,–[\]()-]+$/.test(text.slice(span.start, span.end))) continue;
    // What wraps a note may hold its marker too, and the words that it is about.
    if (outer && element < end[outer.element] && span.end >= outer.end - 1) notes.pop();
    else if (outer && element < end[outer.element]) continue;
    notes.push({ ...span, element, isInline: true, markers: [] });
  }
  return notes;
}

/** The notes that markers keep in an attribute, for a tooltip. Those markers are taken out of `open`. */
export function storedNotes(page: ScannedPage, open: Set<Marker>): Note[] {
  return [...open].filter((marker) => marker.isCertain).flatMap((marker) => {
    const { start, end, element } = marker;
    const stored = [...attributesOf(page, element)].filter(([name]) =>
      /^(?:title|data-[\w-]*(?:note|content|text|tooltip|title))$/.test(name)
    )
      .map(([, value]) => textIn(value).replace(/\s+/g, " ").trim())
      .find((value) => value.includes(" ") && !/^(?:\w+ ){0,3}(?:foot|end)?note\b|^\w+ \d+$/i.test(value));
    if (!stored || start === end) return [];
    open.delete(marker);
    return { start, end, element, isInline: true, isOwnMarker: true, markers: [marker], stored };
  });
}

/** Ends each note where the next begins, and gives it the further paragraphs that stand loose before that one. */
export function fitTogether(page: ScannedPage, notes: readonly Note[]): void {
  const { blocks, elements: { tag, parent, roles } } = page;
  for (const [index, note] of notes.entries()) {
    const next = notes[index + 1], { element } = note;
    if (next && !next.isInline) note.end = Math.min(note.end, next.start);
    if (note.isInline || tag[element] === Tag.li || tag[element] === Tag.aside) continue;
    const list = parent[isBlockLevel(page, element) ? element : blocks.element[blockAt(page, note.start)]];
    const isFollowed = next && !next.isInline && next.markers[0].start < note.start;
    const isNamed = list > 0 && (roles[list] & Role.note) !== 0;
    const limit = list < 0 || !isFollowed && !isNamed
      ? 0
      : Math.min(next?.start ?? Infinity, page.elements.textEnd[list]);
    for (let block = blockAt(page, note.end); block < blocks.count && blocks.end[block] <= limit; block++) {
      if (blocks.flags[block] & Flag.heading || LABELLED_LINE.test(blockText(page, block))) break;
      if (blocks.end[block] - note.start > LONGEST_NOTE) break;
      note.end = blocks.end[block];
    }
  }
}
