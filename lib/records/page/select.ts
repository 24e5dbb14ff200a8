import { compileSelector, selectAll, type Selector } from "../../extract/scan/css.ts";
import { elementAround, firstFrom, type PageElement } from "./page.ts";
import type { Region } from "./region.ts";

const MAX_CACHED_SELECTORS = 20_000;
const selectors = new Map<string, Selector>();

/** The elements that start inside a region and match a CSS selector. `:scope` is the element around the region. */
export function select(region: Region, css: string): PageElement[] {
  const { scanned, elements } = region.page;
  if (!scanned) return [];
  if (selectors.size >= MAX_CACHED_SELECTORS) selectors.clear();
  const selector = selectors.getOrInsertComputed(css, compileSelector);
  const scope = scopeOf(region).number;
  const from = region.element ? scope + 1 : firstFrom(elements, region.start) + 1,
    to = firstFrom(elements, region.end) + 1;
  return selectAll(scanned, selector, { from, to, scope, asWritten: true }).map((number) => elements[number - 1]);
}

/** The element that a region is, or else the one whose content it is a part of. */
export function scopeOf(region: Region): PageElement {
  if (region.element) return region.element;
  const around = elementAround(region.page, region.start, region.end);
  return around.start === region.start ? around.parent ?? around : around;
}
