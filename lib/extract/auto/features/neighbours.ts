import { Flag } from "../../scan/tags.ts";
import { integers } from "../scratch.ts";
import type { Mass } from "./mass.ts";
import { PAGE_FEATURES, type Sheet } from "./table.ts";

const Feature = PAGE_FEATURES.declare(
  "earlierOdds",
  "previousScore",
  "nextScore",
  "scoreOfThreeBefore",
  "scoreOfThreeAfter",
  "scoreOfTwelveBefore",
  "scoreOfTwelveAfter",
  "contentShareBefore",
  "headingScore",
  "sectionScoreAfter",
  "sectionScoreBefore",
  "unitsToPassage",
  "depthFromPassage",
  "likeLastPassage",
  "amidAlikePassages",
);

/** A unit that is likely content and at least this long is a passage, which others are placed against. */
const PASSAGE_SIZE = 60;

/** The scores before and after a unit, of its heading and its section, and its distance from the nearest passages. */
export function describeNeighbours({ reading, rows, width }: Sheet, doubted: readonly number[], mass: Mass): void {
  const { units: { count, flags, container }, boxes, likeness: { group }, measures: { size, sizeBefore } } = reading;
  const { scores, before, total } = mass;
  const isPassage = (unit: number): boolean => scores[unit] > 0.5 && size[unit] > PASSAGE_SIZE;
  const lastPassage = integers(count + 1), lastHeading = integers(count + 1);
  const nextPassage = integers(count + 1), nextHeading = integers(count + 1);
  lastPassage[0] = lastHeading[0] = -1;
  nextPassage[count] = nextHeading[count] = count;
  for (let unit = 0, back = count - 1; unit < count; unit++, back--) {
    lastPassage[unit + 1] = isPassage(unit) ? unit : lastPassage[unit];
    lastHeading[unit + 1] = flags[unit] & Flag.heading ? unit : lastHeading[unit];
    nextPassage[back] = isPassage(back) ? back : nextPassage[back + 1];
    nextHeading[back] = flags[back] & Flag.heading ? back : nextHeading[back + 1];
  }
  const meanOver = (from: number, to: number): number =>
    (before[to] - before[from]) / (sizeBefore[to] - sizeBefore[from] + 1);
  for (const unit of doubted) {
    const at = unit * width, last = lastPassage[unit], next = nextPassage[unit + 1], heading = lastHeading[unit];
    rows[at + Feature.earlierOdds] = mass.odds[unit];
    rows[at + Feature.previousScore] = unit > 0 ? scores[unit - 1] : 0;
    rows[at + Feature.nextScore] = unit + 1 < count ? scores[unit + 1] : 0;
    rows[at + Feature.scoreOfThreeBefore] = meanOver(Math.max(0, unit - 3), unit);
    rows[at + Feature.scoreOfThreeAfter] = meanOver(unit + 1, Math.min(count, unit + 4));
    rows[at + Feature.scoreOfTwelveBefore] = meanOver(Math.max(0, unit - 12), unit);
    rows[at + Feature.scoreOfTwelveAfter] = meanOver(unit + 1, Math.min(count, unit + 13));
    rows[at + Feature.contentShareBefore] = before[unit] / total;
    rows[at + Feature.headingScore] = heading < 0 ? -1 : scores[heading];
    rows[at + Feature.sectionScoreAfter] = meanOver(unit + 1, nextHeading[unit + 1]);
    rows[at + Feature.sectionScoreBefore] = meanOver(heading + 1, unit);
    rows[at + Feature.unitsToPassage] = next === count ? 1e4 : next - unit;
    rows[at + Feature.depthFromPassage] = last < 0 ? 1e2 : boxes.depth[container[unit]] - boxes.depth[container[last]];
    rows[at + Feature.likeLastPassage] = last < 0 ? -1 : +(group[last] === group[unit]);
    rows[at + Feature.amidAlikePassages] = last < 0 || next === count ? -1 : +(group[last] === group[next]);
  }
}
