/** The cheapest features, which every unit gets. They settle most units, so that the others need not be made. */
import { Flag } from "../../scan/tags.ts";
import { surroundingBox, totalIn } from "../outline.ts";
import { PAGE_KINDS } from "../vocabulary.ts";
import { PAGE_FEATURES, type Sheet } from "./table.ts";

const Feature = PAGE_FEATURES.declare(
  "size",
  "blocks",
  "linkShare",
  "prose",
  "wordScore",
  "nameScore",
  "worstName",
  "bestName",
  "hidden",
  "position",
  "proseBefore",
  "unitsFromHeadline",
  "proseJustBefore",
  "proseJustAfter",
  "groupProse",
  "groupSize",
  "groupLinkShare",
  "parentProse",
  "parentLinkShare",
  "parentWordScore",
  "grandparentProse",
  "grandparentLinkShare",
  "grandparentWordScore",
  "thirdProse",
  "thirdLinkShare",
  "pageProse",
  "pageProseShare",
  "knownWords",
  "isCopy",
);
const FIRST_KIND = PAGE_FEATURES.declareEach("kind", PAGE_KINDS);

/** Describes each unit at a glance: its size and links, the scores of its tokens, and the text around it. */
export function describeAtAGlance({ reading, tokens, rows, width, headline }: Sheet): void {
  const { units, boxes, likeness, measures: { size, linkShare, prose, sizeBefore, linksBefore, proseBefore } } =
    reading;
  const { count, firstBlock } = units, perProse = 1 / (proseBefore[count] + 1), perSize = 1 / sizeBefore[count];
  for (let unit = 0, at = 0; unit < count; unit++, at += width) {
    const box = units.box[unit], flags = units.flags[unit], group = likeness.group[unit];
    const parent = surroundingBox(reading, unit), grandparent = boxes.wider[parent], third = boxes.wider[grandparent];
    rows[at + Feature.size] = size[unit];
    rows[at + Feature.blocks] = firstBlock[unit + 1] - firstBlock[unit];
    rows[at + Feature.linkShare] = linkShare[unit];
    rows[at + Feature.prose] = prose[unit];
    rows[at + Feature.wordScore] = tokens.worded[unit];
    rows[at + Feature.nameScore] = tokens.inherited[box] + tokens.own[box];
    rows[at + Feature.worstName] = tokens.worst[box];
    rows[at + Feature.bestName] = tokens.best[box];
    rows[at + Feature.hidden] = flags & Flag.hidden ? 3 : flags & Flag.ariaHidden ? 2 : flags & Flag.noscript ? 1 : 0;
    rows[at + Feature.position] = unit / count;
    rows[at + Feature.proseBefore] = proseBefore[unit] * perProse;
    rows[at + Feature.unitsFromHeadline] = headline < 0 ? 1e4 : unit - headline;
    rows[at + Feature.proseJustBefore] = proseBefore[unit] - proseBefore[Math.max(0, unit - 3)];
    rows[at + Feature.proseJustAfter] = proseBefore[Math.min(count, unit + 4)] - proseBefore[unit + 1];
    rows[at + Feature.groupProse] = likeness.groupProse[group] * perProse;
    rows[at + Feature.groupSize] = likeness.groupSize[group] * perSize;
    rows[at + Feature.groupLinkShare] = likeness.groupLinks[group] / likeness.groupSize[group];
    rows[at + Feature.parentProse] = totalIn(boxes, parent, proseBefore) * perProse;
    rows[at + Feature.parentLinkShare] = totalIn(boxes, parent, linksBefore) / totalIn(boxes, parent, sizeBefore);
    rows[at + Feature.parentWordScore] = totalIn(boxes, parent, tokens.wordedBefore) /
      totalIn(boxes, parent, firstBlock);
    rows[at + Feature.grandparentProse] = totalIn(boxes, grandparent, proseBefore) * perProse;
    rows[at + Feature.grandparentLinkShare] = totalIn(boxes, grandparent, linksBefore) /
      totalIn(boxes, grandparent, sizeBefore);
    rows[at + Feature.grandparentWordScore] = totalIn(boxes, grandparent, tokens.wordedBefore) /
      totalIn(boxes, grandparent, firstBlock);
    rows[at + Feature.thirdProse] = totalIn(boxes, third, proseBefore) * perProse;
    rows[at + Feature.thirdLinkShare] = totalIn(boxes, third, linksBefore) / totalIn(boxes, third, sizeBefore);
    rows[at + Feature.pageProse] = proseBefore[count];
    rows[at + Feature.pageProseShare] = proseBefore[count] * perSize;
    rows[at + Feature.knownWords] = tokens.known;
    rows[at + Feature.isCopy] = +(likeness.original[unit] < unit);
    for (let kind = 0; kind < PAGE_KINDS.length; kind++) rows[at + FIRST_KIND + kind] = tokens.kinds[kind];
  }
}
