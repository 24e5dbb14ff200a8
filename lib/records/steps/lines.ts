// ShopBot's view of a page: lines between vertical breaks, each reduced to its format.
import * as z from "zod";
import { hasWords, type Region } from "../page/region.ts";
import { tokensOf } from "../page/tokens.ts";
import { eachRegion, type StepKind, stepKind } from "./kind.ts";
import { pricesIn } from "./money.ts";

/** A line of a page. A table's row is one line. */
export interface FormattedLine extends Region {
  /** Its tags, with its text blanked: `<td><a>_</a></td><td>_</td>`. */
  format: string;
}

const LINES = z.strictObject({
  formats: z.array(z.string().min(1)).min(1),
  /** How many lines of these formats belong to the page's head, and to its tail. */
  skip: z.tuple([z.int().min(0), z.int().min(0)]),
});

/** Which lines describe products. */
export type ProductLines = z.infer<typeof LINES>;

/** The lines of a region that hold words. */
export function formattedLines({ page, start, end }: Region): FormattedLine[] {
  return Array.from(page.stream.slice(start, end).matchAll(/[^\uFDD3\uFDD4]+/g))
    .map(({ index, 0: { length } }) => ({ page, start: start + index, end: start + index + length }))
    .filter(hasWords)
    .map((line) => {
      const parts = tokensOf(line).filter(({ kind }) => kind !== "attribute").map(({ element, text }) =>
        element ? text : "_"
      );
      return { ...line, format: parts.join("").replace(/_+/g, "_") };
    });
}

/** The lines of a region that describe products. */
function productLines(region: Region, { formats, skip: [head, tail] }: ProductLines): FormattedLine[] {
  const lines = formattedLines(region).filter(({ format }) => formats.includes(format));
  return lines.slice(head, Math.max(head, lines.length - tail));
}

/** The steps that ShopBot writes. */
export const SHOP_STEPS: Record<string, StepKind> = {
  lines: stepKind({
    argument: LINES,
    run: eachRegion(productLines),
    describe: ({ formats, skip: [head, tail] }) =>
      [
        `each line like ${formats.join(" or ")}`,
        head > 0 && `after the first ${head}`,
        tail > 0 && `before the last ${tail}`,
      ]
        .filter(Boolean).join(", "),
  }),
  price: stepKind({
    argument: z.int().min(1),
    run: eachRegion((region, place) => pricesIn(region).slice(place - 1, place)),
    describe: (place) => place === 1 ? "the first price" : `price number ${place}`,
  }),
  beforePrice: stepKind({
    argument: z.literal(true),
    run: eachRegion((region) =>
      pricesIn(region).slice(0, 1).map(({ page, start }) => {
        // Dots or a dash may lead the eye from the name to the price.
        while (start > region.start && /[\s.…:,–—\uFDD0-\uFDD2-]/.test(page.stream[start - 1])) start--;
        return { page, start: region.start, end: start };
      })
    ),
    describe: () => "what stands before the price",
  }),
};
