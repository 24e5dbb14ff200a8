import type { Occurrence } from "../locate/occurrences.ts";
import {
  cellsBelow,
  cellUnder,
  headingOver,
  isCaption,
  type Label,
  labelOf,
  opensRow,
  valueBefore,
} from "../page/labels.ts";
import { elementAround, isInline, lineageOf, type PageElement } from "../page/page.ts";
import {
  contains,
  elementRegion,
  hasWords,
  overlaps,
  pageRegion,
  type Region,
  textNodesOf,
  textOf,
  valueKey,
} from "../page/region.ts";
import { titleOf } from "../page/boxes.ts";
import { tokensOf } from "../page/tokens.ts";
import { jsonRoutes } from "./json_paths.ts";
import { kindOf, mentions } from "../page/names.ts";
import { namesOf, tagOf } from "./simple_selectors.ts";
import { chain, type FieldTask, likeliest, type Proposal, type Sample } from "./proposal.ts";
import { selectorsFor } from "./selectors.ts";
import { FEW, NEARBY, SHORT, SOME, Trust } from "./settings.ts";

/** A label with this prior is surely the template's. */
export const SURE_LABEL = 1;

/** A label may be further off than a landmark, as the markup of a table lies between. */
const LABEL_REACH = SOME * NEARBY;

/** Ways from a scope to a region that holds an occurrence. Where it holds more, a narrowing has to follow. */
export function routesTo(place: Occurrence, sample: Sample, { name: field, many }: FieldTask): Proposal[] {
  const { scope } = sample;
  if (place.json) return jsonRoutes(place, place.json, scope);
  const { element, attribute } = place;
  if (!contains(scope, place.region)) return routesAbove(place, scope);
  if (attribute) {
    const read = { steps: [place.resolved ? { link: attribute } : { attr: attribute }] };
    const labelled = labelRoutes(place, sample, field).map((route) =>
      chain(route, { steps: [{ css: tagOf(element) }] })
    );
    const prior = /^(href|src|content|datetime)$/.test(attribute) ? 1 : Trust.good;
    return [...elementRoutes(element, scope), ...labelled].map((route) => chain(route, { ...read, prior }));
  }
  if (element.source !== undefined) return [{ steps: [{ css: "script" }], prior: Trust.low, basis: "script" }];
  const holders = holdersOf(place, scope);
  const priorOf = (holder: PageElement): number => {
    const height = holders.indexOf(holder);
    if (!many || !isInline(element)) return Trust.high ** height;
    // The block round a lone item may hold several on another page. If each item has a block, that outlasts its link.
    if (sample.wanted.length === 1) return Trust.fair ** height;
    return height === 0 && holders.length > 1 ? Trust.fair : Trust.high ** height;
  };
  const named = many ? [] : [...headingRoutes(element, sample), ...captionRoutes(place, sample, field)];
  const routes = holders.flatMap((holder) =>
    elementRoutes(holder, scope).map((route) => chain(route, { prior: priorOf(holder) }))
  );
  if (routes.length === 0) routes.push({ steps: [], prior: Trust.good, basis: "scope" });
  for (const route of labelRoutes(place, sample, field)) {
    routes.push(chain(route, { prior: many ? Trust.fair : Trust.high }));

    // What follows a short value may be a remark that the example happens to lack.
    if (place.text.length < SHORT) {
      routes.push(
        chain(
          route,
          many ? { steps: [{ each: "text" }], prior: Trust.high } : { steps: [{ each: "text" }, { nth: 1 }] },
        ),
      );
    }
    for (const holder of place.fit === "whole" ? holders : []) {
      for (const css of new Set([namesOf(holder)[0].css, tagOf(holder)])) {
        routes.push(chain(route, { steps: [{ css }], prior: many ? priorOf(holder) : Trust.high ** 2 }));
      }
    }
  }
  return [...routes, ...named];
}

/** The route from a table's row to a cell by its column's heading, which still holds when the columns move. */
function headingRoutes(element: PageElement, { scope: { page, element: row } }: Sample): Proposal[] {
  if (row?.name !== "tr") return [];
  const cell = lineageOf(element).find(({ parent }) => parent === row);
  const heading = cell && headingOver(page, cell);
  if (!heading || cellUnder(heading.text, page, row) !== cell) return [];
  // The prior is low, so that the rules that count cells are kept for a page without the headings.
  return [{ steps: [{ column: heading.text }], prior: Trust.fair * Trust.good, basis: "heading", declared: true }];
}

/** Routes to a value by the caption after it, as in a tile that reads "4 Servings". */
function captionRoutes({ region, text }: Occurrence, { scope, data }: Sample, field: string): Proposal[] {
  const after = { ...region, start: region.end, end: Math.min(scope.end, region.end + LABEL_REACH) };
  const [caption] = textNodesOf(after).filter(hasWords).slice(0, 1).map(labelOf);
  if (!caption || !isTileCaption(caption) || data.some((value) => overlaps(value, caption))) return [];
  const prior = mentions(caption.text, field) ? Trust.confirmed : /\d/.test(text) ? Trust.good : Trust.low;
  return [{ steps: [{ caption: caption.text }], prior, basis: "label" }];
}

/** Whether a label ends one of several like elements, each of which holds a value and then its name. */
function isTileCaption(label: Label): boolean {
  const value = !label.colon && !/\d/.test(label.text) && valueBefore(label);
  if (!value) return false;
  const [first, ...others] = textNodesOf(value).filter(hasWords).map(labelOf);
  if (others.length > 0) return false;
  const tile = elementAround(label.page, value.start, label.end);
  if (first && (first.colon || isCaption(elementAround(label.page, first.start, first.end)))) return false;
  return tile.name !== "tr" &&
    (tile.parent?.children.filter((other) => kindOf(other) === kindOf(tile)).length ?? 0) > 2;
}

function elementRoutes(element: PageElement, scope: Region): Proposal[] {
  if (element === scope.element) return [{ steps: [], prior: Trust.high, basis: "scope" }];
  return selectorsFor(element, scope);
}

/** The element that holds an occurrence, and those around it that add no text. */
function holdersOf({ element }: Occurrence, scope: Region): PageElement[] {
  const textKey = (holder: PageElement): string => valueKey(textOf(elementRegion(scope.page, holder)));
  const inScope = lineageOf(element).slice(0, FEW).filter(({ start }) => start >= scope.start);
  const key = inScope.length > 1 ? textKey(element) : "";
  // The parent is worth trying even with more text: on another page the value may not be a link, or not bold.
  return inScope.filter((holder, height) =>
    height === 0 || (height === 1 && isInline(element)) ||
    (holder.end - holder.start < FEW * key.length + LABEL_REACH && textKey(holder) === key)
  );
}

/** A value that stands outside its record, such as the heading over a group of them. */
function routesAbove({ element, attribute }: Occurrence, scope: Region): Proposal[] {
  return likeliest(selectorsFor(element, pageRegion(scope.page)), 2 * SOME).map((
    { steps: [{ css }], prior, basis },
  ) => ({
    steps: [{ preceding: css }, ...attribute ? [{ attr: attribute }] : []],
    prior: prior * Trust.good,
    basis,
  }));
}

/** Routes by the words that name a value: before it, or at the head of its column. */
export function labelRoutes({ region, element }: Occurrence, { scope, data }: Sample, field: string): Proposal[] {
  const { page } = region;
  const routes: Proposal[] = [];
  const add = (step: string, label: Label | undefined, share: number): void => {
    if (!label || data.some((value) => contains(value, { ...label, end: label.start + label.text.length }))) return;
    routes.push({
      steps: [{ [step]: label.colon ? `${label.text}:` : label.text }],
      prior: share * labelPrior(label, field),
      basis: "label",
    });
  };
  const before = textNodesOf({ page, start: Math.max(scope.start, region.start - LABEL_REACH), end: region.start });
  const nearest = before.filter(hasWords).slice(-FEW).reverse().map(labelOf);
  for (const label of nearest) {
    const gap = { page, start: label?.end ?? region.start, end: region.start };
    const tags = tokensOf(gap).filter(({ kind }) => kind === "open" || kind === "close").length;
    add(
      "label",
      label,
      hasWords(gap) || tags > FEW + SOME || (label && isTileCaption(label)) ? Trust.fair * Trust.good : 1,
    );
  }

  const cell = lineageOf(element).find(({ name }) => name === "td");
  const table = cell && lineageOf(cell).find(({ name }) => name === "table");
  if (cell && table && table.start >= scope.start && cell.parent!.children.length > 1) {
    for (const node of textNodesOf({ page, start: table.start, end: cell.parent!.start }).slice(0, FEW * SOME)) {
      const heading = labelOf(node);
      if (heading && cellsBelow(heading)[0] === cell) add("column", heading, heading.colon ? Trust.low : Trust.high);
    }
  }
  return routes;
}

/** How sure it is that some text is the template's name for a value, rather than another value. */
function labelPrior(label: Label, field: string): number {
  const words = label.text.split(" ").length;
  if (mentions(label.text, field) && words <= FEW) return Trust.confirmed;
  if (/\d{3}/.test(label.text) || words > FEW + 1) return Trust.low ** 2;
  const { page } = label;

  // What the page's title repeats is likelier to be its subject, as in "Dune: Part Two".
  if (titleOf(page).startsWith(label.text)) return Trust.low;
  const { name } = elementAround(page, label.start, label.end);
  if (label.colon) {
    return /^(a|h1)$/.test(name) && hasWords({ ...label.node, start: label.end })
      ? Trust.low
      : Trust.confirmed * Trust.high;
  }
  const around = lineageOf(elementAround(page, label.start, label.end)).slice(0, FEW)
    .filter((element) => textOf(elementRegion(page, element)) === label.text);
  if (around.some(({ name }) => name === "h1")) return Trust.low ** 2;
  if (around.some(opensRow)) return Trust.confirmed * Trust.high;
  if (around.some(({ name }) => name === "a")) return Trust.low ** 2;
  return around.some(isCaption) || (/^\p{Ll}|^By$/u.test(label.text) && words <= 2) ? Trust.fair : Trust.low;
}
