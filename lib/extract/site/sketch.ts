/** What a page tells its site: a few arrays of numbers, so that the rounds need neither its HTML nor its text. */
import { Claim } from "../auto/claims.ts";
import type { Sheet } from "../auto/features/table.ts";
import { firstEqual } from "../auto/first_equal.ts";
import type { PageReading } from "../auto/reading.ts";
import { integers } from "../auto/scratch.ts";
import type { PageJudgement } from "../auto/verdict.ts";
import { DOCUMENTATION } from "../auto/vocabulary.ts";
import { Flag } from "../scan/tags.ts";
import { MOST_NAMES, type NamedTree, placeTagOf, readNames } from "./places.ts";

/** A page's boxes and units, with the verdict of the page alone. */
export interface Sketch {
  judgement: PageJudgement;
  boxes: NamedTree & { firstUnit: Int32Array; endUnit: Int32Array };
  /** The box of each unit. */
  box: Int32Array;
  /** The distinct hashes of what the page has: first one that every page has, then its names and its texts. */
  marks: Int32Array;
  /** Indices into `marks`: for each of the boxes' names, for each unit's text, and for the words that open it. */
  names: Int32Array;
  texts: Int32Array;
  openings: Int32Array;
  /** A page that shares either of these with another is a copy of it. */
  fingerprints: [number, number];
  /** For each unit, the score of the names above it, and the share of its words that are in the page's title. */
  nameScore: Float32Array;
  inTitle: Float32Array;
  /** The unit that is most like the title, else -1. */
  headline: number;
  /** The log odds that the page is documentation, where little but the template is clutter. */
  documentation: number;
}

const EVERY_PAGE = 1;

/** Sketches a page that the model has just judged. `moreMarks` are counted too, and come last among its marks. */
export function sketchOf(
  { reading, tokens, inTitle, headline }: Sheet,
  judgement: PageJudgement,
  moreMarks: ArrayLike<number> = [],
): Sketch {
  const { page, units, boxes } = reading;
  const hashes = integers(1 + boxes.count * MOST_NAMES + 2 * units.count);
  const tag = new Int32Array(boxes.count), nameStarts = new Int32Array(boxes.count + 1), names = hashes.subarray(1);
  const isInline = integers(boxes.count);
  for (let unit = 0; unit < units.count; unit++) {
    for (let box = units.box[unit]; box > units.container[unit] && !isInline[box]; box = boxes.parent[box]) {
      isInline[box] = 1;
    }
  }
  let length = 0;
  for (let box = 1; box < boxes.count; box++) {
    tag[box] = placeTagOf(page, boxes.element[box]);
    if (tag[box] !== 0) length = readNames(page, boxes.element[box], names, length);
    nameStarts[box + 1] = length;
    // A paragraph that happens to be all bold, or all one link, is in the place of the other paragraphs.
    if (isInline[box] && length === nameStarts[box]) tag[box] = 0;
  }
  hashes[0] = EVERY_PAGE;
  const firstText = 1 + length, firstOpening = firstText + units.count, end = firstOpening + units.count;
  for (let unit = 0; unit < units.count; unit++) {
    // With its tag, a headline is not the same text as the links to its page.
    hashes[firstText + unit] = textOf(reading, unit) + tag[units.container[unit]] | 1 << 30;
    hashes[firstOpening + unit] = openingOf(reading, unit);
  }
  const { distinct, indices } = distinctOf(hashes.subarray(0, end)),
    marks = new Int32Array(distinct.length + moreMarks.length);
  marks.set(distinct);
  marks.set(moreMarks, distinct.length);
  const ofBoxes = (column: Int32Array): Int32Array => column.slice(0, boxes.count);
  return {
    judgement,
    boxes: {
      parent: ofBoxes(boxes.parent),
      tag,
      nameStarts,
      firstUnit: ofBoxes(boxes.firstUnit),
      endUnit: ofBoxes(boxes.endUnit),
    },
    box: units.box.slice(0, units.count),
    marks,
    names: indices.slice(1, firstText),
    texts: indices.slice(firstText, firstOpening),
    openings: indices.slice(firstOpening, end),
    fingerprints: fingerprintsOf(reading, judgement.scores),
    nameScore: inTitle.map((_, unit) => tokens.inherited[units.box[unit]] + tokens.own[units.box[unit]]),
    inTitle: inTitle.slice(),
    headline,
    documentation: tokens.kinds[DOCUMENTATION],
  };
}

/** The distinct hashes in their order, and for each of `hashes` its index among those. */
export function distinctOf(hashes: Int32Array): { distinct: Int32Array; indices: Int32Array } {
  const indices = firstEqual(hashes), distinct = integers(hashes.length);
  let count = 0;
  for (let at = 0; at < hashes.length; at++) {
    if (indices[at] === at) distinct[count] = hashes[at];
    indices[at] = indices[at] === at ? count++ : indices[indices[at]];
  }
  return { distinct: distinct.slice(0, count), indices };
}

/** A line has at least this many words, and at most this size. */
const LINE_WORDS = 4, LINE_SIZE = 100;

/** A hash of a unit's text. Numbers are ignored in a line such as "Updated on 3 May", but not in data or in prose. */
function textOf({ units, wording: { tokens: { hashes, starts }, gist, size } }: PageReading, unit: number): number {
  const last = starts[unit + 1] - 1;
  const isLine = last - starts[unit] >= LINE_WORDS && size[unit] <= LINE_SIZE && !(units.flags[unit] & Flag.cell);
  return isLine ? gist[unit] : hashes[last];
}

/** A label is followed by its colon within this many characters. */
const LABEL_LENGTH = 16;

/** A hash of a unit's markup and its first two words, or of its label, as in "Next: Installing". */
function openingOf({ page, units, names, wording: { tokens: { hashes, starts } } }: PageReading, unit: number): number {
  const start = page.blocks.start[units.firstBlock[unit]], first = starts[unit];
  let at = start;
  while (at < start + LABEL_LENGTH && page.text.charCodeAt(at) > 32) at++;
  const second = page.text.charCodeAt(at - 1) === 58 || starts[unit + 1] - first < 3 ? 0 : hashes[first + 1];
  return Math.imul(Math.imul(hashes[first], 31) + second, 31) + names.shapes[units.container[unit]] | 1 << 29;
}

/** One hash of all the content, and one of the title and the two longest passages, which an edited copy shares. */
function fingerprintsOf({ wording, measures: { size }, claims }: PageReading, scores: Float32Array): [number, number] {
  const { hashes, starts } = wording.tokens;
  const exact = (unit: number): number => hashes[starts[unit + 1] - 1];
  const isEmpty = !scores.some((score) => score >= 0.5);
  let whole = 0, longest = -1, second = -1;
  for (let unit = 0; unit < scores.length; unit++) {
    if (scores[unit] < 0.5 && !isEmpty) continue;
    whole = Math.imul(whole, 31) + exact(unit) | 0;
    if (longest < 0 || size[unit] > size[longest]) [longest, second] = [unit, longest];
    else if (second < 0 || size[unit] > size[second]) second = unit;
  }
  const title = claims.hashes[claims.starts[Claim.title + 1] - 1];
  return [whole, second < 0 ? ~whole : Math.imul(title, 31) + exact(longest) + exact(second) | 0];
}
