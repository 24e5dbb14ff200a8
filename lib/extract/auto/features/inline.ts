import { Flag, Tag } from "../../scan/tags.ts";
import type { PageReading } from "../reading.ts";
import { PAGE_FEATURES, type Sheet } from "./table.ts";

const Feature = PAGE_FEATURES.declare(
  "links",
  "textBeforeLinks",
  "textAfterLinks",
  "linkTarget",
  "boldShare",
  "italicShare",
);

/** How many elements in a unit are looked at. */
const MOST_ELEMENTS = 40;

/** The links and the emphasis inside each unit. A label and then one link, as in "See also: …", shows here. */
export function describeInline({ reading, rows, width }: Sheet, doubted: readonly number[]): void {
  const { page: { blocks, elements }, units, boxes } = reading, { tag, flags, textStart, textEnd } = elements;
  const { a, b, strong, i, em, small } = Tag;
  let element = 0;
  for (const unit of doubted) {
    const at = unit * width, start = blocks.start[units.firstBlock[unit]];
    const end = blocks.end[units.firstBlock[unit + 1] - 1], container = boxes.element[units.container[unit]];
    let links = 0, firstLink = 0, lastLink = 0, bold = 0, italic = 0;
    element = Math.max(element, container);
    while (element < elements.count && textStart[element] < start - 1) element++;
    const last = Math.min(elements.count, element + MOST_ELEMENTS);
    for (; element < last && textStart[element] < end; element++) {
      const own = tag[element], length = textEnd[element] - textStart[element];
      if (own === b || own === strong) bold += length;
      else if (own === i || own === em || own === small) italic += length;
      else if (own === a && length > 0 && flags[element] & Flag.link) {
        if (links++ === 0) firstLink = element;
        lastLink = element;
      }
    }
    rows[at + Feature.links] = links;
    rows[at + Feature.textBeforeLinks] = links > 0 ? textStart[firstLink] - start : 1e4;
    rows[at + Feature.textAfterLinks] = links > 0 ? Math.max(0, end - textEnd[lastLink]) : 1e4;
    rows[at + Feature.linkTarget] = targetOf(reading, lastLink);
    rows[at + Feature.boldShare] = Math.min(1, bold / (end - start));
    rows[at + Feature.italicShare] = Math.min(1, italic / (end - start));
  }
}

/** Where a link leads, in order of distance. */
const Target = { none: 0, samePage: 1, sameSite: 2, otherSite: 3, program: 4 } as const;

/** Where the link `element` leads. Element 0 is no link. */
function targetOf({ page: { html, elements }, claims: { origin } }: PageReading, element: number): number {
  const at = elements.hrefAt[element];
  if (at === 0) return Target.none;
  if (html[at] === "#") return Target.samePage;
  if (html.startsWith("http", at)) {
    return origin !== "" && html.startsWith(origin, at) ? Target.sameSite : Target.otherSite;
  }
  const isProgram = html.startsWith("mailto:", at) || html.startsWith("tel:", at) || html.startsWith("javascript:", at);
  return isProgram ? Target.program : Target.sameSite;
}
