/** A site's template as a plain function, for a sample of pages in memory. It is what `extract()` learns. */
import { judgePage } from "../auto/auto.ts";
import type { ScannedPage } from "../scan/page.ts";
import { shippedModel } from "./model.ts";
import { MOST_NAMES, placesIn, placeTagOf, readNames } from "./places.ts";
import { type Sketch, sketchOf } from "./sketch.ts";
import { tally } from "./tally.ts";

/** What the pages of a site have in common. */
export interface Template {
  /** The pages without their copies. */
  distinct: ScannedPage[];
  /** The place of each element of a page of the site, inline ones too: a hash that is equal on all its pages. */
  placesOf(page: ScannedPage): Int32Array;
}

/** Judges a page alone, and sketches it for its site. */
export function sketchPage(page: ScannedPage): Sketch {
  const { sheet, judgement } = judgePage(page, shippedModel());
  return sketchOf(sheet, judgement);
}

/** Learns the template of a site from some of its pages. */
export function learnTemplate(pages: readonly ScannedPage[]): Template {
  const { isVoter, counts } = tally(pages.map(sketchPage));
  const distinct = pages.filter((_, page) => isVoter[page]);
  return {
    distinct,
    placesOf(page): Int32Array {
      const { count, parent } = page.elements, nameStarts = new Int32Array(count + 1);
      const tag = new Int32Array(count).map((_, element) => placeTagOf(page, element));
      const names = new Int32Array(count * MOST_NAMES);
      for (let element = 1; element < count; element++) {
        nameStarts[element + 1] = readNames(page, element, names, nameStarts[element]);
      }
      const pagesWith = names.subarray(0, nameStarts[count]).map((name) => counts.get(name) ?? 0);
      return placesIn({ parent, tag, nameStarts }, names, pagesWith, distinct.length);
    },
  };
}
