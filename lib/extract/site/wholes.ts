import { totalIn } from "../auto/outline.ts";
import { floats, integers } from "../auto/scratch.ts";
import { isListTag, KEPT } from "../auto/wholes.ts";
import { Flag, Tag } from "../scan/tags.ts";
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
    // A row's label means nothing without its value, so a cell needs only one other to stay.
    const isCell = boxes.tag[box[unit]] === Tag.td || boxes.tag[box[unit]] === Tag.th;
    const enough = isCell ? 0 : totalIn(boxes, list, sizeBefore) / 4;
    const isInKeptList = isData && linkShare[unit] < 0.5 && keptInList[list] > enough;
    const isKeptHeading = flags[unit] & Flag.heading && keptHeadings[placeOfBox[box[unit]]] > 0 &&
      scores[unit + 1] >= 0.5;
    if (isInKeptList || isKeptHeading) scores[unit] = KEPT;
  }
}
