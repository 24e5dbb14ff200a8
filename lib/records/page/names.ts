import { labelKey } from "./labels.ts";
import { type Element, elementAround, type FlatPage, lineageOf } from "./page.ts";
import type { Region } from "./region.ts";

/** A simple selector that an element matches, and how likely the site is to keep it, from 0 to 1. */
export interface Name {
  css: string;
  quality: number;
}

const TAG_QUALITY = new Map(Object.entries(
  { h1: 0.85, title: 0.7, time: 0.7, address: 0.6, article: 0.6, main: 0.6, h2: 0.5, h3: 0.5, h4: 0.45, cite: 0.5 },
));
const BARE_TAG = 0.3;
const MAX_NAME_LENGTH = 120;
/** Classes for layout, and for a state that differs from one record to the next. */
const UTILITY = new RegExp(
  "^(?:(?:col|row|grid|flex|span|text|font|bg|is|has|no|d|u|[mp][trblxy]?|[wh]|gap|items|justify|align|float|pull|" +
    "border|rounded|leading|max|min|size|sm|md|lg|xl)(?:[-_:].*|\\d*)|clear(?:fix)?|left|right|cent(?:er|re)|bold|" +
    "small|large|hidden|block|inline|relative|absolute|container|wrap(?:per)?|inner|outer|cf)$",
  "i",
);
const STATE = /(^|[-_])(odd|even|first|last|alt|active|selected|current|online|offline|unread|hover)($|[-_\d])/i;
/** A site's categories and tags, which a blog lists on each post. */
const TAXONOMY = /^(category|tag|author|format|status|cuisine|course)-(?!(name|link|title|info|bio|box|list)$)/;
const FURNITURE =
  /(^|[^a-z])(nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?|related|similar|dropdown|ads?)([^a-z]|$)/i;
const ADVERT = /(?<!(no|has|with)[-_])(?<![a-z])(ads?|sponsored|advertisement)(?![a-z])/i;
const MEANINGFUL = /^(itemprop|property|name|rel|role|itemtype|type|slot|data-(test|qa|cy|automation|component).*)$/;
const PRESENTATION = /^(size|color|face|width|align|valign|bgcolor|colspan|style|target|cellpadding|height)$/;

/** Whether a name looks made by a program: a hash, or a counter. */
export function isGenerated(name: string): boolean {
  return /\d{3}|^(css|sc|jsx|svelte|emotion)-|\d[a-z]+\d/i.test(name) ||
    name.split(/[-_]+/).some((part) => /[A-Z]{2}[a-z]+[A-Z]{2}|[a-z]\d[a-zA-Z]|^\d+[a-zA-Z]{3}/.test(part));
}

/** Whether a class says what an element is, and not how it is laid out or what state it is in. */
export function isTelling(name: string): boolean {
  return !UTILITY.test(name) && !STATE.test(name) && !/\d/.test(name);
}

/** A selector for an attribute's value. */
function attributeSelector(name: string, operator: string, value: string): string {
  return `[${name}${operator}"${value.replace(/["\\]/g, "\\$&").replace(/[\n\r\f]/g, "\\a ")}"]`;
}

function isIdentifier(name: string): boolean {
  return /^[\p{L}_][\p{L}\p{M}\w-]*$/u.test(name);
}

/** An element's tag as a selector. */
export function tagOf({ name }: Element): string {
  return /^[a-z][a-z\d-]{0,40}$/.test(name) ? name : "*";
}

/** An element's classes. */
export function classesOf(element: Element): string[] {
  return element.attributes.class?.match(/\S+/g) ?? [];
}

const kinds = new WeakMap<Element, string>();

/** What elements of one kind have in common, whatever state each is in. */
export function kindOf(element: Element): string {
  if (!kinds.has(element)) {
    const numbered = element.attributes.id?.match(/^(\D+)\d+(\D*)$/)?.slice(1).join("");
    kinds.set(element, `${element.name}.${classesOf(element).find(isTelling) ?? numbered ?? ""}`);
  }
  return kinds.get(element)!;
}

const known = new WeakMap<Element, Name[]>();

/** The simple selectors that an element matches, the best first. */
export function namesOf(element: Element): Name[] {
  if (!known.has(element)) {
    const tag = tagOf(element);
    const names = [
      { css: tag, quality: TAG_QUALITY.get(tag) ?? BARE_TAG },
      ...classNames(element),
      ...Object.entries(element.attributes).flatMap(([name, value]) => attributeNames(tag, name, value)),
    ];
    known.set(element, names.filter(({ css }) => css.length <= MAX_NAME_LENGTH).sort((a, b) => b.quality - a.quality));
  }
  return known.get(element)!;
}

function classNames(element: Element): Name[] {
  const classes = classesOf(element).slice(0, 12);
  const names = classes.filter(isIdentifier).flatMap((name): Name[] => {
    if (isGenerated(name)) return [{ css: `.${name}`, quality: 0.4 }, ...stemOf("class", "*=", name)];
    const doubtful = STATE.test(name) || (TAXONOMY.test(name) && classes.length > 4);
    // A variant such as "post--pinned", and a hook for scripts, are less general than the class that comes first.
    const variant = /\d|^js-|--/.test(name) || classes.some((other) => other !== name && name.startsWith(other));
    const quality = doubtful ? 0.2 : UTILITY.test(name) ? 0.42 : variant ? 0.65 : name === classes[0] ? 0.82 : 0.76;
    return [{ css: `.${name}`, quality }, { css: `${tagOf(element)}.${name}`, quality: quality * 0.95 }];
  });
  if (classes.length > 1) names.push({ css: attributeSelector("class", "=", element.attributes.class), quality: 0.41 });
  return names;
}

/** The part of a generated name that a person chose: "post_" of "post_1234", "Card_title" of "Card_title__x8Yz1". */
function stemOf(attribute: string, operator: string, name: string): Name[] {
  const stem = name.match(/^(.{4,}(?:__|--))[^_]+$/)?.[1] ?? name.match(/^(\D+)\d/)?.[1];
  if (!stem || isGenerated(stem) || (attribute === "class" && stem.length < 6)) return [];
  return [{ css: attributeSelector(attribute, operator, stem), quality: stem.length > 3 ? 0.7 : 0.5 }];
}

function attributeNames(tag: string, name: string, value: string): Name[] {
  if (name === "class" || !isIdentifier(name) || name.startsWith("on")) return [];
  const exact = tag + attributeSelector(name, "=", value);
  if (name === "id") {
    const css = isIdentifier(value) ? `#${value}` : exact;
    if (!/\d/.test(value)) return value ? [{ css, quality: 0.9 }] : [];
    // Server frameworks number the containers in an id, and end it with the name that the author gave.
    const ending = value.match(/_[a-z]{4,}$/i)?.[0];
    const suffix = ending ? [{ css: attributeSelector("id", "$=", ending), quality: 0.88 }] : [];
    return [{ css, quality: isGenerated(value) ? 0.15 : 0.6 }, ...suffix, ...stemOf("id", "^=", value)];
  }
  if (name === "itemprop") return [{ css: attributeSelector(name, "=", value), quality: 0.95 }];
  if (name === "href") {
    const path = value.replace(/^(https?:)?\/\/[^/]+|^\.\//, "");
    const start = path.match(/^(mailto:|tel:|\/?[a-z_-]+(\.\w+)?[/?](\w+=)?|#[a-z_-]+)/i)?.[0];
    return start ? [{ css: tag + attributeSelector(name, "*=", start), quality: 0.5 }] : [];
  }
  const short = value.length <= 60 && !isGenerated(value);
  if (MEANINGFUL.test(name) && short) return [{ css: exact, quality: /^(type|role|rel)$/.test(name) ? 0.6 : 0.9 }];
  if (PRESENTATION.test(name) && value.length <= 100) return [{ css: exact, quality: 0.42 }];
  if (!/^(data-|aria-|datetime$)/.test(name) || isGenerated(name)) return [];
  return [
    { css: `${tag}[${name}]`, quality: 0.5 },
    ...short && /^[a-z][a-z_-]+$/i.test(value) ? [{ css: exact, quality: 0.55 }] : [],
  ];
}

/** Whether an element is in a page's menus, footer or sidebar, or in a part that has one of some `more` names. */
export function isInFurniture(page: FlatPage, element: Element, more?: RegExp): boolean {
  return lineageOf(element).some(({ name, attributes, start, end }) => {
    const names = `${attributes.class} ${attributes.id} ${attributes.role}`;
    return end - start < page.stream.length * 0.6 &&
      (/^(nav|footer|aside|select)$/.test(name) || FURNITURE.test(names) || more?.test(names));
  });
}

/** Whether the markup calls a record an advert. */
export function isAdvert({ page, start }: Region): boolean {
  const element = elementAround(page, start, start + 1);
  return [...lineageOf(element).slice(0, 5), ...element.children.length === 1 ? element.children : []]
    .some(({ attributes }) => ADVERT.test(attributes.class ?? ""));
}

/** Whether some text holds a word of a field's name. */
export function mentions(text: string, field: string): boolean {
  const key = text.toLowerCase();
  return field.split(/[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u).some((word) =>
    word.length > 2 && key.includes(labelKey(word))
  );
}
