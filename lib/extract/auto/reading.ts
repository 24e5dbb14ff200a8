import type { ScannedPage } from "../scan/page.ts";
import { type Claims, readClaims } from "./claims.ts";
import { type ClassNames, readClassNames } from "./class_names.ts";
import { type Likeness, likenessOf } from "./likeness.ts";
import { type Measures, measuresOf } from "./measures.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { integers, releaseScratch } from "./scratch.ts";
import { readWording, type Wording } from "./wording.ts";

/** All that is measured on a page before the model is consulted. It holds until the next page is read. */
export interface PageReading extends Outline {
  page: ScannedPage;
  /** The wording of each unit. Of a menu, only the first link is read. */
  wording: Wording;
  names: ClassNames;
  measures: Measures;
  likeness: Likeness;
  claims: Claims;
}

/** Measures a page. */
export function readPage(page: ScannedPage): PageReading {
  releaseScratch();
  const outline = outlineOf(page), { units, boxes } = outline;
  const start = integers(units.count), end = integers(units.count);
  for (let unit = 0; unit < units.count; unit++) {
    start[unit] = page.blocks.start[units.firstBlock[unit]];
    end[unit] = page.blocks.end[units.firstBlock[unit]];
  }
  const wording = readWording(page.text, start, end), names = readClassNames(page, boxes);
  const measures = measuresOf(page, units, wording), likeness = likenessOf(outline, wording, names, measures);
  return { page, units, boxes, wording, names, measures, likeness, claims: readClaims(page) };
}
