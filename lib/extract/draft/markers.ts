/** Finds what may be the markers of footnotes in a page's text. */
import type { Span } from "../../core/span.ts";
import { attributeAt, attributesOf, type ScannedPage, startTagOf } from "../scan/page.ts";
import { Role } from "../scan/roles.ts";
import { Flag, Tag } from "../scan/tags.ts";
import { blockAt, isBlockLevel, lengthOf, spanOf } from "../scan/lookup.ts";

/** A sign in the text that may point to a footnote. */
export interface Marker extends Span {
  /** Its element, or the last one before it. */
  element: number;
  /** Its number or sign, without brackets. It is empty where a style sheet draws it. */
  label: string;
  /** The ids that it points to. */
  ids: string[];
  /** Whether it is a marker even if the page has no note for it. A bare raised number may be an exponent. */
  isCertain: boolean;
}

/** A note's number or sign as pages write it, such as "1", "[a]", "(iv)", "note 2" or "†". */
export const LABEL =
  /^[[(]?\s*(?:(?:note|footnote|nb|fn)\s?)?(\d{1,4}[a-z]?|[a-z]|[ivx]{2,5}|[*∗†‡⊕]{1,3})\s*[\])]?[.:]?$/i;
const LONGEST_LABEL = 14;
const NAMES_A_NOTE = /note|[^a-z]fn|ftn|cite|bib|#ref|vertical-align:\s*super/i;

/** The markers of a page, in order. */
export function markersOf(page: ScannedPage, notable: readonly number[]): Marker[] {
  const { tag, roles, flags, hrefAt, end, textStart, textEnd } = page.elements;
  const markers: Marker[] = [];
  let reached = 0;
  for (const element of notable) {
    if (element < reached) continue;
    const own = tag[element];
    if (own !== Tag.sup && !(roles[element] & Role.note) && (own !== Tag.a || hrefAt[element] === 0)) continue;
    if (textEnd[element] - textStart[element] > LONGEST_LABEL || flags[element] & (Flag.unseen | Flag.code)) continue;
    const found = own === Tag.a && hrefAt[element] > 0 ? linked(page, element) : unlinked(page, element);
    if (found.length === 0) continue;
    markers.push(...found);
    reached = end[element];
  }
  return markers;
}

/** At the start of a line, a label is mostly that of the note itself, or an entry in a table of contents. */
export function startsLine(text: string, { start }: Span): boolean {
  return /(?:^|\n)[[(]? ?$/.test(text.slice(Math.max(0, start - 3), start));
}

function labelIn(page: ScannedPage, { start, end }: Span): string | undefined {
  const written = page.text.slice(start, end).normalize("NFKC");
  return written === "" ? "" : LABEL.exec(written)?.[1];
}

function linked(page: ScannedPage, link: number): Marker[] {
  const { text, elements: { tag, parent, roles, hrefAt, end } } = page;
  const outer = parent[link],
    isNamed = ((roles[link] | (lengthOf(page, outer) <= LONGEST_LABEL ? roles[outer] : 0)) & Role.note) !== 0;
  const isRaised = tag[outer] === Tag.sup || tag[parent[outer]] === Tag.sup ||
    end[link] > link + 1 && tag[link + 1] === Tag.sup;
  const span = spanOf(page, link);
  if (span.start === span.end && !isNamed) return [];
  // Some generators show the name that the author gave the note.
  const label = labelIn(page, span) ?? (isRaised && /#\S*(?:fn|note)/i.test(startTagOf(page, link)) ? "" : undefined);
  if (label === undefined) return [];
  const id = /#(.+)/.exec(attributeAt(page, hrefAt[link]))?.[1];
  const isBracketed = text[span.start] === "[" ||
    /\[[\d,\s–-]*$/.test(text.slice(Math.max(0, span.start - 40), span.start));
  // Only a style sheet raises a linked number that touches the word before it.
  const touches = /^[\p{L}\d.,;:!?”"’)][\d*†]/u.test(text.substr(span.start - 1, 2));
  const ids = id ? [id, decoded(id)] : [link, outer].flatMap((element) => pointersOf(page, element));
  if (
    !isRaised && !isNamed && !(ids.length > 0 && (isBracketed || touches || NAMES_A_NOTE.test(startTagOf(page, link))))
  ) return [];
  const isCertain = label !== "" && (isRaised || isNamed) && (id !== undefined || /\d/.test(label));
  return [{ ...span, element: link, label, ids, isCertain }];
}

/** The ids that an element may name for a script to open. A bare number is more likely to be a count. */
function pointersOf(page: ScannedPage, element: number): string[] {
  return [...attributesOf(page, element)].filter(([name, value]) =>
    /^(?:data-|aria-(?:des|con)|for$)/.test(name) && /\D/.test(value)
  )
    .map(([, value]) => value.replace("#", ""));
}

function decoded(fragment: string): string {
  return new URLSearchParams(`id=${fragment.replace(/[+&]/g, encodeURIComponent)}`).get("id")!;
}

/** A raised label, or several as in "1,2", or an element named as a marker. One with a link inside leaves it to that. */
function unlinked(page: ScannedPage, element: number): Marker[] {
  const { text, elements: { tag, end, roles, hrefAt } } = page;
  if (isBlockLevel(page, element) || tag[element] === Tag.input) return [];
  for (let inner = element + 1; inner < end[element]; inner++) if (tag[inner] === Tag.a && hrefAt[inner] > 0) return [];
  const span = spanOf(page, element), isNamed = (roles[element] & Role.note) !== 0;
  const written = text.slice(span.start, span.end), ids = pointersOf(page, element);
  const label = labelIn(page, span);
  if (label !== undefined) {
    return label || isNamed ? [{ ...span, element, label, ids, isCertain: isNamed && label !== "" }] : [];
  }
  if (!/^\d+(?:, ?\d+)+$/.test(written)) return [];
  return Array.from(written.matchAll(/\d+/g), ({ 0: label, index }) => {
    const start = span.start + index;
    return { start, end: start + label.length, element, label, ids: [], isCertain: false };
  });
}

/** Markers typed as plain "[1]", on a page that has a line which starts so. */
export function typedMarkers(page: ScannedPage, others: readonly Marker[]): Marker[] {
  const { text, blocks } = page;
  if (!text.includes("[1]") || !text.includes("\n[1]")) return [];
  const taken = new Set(others.flatMap(({ start }) => [start, start - 1]));
  return [...text.matchAll(/(?<=[^\n])\[(\d{1,3})\]/g)]
    .filter(({ index }) => !taken.has(index) && !(blocks.flags[blockAt(page, index)] & Flag.code))
    .map(({ 0: whole, 1: label, index: start }) => {
      return { start, end: start + whole.length, element: 0, label, ids: [], isCertain: false };
    });
}

/** A marker with the brackets that the page set round it, or round a list of markers. */
export function withBrackets(text: string, { start, end }: Span): Span {
  const before = text.slice(Math.max(0, start - 40), start), after = text.substr(end, 40);
  const opens = /\[ ?$/.exec(before), closes = /^ ?\]/.exec(after);
  return {
    start: opens && (closes || /^[\d,\s–-]+\]/.test(after)) ? start - opens[0].length : start,
    end: closes && (opens || /\[[\d,\s–-]+$/.test(before)) ? end + closes[0].length : end,
  };
}
