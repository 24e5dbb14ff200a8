/** The verdict on a page's blocks once its site has voted, with the site's evidence in words. */
import type { Forest } from "../auto/forest.ts";
import { unitsOfBlocks, verdictOf } from "../auto/verdict.ts";
import type { Favor, Verdict } from "../method.ts";
import { HOPELESS, scoresOnSite } from "./judge.ts";
import type { Sketch } from "./sketch.ts";
import { pagesWithBox, pagesWithUnit, type SiteEvidence } from "./votes.ts";

/** For each block, 1 if any site could keep it. */
export function possibleBlocks({ judgement: { scores, firstBlock } }: Sketch): Uint8Array {
  const possible = new Uint8Array(firstBlock[scores.length]);
  for (let unit = 0; unit < scores.length; unit++) {
    if (scores[unit] >= HOPELESS) possible.fill(1, firstBlock[unit], firstBlock[unit + 1]);
  }
  return possible;
}

/** Judges a page by its own scores and its site's evidence. */
export function verdictOnSite(sketch: Sketch, evidence: SiteEvidence, forest: Forest, favor?: Favor): Verdict {
  const { judgement, box } = sketch, { counts, places, placeOfBox } = evidence;
  const scores = scoresOnSite(sketch, evidence, forest), verdict = verdictOf({ ...judgement, scores }, favor);
  const units = unitsOfBlocks(judgement), onPages = (count: number): string => `on ${count} of ${counts[0]} pages`;
  // 1 where the site speaks for a block that the page alone rejects, and -1 for the reverse.
  const turnOf = (block: number): number =>
    Number(scores[units[block]] >= 0.5) - Number(judgement.scores[units[block]] >= 0.5);
  return {
    ...verdict,
    places: units.map((unit) => places[placeOfBox[box[unit]]]),
    reason: (block) => turnOf(block) < 0 ? "in the site's template" : verdict.reason(block),
    whyKept: (block) => turnOf(block) > 0 ? "where the site has its content" : undefined,
    detail(block): string | undefined {
      const withPlace = pagesWithBox(evidence, box[units[block]]),
        withText = pagesWithUnit(sketch, evidence, units[block]);
      const place = withPlace > 1 ? `in this place ${onPages(withPlace)}` : "";
      const text = withText > 1 && !verdict.keep[block] ? `with the same text on ${withText}` : "";
      return [place, text].filter(Boolean).join(", ") || undefined;
    },
  };
}
