import { Flag, Tag } from "../../scan/tags.ts";
import { surroundingBox, unitsIn } from "../outline.ts";
import { floats, integers } from "../scratch.ts";
import { roleBits } from "../vocabulary.ts";
import { Sign, signAt } from "../wording.ts";
import { PAGE_FEATURES, type Sheet } from "./table.ts";

const Feature = PAGE_FEATURES.declare(
  "endingsBefore",
  "proseSinceEnding",
  "inArticle",
  "rankInGroup",
  "restOfGroup",
  "introduction",
  "proseFromHeadline",
  "sharedWithHeadline",
  "headlineSize",
  "unitsFromHeading",
  "headingWordScore",
  "headingLinkShare",
  "previousLinkShare",
  "previousWordScore",
  "previousIsAlike",
  "nextSize",
  "nextLinkShare",
  "elementsToNext",
  "nextIsAlike",
);

/** Where each unit stands: in the page, from the headline and the last heading, and between its neighbours. */
export function describePlace(sheet: Sheet, doubted: readonly number[]): void {
  const { reading, tokens: { worded }, rows, width, headline } = sheet;
  const { page: { text, blocks, elements }, units, boxes, likeness: { group, groupUnits, rank } } = reading;
  const { size, linkShare, proseBefore } = reading.measures, { count } = units;
  // The headline's ancestors, and for every other box the nearest of them.
  const meeting = integers(boxes.count), article = integers(boxes.count);
  for (let up = headline < 0 ? 0 : units.box[headline]; up > 0; up = boxes.parent[up]) meeting[up] = up;
  for (let box = 1; box < boxes.count; box++) {
    meeting[box] ||= meeting[boxes.parent[box]];
    article[box] = elements.tag[boxes.element[box]] === Tag.article ? box : article[boxes.parent[box]];
  }
  const { endings, lastEnding, lastHeading } = landmarksOf(sheet);
  const elementOf = (unit: number): number =>
    unit < 0 ? 0 : unit < count ? boxes.element[units.box[unit]] : elements.count;

  for (const unit of doubted) {
    const at = unit * width, box = units.box[unit], element = boxes.element[box], heading = lastHeading[unit];
    const lead = boxes.firstUnit[surroundingBox(reading, unit)] - 1;
    const isIntroduced = lead >= 0 && signAt(text, blocks.end[units.firstBlock[lead + 1] - 1] - 1) === Sign.colon;
    rows[at + Feature.endingsBefore] = endings[unit];
    rows[at + Feature.proseSinceEnding] = (proseBefore[unit] - lastEnding[unit]) / (proseBefore[count] + 1);
    rows[at + Feature.inArticle] = article[box] === 0 ? 1 : meeting[article[box]] === article[box] ? 2 : 0;
    rows[at + Feature.rankInGroup] = rank[unit];
    rows[at + Feature.restOfGroup] = groupUnits[group[unit]] - rank[unit];
    rows[at + Feature.introduction] = isIntroduced ? size[lead] : 0;
    rows[at + Feature.proseFromHeadline] = headline < 0 ? 1e6 : proseBefore[unit] - proseBefore[headline];
    rows[at + Feature.sharedWithHeadline] = unitsIn(boxes, meeting[box]) / count;
    rows[at + Feature.headlineSize] = headline < 0 ? -1 : size[headline];
    rows[at + Feature.unitsFromHeading] = unit - heading;
    if (heading >= 0) {
      rows[at + Feature.headingWordScore] = worded[heading];
      rows[at + Feature.headingLinkShare] = linkShare[heading];
    }
    if (unit > 0) {
      rows[at + Feature.previousLinkShare] = linkShare[unit - 1];
      rows[at + Feature.previousWordScore] = worded[unit - 1];
      rows[at + Feature.previousIsAlike] = +(group[unit - 1] === group[unit]);
    }
    if (unit + 1 < count) {
      rows[at + Feature.nextSize] = size[unit + 1];
      rows[at + Feature.nextLinkShare] = linkShare[unit + 1];
      rows[at + Feature.elementsToNext] = elementOf(unit + 1) - element;
      rows[at + Feature.nextIsAlike] = +(group[unit + 1] === group[unit]);
    }
  }
}

/** The roles that often come just after an article, and the running text that an article has at least. */
const ENDING_ROLES = roleBits("comment", "related", "footer", "share"), ARTICLE_PROSE = 300;

/** What comes before each unit. */
interface WhatPrecedes {
  /** How many boxes with an ending role, and the running text before the last of them. */
  endings: Int32Array;
  lastEnding: Float32Array;
  lastHeading: Int32Array;
}

function landmarksOf({ reading: { units, measures: { proseBefore } }, tokens, headline }: Sheet): WhatPrecedes {
  const endings = integers(units.count), lastEnding = floats(units.count), lastHeading = integers(units.count);
  const least = proseBefore[Math.max(0, headline)] + ARTICLE_PROSE;
  for (let unit = 0, box = 0, passed = 0, ending = 0, heading = -1; unit < units.count; unit++) {
    for (; box <= units.box[unit]; box++) {
      if (!(tokens.roles[box] & ENDING_ROLES) || proseBefore[unit] <= Math.max(least, ending)) continue;
      passed++;
      ending = proseBefore[unit];
    }
    endings[unit] = passed;
    lastEnding[unit] = ending;
    lastHeading[unit] = heading;
    if (units.flags[unit] & Flag.heading) heading = unit;
  }
  return { endings, lastEnding, lastHeading };
}
