/** Labels a manual's pages by its selectors, and scores an extraction against those labels. */
import { Buffer } from "node:buffer";
import { escapeUTF8 } from "entities/escape";
import { DOCUMENTATION } from "../../lib/extract/auto/vocabulary.ts";
import { compileSelector, selectAll, type Selector } from "../../lib/extract/scan/css.ts";
import { blockText, elementText, type ScannedPage } from "../../lib/extract/scan/page.ts";
import { scan } from "../../lib/extract/scan/scan.ts";
import { Flag } from "../../lib/extract/scan/tags.ts";
import { type Example, foldOf } from "./example.ts";
import type { Dice } from "./invented/dice.ts";
import { inventWidget, type Widget } from "./invented/widgets.ts";
import { type Manual, pagesOf } from "./manuals.ts";

/** A page of a manual. */
export interface ManualPage extends Example {
  /** For each block, its letters and digits where it must stay, minus that where it must go, and else 0. */
  stakes: Int32Array;
  /** Whether it is long enough to score, and not mostly links. */
  isScored: boolean;
}

const TEMPLATE = 0, CONTENT = 1, EITHER = 2, HEADING = 3;
/** A page is right if it loses at most this share of its content, and gains at most that or a few words. */
const TOLERANCE = 0.01, FEW_WORDS = 24;
const LEAST_CONTENT = 220;
/** What a block weighs when getting it wrong makes its page wrong. */
const FULL_WEIGHT = 0.02;

/** Scans and labels the pages of a manual. */
export function labelManual(manual: Manual, pages: { id: string; html: Uint8Array }[] = pagesOf(manual)): ManualPage[] {
  const [content, outside, either, heading, template] = [
    manual.content,
    manual.outside,
    manual.either,
    manual.heading,
    [manual.template, "[data-planted]"].filter(Boolean).join(),
  ].map((css) => css ? compileSelector(css) : undefined);
  // The themes of one program are held out together.
  const site = manual.generator.split("-")[0];
  return pages.flatMap(({ id, html }) => {
    const page = scan(html), fates = new Uint8Array(page.text.length).fill(TEMPLATE);
    const spans = (selector?: Selector): Uint8Array[] =>
      (selector ? selectAll(page, selector) : []).map((element) =>
        element === 0 ? fates : fates.subarray(page.elements.textStart[element], page.elements.textEnd[element])
      );
    for (const span of spans(content)) span.fill(CONTENT);
    // The same markup in the template is still template.
    for (const span of spans(either)) span.forEach((fate, at) => span[at] = fate === CONTENT ? EITHER : fate);
    for (const span of spans(outside)) span.fill(EITHER);
    spans(heading)[0]?.fill(HEADING);
    for (const span of spans(template)) span.fill(TEMPLATE);
    if (!fates.includes(CONTENT)) return [];
    const truth = { id: `${manual.name}/${id}` };
    return [{ page, truth, site, fold: foldOf(site), kind: DOCUMENTATION, ...labelsOf(page, fates) }];
  });
}

/** How many pages a manual's variant has. */
const VARIANT_PAGES = 16;

/** Some of a manual's pages again, with invented navigation at the start or the end of their content. */
export function variantOf(manual: Manual, pages: ManualPage[], dice: Dice): ManualPage[] {
  const [content, heading] = [manual.content, manual.heading].map(compileSelector);
  const titles = pages.map(({ page }) => escapeUTF8(elementText(page, selectAll(page, heading)[0] ?? 0).slice(0, 50)));
  const [first, second] = [inventWidget(dice, titles), inventWidget(dice, titles)];
  const none: Widget = () => "",
    [top, bottom] = dice.pick([[first, first], [first, second], [first, none], [none, first]]);
  const variants = pages.slice(0, VARIANT_PAGES).map(({ page, truth }, index) => {
    const { bytes, elements: { contentStart, contentEnd } } = page, [box] = selectAll(page, content);
    const [from, to] = [contentStart[box], contentEnd[box] || bytes.length];
    const place = { title: titles[index], section: titles[index % 4], other: () => dice.pick(titles) };
    const parts = [bytes.subarray(0, from), top(place), bytes.subarray(from, to), bottom(place), bytes.subarray(to)];
    return { id: truth.id, html: Buffer.concat(parts.map((part) => Buffer.from(part))) };
  });
  return labelManual(manual, variants);
}

function labelsOf(
  page: ScannedPage,
  fates: Uint8Array,
): Pick<ManualPage, "targets" | "weights" | "stakes" | "isScored"> {
  const { count, start, end, flags, linkLength } = page.blocks;
  const targets = new Float32Array(count), weights = new Float32Array(count), stakes = new Int32Array(count);
  const isHeading = new Uint8Array(count);
  let content = 0, linked = 0;
  for (let block = 0; block < count; block++) {
    const shares = [0, 0, 0, 0], letters = blockText(page, block).replace(/[^\p{L}\p{N}]+/gu, "").length;
    for (let at = start[block]; at < end[block]; at++) shares[fates[at]]++;
    const fate = shares[CONTENT] > shares[TEMPLATE] && shares[CONTENT] > 8
      ? CONTENT
      : shares.indexOf(Math.max(...shares));
    const isShown = !(flags[block] & (Flag.hidden | Flag.ariaHidden | Flag.control | Flag.noscript));
    if (fate === TEMPLATE) stakes[block] = -letters;
    else if (fate === CONTENT && isShown) stakes[block] = letters;
    targets[block] = Number(fate !== TEMPLATE);
    isHeading[block] = Number(fate === HEADING && isShown);
    content += Math.max(0, stakes[block]);
    if (stakes[block] > 0) linked += letters * linkLength[block] / (end[block] - start[block]);
  }
  const isScored = content >= LEAST_CONTENT && linked <= content / 2,
    allowed = Math.max(FEW_WORDS, TOLERANCE * content);
  for (let block = 0; block < count; block++) {
    const harm = isHeading[block] ? 0.5 : Math.min(1, Math.abs(stakes[block]) / allowed);
    // Whether an index page's links are content is a matter of taste.
    weights[block] = isScored || stakes[block] < 0 ? FULL_WEIGHT * harm : 0;
  }
  return { targets, weights, stakes, isScored };
}

/** Whether these blocks are a page's content, within the tolerance. */
export function isRight({ stakes }: ManualPage, keep: Uint8Array): boolean {
  let content = 0, lost = 0, leaked = 0;
  stakes.forEach((stake, block) => {
    content += Math.max(0, stake);
    if (keep[block]) leaked += Math.max(0, -stake);
    else lost += Math.max(0, stake);
  });
  return isWithinTolerance(content, lost, leaked);
}

/** Whether a page with so many letters of content may lose and gain these, and still be right. */
export function isWithinTolerance(content: number, lost: number, leaked: number): boolean {
  return lost <= TOLERANCE * content && leaked <= Math.max(FEW_WORDS, TOLERANCE * content);
}
