import { totalIn } from "../auto/outline.ts";
import { floats, integers } from "../auto/scratch.ts";
import { isListTag, KEPT } from "../auto/wholes.ts";
import { Flag } from "../scan/tags.ts";
import type { PageOnSite } from "./features.ts";

/**
 * Undoes the site's cuts where they would judge a part apart from its like: one cell or item of a table or list that
 * stays, or one heading among others in the same place.
 */
export function mendWholes({ sketch, evidence: { placeOfBox }, sizeBefore }: PageOnSite, scores: Float32Array): void {
  const { boxes, box, judgement: { scores: alone, size, flags, linkShare } } = sketch;
  const lists = integers(boxes.tag.length), keptInList = floats(lists.length), keptHeadings = integers(lists.length);
  for (let own = 1; own < lists.length; own++) lists[own] = isListTag(boxes.tag[own]) ? own : lists[boxes.parent[own]];
  for (let unit = 0; unit < scores.length; unit++) {
    if (scores[unit] < 0.5) continue;
    keptInList[lists[box[unit]]] += size[unit];
    if (flags[unit] & Flag.heading) keptHeadings[placeOfBox[box[unit]]]++;
  }
  for (let unit = 0; unit < scores.length; unit++) {
    if (scores[unit] >= 0.5 || alone[unit] < 0.5) continue;
    const list = lists[box[unit]];
    // A table that holds the headline is the page's layout.
    const isData = list > 0 && !(sketch.headline >= boxes.firstUnit[list] && sketch.headline < boxes.endUnit[list]);
    const isInKeptList = isData && linkShare[unit] < 0.5 && 4 * keptInList[list] > totalIn(boxes, list, sizeBefore);
    const isKeptHeading = flags[unit] & Flag.heading && keptHeadings[placeOfBox[box[unit]]] > 0 &&
      scores[unit + 1] >= 0.5;
    if (isInKeptList || isKeptHeading) scores[unit] = KEPT;
  }
}
