import type { ScannedPage } from "../scan/page.ts";
import { Role } from "../scan/roles.ts";
import { Flag, Tag } from "../scan/tags.ts";

/** A link with more text than this is a marker only by its brackets, its name, or being raised. */
const BARE_MARKER = 4;

/**
 * The few elements that may be a footnote, its marker, a formula or a callout, in order. Listing them once spares each
 * search a walk through the whole page.
 */
export function notableElements({ text, elements }: ScannedPage): number[] {
  const { count, tag, roles, flags, roleAt, textStart, textEnd, end } = elements;
  const notable: number[] = [];
  // Links inside a raised or named element are listed whatever their text.
  let markedUntil = 0;
  for (let element = 1; element < count; element++) {
    const own = tag[element], length = textEnd[element] - textStart[element];
    if (own === Tag.sup || roles[element] & Role.note) {
      markedUntil = Math.max(markedUntil, end[element]);
      if (tag[element - 1] === Tag.a && notable.at(-1) !== element - 1) notable.push(element - 1);
      notable.push(element);
    } else if (own === Tag.a) {
      if (element < markedUntil || length > 0 && (length <= BARE_MARKER || text[textStart[element]] === "[")) {
        notable.push(element);
      }
    } else if (
      own === Tag.aside || roleAt[element] > 0 || roles[element] & Role.callout || flags[element] & Flag.formula
    ) {
      notable.push(element);
    }
  }
  return notable;
}
