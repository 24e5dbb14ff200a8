import { surroundingBox, totalIn, unitsIn } from "../outline.ts";
import { floats } from "../scratch.ts";
import { PAGE_FEATURES, type Sheet } from "./table.ts";

const Feature = PAGE_FEATURES.declare(
  "groupUnits",
  "groupUnitSize",
  "mainGroupProse",
  "mainGroupShare",
  "pagePrices",
  "worstOpening",
  "positionInParent",
  "parentOpening",
  "parentSize",
  "parentUnitSize",
  "parentImages",
  "parentFields",
  "parentNameScore",
  "grandparentUnitSize",
  "grandparentImages",
  "grandparentFields",
  "grandparentNameScore",
  "thirdUnitSize",
  "thirdNameScore",
  "fourthProse",
  "fourthLinkShare",
  "cards",
  "cardRank",
  "cardLinkShare",
  "cardImages",
  "cardsAgainstLargest",
);

/** A box with more of the page's running text than this is no mere part of it. */
const PART_SHARE = 0.6;

/** What each unit is part of: the units in the same markup, its card in a list of cards, and its ancestors. */
export function describeGroups({ reading, tokens, rows, width }: Sheet, doubted: readonly number[]): void {
  const { page: { elements }, units, boxes, likeness, measures } = reading, { worded, inherited } = tokens;
  const { sizeBefore, linksBefore, proseBefore, pricesBefore, imagesBefore, fieldsBefore } = measures;
  const allProse = proseBefore[units.count] + 1, allSize = sizeBefore[units.count];
  const sizeOf = (box: number): number => totalIn(boxes, box, sizeBefore);
  const perUnit = (box: number, before: Int32Array): number =>
    (before[elements.end[boxes.element[box]]] - before[boxes.element[box]]) / unitsIn(boxes, box);

  // For each box, the worst first words among the parts that it is in, and the size of its cards that have pictures.
  const worstOpening = floats(boxes.count), gallerySize = floats(boxes.count);
  let largestGallery = 1, mainGroup = 0;
  for (let box = 1; box < boxes.count; box++) {
    const above = boxes.parent[box], isPart = totalIn(boxes, box, proseBefore) < PART_SHARE * allProse;
    if (isPart) worstOpening[box] = Math.min(worstOpening[above], worded[boxes.firstUnit[box]]);
    if (likeness.card[box] !== box || perUnit(box, imagesBefore) === 0) continue;
    largestGallery = Math.max(largestGallery, gallerySize[above] += sizeOf(box));
  }
  for (let unit = 0; unit < units.count; unit++) mainGroup = Math.max(mainGroup, likeness.groupProse[unit]);

  for (const unit of doubted) {
    const at = unit * width, group = likeness.group[unit], card = likeness.card[units.box[unit]];
    const parent = surroundingBox(reading, unit), grandparent = boxes.wider[parent];
    const third = boxes.wider[grandparent], fourth = boxes.wider[third];
    rows[at + Feature.groupUnits] = likeness.groupUnits[group];
    rows[at + Feature.groupUnitSize] = likeness.groupSize[group] / likeness.groupUnits[group];
    rows[at + Feature.mainGroupProse] = mainGroup;
    rows[at + Feature.mainGroupShare] = mainGroup / allProse;
    rows[at + Feature.pagePrices] = pricesBefore[units.count] / units.count;
    rows[at + Feature.worstOpening] = worstOpening[parent];
    rows[at + Feature.positionInParent] = (sizeBefore[unit] - sizeBefore[boxes.firstUnit[parent]]) / sizeOf(parent);
    rows[at + Feature.parentOpening] = worded[boxes.firstUnit[parent]];
    rows[at + Feature.parentSize] = sizeOf(parent) / allSize;
    rows[at + Feature.parentUnitSize] = sizeOf(parent) / unitsIn(boxes, parent);
    rows[at + Feature.parentImages] = perUnit(parent, imagesBefore);
    rows[at + Feature.parentFields] = perUnit(parent, fieldsBefore);
    rows[at + Feature.parentNameScore] = inherited[parent] - inherited[grandparent];
    rows[at + Feature.grandparentUnitSize] = sizeOf(grandparent) / unitsIn(boxes, grandparent);
    rows[at + Feature.grandparentImages] = perUnit(grandparent, imagesBefore);
    rows[at + Feature.grandparentFields] = perUnit(grandparent, fieldsBefore);
    rows[at + Feature.grandparentNameScore] = inherited[grandparent] - inherited[third];
    rows[at + Feature.thirdUnitSize] = sizeOf(third) / unitsIn(boxes, third);
    rows[at + Feature.thirdNameScore] = inherited[third] - inherited[fourth];
    rows[at + Feature.fourthProse] = totalIn(boxes, fourth, proseBefore) / allProse;
    rows[at + Feature.fourthLinkShare] = totalIn(boxes, fourth, linksBefore) / sizeOf(fourth);
    if (card === 0) continue;
    rows[at + Feature.cards] = likeness.alike[card];
    rows[at + Feature.cardRank] = likeness.alikeBefore[card];
    rows[at + Feature.cardLinkShare] = totalIn(boxes, card, linksBefore) / sizeOf(card);
    rows[at + Feature.cardImages] = perUnit(card, imagesBefore);
    rows[at + Feature.cardsAgainstLargest] = gallerySize[boxes.parent[card]] / largestGallery;
  }
}
