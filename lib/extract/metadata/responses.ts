/** Readers' comments and reviews have authors and dates of their own, which are not the page's. */
import { attributeAt, blockText, type ScannedPage } from "../scan/page.ts";
import { Flag } from "../scan/tags.ts";
import type { Landmarks } from "./landmarks.ts";

/** Class names. Those such as "has-comments" and "category-reviews" describe the article itself. */
const NAME = /(?<!(?:has|with|no|tag|category|type)-)(?:comment(?!ary|s-open)|kommentar|\breview(?!ed)|replies)/i;
const HEADING = /\b(?:comments?|kommentare?|commentaires?|comentarios?|responses?|replies|reviews|thoughts? on)\b/i;
const REVIEWS = /reviews/i;
const LONGEST_HEADING = 40, SHORTEST_PARAGRAPH = 90;

/** Whether the text at `at`, inside `element`, is in a box of comments or reviews, or under the heading of one. */
export function isInResponse(page: ScannedPage, element: number, at: number, { headline }: Landmarks): boolean {
  const { blocks, elements: { parent, textStart, textEnd, classAt, idAt, roleAt } } = page;
  // The first post of a thread is marked up like its replies, so comments begin only after some prose.
  let firstProse = Infinity;
  for (let block = 0; block < blocks.count && blocks.end[block] <= at; block++) {
    const start = blocks.start[block], length = blocks.end[block] - start;
    if (start < headline) continue;
    if (length - blocks.linkLength[block] > SHORTEST_PARAGRAPH) firstProse = Math.min(firstProse, start);
    if (!(blocks.flags[block] & Flag.heading) || length > LONGEST_HEADING || start > at - 2) continue;
    if ((firstProse < start ? HEADING : REVIEWS).test(blockText(page, block))) return true;
  }
  for (let box = element; box > 0; box = parent[box]) {
    const holdsHeadline = textStart[box] <= headline && textEnd[box] >= headline;
    if (holdsHeadline) break;
    const names = [classAt, idAt, roleAt].map((column) => attributeAt(page, column[box])).join(" ");
    const isApart = firstProse < textStart[box] || textEnd[box] < headline || REVIEWS.test(names);
    if (isApart && NAME.test(names)) return true;
  }
  return false;
}
