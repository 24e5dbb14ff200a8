/** What the last stage sees of a unit: its page's verdict, and its site's votes on the places that it is in. */
import { FeatureTable } from "../auto/features/table.ts";
import { totalIn, unitsIn } from "../auto/outline.ts";
import { REPEAT } from "../auto/reasons.ts";
import { floats, integers } from "../auto/scratch.ts";
import { Flag } from "../scan/tags.ts";
import type { Sketch } from "./sketch.ts";
import {
  meanVote,
  pagesWithBox,
  pagesWithUnit,
  sharedPlacesOf,
  type SiteEvidence,
  Vote,
  VOTES,
  weigh,
  type Weighing,
} from "./votes.ts";

/** The features of a unit on its site. */
export const SITE_FEATURES: FeatureTable = new FeatureTable();

const Feature = SITE_FEATURES.declare(
  "pageScore",
  "size",
  "linkShare",
  "isHeading",
  "inCodeOrQuotation",
  "inItem",
  "inCell",
  "inControl",
  "textRecurs",
  "textShare",
  "textShareOfPlace",
  "openingShare",
  "ownTextBefore",
  "ownTextAfter",
  "ownTextInSection",
  "ownTextNearby",
  "unitsFromContainerStart",
  "unitsToContainerEnd",
  "previousScore",
  "nextScore",
  "previousRecurs",
  "nextRecurs",
  "scoreOfItsLike",
  "inContainer",
  "isBareInTrunk",
  "trunkScoreHere",
  "branchScoreHere",
  "branchLinksHere",
  "branchRecursHere",
  "branchOwnTextHere",
  "branchSizeHere",
  "parentScoreHere",
  "parentRecursHere",
  "parentPlaceKept",
  "containerKept",
  "containerRecurring",
  "pages",
  "sharedPlaces",
  "recurringShareOfPage",
  "ownShareOfContent",
  "documentation",
  "reason",
  "repeatsEarlierText",
  "nameScore",
  "inTitle",
  "unitsFromHeadline",
  "pagesWithText",
  "widgetLinksHere",
  "widgetRecursHere",
  "widgetSizeHere",
  "widgetFromEdge",
  "branchFromEdge",
  "branchHasHeadline",
);

/** The boxes above a unit whose votes it is told. {@link PageOnSite} says which they are. */
const FIRST_VOTE = {
  own: SITE_FEATURES.declareEach("ownPlace", Object.keys(Vote)),
  trunk: SITE_FEATURES.declareEach("trunk", Object.keys(Vote)),
  branch: SITE_FEATURES.declareEach("branch", Object.keys(Vote)),
  widget: SITE_FEATURES.declareEach("widget", Object.keys(Vote)),
};

/** A box that holds this share of its pages' own text is on the trunk, which leads from the root to the content. */
const TRUNK_COVER = 0.85;

/** A page as its site sees it. It holds until the next page is read. */
export interface PageOnSite extends Weighing {
  sketch: Sketch;
  evidence: SiteEvidence;
  /** The deepest box of the trunk, which is where the site has its content. */
  container: number;
  /** For each box, the nearest of itself and its ancestors that is on the trunk. */
  trunk: Int32Array;
  /** For each box, the child of the trunk that it is in. */
  branch: Int32Array;
  /** For each box, the one between it and the trunk that looks most like a part of the template. */
  widget: Int32Array;
  /** For each unit, the first heading from it on. */
  nextHeading: Int32Array;
  /** For each place, the size of this page's text directly in it, and that times its score. */
  placeSize: Float32Array;
  placeKept: Float32Array;
  /** See {@link sharedPlacesOf}. */
  sharedPlaces: number;
}

/** Finds the trunk and the widgets of a page. */
export function layoutOf(sketch: Sketch, evidence: SiteEvidence): PageOnSite {
  const weighing = weigh(sketch, evidence.counts[0], (unit) => pagesWithUnit(sketch, evidence, unit)),
    { boxes, judgement: { flags, size, scores } } = sketch;
  const count = boxes.parent.length, pages = evidence.counts[0], units = flags.length;
  const trunk = integers(count), branch = integers(count), widget = integers(count), likeness = floats(count);
  let container = 0;
  for (let box = 1; box < count; box++) {
    const parent = boxes.parent[box], pagesWith = pagesWithBox(evidence, box);
    const isTrunk = parent === container && pagesWith > 1 && unitsIn(boxes, box) > 1 &&
      meanVote(evidence, box, Vote.cover) >= TRUNK_COVER &&
      totalIn(boxes, box, weighing.ownBefore) >= totalIn(boxes, parent, weighing.ownBefore) / 4;
    if (isTrunk) container = box;
    trunk[box] = isTrunk ? box : trunk[parent];
    branch[box] = trunk[parent] === parent ? box : branch[parent];
    const own = isTrunk ? 0 : pagesWith / pages * (1.01 - meanVote(evidence, box, Vote.kept)) *
      (1 + meanVote(evidence, box, Vote.once));
    likeness[box] = Math.max(own, likeness[parent]);
    widget[box] = own >= likeness[parent] ? box : widget[parent];
  }
  const nextHeading = integers(units + 1), placeSize = floats(count), placeKept = floats(count);
  nextHeading[units] = units;
  for (let unit = units - 1; unit >= 0; unit--) {
    const place = evidence.placeOfBox[sketch.box[unit]];
    nextHeading[unit] = flags[unit] & Flag.heading ? unit : nextHeading[unit + 1];
    placeSize[place] += size[unit];
    placeKept[place] += size[unit] * scores[unit];
  }
  const sharedPlaces = sharedPlacesOf(evidence);
  return {
    ...weighing,
    sketch,
    evidence,
    container,
    trunk,
    branch,
    widget,
    nextHeading,
    placeSize,
    placeKept,
    sharedPlaces,
  };
}

/** Writes a unit's features to `row`. */
export function describeOnSite(layout: PageOnSite, unit: number, row: Float32Array): void {
  const { sketch, evidence, container, recurs, sizeBefore, keptBefore, linksBefore, recurringBefore, ownBefore } =
    layout;
  const { boxes, judgement: { scores, size, linkShare, flags, reasons } } = sketch, { counts, placeOfBox } = evidence;
  const count = scores.length, pages = counts[0], box = sketch.box[unit], place = placeOfBox[box];
  const trunk = layout.trunk[box], branch = layout.branch[box], widget = layout.widget[box];
  const shareIn = (up: number, before: Float32Array): number =>
    totalIn(boxes, up, before) / (totalIn(boxes, up, sizeBefore) + 0.01);
  let parent = box;
  for (let step = 0; step < 8 && parent > 0 && unitsIn(boxes, parent) === 1; step++) parent = boxes.parent[parent];
  const withText = pagesWithUnit(sketch, evidence, unit);
  const allOwn = ownBefore[count] + 0.01, sectionEnd = layout.nextHeading[unit + 1];

  row[Feature.pageScore] = scores[unit];
  row[Feature.size] = size[unit];
  row[Feature.linkShare] = linkShare[unit];
  row[Feature.isHeading] = flags[unit] & Flag.heading;
  row[Feature.inCodeOrQuotation] = flags[unit] & (Flag.code | Flag.quote);
  row[Feature.inItem] = flags[unit] & Flag.item;
  row[Feature.inCell] = flags[unit] & Flag.cell;
  row[Feature.inControl] = flags[unit] & (Flag.control | Flag.hidden | Flag.noscript);
  row[Feature.textRecurs] = recurs[unit];
  row[Feature.textShare] = (withText - 1) / (pages - 1);
  row[Feature.textShareOfPlace] = (withText - 1) / pagesWithBox(evidence, box);
  row[Feature.openingShare] = (Math.min(counts[sketch.openings[unit]], pagesWithBox(evidence, box)) - 1) / (pages - 1);
  row[Feature.ownTextBefore] = ownBefore[unit];
  row[Feature.ownTextAfter] = ownBefore[count] - ownBefore[unit + 1];
  row[Feature.ownTextInSection] = ownBefore[sectionEnd] - ownBefore[unit + 1];
  row[Feature.ownTextNearby] = Math.min(
    ownBefore[unit] - ownBefore[Math.max(0, unit - 4)],
    ownBefore[Math.min(count, unit + 5)] - ownBefore[unit + 1],
  );
  row[Feature.unitsFromContainerStart] = unit - boxes.firstUnit[container];
  row[Feature.unitsToContainerEnd] = boxes.endUnit[container] - 1 - unit;
  row[Feature.previousScore] = unit > 0 ? scores[unit - 1] : 0;
  row[Feature.nextScore] = unit + 1 < count ? scores[unit + 1] : 0;
  row[Feature.previousRecurs] = unit > 0 ? recurs[unit - 1] : 1;
  row[Feature.nextRecurs] = unit + 1 < count ? recurs[unit + 1] : 1;
  row[Feature.scoreOfItsLike] = (layout.placeKept[place] - size[unit] * scores[unit]) /
    (layout.placeSize[place] - size[unit] + 1);
  row[Feature.inContainer] = +(trunk === container);
  row[Feature.isBareInTrunk] = +(place === placeOfBox[trunk]);
  row[Feature.trunkScoreHere] = shareIn(trunk, keptBefore);
  row[Feature.branchScoreHere] = shareIn(branch, keptBefore);
  row[Feature.branchLinksHere] = shareIn(branch, linksBefore);
  row[Feature.branchRecursHere] = shareIn(branch, recurringBefore);
  row[Feature.branchOwnTextHere] = totalIn(boxes, branch, ownBefore) / allOwn;
  row[Feature.branchSizeHere] = totalIn(boxes, branch, sizeBefore);
  row[Feature.parentScoreHere] = shareIn(parent, keptBefore);
  row[Feature.parentRecursHere] = shareIn(parent, recurringBefore);
  row[Feature.parentPlaceKept] = meanVote(evidence, parent, Vote.kept);
  row[Feature.containerKept] = meanVote(evidence, container, Vote.ownKept);
  row[Feature.containerRecurring] = meanVote(evidence, container, Vote.recurring);
  row[Feature.pages] = pages;
  row[Feature.sharedPlaces] = layout.sharedPlaces;
  row[Feature.recurringShareOfPage] = shareIn(0, recurringBefore);
  row[Feature.ownShareOfContent] = allOwn / (keptBefore[count] + 1);
  row[Feature.documentation] = sketch.documentation;
  row[Feature.reason] = reasons[unit];
  row[Feature.repeatsEarlierText] = Number(reasons[unit] === REPEAT);
  row[Feature.nameScore] = sketch.nameScore[unit];
  row[Feature.inTitle] = sketch.inTitle[unit];
  row[Feature.unitsFromHeadline] = sketch.headline < 0 ? 1e4 : unit - sketch.headline;
  row[Feature.pagesWithText] = withText;
  row[Feature.widgetLinksHere] = shareIn(widget, linksBefore);
  row[Feature.widgetRecursHere] = shareIn(widget, recurringBefore);
  row[Feature.widgetSizeHere] = totalIn(boxes, widget, sizeBefore);
  row[Feature.widgetFromEdge] = Math.min(
    ownBefore[boxes.firstUnit[widget]],
    ownBefore[count] - ownBefore[boxes.endUnit[widget]],
  );
  row[Feature.branchFromEdge] = Math.min(
    boxes.firstUnit[branch] - boxes.firstUnit[trunk],
    boxes.endUnit[trunk] - boxes.endUnit[branch],
  );
  row[Feature.branchHasHeadline] = Number(
    sketch.headline >= boxes.firstUnit[branch] && sketch.headline < boxes.endUnit[branch],
  );
  describeVotes(evidence, box, row, FIRST_VOTE.own);
  describeVotes(evidence, trunk, row, FIRST_VOTE.trunk);
  describeVotes(evidence, branch, row, FIRST_VOTE.branch);
  describeVotes(evidence, widget, row, FIRST_VOTE.widget);
}

function describeVotes(evidence: SiteEvidence, box: number, row: Float32Array, first: number): void {
  row[first + Vote.pages] = (pagesWithBox(evidence, box) - 1) / (evidence.counts[0] - 1);
  for (let column = 1; column < VOTES; column++) row[first + column] = meanVote(evidence, box, column);
}
