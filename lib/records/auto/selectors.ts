import { type Element, lineageOf } from "../page/page.ts";
import { scopeOf } from "../page/select.ts";
import type { Region } from "../page/region.ts";
import { type Name, namesOf, tagOf } from "../page/names.ts";
import { likeliest, type Proposal } from "./proposal.ts";

const MAX_ANCHORS = 7;
const MAX_PATH = 24;
const MAX_SELECTORS = 70;
/** Names up to this quality are no better than a tag. */
const WEAK = 0.4;

/** Selectors that match an element from within a scope: by its own names, by an ancestor's, or by its path. */
export function selectorsFor(element: Element, scope: Region): Proposal[] {
  const top = scopeOf(scope);
  const lineage = lineageOf(element);
  const inside = lineage.includes(top) ? lineage.slice(0, lineage.indexOf(top)) : lineage;
  const proposals: Proposal[] = [];
  const add = (css: string, prior: number, basis: string, positional = false): void => {
    proposals.push({ steps: [{ css: css.replace(/^:scope > html > (?=body|head)/, "") }], prior, basis, positional });
  };
  const own = namesOf(element).slice(0, 7);
  const tag = own.find(({ css }) => css === tagOf(element)) ?? { css: tagOf(element), quality: 0.3 };
  for (const { css, quality } of new Set([...own, tag])) add(css, quality, bare(css));

  const below = (anchor: Name, depth: number): void => {
    const path = inside.slice(0, depth).reverse();
    const nearness = 0.96 ** depth;
    for (const name of new Set([...own.slice(0, 3), tag])) {
      const named = name.quality > WEAK;
      const prior = named ? 0.65 * name.quality + 0.3 * anchor.quality : anchor.quality * 0.8 * nearness;
      const basis = bare(named ? name.css : anchor.css);
      if (anchor.css !== ":scope") add(`${anchor.css} ${name.css}`, prior * nearness ** 0.3, basis);
      if (depth > (named ? 2 : MAX_PATH)) continue;
      add([anchor.css, ...path.slice(0, -1).map(tagOf), name.css].join(" > "), prior * 0.97, basis);
    }
    if (depth > MAX_PATH) return;
    const counted = path.filter((step) =>
      step.parent!.children.some((other) => other !== step && other.name === step.name)
    );
    // Counting at one level only leaves the others free, for a list or for a change of layout.
    const choices = [
      counted,
      ...counted.length > 1
        ? counted.slice(-3).flatMap((step) => [[step], counted.filter((other) => other !== step)])
        : [],
    ];
    for (const fixed of counted.length > 0 ? choices : []) {
      const steps = path.map((step) => tagOf(step) + (fixed.includes(step) ? `:nth-of-type(${ordinalOf(step)})` : ""));
      const risk = fixed.reduce((risk, step) => risk * (ordinalOf(step) === 1 ? 0.93 : 0.85), 1);
      add([anchor.css, ...steps].join(" > "), anchor.quality * 0.6 * nearness * risk, "position", true);
    }
  };
  let anchors = 0;
  for (let depth = 1; depth < inside.length && anchors < MAX_ANCHORS; depth++) {
    const names = namesOf(inside[depth]).filter(({ css, quality }) => quality >= WEAK && !/^\w+\./.test(css));
    if (names.length > 0) anchors++;
    else if (depth <= 2) below({ css: tagOf(inside[depth]), quality: 0.4 }, depth);
    for (const name of names.slice(0, depth <= 2 ? 3 : 2)) below(name, depth);
  }
  below({ css: ":scope", quality: top.parent ? 0.85 : 0.5 }, inside.length);

  const previous = element.parent?.children[element.position - 1];
  const neighbour = previous && previous.start >= scope.start && namesOf(previous)[0];
  if (neighbour && neighbour.quality > WEAK) {
    add(`${neighbour.css} + ${tag.css}`, neighbour.quality * 0.6, "neighbour", true);
  }
  const [counting, naming] = [true, false].map((kind) => proposals.filter(({ positional }) => positional === kind));
  return [...likeliest(naming, MAX_SELECTORS), ...likeliest(counting, MAX_SELECTORS / 2)];
}

/** An element's place, from 1, among its siblings of the same name. */
function ordinalOf({ name, parent, position }: Element): number {
  return parent!.children.slice(0, position + 1).filter((sibling) => sibling.name === name).length;
}

/** `div.price` and `.price` rely on the same thing. */
function bare(css: string): string {
  return css.replace(/^\w+(?=[.[])/, "");
}
