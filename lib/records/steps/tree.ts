import * as z from "zod";
import { messageOf } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { compileSelector } from "../../extract/scan/css.ts";
import { attributeOf, firstFrom, type FlatPage, MARK, type PageElement, textPage } from "../page/page.ts";
import { select } from "../page/select.ts";
import { elementRegion, pageRegion, type Region } from "../page/region.ts";
import { eachRegion, type StepKind, stepKind } from "./kind.ts";

const SELECTOR = z.string().min(1).max(LIMITS.selectorLength, { abort: true }).superRefine((selector, context) => {
  try {
    compileSelector(selector);
  } catch (error) {
    context.addIssue(`${JSON.stringify(selector)} is not a CSS selector: ${messageOf(error)}`);
  }
});

const pageMatches = new WeakMap<FlatPage, Map<string, PageElement[]>>();

/** The nearest match that starts before a region. All the records of a page share one search. */
function preceding({ page, start }: Region, selector: string): Region[] {
  if (!pageMatches.has(page)) pageMatches.set(page, new Map());
  const known = pageMatches.get(page)!;
  if (!known.has(selector)) known.set(selector, select(pageRegion(page), selector));
  const found = known.get(selector)!;
  const nearest = found[firstFrom(found, start) - 1];
  return nearest ? [elementRegion(page, nearest)] : [];
}

/** Stretches each element over up to `count` later siblings and the text after them, but never into the next region. */
function withSiblings(regions: readonly Region[], count: number): Region[] {
  return regions.map(({ page, start, end, element }, index) => {
    const parent = element?.parent;
    if (parent) end = parent.children[element.position + count + 1]?.start ?? parent.end - (parent.parent ? 1 : 0);
    const next = regions[index + 1];
    return { page, start, end: next?.page === page && next.start > start ? Math.min(end, next.start) : end };
  });
}

function without(region: Region, selector: string): Region[] {
  let stream = "", position = region.start;
  for (const { start, end } of select(region, selector)) {
    if (start < position) continue;
    stream += region.page.stream.slice(position, start + 1);
    position = end;
  }
  stream += region.page.stream.slice(position, region.end);
  const text = stream.replace(/\s+/g, " ").replaceAll(MARK.cell, " ").replace(/[\uFDD3\uFDD4]/g, "\n");
  return [pageRegion({ ...textPage(text), origin: region })];
}

/** Steps that move through the tree of elements. */
export const TREE_STEPS: Record<string, StepKind> = {
  css: stepKind({
    argument: SELECTOR,
    run: eachRegion((region, selector) =>
      select(region, selector).map((element) => elementRegion(region.page, element))
    ),
    describe: (selector) => `in \`${selector}\``,
  }),
  attr: stepKind({
    argument: z.string().min(1),
    run: eachRegion(({ element, page }, name) => {
      const value = element && attributeOf(element, name);
      return value ? [pageRegion({ ...textPage(value, page.url), origin: elementRegion(page, element) })] : [];
    }),
    describe: (name) => `its ${name} attribute`,
  }),
  siblings: stepKind({
    argument: z.int().min(0),
    run: withSiblings,
    describe: (count) => `with up to ${count} more siblings`,
  }),
  preceding: stepKind({
    argument: SELECTOR,
    run: eachRegion(preceding),
    describe: (selector) => `in the nearest \`${selector}\` above`,
  }),
  without: stepKind({
    argument: SELECTOR,
    run: eachRegion(without),
    describe: (selector) => `without \`${selector}\``,
  }),
};
