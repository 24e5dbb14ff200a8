/** Each page votes once on each of its places: on how the text there looks, and on where the place lies. */
import { probabilityOf } from "../auto/forest.ts";
import { totalIn } from "../auto/outline.ts";
import { floats, integers, releaseScratch } from "../auto/scratch.ts";
import { placesIn } from "./places.ts";
import { distinctOf, type Sketch } from "./sketch.ts";

/** The columns of a vote. `pages` is 1, and each of the others is a share, in parts of {@link WHOLE}. */
export const Vote = {
  pages: 0,
  /** Whether the page has just one box in this place. */
  once: 1,
  /** The mean score of its text by the page alone, and of the part that is not on other pages. */
  kept: 2,
  ownKept: 3,
  linked: 4,
  recurring: 5,
  /** The share of the page's own text in its fullest box. */
  cover: 6,
  /** The roots of the shares of the page's own text before its first box, and after its last. */
  before: 7,
  after: 8,
  /** The logarithm of the size of its text. */
  size: 9,
  /** Whether all of it comes before the page's headline. */
  aboveHeadline: 10,
  /** The chance that the page is documentation. */
  documentation: 11,
} as const;
/** How many columns a vote has. */
export const VOTES = 12;
/** The votes of 16 million pages add up within 32 bits. */
export const WHOLE = 255;

/** A page's places, and its vote on each. */
export interface PageBallot {
  /** The distinct places, and for each box the index of its own among those. */
  places: Int32Array;
  placeOfBox: Int32Array;
  /** {@link VOTES} numbers for each place. */
  votes: Uint32Array;
}

/** How a page's text looks beside the rest of its site. Each total is a running one, by unit. */
export interface Weighing {
  /** From 0, for a text that only this page has, to 1 for one that many have. */
  recurs: Float32Array;
  sizeBefore: Float32Array;
  keptBefore: Float32Array;
  linksBefore: Float32Array;
  recurringBefore: Float32Array;
  /** The page's own text is what looks like content and is not on other pages. */
  ownBefore: Float32Array;
}

/** From 0 to 1: how far something that `count` of a site's `pages` have is the site's, and not one page's. */
export function recurrence(count: number, pages: number): number {
  // A section's menu is on a small share of a large site, so the root of its pages is enough.
  return Math.min(1, Math.max(0, count - 1) / Math.sqrt(Math.max(1, pages - 1)));
}

/** Even what the page model rejects is a little likely to be the page's own. */
const LEAST_SCORE = 0.03;
/** Links count for little, since a page's table of contents is its own too, but stands beside its content. */
const LINK_DISCOUNT = 0.9;

/** Weighs a page's text, given how many of its site's pages have each unit's text. It holds until the next page is read. */
export function weigh(
  { judgement: { scores, size, linkShare } }: Sketch,
  pages: number,
  pagesWithText: (unit: number) => number,
): Weighing {
  releaseScratch();
  const count = scores.length, recurs = floats(count), sizeBefore = floats(count + 1), keptBefore = floats(count + 1);
  const linksBefore = floats(count + 1), recurringBefore = floats(count + 1), ownBefore = floats(count + 1);
  for (let unit = 0; unit < count; unit++) {
    const own = size[unit], score = Math.max(scores[unit], LEAST_SCORE) * (1 - LINK_DISCOUNT * linkShare[unit]);
    recurs[unit] = recurrence(pagesWithText(unit), pages);
    sizeBefore[unit + 1] = sizeBefore[unit] + own;
    keptBefore[unit + 1] = keptBefore[unit] + own * scores[unit];
    linksBefore[unit + 1] = linksBefore[unit] + own * linkShare[unit];
    recurringBefore[unit + 1] = recurringBefore[unit] + own * recurs[unit];
    ownBefore[unit + 1] = ownBefore[unit] + own * score * (1 - recurs[unit]);
  }
  return { recurs, sizeBefore, keptBefore, linksBefore, recurringBefore, ownBefore };
}

/** A page's ballot, given how many pages have each of its marks. */
export function ballotOf(sketch: Sketch, counts: Uint32Array): PageBallot {
  const { sizeBefore, keptBefore, linksBefore, recurringBefore, ownBefore } = weigh(
    sketch,
    counts[0],
    (unit) => counts[sketch.texts[unit]],
  );
  const { boxes, marks, names } = sketch, hashes = integers(names.length), pagesWith = integers(names.length);
  for (let name = 0; name < names.length; name++) {
    hashes[name] = marks[names[name]];
    pagesWith[name] = counts[names[name]];
  }
  const { distinct: places, indices: placeOfBox } = distinctOf(placesIn(boxes, hashes, pagesWith, counts[0]));

  const sums = floats(places.length * VOTES), allOwn = ownBefore[sketch.box.length];
  for (let box = 0; box < placeOfBox.length; box++) {
    if (box > 0 && boxes.tag[box] === 0) continue;
    const at = placeOfBox[box] * VOTES, own = totalIn(boxes, box, ownBefore);
    if (sums[at + Vote.once]++ === 0) sums[at + Vote.before] = ownBefore[boxes.firstUnit[box]];
    sums[at + Vote.after] = allOwn - ownBefore[boxes.endUnit[box]];
    sums[at + Vote.aboveHeadline] = Number(boxes.endUnit[box] <= sketch.headline);
    sums[at + Vote.cover] = Math.max(sums[at + Vote.cover], own);
    sums[at + Vote.size] += totalIn(boxes, box, sizeBefore);
    sums[at + Vote.kept] += totalIn(boxes, box, keptBefore);
    sums[at + Vote.ownKept] += own;
    sums[at + Vote.linked] += totalIn(boxes, box, linksBefore);
    sums[at + Vote.recurring] += totalIn(boxes, box, recurringBefore);
  }
  const votes = new Uint32Array(sums.length), perOwn = 1 / (allOwn + 0.01);
  const documentation = parts(probabilityOf(sketch.documentation));
  for (let at = 0; at < votes.length; at += VOTES) {
    const size = sums[at + Vote.size] + 0.01;
    votes[at + Vote.pages] = 1;
    votes[at + Vote.once] = sums[at + Vote.once] === 1 ? WHOLE : 0;
    votes[at + Vote.kept] = parts(sums[at + Vote.kept] / size);
    votes[at + Vote.ownKept] = parts(sums[at + Vote.ownKept] / (size - sums[at + Vote.recurring] + 1));
    votes[at + Vote.linked] = parts(sums[at + Vote.linked] / size);
    votes[at + Vote.recurring] = parts(sums[at + Vote.recurring] / size);
    votes[at + Vote.cover] = parts(sums[at + Vote.cover] * perOwn);
    votes[at + Vote.before] = parts(Math.sqrt(sums[at + Vote.before] * perOwn));
    votes[at + Vote.after] = parts(Math.sqrt(sums[at + Vote.after] * perOwn));
    votes[at + Vote.size] = parts((32 - Math.clz32(size)) / 16);
    votes[at + Vote.aboveHeadline] = parts(sums[at + Vote.aboveHeadline]);
    votes[at + Vote.documentation] = documentation;
  }
  return { places, placeOfBox: placeOfBox.slice(), votes };
}

function parts(share: number): number {
  return Math.round(WHOLE * Math.min(1, Math.max(0, share)));
}

/** What a page learnt from its site. */
export interface SiteEvidence extends Pick<PageBallot, "places" | "placeOfBox"> {
  /** For each of its marks, how many pages have it. The first is the number of the site's pages. */
  counts: Uint32Array;
  /** For each of its places, the sum of the pages' votes. */
  totals: Uint32Array;
}

/** The mean vote in one column on the place of a box, from 0 to 1. */
export function meanVote({ placeOfBox, totals }: SiteEvidence, box: number, column: number): number {
  const at = placeOfBox[box] * VOTES;
  return totals[at + column] / (WHOLE * totals[at + Vote.pages] || 1);
}

/** How many pages have the place of a box. */
export function pagesWithBox({ placeOfBox, totals }: SiteEvidence, box: number): number {
  return totals[placeOfBox[box] * VOTES + Vote.pages];
}

/** At most how many pages have a unit's text in the same place. Elsewhere it is no sign of a template. */
export function pagesWithUnit({ texts, box }: Sketch, evidence: SiteEvidence, unit: number): number {
  return Math.min(evidence.counts[texts[unit]], pagesWithBox(evidence, box[unit]));
}

/** The share of a page's boxes whose places recur on its site. */
export function sharedPlacesOf(evidence: SiteEvidence): number {
  const boxes = evidence.placeOfBox.length;
  let shared = 0;
  for (let box = 1; box < boxes; box++) shared += recurrence(pagesWithBox(evidence, box), evidence.counts[0]);
  return shared / boxes;
}

/** Unrelated pages have some places in common by chance, such as `body > div`, but hardly ever the text in them. */
const CHANCE_LIKENESS = 0.55;

/** Whether a page has a template in common with others. If not, as in a folder of many sites, its own verdict stands. */
export function sharesTemplate(sketch: Sketch, evidence: SiteEvidence): boolean {
  const { scores } = sketch.judgement;
  let clutter = 0, recurring = 0;
  for (let unit = 0; unit < scores.length; unit++) {
    if (scores[unit] >= 0.5) continue;
    clutter++;
    recurring += recurrence(pagesWithUnit(sketch, evidence, unit), evidence.counts[0]);
  }
  return sharedPlacesOf(evidence) + 2 * recurring / (clutter + 1) > CHANCE_LIKENESS;
}
