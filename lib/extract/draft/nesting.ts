import type { Cell, Container } from "../../core/blocks.ts";
import { attributesOf, type ScannedPage, startTagOf } from "../scan/page.ts";
import { Role } from "../scan/roles.ts";
import { Flag, Tag } from "../scan/tags.ts";
import { isBlockLevel, lengthOf, spanOf } from "../scan/lookup.ts";
import { dataCells } from "./tables.ts";

/** What an element's ancestors, and the element itself, make of the text in it. */
export interface Surroundings {
  parent?: Container;
  /** How many items, quotations and notes it lies in. */
  depth: number;
  /** The level of the heading that it lies in, or 0. */
  level: number;
  isTerm: boolean;
  cell?: Cell;
  /** The nearest list and table, as elements. */
  list: number;
  table: number;
}

/** Containers deeper than this are written at this depth, where a phone still has room for text. */
const DEEPEST = 8;
/** Anything longer with a name such as "note" is the page's own subject. */
const CALLOUT_LENGTH = 3000;
const CALLOUT_LABEL = /^(?:note|tip|hint|warning|caution|danger|important)\b/i;

/** Whether an element is a warning, a tip or another box beside the flow of the text. */
export function isCallout(page: ScannedPage, element: number): boolean {
  const { tag: tags, roles, roleAt } = page.elements, tag = tags[element];
  const isBox = tag === Tag.div || tag === Tag.aside || tag === Tag.section || tag === Tag.p || tag === Tag.details;
  if (!isBox || lengthOf(page, element) > CALLOUT_LENGTH) return false;
  if (roles[element] & Role.callout) return true;
  if (roleAt[element] > 0 && /^(?:note|doc-notice|doc-tip)["'\s>]/.test(page.html.substr(roleAt[element], 11))) {
    return true;
  }
  return tag === Tag.aside && CALLOUT_LABEL.test(page.text.substr(spanOf(page, element).start, 12));
}

/** Works out the lists, quotations, notes and tables round an element. Only those that are asked about cost anything. */
export class Nesting {
  private readonly outermost: Surroundings;
  private readonly contexts = new Map<number, Surroundings>();
  private readonly lists = new Map<number, Container>();
  private readonly tables = new Map<number, { container: Container; cells: Map<number, Cell> }>();
  private readonly numbers = new Map<number, number>();

  /** Everything lies in `parent`, and the elements up to `root` add nothing to it. */
  constructor(private readonly page: ScannedPage, private readonly root = 0, parent?: Container) {
    // With every field there from the start, all copies have one shape, which is faster to copy and to read.
    this.outermost = { parent, depth: parent ? 1 : 0, level: 0, isTerm: false, cell: undefined, list: 0, table: 0 };
  }

  of(element: number): Surroundings {
    if (element <= this.root) return this.outermost;
    let context = this.contexts.get(element);
    if (!context) {
      this.contexts.set(element, context = this.inside(element, this.of(this.page.elements.parent[element])));
    }
    return context;
  }

  private inside(element: number, outer: Surroundings): Surroundings {
    const { page } = this, tag = page.elements.tag[element];
    // A cell is one line, whatever it holds.
    if (outer.cell) return outer;
    if (tag >= Tag.h1 && tag <= Tag.h6) return { ...outer, level: tag - Tag.h1 + 1 };
    if (tag === Tag.dt || tag === Tag.summary) return { ...outer, isTerm: true };
    if (tag === Tag.table) {
      // Manuals set a warning beside its icon with a table, and papers align the parts of an equation with one.
      const box = page.elements.parent[element],
        isLayout = lengthOf(page, box) <= lengthOf(page, element) + 1 && isCallout(page, box);
      return { ...outer, table: isLayout || page.elements.roles[element] & Role.formula ? 0 : element };
    }
    if (tag === Tag.td || tag === Tag.th) return this.inCell(element, outer);
    if (tag === Tag.ul || tag === Tag.ol || tag === Tag.menu) {
      return { ...this.ofItemBefore(element) ?? outer, list: element };
    }
    if (outer.depth >= DEEPEST) return outer;
    if (tag === Tag.li) return this.inItem(element, outer);
    const isNote = outer.parent?.kind !== "note" && isCallout(page, element);
    if (!isNote && tag !== Tag.blockquote) return outer;
    return {
      ...outer,
      parent: { kind: isNote ? "note" : "quotation", parent: outer.parent },
      depth: outer.depth + 1,
      list: 0,
    };
  }

  private inCell(element: number, outer: Surroundings): Surroundings {
    if (outer.table === 0) return outer;
    const { container, cells } = this.tables.getOrInsertComputed(outer.table, (table) => ({
      container: { kind: "table", parent: outer.parent },
      cells: dataCells(this.page, table),
    }));
    return cells.has(element) ? { ...outer, parent: container, cell: cells.get(element) } : outer;
  }

  /** Editors put a list straight inside another, and browsers draw it under the item before. */
  private ofItemBefore(list: number): Surroundings | undefined {
    const { tag, parent } = this.page.elements, outer = parent[list];
    if (tag[outer] !== Tag.ul && tag[outer] !== Tag.ol) return undefined;
    let before = list - 1;
    while (before > outer && parent[before] !== outer) before = parent[before];
    return before > outer && tag[before] === Tag.li ? this.of(before) : undefined;
  }

  private inItem(item: number, outer: Surroundings): Surroundings {
    const element = outer.list || this.page.elements.parent[item];
    const list = this.lists.getOrInsertComputed(element, () => {
      if (this.page.elements.tag[element] === Tag.ol) this.numberItems(element);
      return { kind: "list", parent: outer.parent };
    });
    return {
      ...outer,
      parent: { kind: "item", parent: list, number: this.numbers.get(item) },
      depth: outer.depth + 1,
      list: 0,
    };
  }

  private numberItems(list: number): void {
    const { page } = this, { tag, end, flags } = page.elements;
    const items: number[] = [];
    for (let element = list + 1; element < end[list]; element++) {
      if (tag[element] === Tag.li && !(flags[element] & ~flags[list] & Flag.hidden)) items.push(element);
      if (tag[element] !== Tag.div && isBlockLevel(page, element)) element = end[element] - 1;
    }
    const step = /\sreversed/i.test(startTagOf(page, list)) ? -1 : 1;
    let next = numberIn(page, list, "start") ?? (step < 0 ? items.length : 1);
    for (const item of items) {
      next = numberIn(page, item, "value") ?? next;
      this.numbers.set(item, Math.max(0, next));
      next += step;
    }
  }
}

function numberIn(page: ScannedPage, element: number, attribute: string): number | undefined {
  const written = attributesOf(page, element).get(attribute) ?? "";
  return /^\d{1,6}$/.test(written) ? Number(written) : undefined;
}
