import { surroundingBox, totalIn } from "../outline.ts";
import { floats } from "../scratch.ts";
import type { Mass } from "./mass.ts";
import { PAGE_FEATURES, type Sheet } from "./table.ts";

const Feature = PAGE_FEATURES.declare(
  "groupScore",
  "groupContent",
  "kinScore",
  "earlierCopyScore",
  "cardsScore",
  "cardsContent",
  "parentScore",
  "parentContent",
  "scoreBeforeParent",
  "scoreAfterParent",
  "grandparentScore",
  "grandparentContent",
  "scoreBeforeGrandparent",
  "scoreAfterGrandparent",
  "thirdScore",
  "fourthScore",
  "fourthContent",
);

/** The scores of the units that share a unit's markup, its text, its card or an ancestor. */
export function describeRelatives({ reading, rows, width }: Sheet, doubted: readonly number[], mass: Mass): void {
  const { units: { count, box }, boxes, likeness, measures: { size, sizeBefore } } = reading;
  const { group, kin, original } = likeness, { scores, before, total } = mass;
  const groupMass = floats(count), kinMass = floats(count), kinSize = floats(count);
  const bestCopy = floats(count), bestEarlierCopy = floats(count);
  for (let unit = 0; unit < count; unit++) {
    const own = scores[unit] * size[unit];
    groupMass[group[unit]] += own;
    kinMass[kin[unit]] += own;
    kinSize[kin[unit]] += size[unit];
    bestEarlierCopy[unit] = bestCopy[original[unit]];
    bestCopy[original[unit]] = Math.max(bestEarlierCopy[unit], scores[unit]);
  }
  const scoreOfRest = (up: number, unit: number): number =>
    (totalIn(boxes, up, before) - scores[unit] * size[unit]) / (totalIn(boxes, up, sizeBefore) - size[unit] + 1);
  for (const unit of doubted) {
    const at = unit * width, own = scores[unit] * size[unit], others = likeness.groupSize[group[unit]] - size[unit];
    const card = likeness.card[box[unit]], parent = surroundingBox(reading, unit), grandparent = boxes.wider[parent];
    const third = boxes.wider[grandparent], fourth = boxes.wider[third];
    rows[at + Feature.groupScore] = others > 0 ? (groupMass[group[unit]] - own) / others : -1;
    rows[at + Feature.groupContent] = groupMass[group[unit]] / total;
    rows[at + Feature.kinScore] = (kinMass[kin[unit]] - own) / (kinSize[kin[unit]] - size[unit] + 1);
    rows[at + Feature.earlierCopyScore] = bestEarlierCopy[unit];
    rows[at + Feature.cardsScore] = card > 0 ? scoreOfRest(boxes.parent[card], unit) : -1;
    rows[at + Feature.cardsContent] = card > 0 ? totalIn(boxes, boxes.parent[card], before) / total : -1;
    rows[at + Feature.parentScore] = scoreOfRest(parent, unit);
    rows[at + Feature.parentContent] = totalIn(boxes, parent, before) / total;
    rows[at + Feature.scoreBeforeParent] = boxes.firstUnit[parent] > 0 ? scores[boxes.firstUnit[parent] - 1] : 0;
    rows[at + Feature.scoreAfterParent] = boxes.endUnit[parent] < count ? scores[boxes.endUnit[parent]] : 0;
    rows[at + Feature.grandparentScore] = scoreOfRest(grandparent, unit);
    rows[at + Feature.grandparentContent] = totalIn(boxes, grandparent, before) / total;
    rows[at + Feature.scoreBeforeGrandparent] = boxes.firstUnit[grandparent] > 0
      ? scores[boxes.firstUnit[grandparent] - 1]
      : 0;
    rows[at + Feature.scoreAfterGrandparent] = boxes.endUnit[grandparent] < count
      ? scores[boxes.endUnit[grandparent]]
      : 0;
    rows[at + Feature.thirdScore] = scoreOfRest(third, unit);
    rows[at + Feature.fourthScore] = scoreOfRest(fourth, unit);
    rows[at + Feature.fourthContent] = totalIn(boxes, fourth, before) / total;
  }
}
