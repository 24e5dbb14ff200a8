import { totalIn } from "../outline.ts";
import type { PageReading } from "../reading.ts";
import type { Mass } from "./mass.ts";
import { PAGE_FEATURES, type Sheet } from "./table.ts";

const Feature = PAGE_FEATURES.declare(
  "depthInHome",
  "homeFit",
  "contentBefore",
  "contentSize",
  "contentShare",
  "oddsAgainstTypical",
  "pageDoubt",
);

/** What the content as a whole is like, and how a unit compares: in place and in score. */
export function describeContent({ reading, rows, width }: Sheet, doubted: readonly number[], mass: Mass): void {
  const { units, boxes, measures: { size, sizeBefore } } = reading;
  const { odds, scores, before, total } = mass, { home, fit } = homeOf(reading, mass);
  let typical = 0, unsure = 0;
  for (let unit = 0; unit < units.count; unit++) {
    const share = scores[unit] * size[unit] / total;
    typical += share * odds[unit];
    unsure += share * (1 - scores[unit]);
  }
  for (const unit of doubted) {
    const at = unit * width, isHome = unit >= boxes.firstUnit[home] && unit < boxes.endUnit[home];
    rows[at + Feature.depthInHome] = isHome ? boxes.depth[units.box[unit]] - boxes.depth[home] : -1;
    rows[at + Feature.homeFit] = fit;
    rows[at + Feature.contentBefore] = before[unit];
    rows[at + Feature.contentSize] = total;
    rows[at + Feature.contentShare] = total / sizeBefore[units.count];
    rows[at + Feature.oddsAgainstTypical] = odds[unit] - typical;
    rows[at + Feature.pageDoubt] = unsure;
  }
}

/** The box that best covers the content and nothing else, and how well, as an F1. */
function homeOf(
  { boxes, measures: { sizeBefore } }: PageReading,
  { before, total }: Mass,
): { home: number; fit: number } {
  let home = 0, fit = 0;
  for (let box = 0; box < boxes.count; box++) {
    const own = 2 * totalIn(boxes, box, before) / (totalIn(boxes, box, sizeBefore) + total);
    if (own < fit) continue;
    home = box;
    fit = own;
  }
  return { home, fit };
}
