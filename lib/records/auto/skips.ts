import type { LocatedRecord } from "../locate/locate.ts";
import { linesOf, overlaps, type Region, wordingOf } from "../page/region.ts";
import { type Cutter, FEW } from "./record_rules.ts";

/** A longer text is content, such as an advert, and will not come again. */
const MAX_LENGTH = 200;
const MAX_SKIPS = 6;

/** The wording of the regions that a cutter takes though they are the template's: headings, notes, page counters. */
export function skipsOf({ regions, frame, strays, unlabelled }: Cutter, records: readonly LocatedRecord[]): string[] {
  const labelled = [...regions.values()];
  const wordings = new Set(labelled.map(wordingOf));
  // One scrap after a list that was labelled in full is what closes the list.
  const isScrap = (region: Region): boolean =>
    labelled.every((own) => linesOf(own).length > 2 * linesOf(region).length);
  const isComplete = labelled.length > FEW && unlabelled.length <= 1 && unlabelled.every(isScrap);
  const wasPassedOver = ({ page, end }: Region): boolean =>
    labelled.some((own) => own.page === page && own.start >= end);
  const skipped = [...frame, ...isComplete ? [...strays, ...unlabelled] : strays.filter(wasPassedOver)]
    .filter((region) => !records.some((record) => overlaps(record.region, region)));
  return [...new Set(skipped.map(wordingOf))]
    .filter((wording) => /\p{L}/u.test(wording) && wording.length <= MAX_LENGTH && !wordings.has(wording))
    .slice(0, MAX_SKIPS);
}
