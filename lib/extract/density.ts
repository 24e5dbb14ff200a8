import type { Verdict } from "./method.ts";
import { type ScannedPage, sourceBetween } from "./scan/page.ts";
import { Flag } from "./scan/tags.ts";

/** A block denser than this draws the choice towards its part of the tree, and a thinner one pushes it away. */
const DENSE = 0.4;
/** Within the part chosen, a block needs only this much. */
const DENSE_ENOUGH = 0.25;
/** What a block's own tags count as, however they are written, so that a few words are never dense. */
const TAG_LENGTH = 40;
/** A paragraph full of long addresses is still a paragraph: inline markup counts up to this, per character of text. */
const INLINE_MARKUP = 0.5;
/** The share of an element's gain that passes to its parent, so that scattered text, such as comments, counts less. */
const FADING = 0.5;

/**
 * The text-density method. A block's density is the length of its text, less links, against the length of its markup.
 * The content is the dense blocks of the one element where dense text gathers most closely.
 */
export function density(page: ScannedPage): Verdict {
  const { blocks, elements } = page;
  const scores = new Float32Array(blocks.count);
  const gains = new Float64Array(elements.count);
  for (let block = 0; block < blocks.count; block++) {
    if (blocks.flags[block] & Flag.hidden) continue;
    const length = blocks.end[block] - blocks.start[block];
    // In characters, as the text is: a letter of most scripts takes several bytes.
    const source = sourceBetween(page, blocks.sourceStart[block], blocks.sourceEnd[block]);
    const markup = Math.min(source.length, length * (1 + INLINE_MARKUP));
    scores[block] = Math.max(0, length - blocks.linkLength[block]) / (markup + TAG_LENGTH);
    gains[Math.max(0, elements.parent[blocks.element[block]])] += length * (scores[block] - DENSE);
  }
  const home = homeOf(page, gains);
  const keep = new Uint8Array(blocks.count).map((_, block) => {
    const element = blocks.element[block];
    return Number(element >= home && element < elements.end[home] && scores[block] >= DENSE_ENOUGH);
  });
  const reason = (block: number): string => {
    if (blocks.flags[block] & Flag.hidden) return "hidden";
    return scores[block] < DENSE_ENOUGH ? `text density under ${DENSE_ENOUGH}` : "outside the densest part of the page";
  };
  return { scores, keep, reason };
}

/** The element that holds the content, given what each gains from the blocks just below it. */
function homeOf({ elements: { count, parent } }: ScannedPage, gains: Float64Array): number {
  let best = 0;
  for (let element = count - 1; element > 0; element--) gains[parent[element]] += gains[element] * FADING;
  for (let element = 1; element < count; element++) if (gains[element] > Math.max(0, gains[best])) best = element;
  // An article split by adverts has the rest of its text beside the best element.
  let home = best;
  for (let element = best; element > 0; element = parent[element]) {
    const gain = gains[parent[element]];
    if (gain >= gains[best] / 2 && gain > 1.3 * FADING * gains[element]) home = parent[element];
  }
  return home;
}
