import { decodeHTML } from "entities/decode";
import { languageOf } from "../../read/row.ts";
import { primaryLanguage } from "../../text/language.ts";
import { tidy } from "../../text/letters.ts";
import { type JsonObject, linkedData } from "../scan/json.ts";
import { attributesOf, type ScannedPage, sourceInside, startTagOf } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";

/** What a page says of itself to machines. */
export interface Declarations {
  /** The text of its `title` element. */
  title?: string;
  language?: string;
  canonical?: string;
  base?: string;
  /**
   * The content of the `meta` elements that bear on metadata, by name in lower case. The first of a name stands,
   * but those that name authors are joined by commas.
   */
  meta: Map<string, string>;
  /** The things that its JSON-LD describes. */
  linkedData: JsonObject[];
}

const { base: BASE, html: HTML, link: LINK, meta: META, title: TITLE } = Tag;
/** Most `meta` elements are of no use here, and this is quicker than reading their attributes. */
const USEFUL =
  /title|descr|generator|author|creat|byl|date|publi|issued|lang|og:(?:url|type|site|locale)|application-name|label1|data1/i;

const AUTHOR = /(?:author|creator)$/;
const RESPONSE = /itemprop=["']?(?:reviews?|comment)\b|schema\.org\/(?:User)?Comment/i;

const declarationsByPage = new WeakMap<ScannedPage, Declarations>();

/** Reads a page's `html`, `title`, `meta`, `link`, `base` and `script` elements, once however often it is asked. */
export function readDeclarations(page: ScannedPage): Declarations {
  return declarationsByPage.getOrInsertComputed(page, declarationsOf);
}

function declarationsOf(page: ScannedPage): Declarations {
  const { tag: tags, flags, count } = page.elements;
  const found: Declarations = { meta: new Map(), linkedData: linkedData(page) };
  for (let element = 1; element < count; element++) {
    const tag = tags[element];
    if (tag === META) {
      if (USEFUL.test(startTagOf(page, element))) noteMeta(found.meta, page, element);
    } else if (tag === LINK) {
      if (found.canonical !== undefined || !/canonical/i.test(startTagOf(page, element))) continue;
      const attributes = attributesOf(page, element);
      if (/(?:^|\s)canonical(?:\s|$)/i.test(attributes.get("rel") ?? "")) found.canonical = attributes.get("href");
    } else if (tag === TITLE) {
      if (!(flags[element] & Flag.foreign)) found.title ||= tidy(decodeHTML(sourceInside(page, element)));
    } else if (tag === BASE) found.base ??= attributesOf(page, element).get("href");
    else if (tag === HTML) {
      const attributes = attributesOf(page, element);
      found.language = attributes.get("lang") || attributes.get("xml:lang");
    }
  }
  return found;
}

function noteMeta(meta: Map<string, string>, page: ScannedPage, element: number): void {
  const attributes = attributesOf(page, element), content = attributes.get("content")?.trim();
  if (!content || attributes.has("itemprop") && describesResponse(page, element)) return;
  for (const kind of ["property", "name", "itemprop", "http-equiv"]) {
    const name = attributes.get(kind)?.trim().toLowerCase();
    if (!name) continue;
    const earlier = meta.get(name);
    if (earlier === undefined) meta.set(name, content);
    else if (kind !== "itemprop" && AUTHOR.test(name) && earlier.length < 200 && !earlier.includes(content)) {
      meta.set(name, `${earlier}, ${content}`);
    }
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
    const code = primaryLanguage(tag ?? "");
    if (/^[a-z]{2,3}$/.test(code) && code !== "und") return languageOf(code);
  }
}
