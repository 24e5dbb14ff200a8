/** Turns the model's odds into scores, such that a unit stays exactly when its score is at least a half. */
import { blockText } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";
import type { Sheet } from "./features/table.ts";
import { oddsOf, probabilityOf } from "./forest.ts";
import { totalIn } from "./outline.ts";
import type { PageReading } from "./reading.ts";
import { floats } from "./scratch.ts";
import { DOCUMENTATION, roleBits } from "./vocabulary.ts";
import { fillHoles, KEPT } from "./wholes.ts";

/** The model's chance at which a unit stays, on a page where it is least sure. */
const LEAST_THRESHOLD = 0.25;
/** The score of a unit that a rule drops, but that its site may still speak for. */
const DROPPED = 0.1;

/** The score of each unit. That of a unit which must not stay, whatever its site says, is 0. */
export function decide(sheet: Sheet, odds: Float32Array): Float32Array {
  const { reading } = sheet, scores = new Float32Array(odds.length), chances = floats(odds.length);
  for (let unit = 0; unit < odds.length; unit++) chances[unit] = probabilityOf(odds[unit]);
  const shift = oddsOf(Math.max(LEAST_THRESHOLD, expectedF1(chances, reading.measures.size) / 2));
  for (let unit = 0; unit < odds.length; unit++) scores[unit] = probabilityOf(odds[unit] - shift);
  fillHoles(reading, scores);
  dropHiddenScraps(sheet, scores);
  dropAdvertLabels(sheet, scores);
  // A manual says a thing twice on purpose, in its summary and again in its details, so only a near copy goes there.
  dropCopies(reading, scores, sheet.tokens.kinds[DOCUMENTATION] < 0 ? Infinity : NEAR);
  if (!scores.some((score) => score >= 0.5)) keepBareText(reading, scores);
  return scores;
}

/** The best F1 that the chances promise. Keeping a unit raises it when the unit's chance is over half of it. */
function expectedF1(chances: Float32Array, size: Float32Array): number {
  let f1 = 2 * LEAST_THRESHOLD, content = 1;
  for (let unit = 0; unit < chances.length; unit++) content += chances[unit] * size[unit];
  for (let round = 0; round < 2; round++) {
    let hits = 0, kept = 0;
    for (let unit = 0; unit < chances.length; unit++) {
      if (chances[unit] < f1 / 2) continue;
      hits += chances[unit] * size[unit];
      kept += size[unit];
    }
    f1 = 2 * hits / (kept + content);
  }
  return f1;
}

/** For each box, the nearest of itself and its ancestors that announces a role, else 0. */
function boxesWithRole({ reading: { boxes }, tokens: { roles } }: Sheet, role: number): Float32Array {
  const nearest = floats(boxes.count);
  for (let box = 1; box < boxes.count; box++) nearest[box] = roles[box] & role ? box : nearest[boxes.parent[box]];
  return nearest;
}

const PANEL = roleBits("panel"), ADVERT = roleBits("advert");
/** More hidden content than this is a part of the page that a script reveals. */
const REVEALED = 1500;

/** Hidden text stays only in a tab or a folded panel, or where it is the body of the page. */
function dropHiddenScraps(sheet: Sheet, scores: Float32Array): void {
  const { units: { count, flags, box }, measures: { size } } = sheet.reading;
  let hidden = 0, shown = 0;
  for (let unit = 0; unit < count; unit++) {
    if (scores[unit] < 0.5) continue;
    if (flags[unit] & Flag.hidden) hidden += size[unit];
    else shown += size[unit];
  }
  if (hidden > Math.min(REVEALED, 2 * shown + LABEL_SIZE)) return;
  const panels = boxesWithRole(sheet, PANEL);
  for (let unit = 0; unit < count; unit++) if (flags[unit] & Flag.hidden && panels[box[unit]] === 0) scores[unit] = 0;
}

/** The most text in a label, and in the slot around it. */
const LABEL_SIZE = 30, SLOT_SIZE = 60;

/** A word or two in an advert's slot, amid an article, score well by their neighbours alone. */
function dropAdvertLabels(sheet: Sheet, scores: Float32Array): void {
  const { units, boxes, measures: { size, sizeBefore } } = sheet.reading, slots = boxesWithRole(sheet, ADVERT);
  for (let unit = 0; unit < units.count; unit++) {
    const slot = slots[units.box[unit]];
    if (slot === 0 || size[unit] > LABEL_SIZE || units.flags[unit] & Flag.heading) continue;
    if (totalIn(boxes, slot, sizeBefore) <= SLOT_SIZE) scores[unit] = Math.min(scores[unit], DROPPED);
  }
}

/** Shorter text, such as a price or a heading, is repeated on purpose. */
const COPY_SIZE = 40;
/** A distance in units. */
const NEAR = 5;

/** Pages carry one passage twice, for wide and narrow screens. Code, cells, quotations and verse may repeat. */
function dropCopies(
  { page, units, wording, likeness: { original, group } }: PageReading,
  scores: Float32Array,
  reach: number,
): void {
  const firstKept = new Map<number, number>();
  for (let unit = 0; unit < units.count; unit++) {
    if (scores[unit] < 0.5 || wording.size[unit] < COPY_SIZE) continue;
    const block = units.firstBlock[unit],
      tag = page.elements.tag[page.blocks.element[block]],
      flags = units.flags[unit];
    if (flags & (Flag.code | Flag.quote) || tag === Tag.td || tag === Tag.th) continue;
    const first = firstKept.getOrInsert(original[unit], unit), isHidden = flags & (Flag.hidden | Flag.ariaHidden);
    // A copy in the same markup as the first, such as a refrain, is the author's own.
    if (first === unit || unit - first > reach || group[first] === group[unit] && !isHidden) continue;
    if (blockText(page, units.firstBlock[first]) === blockText(page, block)) scores[unit] = isHidden ? 0 : DROPPED;
  }
}

/** A page with no links has no menus either, so the little that it shows is all there is to keep. */
function keepBareText({ units, measures }: PageReading, scores: Float32Array): void {
  if (measures.linksBefore[units.count] > 0) return;
  for (let unit = 0; unit < units.count; unit++) {
    if (!(units.flags[unit] & (Flag.hidden | Flag.noscript | Flag.control))) scores[unit] = KEPT;
  }
}
