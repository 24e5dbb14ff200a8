import { Flag, Tag } from "../../scan/tags.ts";
import { Claim } from "../claims.ts";
import type { PageReading } from "../reading.ts";
import { floats, integers } from "../scratch.ts";
import type { TokenScores } from "../token_scores.ts";
import { PAGE_FEATURES, type Sheet } from "./table.ts";

/** Words are matched by the top bits of their hashes. */
const WORD_SHIFT = 21;
const HEADLINE_SIZE = 250;

/** Empty rows for a page's units, with what several kinds of feature need. */
export function sheetOf(reading: PageReading, tokens: TokenScores): Sheet {
  const { units, claims, wording: { tokens: { hashes, starts } } } = reading;
  // The low byte of a word's entry says that the title has it, and the next that the description has.
  const claimed = integers(2 ** (32 - WORD_SHIFT));
  for (const claim of [Claim.title, Claim.description]) {
    for (let token = claims.starts[claim]; token < claims.starts[claim + 1]; token++) {
      claimed[claims.hashes[token] >>> WORD_SHIFT] |= 1 << 8 * claim;
    }
  }
  const inTitle = floats(units.count), inDescription = floats(units.count);
  for (let unit = 0; unit < units.count; unit++) {
    let shared = 0;
    for (let token = starts[unit]; token < starts[unit + 1] - 1; token++) {
      shared += claimed[hashes[token] >>> WORD_SHIFT];
    }
    inTitle[unit] = (shared & 255) / (starts[unit + 1] - starts[unit] + 1);
    inDescription[unit] = (shared >> 8) / (starts[unit + 1] - starts[unit] + 1);
  }
  const width = PAGE_FEATURES.names.length, rows = floats(units.count * width);
  return { reading, tokens, rows, width, inTitle, inDescription, headline: headlineOf(reading, inTitle) };
}

/** The unit that is most like the title, with a preference for `h1`. */
function headlineOf({ page, units, boxes, measures: { size, linkShare } }: PageReading, inTitle: Float32Array): number {
  let headline = -1, best = 0.55;
  for (let unit = 0; unit < units.count; unit++) {
    const flags = units.flags[unit];
    if (size[unit] > HEADLINE_SIZE || flags & Flag.hidden) continue;
    const rank = page.elements.tag[boxes.element[units.container[unit]]] === Tag.h1
      ? 0.6
      : flags & Flag.heading
      ? 0.25
      : 0;
    const likeness = inTitle[unit] + rank - 0.15 * linkShare[unit];
    if (likeness <= best) continue;
    best = likeness;
    headline = unit;
  }
  return headline;
}
