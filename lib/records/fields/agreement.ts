// Whether what a rule finds on another page is the same field as the seed, judged by where each stands in the template.
import { Trust } from "../auto/settings.ts";
import { linkAround } from "../page/boxes.ts";
import { type Label, labelKey } from "../page/labels.ts";
import { kindOf, ownName } from "../page/names.ts";
import { linesOf, type Region, textOf } from "../page/region.ts";
import { type ComparedNode, type Comparison, nodesIn, wordingKey } from "../page/template.ts";
import { shapeOf } from "../wrapper/expectation.ts";
import { figureAround } from "./routes.ts";

/** What a field holds. */
export type FieldKind = "subject" | "text" | "prose" | "list";

/** Judges the results of rules, and remembers which values already have a field. */
export class Referee {
  readonly taken = new Set<ComparedNode>();
  readonly #site: Comparison;
  readonly #labels: Map<string, ComparedNode[]>;

  constructor(site: Comparison) {
    this.#site = site;
    this.#labels = Map.groupBy(site.nodes.flat().filter(({ names }) => names), wordingKey);
  }

  /** From -1 to 1, how sure it is that what a rule found on a page is of the seed's field. Finding nothing gives 0. */
  agreement(found: readonly Region[], page: number, seed: ComparedNode, kind: FieldKind): number {
    const [first, ...more] = found.flatMap((region) => nodesIn(this.#site.nodes[page], region));
    if (!first) return found.length > 0 ? -1 : 0;
    const isForeign = (node: ComparedNode): boolean =>
      node.role === "elsewhere" || !!node.names || this.taken.has(node);
    const isOtherValue = (node: ComparedNode): boolean =>
      !!(node.holder.attributes.class || linkAround(node)) && !figureAround(node);
    if (kind === "list" && more.some(({ role }) => role === "elsewhere")) return -1;
    const isSingle = kind === "text" || kind === "subject";
    const takesTooMuch = more.some(isForeign) ||
      isSingle && more.length > 0 && (linesOf(found[0]).length > 1 || more.some(isOtherValue));
    return this.#likeness(first, seed, kind) * (takesTooMuch ? Trust.low : 1);
  }

  #likeness(node: ComparedNode, seed: ComparedNode, kind: FieldKind): number {
    if (this.taken.has(node) || node.role === "elsewhere") return -1;
    if (seed.label && node.label) return this.#isSameLabel(seed.label, node.label) ? 1 : -1;
    if (node.role === "template" && node.place !== seed.place) return -1;
    if (kind === "subject" && this.#site.subjects.has(node)) return 1;
    if (kind === "list" && isBareByline(node, seed)) return 1;
    const isSamePlace = node.place === seed.place || hasSameName(node, seed) ||
      kind !== "text" && node.block === seed.block && !linkAround(seed);
    if (!isSamePlace || node.label?.colon && !seed.label || node.names && !node.label) return -1;
    const isWords = ({ value }: ComparedNode): boolean => shapeOf(textOf(value)) === "words";
    const looksAlike = kind !== "text" || isWords(node) === isWords(seed);
    const sharesNeighbour = wordingKey(node.previous) === wordingKey(seed.previous) ||
      wordingKey(node.next) === wordingKey(seed.next);
    if (sharesNeighbour) return looksAlike ? 1 : Trust.fair;
    return looksAlike && !seed.label ? Trust.low : -Trust.low;
  }

  /** "By" and "Edited by" are one label if no page has both. */
  #isSameLabel(first: Label, second: Label): boolean {
    const [keys, lasts] = [(text: string) => text, (text: string) => text.split(" ").at(-1)!]
      .map((part) => [first, second].map(({ text }) => labelKey(part(text))));
    if (keys[0] === keys[1]) return true;
    const [a, b] = keys.map((key) => new Set(this.#labels.get(key)!.map(({ page }) => page)));
    return lasts[0] === lasts[1] && a.isDisjointFrom(b);
  }
}

/** Whether two values are in elements of one telling class, though a wrapper that some pages lack parts their places. */
function hasSameName({ holder }: ComparedNode, { holder: other }: ComparedNode): boolean {
  return !!ownName(holder) && kindOf(holder) === kindOf(other) && kindOf(holder.parent!) === kindOf(other.parent!);
}

/** Whether a node has as bare text after "by" the names that the seed's page has as links. */
function isBareByline(node: ComparedNode, seed: ComparedNode): boolean {
  return node.block === seed.block && /\bby\b/i.test(textOf(seed.previous ?? seed)) &&
    /^(\p{L}+ ){0,3}by\b/iu.test(textOf(node));
}
