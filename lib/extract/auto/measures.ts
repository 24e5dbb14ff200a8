import type { ScannedPage } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";
import type { Units } from "./outline.ts";
import { floats, integers } from "./scratch.ts";
import { Sign, SIGNS, type Wording } from "./wording.ts";

/** How much of each kind of thing the units hold. Running totals give the sum over any box in one subtraction. */
export interface Measures {
  /** For each unit: its size, the share of that in links, and how much of it reads as running text. */
  size: Float32Array;
  linkShare: Float32Array;
  prose: Float32Array;
  /** For each unit, the totals of all units before it, and last those of the page. */
  sizeBefore: Float32Array;
  linksBefore: Float32Array;
  proseBefore: Float32Array;
  pricesBefore: Int32Array;
  /** For each element, how many images and form fields come before it, and last those of the page. */
  imagesBefore: Int32Array;
  fieldsBefore: Int32Array;
}

/** A label's size, which does not count as running text, and the greatest size of a price with its label. */
const LABEL_SIZE = 30, PRICE_SIZE = 80;

/** Measures a page's units. */
export function measuresOf({ blocks, elements }: ScannedPage, units: Units, wording: Wording): Measures {
  const { count, firstBlock } = units, { counts } = wording;
  const size = floats(count), linkShare = floats(count), prose = floats(count), pricesBefore = integers(count + 1);
  const sizeBefore = floats(count + 1), linksBefore = floats(count + 1), proseBefore = floats(count + 1);
  for (let unit = 0; unit < count; unit++) {
    const first = firstBlock[unit], last = firstBlock[unit + 1] - 1, signs = unit * SIGNS;
    const length = blocks.end[first] - blocks.start[first];
    size[unit] = wording.size[unit] * (blocks.end[last] - blocks.start[first]) / length;
    linkShare[unit] = last > first ? 1 : Math.min(1, blocks.linkLength[first] / length);
    const isPunctuated = counts[signs + Sign.stop] + counts[signs + Sign.question] + counts[signs + Sign.comma] > 0;
    prose[unit] = Math.max(0, size[unit] * (1 - linkShare[unit]) - LABEL_SIZE) * (isPunctuated ? 1 : 0.4) *
      (units.flags[unit] & Flag.hidden ? 0.2 : 1);
    sizeBefore[unit + 1] = sizeBefore[unit] + size[unit];
    linksBefore[unit + 1] = linksBefore[unit] + size[unit] * linkShare[unit];
    proseBefore[unit + 1] = proseBefore[unit] + prose[unit];
    pricesBefore[unit + 1] = pricesBefore[unit] + Number(size[unit] < PRICE_SIZE && counts[signs + Sign.currency] > 0);
  }
  const imagesBefore = integers(elements.count + 1), fieldsBefore = integers(elements.count + 1);
  const { img, input, button, select, textarea } = Tag;
  for (let element = 0, images = 0, fields = 0; element < elements.count; element++) {
    const tag = elements.tag[element];
    if (tag === img) images++;
    else if (tag === input || tag === button || tag === select || tag === textarea) fields++;
    imagesBefore[element + 1] = images;
    fieldsBefore[element + 1] = fields;
  }
  return { size, linkShare, prose, sizeBefore, linksBefore, proseBefore, pricesBefore, imagesBefore, fieldsBefore };
}
