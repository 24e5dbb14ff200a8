import { Flag, Tag } from "../../scan/tags.ts";
import { surroundingBox, totalIn, unitsIn } from "../outline.ts";
import { ROLES } from "../vocabulary.ts";
import { PAGE_FEATURES, type Sheet } from "./table.ts";

const Feature = PAGE_FEATURES.declare(
  "headingRank",
  "paragraphTag",
  "inItem",
  "inCodeOrQuotation",
  "inCell",
  "inControl",
  "inEmphasis",
  "ownNameScore",
  "elementsInside",
);
const FIRST_ROLE = PAGE_FEATURES.declareEach("role", ROLES);

/** The tags around each unit, and the roles that their names announce. */
export function describeMarkup(sheet: Sheet, doubted: readonly number[]): void {
  const { reading, tokens, rows, width } = sheet, { page: { elements }, units, boxes } = reading;
  for (const unit of doubted) {
    const at = unit * width, box = units.box[unit], container = units.container[unit], flags = units.flags[unit];
    const tag = elements.tag[boxes.element[container]], parent = surroundingBox(reading, unit);
    rows[at + Feature.headingRank] = tag >= Tag.h1 && tag <= Tag.h6 ? Tag.h6 + 1 - tag : flags & Flag.heading ? 1 : 0;
    rows[at + Feature.paragraphTag] = tag === Tag.p ? 2 : tag === Tag.div ? 0 : 1;
    rows[at + Feature.inItem] = flags & Flag.item;
    rows[at + Feature.inCodeOrQuotation] = flags & (Flag.code | Flag.quote);
    rows[at + Feature.inCell] = flags & Flag.cell;
    rows[at + Feature.inControl] = flags & Flag.control;
    rows[at + Feature.inEmphasis] = flags & Flag.emphasis;
    rows[at + Feature.ownNameScore] = tokens.inherited[box] + tokens.own[box] - tokens.inherited[parent];
    rows[at + Feature.elementsInside] = (elements.end[boxes.element[box]] - boxes.element[box]) / unitsIn(boxes, box);
    describeRoles(sheet, unit);
  }
}

/** Deeper markup adds no further roles, and following it would take time for each unit in it. */
const ROLE_BOXES = 16;

/** For each role above a unit, 2 less the share of the page in its nearest box: one around everything means little. */
function describeRoles({ reading: { units, boxes, measures }, tokens, rows, width }: Sheet, unit: number): void {
  const { roles, roleBox } = tokens, whole = measures.proseBefore[units.count] + units.count;
  let seen = 0, box = roleBox[units.box[unit]];
  for (let step = 0; box > 0 && step < ROLE_BOXES; step++, box = roleBox[boxes.parent[box]]) {
    const share = (totalIn(boxes, box, measures.proseBefore) + unitsIn(boxes, box)) / whole;
    for (let bits = roles[box] & ~seen; bits !== 0; bits &= bits - 1) {
      rows[unit * width + FIRST_ROLE + 31 - Math.clz32(bits & -bits)] = 2 - share;
    }
    seen |= roles[box];
  }
}
