// What the classes and ids of a page's elements say about them.
import { labelKey } from "./labels.ts";
import { elementAround, type FlatPage, lineageOf, type PageElement } from "./page.ts";
import { type Region, textNodesOf, textOf } from "./region.ts";

/** Classes for layout. */
export const UTILITY = new RegExp(
  "^(?:(?:col|row|grid|flex|span|text|font|bg|is|has|no|d|u|[mp][trblxy]?|[wh]|gap|items|justify|align|float|pull|" +
    "border|rounded|leading|max|min|size|sm|md|lg|xl)(?:[-_:].*|\\d*)|clear(?:fix)?|left|right|cent(?:er|re)|bold|" +
    "small|large|hidden|block|inline|relative|absolute|container|wrap(?:per)?|inner|outer|cf)$",
  "i",
);
/** Classes for a state that differs from one record to the next. */
export const STATE = /(^|[-_])(odd|even|first|last|alt|active|selected|current|online|offline|unread|hover)($|[-_\d])/i;
const FURNITURE =
  /(^|[^a-z])(nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?|related|similar|dropdown|ads?)([^a-z]|$)/i;
const ADVERT = /(?<!(no|has|with)[-_])(?<![a-z])(t?ads?|sponsored|advertisement|promoted)(?![a-z])/i;
/** The word that laws on advertising make a site print on a paid result. */
const ADVERT_LABEL =
  /^(ads?|sponsored|promoted|anzeige|gesponsert|annonce|sponsorisé|anuncio|patrocinado|реклама|广告|広告|광고)$/i;

/** Whether a name looks made by a program: a hash, or a counter. */
export function isGenerated(name: string): boolean {
  return /\d{3}|^(css|sc|jsx|svelte|emotion)-|\d[a-z]+\d/i.test(name) ||
    name.split(/[-_]+/).some((part) => /[A-Z]{2}[a-z]+[A-Z]{2}|[a-z]\d[a-zA-Z]|^\d+[a-zA-Z]{3}/.test(part));
}

/** Whether a class says what an element is, and not how it is laid out or what state it is in. */
function isTelling(name: string): boolean {
  return !UTILITY.test(name) && !STATE.test(name) && !/\d/.test(name);
}

/** An element's classes. */
export function classesOf(element: PageElement): string[] {
  return element.attributes.class?.match(/\S+/g) ?? [];
}

/** What an element's `itemprop` or class calls it, as the name of a column. */
export function ownName(element: PageElement): string | undefined {
  const own = element.attributes.itemprop ?? classesOf(element).find(isTelling);
  return own?.replace(/^.*__(?=[a-z]{3})/, "").replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^_|_$/g, "") || undefined;
}

const kinds = new WeakMap<PageElement, string>();

/** What elements of one kind have in common, whatever state each is in. */
export function kindOf(element: PageElement): string {
  if (!kinds.has(element)) {
    const numbered = element.attributes.id?.match(/^(\D+)\d+(\D*)$/)?.slice(1).join("");
    kinds.set(element, `${element.name}.${classesOf(element).find(isTelling) ?? numbered ?? ""}`);
  }
  return kinds.get(element)!;
}

/** Whether an element is a page's menu, footer or side bar, or a part that has one of some `more` names. */
export function isFurniture(page: FlatPage, { name, attributes, start, end }: PageElement, more?: RegExp): boolean {
  const names = `${attributes.class} ${attributes.id} ${attributes.role}`;
  // The frame round a whole page may have a class such as "with-sidebar".
  return end - start < page.stream.length * 0.6 &&
    (/^(nav|footer|aside|select)$/.test(name) || FURNITURE.test(names) || !!more?.test(names));
}

/** Whether an element lies in furniture. */
export function isInFurniture(page: FlatPage, element: PageElement, more?: RegExp): boolean {
  return lineageOf(element).some((part) => isFurniture(page, part, more));
}

/** Whether the markup calls a record an advert. */
export function isAdvert({ page, start }: Region): boolean {
  const element = elementAround(page, start, start + 1);
  return [...lineageOf(element).slice(0, 5), ...element.children.length === 1 ? element.children : []]
    .some(({ attributes }) => ADVERT.test(attributes.class ?? ""));
}

/** What may look like one of a list's records and be none, with a test for each. */
export const LOOKALIKES: Readonly<Record<"adverts" | "menus", (record: Region) => boolean>> = {
  adverts: (record) =>
    isAdvert(record) || textNodesOf(record).some((node) =>
      node.end - node.start < 40 && ADVERT_LABEL.test(textOf(node))
    ) ||
    lineageOf(elementAround(record.page, record.start, record.start + 1)).slice(0, 5)
      .some(({ attributes }) =>
        ADVERT.test(`${attributes.id} ${attributes["data-test-id"]} ${attributes["data-testid"]}`)
      ),
  menus: ({ page, start }) =>
    lineageOf(elementAround(page, start, start + 1))
      .some(({ name, attributes }) => /^(nav|header|footer)$/.test(name) || attributes.role === "navigation"),
};

/** Whether some text holds a word of a field's name. */
export function mentions(text: string, field: string): boolean {
  const key = text.toLowerCase();
  return field.split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u).some((word) =>
    word.length > 2 && key.includes(labelKey(word))
  );
}
