/** The last stage of `auto`: it corrects each unit's score by its site's evidence. */
import { type Forest, oddsOf, predict, probabilityOf } from "../auto/forest.ts";
import { Flag } from "../scan/tags.ts";
import { describeOnSite, layoutOf, SITE_FEATURES } from "./features.ts";
import type { Sketch } from "./sketch.ts";
import type { SiteEvidence } from "./votes.ts";
import { mendWholes } from "./wholes.ts";

/** No site brings back a unit with a lower score, so its text need not be kept through the rounds. */
export const HOPELESS = 0.008;
/** A unit with a higher score stays, unless other pages have its text. */
const CERTAIN = 0.99;
/** The page's own odds count for no more than this, either way, so that the site can overrule them. */
const MOST_ODDS = 4;

/** The units that the site may judge otherwise than the page did. */
export function openUnits({ judgement: { scores }, texts }: Sketch, { counts }: SiteEvidence): number[] {
  const open: number[] = [];
  for (let unit = 0; unit < scores.length; unit++) {
    if (scores[unit] >= HOPELESS && (scores[unit] < CERTAIN || counts[texts[unit]] > 1)) open.push(unit);
  }
  return open;
}

/** The log odds that the last stage adds its correction to. */
export function startingOdds(score: number): number {
  return Math.max(-MOST_ODDS, Math.min(MOST_ODDS, oddsOf(score)));
}

/** The score of each unit, given its site's evidence. */
export function scoresOnSite(sketch: Sketch, evidence: SiteEvidence, forest: Forest): Float32Array {
  const scores = sketch.judgement.scores.slice();
  const layout = layoutOf(sketch, evidence), row = new Float32Array(SITE_FEATURES.names.length);
  for (const unit of openUnits(sketch, evidence)) {
    describeOnSite(layout, unit, row);
    scores[unit] = probabilityOf(startingOdds(scores[unit]) + predict(forest, row, 0));
  }
  mendWholes(layout, scores);
  // A site may say that a part of a page is template, but not that all its text is.
  const hasBody = scores.some((score, unit) => score >= 0.5 && !(sketch.judgement.flags[unit] & Flag.heading));
  return hasBody ? scores : sketch.judgement.scores;
}
