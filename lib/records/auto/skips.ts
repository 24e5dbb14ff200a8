import type { LocatedRecord } from "../locate/locate.ts";
import { linesOf, overlaps, type Region, wordingOf } from "../page/region.ts";
import type { Cutter } from "./record_rules.ts";
import { FEW, NEARBY, SOME } from "./settings.ts";

/** The wording of the regions that a cutter takes though they are the template's: headings, notes, page counters. */
export function skipsOf({ regions, frame, strays, unlabelled }: Cutter, records: readonly LocatedRecord[]): string[] {
  const labelled = [...regions.values()];
  const wordings = new Set(labelled.map(wordingOf));
  // If a list was labelled in full, one short stretch after it is its footer, such as a page counter.
  const isScrap = (region: Region): boolean =>
    labelled.every((own) => linesOf(own).length > 2 * linesOf(region).length);
  const isComplete = labelled.length >= FEW && unlabelled.length <= 1 && unlabelled.every(isScrap);
  const wasPassedOver = ({ page, end }: Region): boolean =>
    labelled.some((own) => own.page === page && own.start >= end);
  const skipped = [...frame, ...isComplete ? [...strays, ...unlabelled] : strays.filter(wasPassedOver)]
    .filter((region) => !records.some((record) => overlaps(record.region, region)));
  // A long text is content, such as an advert, and will not come again.
  return [...new Set(skipped.map(wordingOf))]
    .filter((wording) => /\p{L}/u.test(wording) && wording.length <= NEARBY && !wordings.has(wording))
    .slice(0, SOME);
}
