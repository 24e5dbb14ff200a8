/** CSS selectors over a scanned page. A node is an element's number, so nothing of the page is copied. */
import { compile, type Options } from "css-select";
import { parse, type Selector as Part } from "css-what";
import nthCheck from "nth-check";
import { LimitError, LIMITS } from "../../core/limits.ts";
import { attributeOf, type ScannedPage } from "./page.ts";
import { DOCUMENT, ElementTree } from "./element_tree.ts";

/** A compiled selector, which serves any page. */
export interface Selector {
  /** The tag name that every match has, where the selector gives one. */
  tag?: string;
  test(node: number): boolean;
}

/** Where to look for a selector's matches. */
export interface SelectOptions {
  /** The first element to try, and one past the last. Default: all of them. */
  from?: number;
  to?: number;
  /** The element that `:scope` stands for. Default: the root. */
  scope?: number;
  /** Sees only the elements that the page wrote, without the `html`, `body` and `tbody` that a browser adds. */
  asWritten?: boolean;
}

// The search under way. It is synchronous, and holding it here lets one compiled selector serve every page.
let tree: ElementTree;
let scope = DOCUMENT;
let steps = 0;

const OPTIONS: Options<number, number> = {
  relativeSelector: false,
  // The library's cache needs nodes that are objects.
  cacheResults: false,
  adapter: {
    // The library asks this of each node that it looks at, and "~" and ":has()" may look at all for every element.
    isTag(_node): _node is number {
      if (++steps > LIMITS.selectorSteps) throw new LimitError("too large for the selector");
      return true;
    },
    getAttributeValue: (node, name) => attributeOf(tree.page, tree.elementOf(node), name),
    hasAttrib: (node, name) => attributeOf(tree.page, tree.elementOf(node), name) !== undefined,
    getName: (node) => tree.nameOf(node),
    getParent: (node) => tree.parentOf(node),
    getChildren: (node) => tree.childrenOf(node),
    getSiblings: (node) => tree.siblingsOf(node),
    prevElementSibling: (node) => tree.before(node),
    getText: (node) => tree.textOf(node),
    removeSubsets: (nodes) => nodes,
  },
  pseudos: {
    scope: (node) => node === scope,
    empty: (node) => tree.childrenOf(node).length === 0 && tree.textOf(node).trim() === "",
    "nth-child": nthPseudo({}),
    "nth-last-child": nthPseudo({ fromEnd: true }),
    "nth-of-type": nthPseudo({ byName: true }),
    "nth-last-of-type": nthPseudo({ fromEnd: true, byName: true }),
  },
};

/** Compiles a CSS selector, or throws if it is malformed. */
export function compileSelector(css: string): Selector {
  // The library checks the formulas of its own `:nth-` classes as it compiles, but not those of ours.
  if (css.includes(":nth-")) compile(css);
  const alternatives = parse(css);
  const tag = alternatives.length === 1 ? subjectTag(alternatives[0]) : undefined;
  return { tag, test: compile(alternatives, OPTIONS) };
}

function subjectTag(parts: readonly Part[]): string | undefined {
  const subject = parts[parts.findLastIndex(({ type }) => !/^(tag|attribute|pseudo|universal)$/.test(type)) + 1];
  return subject?.type === "tag" ? subject.name.toLowerCase() : undefined;
}

/**
 * The elements that match a selector, in page order. An implied element has no number, so its children stand for it,
 * or the document, 0, for an implied `html` or `body`.
 */
export function selectAll(page: ScannedPage, selector: Selector, search: SelectOptions = {}): number[] {
  const { from = 1, to = page.elements.count, asWritten = false } = search;
  tree = ElementTree.of(page, asWritten);
  scope = search.scope || tree.root;
  steps = 0;
  const found = selector.tag ? tree.named(selector.tag, from, to).filter(selector.test) : [];
  if (!selector.tag) { for (let node = from; node < to; node++) if (selector.test(node)) found.push(node); }
  const implied = tree.implied.filter(selector.test).flatMap((node) => tree.standInsFor(node));
  return implied.length === 0 ? found : [...new Set([...found, ...implied])].sort((a, b) => a - b);
}

/** A pseudo-class such as `:nth-child(2n of p)` that numbers siblings once. The library's counts them for each. */
function nthPseudo({ fromEnd = false, byName = false }): (node: number, rule?: string | null) => boolean {
  const rules = new Map<string, { fits(index: number): boolean; among: string }>();
  const placesByTree = new WeakMap<ElementTree, Map<string, Map<number, number>>>();
  return (node, rule) => {
    const { fits, among } = rules.getOrInsertComputed(rule!, () => {
      const [, formula, among = ""] = /^(.+?)(?:\sof\s(.+))?$/is.exec(rule!)!;
      return { fits: nthCheck(formula), among };
    });
    const places = placesByTree.getOrInsertComputed(tree, () => new Map()).getOrInsertComputed(among, () => new Map());
    if (!places.has(node)) {
      const isCounted = among ? compileSelector(among).test : () => true;
      const siblings = tree.siblingsOf(node), counts = new Map<string, number>();
      for (const sibling of fromEnd ? siblings.toReversed() : siblings) {
        const kind = byName ? tree.nameOf(sibling) : "", before = counts.get(kind) ?? 0, isOne = isCounted(sibling);
        places.set(sibling, isOne ? before : -1);
        counts.set(kind, before + Number(isOne));
      }
    }
    return places.get(node)! >= 0 && fits(places.get(node)!);
  };
}
