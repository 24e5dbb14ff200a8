import { siteOf } from "../../core/document.ts";
import { verdictOf } from "../auto/verdict.ts";
import { metadataOf } from "../metadata/metadata.ts";
import type { HtmlDocument } from "../pages.ts";
import { placeSelectors } from "../place_selector.ts";
import { blockText, type ScannedPage } from "../scan/page.ts";
import { scanPage } from "../shell.ts";
import { shippedModel } from "./model.ts";
import { tally } from "./tally.ts";
import { sketchPage } from "./template.ts";
import { verdictOnSite } from "./verdict.ts";
import { pagesWithBox, pagesWithUnit } from "./votes.ts";

/** A row for each place of a page, and the number of pages of its site, which are picked from `corpus`. */
export async function templateRows(document: HtmlDocument, corpus: AsyncIterable<HtmlDocument>): Promise<{
  rows: { place: string; text: string; pages: number; sameText: number; kept: boolean }[];
  pages: number;
}> {
  const siteOfPage = (given: HtmlDocument, page: ScannedPage): string =>
    siteOf({ ...given, ...metadataOf(page, given) });
  const page = scanPage(document.html, document.charset), site = siteOfPage(document, page);
  const sketch = sketchPage(page), sketches = [sketch];
  for await (const other of corpus) {
    if (other.id === document.id || (other.site ?? site) !== site) continue;
    const scanned = scanPage(other.html, other.charset);
    if (siteOfPage(other, scanned) === site) sketches.push(sketchPage(scanned));
  }
  const [evidence] = tally(sketches).evidence, selectorOf = placeSelectors(page);
  const { keep } = evidence ? verdictOnSite(sketch, evidence, shippedModel().site) : verdictOf(sketch.judgement);
  const units = Map.groupBy(sketch.box.keys(), (unit) => evidence?.placeOfBox[sketch.box[unit]] ?? unit);
  const rows = [...units.values()].map(([unit]) => {
    const block = sketch.judgement.firstBlock[unit];
    return {
      place: selectorOf(block),
      text: blockText(page, block),
      pages: evidence ? pagesWithBox(evidence, sketch.box[unit]) : 1,
      sameText: evidence ? pagesWithUnit(sketch, evidence, unit) : 1,
      kept: keep[block] === 1,
    };
  });
  return { rows, pages: evidence?.counts[0] ?? 1 };
}
