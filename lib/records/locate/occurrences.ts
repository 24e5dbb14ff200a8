import { isContainer, parseJson } from "../../extract/scan/json.ts";
import { jsonOf } from "../page/json.ts";
import { elementAround, firstFrom, type FlatPage, type PageElement } from "../page/page.ts";
import {
  attributeRegion,
  elementRegion,
  hasText,
  pageRegion,
  type Region,
  stringRegion,
  textOf,
  valueKey,
} from "../page/region.ts";
import { baseOf, markupRegion } from "../steps/text.ts";
import { fold, TextSearch } from "./search.ts";

/** A value in embedded JSON, with the way to it. */
export interface JsonPlace {
  value: unknown;
  /** Its key in the nearest object above it. */
  key?: string;
  /** That object's place. */
  parent?: JsonPlace;
}

/** A text of the page that a reader does not see: an attribute, a script, or a string in embedded JSON. */
interface HiddenText {
  element: PageElement;
  attribute?: string;
  /** Set when the attribute is a link that the example gives in full. */
  resolved?: boolean;
  json?: JsonPlace;
  text: Region;
}

/** One place where a value stands. */
export interface Occurrence extends Omit<HiddenText, "text"> {
  /** Its place in the page's stream: its text, or else the mark of its attribute, or its script. */
  region: Region;
  /** The characters themselves. For a value in an attribute or a script, they are on a page of their own. */
  inner: Region;
  /** The value as the page spells it. */
  text: string;
  /** Whether it fills its element or attribute, whole text nodes, whole words, or none of these. */
  fit: "whole" | "nodes" | "words" | "letters";
}

const MAX_OCCURRENCES = 2_000;
const SEPARATOR = "\n";

/** Finds values anywhere on one page. */
export class Finder {
  readonly #page: FlatPage;
  readonly #visible: TextSearch;
  readonly #hidden: HiddenText[];
  /** The hidden texts, folded and joined, and where each one starts. */
  readonly #joined: string;
  readonly #starts: { start: number }[] = [];
  readonly #found = new Map<string, Occurrence[]>();

  constructor(page: FlatPage) {
    this.#page = page;
    this.#visible = new TextSearch(pageRegion(page));
    this.#hidden = hiddenTexts(page);
    let start = 0;
    this.#joined = this.#hidden.map(({ text }) => {
      const folded = fold(text.page.stream);
      this.#starts.push({ start });
      start += folded.length + SEPARATOR.length;
      return folded;
    }).join(SEPARATOR);
  }

  /** The places of a value, in the page's order. If some are spelt exactly as given, only those are returned. */
  find(value: string): Occurrence[] {
    if (!this.#found.has(value)) {
      const all = this.#search(fold(value));
      const bounded = all.filter(({ fit }) => fit !== "letters");
      const key = valueKey(value);
      const exact = (occurrence: Occurrence): boolean => valueKey(occurrence.text) === key;
      const best = [bounded.filter(exact), bounded, all.filter(exact)].find(({ length }) => length > 0) ?? all;
      this.#found.set(value, best.sort((a, b) => a.region.start - b.region.start));
    }
    return this.#found.get(value)!;
  }

  /** The text of the page that is most like a value. */
  nearest(value: string): string | undefined {
    const links = this.#hidden.filter(({ attribute, resolved }) => isLink(attribute) && !resolved);
    const search = /^\S*\/\S*$/.test(value)
      ? new TextSearch(stringRegion(links.map(({ text }) => textOf(text)).join(" ")))
      : this.#visible;
    return search.nearest(fold(value));
  }

  #search(folded: string): Occurrence[] {
    if (!folded) return [];
    const page = this.#page;
    const found = this.#visible.find(folded, MAX_OCCURRENCES).map((region): Occurrence => {
      const element = elementAround(page, region.start, region.end);
      return { region, inner: region, element, text: textOf(region), fit: fitOf(region, element) };
    });
    let at = this.#joined.indexOf(folded);
    while (at >= 0 && found.length < 2 * MAX_OCCURRENCES) {
      const index = firstFrom(this.#starts, at + 1) - 1;
      const { text, ...source } = this.#hidden[index];
      const { element, attribute } = source;
      const region = attribute ? attributeRegion(page, element, attribute) : elementRegion(page, element);
      for (const inner of searchOf(text).find(folded, 20)) {
        found.push({ ...source, region, inner, text: textOf(inner), fit: fitOf(inner, inner.page.root) });
      }
      at = this.#joined.indexOf(folded, this.#starts[index + 1]?.start ?? Infinity);
    }
    return found;
  }
}

const searches = new WeakMap<Region, TextSearch>();

function searchOf(text: Region): TextSearch {
  if (!searches.has(text)) searches.set(text, new TextSearch(text));
  return searches.get(text)!;
}

function isLink(attribute?: string): boolean {
  return attribute === "href" || attribute === "src";
}

function fitOf({ page, start, end }: Region, holder: PageElement): Occurrence["fit"] {
  if (!hasText({ page, start: holder.start, end: start }) && !hasText({ page, start: end, end: holder.end })) {
    return "whole";
  }
  const before = page.stream.slice(Math.max(0, start - 200), start), after = page.stream.slice(end, end + 200);
  if (/(^|[\uFDD0-\uFDD4])$/.test(before.trimEnd()) && /^\s*($|[\uFDD0-\uFDD4])/.test(after)) return "nodes";
  const joined = (position: number): boolean =>
    position > 0 && /^([\p{Ll}\p{Lu}]{2}|\d\d)$/u.test(page.stream.slice(position - 1, position + 1));
  return joined(start) || joined(end) ? "letters" : "words";
}

/** Scripts longer than this are programs, in which a value stands only by chance. */
const MAX_SCRIPT_LENGTH = 20_000;

function hiddenTexts(page: FlatPage): HiddenText[] {
  const texts: HiddenText[] = [];
  const base = baseOf(pageRegion(page));
  const addJson = (root: object, source: Pick<HiddenText, "element" | "attribute">): void => {
    const places: JsonPlace[] = [{ value: root }];
    for (const place of places) {
      const { value } = place;
      if (Array.isArray(value)) { for (const item of value) places.push({ ...place, value: item }); }
      else if (isContainer(value)) {
        for (const [key, child] of Object.entries(value)) places.push({ value: child, key, parent: place });
      } else if (value !== null) texts.push({ ...source, json: place, text: markupRegion(String(value)) });
    }
  };
  for (const element of page.elements) {
    for (const [attribute, value] of Object.entries(element.attributes)) {
      if (!value || attribute === "style" || attribute === "d") continue;
      const json = /^[[{]/.test(value) && parseJson(value);
      if (json) addJson(json, { element, attribute });
      else texts.push({ element, attribute, text: stringRegion(value) });
      const address = base && isLink(attribute) && !/^https?:/.test(value) && URL.parse(value, base)?.href;
      if (address) texts.push({ element, attribute, resolved: true, text: stringRegion(address) });
    }
    if (element.name !== "script" || !element.source) continue;
    const json = jsonOf(elementRegion(page, element));
    if (json) addJson(json, { element });
    else if (element.source.length <= MAX_SCRIPT_LENGTH) texts.push({ element, text: stringRegion(element.source) });
  }
  return texts;
}
