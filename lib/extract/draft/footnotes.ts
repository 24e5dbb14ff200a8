/** Pairs a page's markers with their notes, and says how to write both. */
import type { Span } from "../../core/span.ts";
import { attributeAt, elementText, type ScannedPage, startTagOf } from "../scan/page.ts";
import { Tag } from "../scan/tags.ts";
import type { InlineEdit } from "./inline.ts";
import { countBelow, elementFrom, isBlockLevel, lengthOf, spanOf, trimmed } from "../scan/lookup.ts";
import { labelledNotes } from "./labelled_notes.ts";
import { LABEL, type Marker, markersOf, startsLine, typedMarkers, withBrackets } from "./markers.ts";
import { fitTogether, inlineNotes, linkedNotes, type Note, storedNotes } from "./notes.ts";

/** A note with a label of its own. */
export interface Footnote extends Note {
  label: string;
  /** Its text, after the label that the page gave it. */
  body: Span;
}

/** A page's footnotes in order, and the edits that write their markers and take out their links back. */
export interface Footnotes {
  notes: Footnote[];
  edits: InlineEdit[];
}

/** Finds the footnotes of a page, given its notable elements. */
export function footnotesOf(page: ScannedPage, notable: readonly number[]): Footnotes {
  const { text } = page, inline = inlineNotes(page, notable), marked = markersOf(page, notable);
  const markers = [...marked, ...typedMarkers(page, marked)]
    .filter((marker) => marker.isCertain && marker.ids.length > 0 || !startsLine(text, marker)).sort((a, b) =>
      a.start - b.start
    );
  if (markers.length + inline.length === 0) return { notes: [], edits: [] };

  const open = new Set(markers), edits: InlineEdit[] = [];
  const found = linkedNotes(page, open);
  for (const marker of open) if (startsLine(text, marker)) open.delete(marker);
  const starts = markers.map((marker) => marker.start),
    linked = apart(found),
    linkedStarts = linked.map((note) => note.start);
  for (const note of inline) {
    if (linked[countBelow(linkedStarts, linked.length, note.end) - 1]?.end > note.start) continue;
    // Its marker stands just before it, or is the first thing in it.
    const near = markers.slice(
      countBelow(starts, starts.length, note.start - 8),
      countBelow(starts, starts.length, note.start + 2),
    )
      .filter((marker) => marker.end >= note.start - 2);
    // A note that the page also lists at its foot is only a copy.
    if (near.some((marker) => !open.has(marker))) {
      edits.push({
        start: Math.max(note.start, near.findLast((marker) => !open.has(marker))!.end),
        end: note.end,
        text: "",
      });
      continue;
    }
    for (const marker of near) open.delete(marker);
    const label = near.find((marker) => marker.label)?.label ?? leadingNumber(page, note.start);
    const start = Math.min(near[0]?.start ?? Infinity, note.start);
    found.push({
      ...note,
      start,
      isOwnMarker: true,
      markers: [{ start, end: start, element: note.element, label, ids: [], isCertain: true }],
    });
  }
  const all = [...found, ...labelledNotes(page, open), ...storedNotes(page, open)].sort((a, b) => a.start - b.start);
  fitTogether(page, all);

  const notes = labelled(apart(all)).map((note) => ({ ...note, body: bodyOf(page, note, edits) }));
  for (const { markers, label, isOwnMarker } of notes) {
    if (!isOwnMarker) { for (const marker of markers) edits.push(markerEdit(withBrackets(text, marker), label)); }
  }
  for (const marker of open) {
    if (marker.isCertain) edits.push({ ...withBrackets(text, marker), text: `[${marker.label}]` });
  }
  return { notes, edits };
}

/** The edit that writes a note's marker. */
export function markerEdit({ start, end }: Span, label: string): InlineEdit {
  return { start, end, text: `[${label}]`, kind: "noteMarker", target: label };
}

/** The number at a place in the text, if an element begins right after it. */
function leadingNumber(page: ScannedPage, at: number): string {
  const number = /^\d{0,3}/.exec(page.text.substr(at, 3))![0], after = at + number.length;
  return page.elements.textStart[elementFrom(page, after)] <= after + 1 ? number : "";
}

/** The notes that lie in no earlier one. */
function apart(notes: readonly Note[]): Note[] {
  let reached = 0;
  return notes.toSorted((a, b) => a.start - b.start).filter((note) =>
    note.start >= reached && (reached = note.end) > note.start
  );
}

/** Each note keeps the page's label, unless that is a sign or another note has it. Then it gets a free number. */
function labelled(notes: readonly Note[]): (Note & { label: string })[] {
  const own = (note: Note): string => /^\w*$/.exec(note.markers[0].label)?.[0] ?? "";
  const owners = new Map(notes.toReversed().map((note) => [own(note), note]));
  let free = 0;
  // Where labels repeat, the numbers between them may be those of notes that nothing links to.
  const highest = notes.reduce((most, note) => Math.max(most, Number(own(note)) || 0), 0);
  return notes.map((note) => {
    if (own(note) !== "" && owners.get(own(note)) === note) return { ...note, label: own(note) };
    if (own(note) !== "") free = Math.max(free, highest);
    do free++; while (owners.has(String(free)));
    return { ...note, label: String(free) };
  });
}

/** A note's text after its own label. Its links back to its markers are added to `edits`. */
function bodyOf(page: ScannedPage, note: Note, edits: InlineEdit[]): Span {
  const { text, elements: { count, textStart, end: ends } } = page;
  if (note.stored) return { start: note.end, end: note.end };
  let start = note.start, hasLabel = false;
  const isLead = (to: number): boolean => /^[\s^↑[\](),.:]*$/.test(text.slice(start, Math.min(to, start + 20)));
  for (let element = elementFrom(page, note.start - 1); element < count && textStart[element] < note.end; element++) {
    const span = spanOf(page, element);
    if (span.start === span.end || span.start < start || span.end > note.end || lengthOf(page, element) > 40) continue;
    const isLabel = isLead(span.start) && isOwnLabel(page, element, note.markers[0]),
      isBack = isLinkBack(page, element);
    if (isLabel || isBack && isLead(span.start)) start = span.end;
    else if (isBack) edits.push({ ...span, text: "" });
    else continue;
    hasLabel ||= isLabel;
    element = ends[element] - 1;
  }
  if (!hasLabel && note.isOwnMarker && leadingNumber(page, start) === note.markers[0].label) {
    start += note.markers[0].label.length;
  }
  const lead = start > note.start ? /^[\s\]),.:^↑]*/ : /^[\s^↑]*/;
  start += lead.exec(text.substr(start, 20))![0].length;
  const typed = /^(?:\[(\w+)\]|\((\w+)\)|(\d+)[.):]?(?=\s)|([*†‡]+))\s*/.exec(text.substr(start, 12));
  if (!hasLabel && typed?.slice(1).includes(note.markers[0].label)) start += typed[0].length;
  return trimmed(text, Math.min(start, note.end), note.end);
}

function isOwnLabel(page: ScannedPage, element: number, marker: Marker): boolean {
  const label = LABEL.exec(elementText(page, element))?.[1];
  if (label === undefined) return false;
  return label === marker.label || marker.label === "" && !isBlockLevel(page, element) && !/[a-z]/i.test(label);
}

function isLinkBack(page: ScannedPage, element: number): boolean {
  const { tag, hrefAt } = page.elements;
  if (tag[element] !== Tag.a || !attributeAt(page, hrefAt[element]).includes("#")) return false;
  const text = elementText(page, element);
  return /^[^\p{L}\p{N}]+$|↩|^(?:back|return|jump (?:up|back))\b/iu.test(text) ||
    /back|reverse|return|#[\w-]*(?:fnref|_ref|ftnref|anchor)|#id\d/i.test(startTagOf(page, element));
}
