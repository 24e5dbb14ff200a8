// The rules that might find one value of one page.
import { formsOf } from "../auto/narrowings.ts";
import type { Proposal } from "../auto/proposal.ts";
import { selectorsFor } from "../auto/selectors.ts";
import { Trust } from "../auto/settings.ts";
import { linkFormOf } from "../page/boxes.ts";
import { lineageOf, type PageElement } from "../page/page.ts";
import { elementRegion, hasWords, linesOf, pageRegion, type Region, textNodesOf, textOf } from "../page/region.ts";
import type { ComparedNode } from "../page/template.ts";
import type { RuleStep } from "../steps/kind.ts";

/** How many selectors are tried of those that go by names, and again of those that count. */
const MAX_SELECTORS = 12;
/** No value is cut out of a longer region, in characters of the stream. */
const LONGEST_HOLDER = 5_000;
const LONGEST_FIGURE = 100;

/** Ways to an element round a seed: by the nearest label, followed by `afterLabel`, by selectors, and by its link's form. */
export function routesTo(holder: PageElement, seed: ComparedNode, afterLabel: RuleStep[] = []): Proposal[] {
  const label = seed.label ?? seed.previous?.names;
  const byLabel = label && [{ label: label.colon ? `${label.text}:` : label.text }, ...afterLabel];
  const selectors = holder.parent ? selectorsFor(holder, pageRegion(seed.page)) : [];
  const words = holder.name === "a" ? linkFormOf(seed.page, holder).match(/\w{3,}/g) ?? [] : [];
  return [
    ...byLabel ? [{ steps: byLabel, prior: seed.label ? Trust.confirmed : Trust.low, basis: "label" }] : [],
    ...selectors.filter(({ positional }) => !positional).slice(0, MAX_SELECTORS),
    ...selectors.filter(({ positional }) => positional).slice(0, MAX_SELECTORS),
    ...words.map((word) => ({ steps: [{ css: `a[href*="${word}"]` }], prior: Trust.fair, basis: "link" })),
  ];
}

/** Ways to cut what a route found down to a value: to one of its matches, lines or text nodes, or by the value's form or its `lead`. */
export function cutsTo(value: Region, found: readonly Region[], lead?: string): RuleStep[][] {
  const index = found.findIndex((region) => region.start < value.end && value.start < region.end),
    holder = found[index];
  if (!holder || index > MAX_SELECTORS || holder.end - holder.start > LONGEST_HOLDER) return [];
  const cuts: RuleStep[][] = [index > 0 ? [{ nth: index + 1 }] : []];
  for (const [each, partsOf] of Object.entries({ line: linesOf, text: textNodesOf })) {
    const parts = partsOf(holder).filter(hasWords), at = parts.findIndex((part) => part.end > value.start);
    cuts.push([...cuts[0], { each }, { nth: at + 1 }]);

    if (lead && each === "line") cuts.push([{ each }, { having: [[lead]] }]);
    if (at > 0) cuts.push([...found.length > 1 ? [{ nth: index + 1 }] : [], { each }, { nth: at - parts.length }]);
  }
  if (found.length > 1 && found.every(({ start, end }) => end - start <= LONGEST_HOLDER)) {
    cuts.push(...formsOf(value).map(({ steps }) => [...steps]));
  }
  const followsLabel = textNodesOf(holder).some((node) => node.start < value.start && value.start < node.end);
  return followsLabel ? [...cuts, ...cuts.map((cut) => [...cut, { after: [[":"]] }])] : cuts;
}

/** The element round a number that is spread over several, as in `<b>$</b><b>9</b><sup>.99</sup>`. */
export function figureAround({ page, holder }: ComparedNode): Region | undefined {
  const regions = lineageOf(holder).slice(0, 3).map((element) => elementRegion(page, element));
  const isFigure = (region: Region): boolean =>
    region.end - region.start < LONGEST_FIGURE && /^\p{Sc}?\s?\d[\d.,]*\s?\p{Sc}?$/u.test(textOf(region));
  return regions.find((region) => isFigure(region) && textNodesOf(region).length > 1);
}
