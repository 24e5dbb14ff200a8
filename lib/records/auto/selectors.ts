import { lineageOf, type PageElement } from "../page/page.ts";
import type { Region } from "../page/region.ts";
import { scopeOf } from "../page/select.ts";
import { BARE_TAG, namesOf, type SimpleSelector, tagOf } from "./simple_selectors.ts";
import { likeliest, type Proposal } from "./proposal.ts";
import { FEW, MANY, SOME, Trust } from "./settings.ts";

/** Selectors that match an element from within a scope: by its own names, by an ancestor's, or by its path. */
export function selectorsFor(element: PageElement, scope: Region): Proposal[] {
  const top = scopeOf(scope);
  const lineage = lineageOf(element);
  const inside = lineage.includes(top) ? lineage.slice(0, lineage.indexOf(top)) : lineage;
  const tag = namesOf(element).find(({ css }) => css === tagOf(element))!;
  const own = (count: number): SimpleSelector[] => [...new Set([...namesOf(element).slice(0, count), tag])];
  // On a whole page, a bare tag also matches the menus.
  const naming = own(SOME).map(({ css, quality }) =>
    selector(css, quality === BARE_TAG && !top.parent ? quality * Trust.fair : quality, css)
  );
  const counting: Proposal[] = [];
  for (const [anchor, depth] of anchorsOf(inside, top)) {
    const path = inside.slice(0, depth).reverse();
    naming.push(...own(FEW).flatMap((name) => byName(anchor, path, name)));
    counting.push(...byPosition(anchor, path));
  }
  return [...likeliest(naming, MANY), ...likeliest(counting, MANY / 2)];
}

function selector(css: string, prior: number, basis: string): Proposal {
  const steps = [{ css: css.replace(/^:scope > html > (?=body|head)/, "") }];
  // `div.price` and `.price` rely on the same thing.
  return { steps, prior, basis: basis.replace(/^\w+(?=[.[])/, ""), positional: false };
}

/** The ancestors that a selector may start from, each with its height over the element. The last is the scope. */
function anchorsOf(inside: readonly PageElement[], top: PageElement): [SimpleSelector, number][] {
  const anchors = inside.slice(1).map((ancestor, index): [SimpleSelector, number][] => {
    const names = namesOf(ancestor).filter(({ css, quality }) => quality >= Trust.low && !/^\w+\./.test(css));
    const tag = index < 2 && names.length === 0 ? [{ css: tagOf(ancestor), quality: Trust.low }] : [];
    return [...names.slice(0, 2), ...tag].map((name) => [name, index + 1]);
  });
  const scope = { css: ":scope", quality: top.parent ? Trust.good : Trust.fair };
  return [...anchors.filter(({ length }) => length > 0).slice(0, SOME).flat(), [scope, inside.length]];
}

/** A name anywhere below an anchor, and the same name at the end of the path of tags that leads to it. */
function byName(anchor: SimpleSelector, path: readonly PageElement[], name: SimpleSelector): Proposal[] {
  const isNamed = name.quality > BARE_TAG;
  const nearness = Trust.high ** (isNamed ? Math.log2(1 + path.length) / 2 : path.length);
  const quality = isNamed ? (2 * name.quality + anchor.quality) / 3 * Trust.high : anchor.quality * Trust.good;
  const [prior, basis] = [quality * nearness, isNamed ? name.css : anchor.css];
  const direct = [anchor.css, ...path.slice(0, -1).map(tagOf), name.css].join(" > ");
  return [
    ...anchor.css === ":scope" ? [] : [selector(`${anchor.css} ${name.css}`, prior, basis)],
    ...path.length > (isNamed ? 2 : 2 * SOME) ? [] : [selector(direct, prior * Trust.high, basis)],
  ];
}

/** Paths that count siblings. Counting at only some levels leaves the others free, for a list or a change of layout. */
function byPosition(anchor: SimpleSelector, path: readonly PageElement[]): Proposal[] {
  if (path.length > FEW * SOME) return [];
  const counted = path.filter((step) =>
    step.parent!.children.some((other) => other !== step && other.name === step.name)
  );
  const choices = [
    counted,
    ...counted.slice(-FEW).flatMap((step) => [[step], counted.filter((other) => other !== step)]),
  ];
  return choices.filter(({ length }) => length > 0).map((fixed) => {
    const steps = path.map((step) => tagOf(step) + (fixed.includes(step) ? `:nth-of-type(${ordinalOf(step)})` : ""));
    const counting = fixed.reduce((trust, step) => trust * (ordinalOf(step) === 1 ? Trust.high : Trust.good), 1);
    const prior = anchor.quality * Trust.fair * Trust.high ** path.length * counting;
    return { ...selector([anchor.css, ...steps].join(" > "), prior, "position"), positional: true };
  });
}

/** An element's place, from 1, among its siblings of the same name. */
function ordinalOf({ name, parent, position }: PageElement): number {
  return parent!.children.slice(0, position + 1).filter((sibling) => sibling.name === name).length;
}
