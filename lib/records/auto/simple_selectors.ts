import { classesOf, isGenerated, STATE, UTILITY } from "../page/names.ts";
import type { PageElement } from "../page/page.ts";
import { FEW, SHORT, SOME, Trust } from "./settings.ts";

/** A simple selector that an element matches, and how likely the site is to keep it. */
export interface SimpleSelector {
  css: string;
  quality: number;
}

/** The quality of a tag that says nothing of its content. Any name is better. */
export const BARE_TAG: number = Trust.low * Trust.good;

const TELLING_TAG = /^(h[2-4]|title|time|address|article|main|cite)$/;
const MEANINGFUL = /^(property|name|itemtype|slot|data-(test|qa|cy|automation|component).*)$/;
const PRESENTATION = /^(size|color|face|width|align|valign|bgcolor|colspan|style|target|cellpadding|height)$/;

const known = new WeakMap<PageElement, SimpleSelector[]>();

/** The simple selectors that an element matches, the best first. */
export function namesOf(element: PageElement): SimpleSelector[] {
  return known.getOrInsertComputed(element, () => {
    const tag = tagOf(element);
    const names = [
      { css: tag, quality: tag === "h1" ? Trust.good : TELLING_TAG.test(tag) ? Trust.fair : BARE_TAG },
      ...classNames(element),
      ...Object.entries(element.attributes).flatMap(([name, value]) => attributeNames(tag, name, value)),
    ];
    return names.filter(({ css }) => css.length <= 2 * SHORT).sort((a, b) => b.quality - a.quality);
  });
}

/** An element's tag as a selector. */
export function tagOf({ name }: PageElement): string {
  return /^[a-z][a-z\d-]{0,40}$/.test(name) ? name : "*";
}

function classNames(element: PageElement): SimpleSelector[] {
  const classes = classesOf(element).slice(0, SOME);
  const names = classes.filter(isIdentifier).flatMap((name): SimpleSelector[] => {
    if (isGenerated(name)) return [{ css: `.${name}`, quality: Trust.low }, ...stemOf("class", "*=", name)];
    const quality = classQuality(name, classes);
    return [{ css: `.${name}`, quality }, { css: `${tagOf(element)}.${name}`, quality: quality * Trust.high }];
  });
  const all = { css: attributeSelector("class", "=", element.attributes.class ?? ""), quality: Trust.low };
  return classes.length > 1 ? [...names, all] : names;
}

function classQuality(name: string, classes: readonly string[]): number {
  if (STATE.test(name)) return Trust.low * Trust.low;
  if (UTILITY.test(name)) return Trust.low;
  // A variant such as "post--pinned" is on fewer records than the class that it varies, and so are a blog's many tags.
  const isVariant = /\d|^js-|--/.test(name) || classes.some((other) => other !== name && name.startsWith(other));
  if (isVariant || classes.indexOf(name) >= FEW) return Trust.fair;
  return name === classes[0] ? Trust.good : Trust.good * Trust.high;
}

/** The part of a generated name that a person chose: "post_" of "post_1234", "Card_title" of "Card_title__x8Yz1". */
function stemOf(attribute: "class" | "id", operator: string, name: string): SimpleSelector[] {
  const stem = name.match(/^(.{4,}(?:__|--))[^_]+$/)?.[1] ?? name.match(/^(\D+)\d/)?.[1];
  if (!stem || isGenerated(stem) || (attribute === "class" && stem.length <= FEW)) return [];
  return [{ css: attributeSelector(attribute, operator, stem), quality: stem.length >= FEW ? Trust.fair : Trust.low }];
}

function attributeNames(tag: string, name: string, value: string): SimpleSelector[] {
  if (name === "class" || !isIdentifier(name) || name.startsWith("on")) return [];
  const exact = tag + attributeSelector(name, "=", value);
  if (name === "id") return value ? idNames(isIdentifier(value) ? `#${value}` : exact, value) : [];
  if (name === "itemprop") return [{ css: attributeSelector(name, "=", value), quality: Trust.high }];
  const incidental = Trust.fair * Trust.good;
  if (name === "href") {
    const path = value.replace(/^(https?:)?\/\/[^/]+|^\.\//, "");
    const start = path.match(/^(mailto:|tel:|\/?[a-z_-]+(\.\w+)?[/?](\w+=)?|#[a-z_-]+)/i)?.[0];
    return start ? [{ css: tag + attributeSelector(name, "*=", start), quality: incidental }] : [];
  }
  if (PRESENTATION.test(name)) return [{ css: exact, quality: Trust.low }];
  const isChosen = value.length <= SHORT && !isGenerated(value);
  if (isChosen && MEANINGFUL.test(name)) return [{ css: exact, quality: Trust.high }];
  if (isChosen && /^(type|role|rel)$/.test(name)) return [{ css: exact, quality: Trust.fair }];
  if (!/^(data-|aria-|datetime$)/.test(name) || isGenerated(name)) return [];
  const selectors = [...isChosen && /^[a-z][a-z_-]+$/i.test(value) ? [exact] : [], `${tag}[${name}]`];
  return selectors.map((css) => ({ css, quality: incidental }));
}

function idNames(css: string, id: string): SimpleSelector[] {
  if (!/\d/.test(id)) return [{ css, quality: Trust.high }];
  return [{ css, quality: isGenerated(id) ? Trust.low * Trust.low : Trust.fair }, ...stemOf("id", "^=", id)];
}

function attributeSelector(name: string, operator: string, value: string): string {
  return `[${name}${operator}"${value.replace(/["\\]/g, "\\$&").replace(/[\n\r\f]/g, "\\a ")}"]`;
}

function isIdentifier(name: string): boolean {
  return /^[\p{L}_][\p{L}\p{M}\w-]*$/u.test(name);
}
