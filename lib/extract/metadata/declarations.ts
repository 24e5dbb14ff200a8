/** Reads a page's `html`, `title`, `meta`, `link` and `base` elements. */
import { decodeHTML } from "entities/decode";
import { languageOf } from "../../read/metadata.ts";
import { primaryLanguage } from "../../text/language.ts";
import { tidy } from "../../text/letters.ts";
import { attributeAt, attributesOf, type ScannedPage, sourceInside, startTagOf } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";

/** What a page says of itself to machines. */
export interface Declarations {
  /** The text of its `title` element. */
  title?: string;
  language?: string;
  canonical?: string;
  base?: string;
  /** The content of the `meta` elements that bear on metadata, by name in lower case. The first of a name stands. */
  meta: Map<string, string>;
}

const { base: BASE, html: HTML, link: LINK, meta: META, title: TITLE } = Tag;
const USEFUL =
  /^(?:og:(?:title|url|type|site_name|locale|description)|description|generator|application-name|byl|twitter:(?:title|label1|data1))$|author|creat|date|publi(?:sh(?!er)|cation)|issued|language/i;
/** Nearly every `meta` element is written like this, and is then read without parsing its attributes. */
const USUAL_META = /<meta (?:name|property)="([\w:.-]+)" content="/y;
const CANONICAL = /\brel\s*=\s*["']?(?:\w+ )*canonical\b/i;
const RESPONSE = /itemprop=["']?(?:reviews?|comment)\b|schema\.org\/(?:User)?Comment/i;
const LONGEST_AUTHORS = 200;

const declarationsByPage = new WeakMap<ScannedPage, Declarations>();

/** A page's declarations. They are read once, however often they are asked for. */
export function readDeclarations(page: ScannedPage): Declarations {
  return declarationsByPage.getOrInsertComputed(page, declarationsOf);
}

function declarationsOf(page: ScannedPage): Declarations {
  const { tag: tags, flags, hrefAt, count } = page.elements, meta = new Map<string, string>();
  let title, language, canonical, base;
  for (let element = 1; element < count; element++) {
    const tag = tags[element];
    if (tag === META) readMeta(meta, page, element);
    else if (tag === LINK) {
      if (!canonical && CANONICAL.test(startTagOf(page, element))) canonical = attributeAt(page, hrefAt[element]);
    } else if (tag === TITLE) {
      if (!(flags[element] & Flag.foreign)) title ||= tidy(decodeHTML(sourceInside(page, element)));
    } else if (tag === BASE) base ||= attributeAt(page, hrefAt[element]);
    else if (tag === HTML) {
      const attributes = attributesOf(page, element);
      language = attributes.get("lang") || attributes.get("xml:lang");
    }
  }
  return { title, language, canonical: canonical || undefined, base: base || undefined, meta };
}

function readMeta(meta: Map<string, string>, page: ScannedPage, element: number): void {
  const { tagStart, attributeCount } = page.elements;
  if (attributeCount[element] < 2) return;
  USUAL_META.lastIndex = tagStart[element];
  const usual = attributeCount[element] === 2 && USUAL_META.exec(page.html);
  if (usual) {
    if (USEFUL.test(usual[1])) note(meta, usual[1], attributeAt(page, USUAL_META.lastIndex));
    return;
  }
  const attributes = attributesOf(page, element);
  for (const kind of ["property", "name", "http-equiv", "itemprop"]) {
    const name = attributes.get(kind)?.trim();
    if (!name || !USEFUL.test(name)) continue;
    // Microdata describes many things besides the page, and its own comes first.
    if (kind === "itemprop" && (meta.has(name.toLowerCase()) || describesResponse(page, element))) continue;
    note(meta, name, attributes.get("content") ?? "");
  }
}

/** Several authors may have an element each, so those are joined by commas. */
function note(meta: Map<string, string>, writtenName: string, written: string): void {
  const name = writtenName.toLowerCase(), content = written.trim(), earlier = meta.get(name);
  if (content === "") return;
  if (earlier === undefined) meta.set(name, content);
  else if (/(?:author|creator)$/.test(name) && earlier.length < LONGEST_AUTHORS && !earlier.includes(content)) {
    meta.set(name, `${earlier}, ${content}`);
  }
}

/** Whether a microdata property belongs to a reader's review or comment. */
function describesResponse(page: ScannedPage, element: number): boolean {
  const { parent } = page.elements;
  for (let box = parent[element], level = 0; box > 0 && level < 6; box = parent[box], level++) {
    if (RESPONSE.test(startTagOf(page, box).slice(0, 400))) return true;
  }
  return false;
}

/** The ISO 639-1 code of the language that a page declares. */
export function declaredLanguage({ language, meta }: Declarations): string | undefined {
  for (const tag of [language, meta.get("content-language"), meta.get("og:locale"), meta.get("dc.language")]) {
    const code = tag && primaryLanguage(tag);
    if (code && /^[a-z]{2,3}$/.test(code) && code !== "und") return languageOf(code);
  }
}
