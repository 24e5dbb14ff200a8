import { Flag, Tag } from "../scan/tags.ts";
import { totalIn } from "./outline.ts";
import type { PageReading } from "./reading.ts";
import { floats, integers } from "./scratch.ts";

/** The score of a unit that a rule keeps. */
export const KEPT = 0.7;
/** A unit with a lower score, or a longer one, stands by its own score. */
const LEAST_SCORE = 0.1, SHORT = 200;

/** Whether a tag is that of a list or a table. */
export function isListTag(tag: number): boolean {
  return tag === Tag.ul || tag === Tag.ol || tag === Tag.dl || tag === Tag.table;
}

/**
 * Keeps what would otherwise leave a hole: the rest of a list or table that is mostly kept; a table, code or a quotation
 * after kept text; and a heading, or the line under one, between kept units.
 */
export function fillHoles(reading: PageReading, scores: Float32Array): void {
  const { page: { elements }, units, boxes, measures: { size, sizeBefore, linkShare } } = reading;
  const tagOf = (box: number): number => elements.tag[boxes.element[box]];
  const isKept = (unit: number): boolean => unit >= 0 && unit < units.count && scores[unit] >= 0.5;
  const isHeading = (unit: number): boolean =>
    (units.flags[unit] & Flag.heading) !== 0 || tagOf(units.container[unit]) === Tag.summary;

  // For each box, the nearest list or table among itself and its ancestors.
  const lists = integers(boxes.count), keptSize = floats(boxes.count);
  for (let box = 1; box < boxes.count; box++) {
    lists[box] = isListTag(tagOf(box)) ? box : lists[boxes.parent[box]];
  }
  for (let unit = 0; unit < units.count; unit++) if (isKept(unit)) keptSize[lists[units.container[unit]]] += size[unit];

  const belongs = (unit: number): boolean => {
    const tag = tagOf(units.container[unit]), list = lists[units.container[unit]], isLinks = linkShare[unit] > 0.5;
    if (isKept(unit - 1) && units.flags[unit] & (Flag.code | Flag.quote)) return true;
    if (size[unit] > SHORT) return false;
    const isAmid = isKept(unit - 1) && isKept(unit + 1);
    if (isAmid && (isHeading(unit) || isHeading(unit - 1) && !isLinks)) return true;
    const isMostlyKept = list > 0 && 2 * keptSize[list] > totalIn(boxes, list, sizeBefore);
    if (tagOf(list) !== Tag.table) return isMostlyKept;
    // Links in a table are more often buttons or a menu than data, and blocks inside a cell are the page's layout.
    return (tag === Tag.td || tag === Tag.th) && !isLinks && (isMostlyKept || isKept(boxes.firstUnit[list] - 1));
  };
  for (let unit = 1; unit < units.count; unit++) {
    if (!isKept(unit) && scores[unit] >= LEAST_SCORE && belongs(unit)) scores[unit] = KEPT;
  }
}
