import { compile, type Options } from "css-select";
import { parse } from "css-what";
import { attributeOf, type Element, elementAround, firstFrom, type FlatPage } from "./page.ts";
import type { Region } from "./region.ts";

interface Query {
  test: (element: Element) => boolean;
  /** The tag that every match has, where the selector names one. */
  tag?: string;
}

const MAX_CACHED_QUERIES = 20_000;
const queries = new Map<string, Query>();
const ordinals = new WeakMap<Element, number[]>();
const tagIndexes = new WeakMap<FlatPage, Map<string, Element[]>>();
/** What `:scope` means during the current search, so that a selector is compiled once for all regions. */
let scope: Element | undefined;

const OPTIONS: Options<Element, Element> = {
  relativeSelector: false,
  cacheResults: false,
  pseudos: {
    searched: (element) => element === scope,
    ordinal: (element, ordinal) => ordinalOf(element) === Number(ordinal),
  },
  adapter: {
    isTag: (_node): _node is Element => true,
    getAttributeValue: attributeOf,
    hasAttrib: (element, name) => Object.hasOwn(element.attributes, name),
    getName: (element) => element.name,
    getParent: (element) => element.parent,
    getChildren: (element) => element.children,
    getSiblings: (element) => element.parent?.children ?? [element],
    prevElementSibling: (element) => element.parent?.children[element.position - 1] ?? null,
    getText: () => "",
    removeSubsets: (elements) => elements,
  },
};

/** Compiles a CSS selector, or throws if it is malformed. */
export function queryOf(selector: string): Query {
  let query = queries.get(selector);
  if (!query) {
    const alternatives = parse(selector);
    for (const part of alternatives.flat()) {
      if (part.type !== "pseudo") continue;
      if (/^(i?contains|empty|parent)$/.test(part.name)) throw new Error(`:${part.name} is not supported`);
      if (part.name === "scope") part.name = "searched";
      // The library counts siblings afresh for each element, which is quadratic in a long list.
      if (part.name === "nth-of-type" && /^\d+$/.test(String(part.data))) part.name = "ordinal";
    }
    const last = alternatives.length === 1 ? alternatives[0] : [];
    const subject = last[last.findLastIndex(({ type }) => !/^(tag|attribute|pseudo|universal)$/.test(type)) + 1];
    const tag = subject?.type === "tag" ? subject.name.toLowerCase() : undefined;
    query = { test: compile(alternatives, OPTIONS), tag };
    if (queries.size >= MAX_CACHED_QUERIES) queries.clear();
    queries.set(selector, query);
  }
  return query;
}

/** The elements that start inside a region and match a CSS selector. `:scope` is the element around the region. */
export function select(region: Region, selector: string): Element[] {
  const { test, tag } = queryOf(selector);
  const elements = tag ? elementsNamed(region.page, tag) : region.page.elements;
  const found: Element[] = [];
  scope = scopeOf(region);
  for (let index = firstFrom(elements, region.start); index < elements.length; index++) {
    const element = elements[index];
    if (element.start >= region.end) break;
    if (element !== region.element && test(element)) found.push(element);
  }
  scope = undefined;
  return found;
}

/** The element that a region is, or else the one whose content it is a part of. */
export function scopeOf(region: Region): Element {
  if (region.element) return region.element;
  const around = elementAround(region.page, region.start, region.end);
  return around.start === region.start ? around.parent ?? around : around;
}

/** An element's place, from 1, among its siblings of the same name. */
export function ordinalOf(element: Element): number {
  const { parent } = element;
  if (!parent) return 1;
  let known = ordinals.get(parent);
  if (!known) {
    const counts = new Map<string, number>();
    known = parent.children.map(({ name }) => counts.set(name, (counts.get(name) ?? 0) + 1).get(name)!);
    ordinals.set(parent, known);
  }
  return known[element.position];
}

function elementsNamed(page: FlatPage, name: string): Element[] {
  let index = tagIndexes.get(page);
  if (!index) tagIndexes.set(page, index = Map.groupBy(page.elements, (element) => element.name));
  return index.get(name) ?? [];
}
