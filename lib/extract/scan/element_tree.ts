import { countBelow } from "./lookup.ts";
import { type ScannedPage, tagName } from "./page.ts";
import { Tag } from "./tags.ts";

/** The node of the document. The selector library takes 0, its number as an element, for no node. */
export const DOCUMENT = -1;

const TREES = { written: new WeakMap<ScannedPage, ElementTree>(), browser: new WeakMap<ScannedPage, ElementTree>() };

/**
 * A page's elements as selectors walk them. A node is an element's number, or a higher one for an `html`, `body` or
 * `tbody` that the page left out and a browser adds.
 */
export class ElementTree {
  readonly root: number = DOCUMENT;
  /** The nodes that the page left out. */
  readonly implied: number[] = [];
  private readonly impliedNames: string[] = [];
  private readonly parents: (number | null)[];
  private children?: Map<number, number[]>;
  private readonly previous: number[] = [];
  private byName?: Map<string, number[]>;

  /** The tree of a page, which is built once. */
  static of(page: ScannedPage, asWritten: boolean): ElementTree {
    return TREES[asWritten ? "written" : "browser"].getOrInsertComputed(page, () => new ElementTree(page, asWritten));
  }

  private constructor(readonly page: ScannedPage, asWritten: boolean) {
    const { count, parent, tag } = page.elements;
    const parents = this.parents = [null] as (number | null)[];
    for (let element = 1; element < count; element++) parents.push(parent[element] || DOCUMENT);
    if (asWritten) return;

    const written = (name: number): number => Math.max(0, tag.subarray(0, count).indexOf(name));
    const html = this.root = written(Tag.html) || this.imply("html", null);
    const body = written(Tag.body) || this.imply("body", html);
    const groups = new Map<number, number>();
    for (let element = 1; element < count; element++) {
      const outer = parent[element];
      if (element === html) parents[element] = null;
      else if (outer === 0 || outer === html) {
        parents[element] = element === body || tag[element] === Tag.head ? html : body;
      } else if (tag[element] === Tag.tr && tag[outer] === Tag.table) {
        parents[element] = groups.getOrInsertComputed(outer, () => this.imply("tbody", outer));
      }
    }
  }

  private imply(name: string, parent: number | null): number {
    this.impliedNames.push(name);
    this.implied.push(this.parents.length);
    return this.parents.push(parent) - 1;
  }

  /** The element that has a node's attributes. The document, which has none, answers for an implied node. */
  elementOf(node: number): number {
    return node > 0 && node < this.page.elements.count ? node : 0;
  }

  /** The elements that hold what an implied node holds. */
  standInsFor(node: number): number[] {
    return this.nameOf(node) === "tbody" ? this.childrenOf(node) : [0];
  }

  nameOf(node: number): string {
    const { count } = this.page.elements;
    return node < count ? tagName(this.page, this.elementOf(node)) : this.impliedNames[node - count];
  }

  textOf(node: number): string {
    const { text, elements: { count, textStart, textEnd } } = this.page;
    const holders = node < count ? [this.elementOf(node)] : this.standInsFor(node);
    return text.slice(textStart[holders[0]], textEnd[holders.at(-1)!]);
  }

  parentOf(node: number): number | null {
    return this.parents[node] ?? null;
  }

  childrenOf(node: number): number[] {
    return (this.children ??= this.listChildren()).get(node) ?? [];
  }

  siblingsOf(node: number): number[] {
    const parent = this.parentOf(node);
    return parent === null ? [node] : this.childrenOf(parent);
  }

  /** The sibling just before a node. */
  before(node: number): number | null {
    this.children ??= this.listChildren();
    return this.previous[node] || null;
  }

  /** The elements with a tag name, from the element `from` up to `to`. */
  named(name: string, from: number, to: number): number[] {
    if (!this.byName) {
      const elements = Array.from({ length: this.page.elements.count - 1 }, (_, index) => index + 1);
      this.byName = Map.groupBy(elements, (element) => tagName(this.page, element));
    }
    const elements = this.byName.get(name) ?? [];
    return elements.slice(countBelow(elements, elements.length, from), countBelow(elements, elements.length, to));
  }

  private listChildren(): Map<number, number[]> {
    const children = new Map<number, number[]>(), unlisted = new Set(this.implied);
    for (const _ of this.parents) this.previous.push(0);
    const list = (node: number): void => {
      const parent = this.parentOf(node);
      if (parent === null) return;
      // An implied node stands where its first child does.
      if (unlisted.delete(parent)) list(parent);
      const siblings = children.getOrInsertComputed(parent, () => []);
      this.previous[node] = siblings.at(-1) ?? 0;
      siblings.push(node);
    };
    for (let element = 1; element < this.page.elements.count; element++) list(element);
    return children;
  }
}
