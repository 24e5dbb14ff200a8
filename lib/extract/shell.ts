/** Pages that are empty shells, whose article a script would draw from the JSON that they carry. */
import { escapeUTF8 } from "entities/escape";
import { readDeclarations } from "./metadata/declarations.ts";
import { type JsonObject, linkedData, objectsIn, parseJson, typesOf } from "./scan/json.ts";
import { textIn } from "./scan/markup.ts";
import { type ScannedPage, sourceBetween, sourceInside, startTagOf } from "./scan/page.ts";
import { scan } from "./scan/scan.ts";
import { Tag } from "./scan/tags.ts";

/** A block with this much text outside links is prose. A page with less prose than `SHELL_PROSE` in all is a shell. */
const PROSE_BLOCK = 80, SHELL_PROSE = 1000;
/** An article is longer than this, and than twice the text that the page shows outside links. */
const SHORTEST_ARTICLE = 200;
const BODY_KEY = /body|content|html|text|rendered|markdown|blocks|paragraphs/i;
const NOT_BODY_KEY =
  /cookie|consent|privacy|legal|terms|disclaimer|footer|error|css|style|script|i18n|messages|translations/i;
const STATE_SCRIPT = /^\s*(?:(?:window|self)\.|(?:var|let|const) )\w*(?:state|data|nuxt|context)\w*\s*=\s*\{/i;

/** Scans a page. If it is a shell, the article in its JSON-LD or its framework's JSON is set into it. */
export function scanPage(html: Uint8Array | string, charset?: string): ScannedPage {
  const page = scan(html, charset), shown = textLength(page, 0);
  const article = textLength(page, PROSE_BLOCK) < SHELL_PROSE ? embeddedArticle(page) : undefined;
  if (!article || textIn(article).length < Math.max(SHORTEST_ARTICLE, 2 * shown)) return page;
  const words = textIn(article).replace(/\s+/g, " ").trim();
  // A page of short lines may show its article after all.
  if (page.text.replaceAll("\n", " ").includes(words.slice(-60))) return page;
  const at = placeForArticle(page);
  return scan(`${sourceBetween(page, 0, at)}<article>${article}</article>${sourceBetween(page, at, page.html.length)}`);
}

/** How much text outside links a page shows, in blocks that have at least `least` of it. */
function textLength({ blocks }: ScannedPage, least: number): number {
  let sum = 0;
  for (let block = 0; block < blocks.count; block++) {
    const length = blocks.end[block] - blocks.start[block] - blocks.linkLength[block];
    if (length >= least) sum += length;
  }
  return sum;
}

/** After the headline, else at the start of `main`, else at the end of the page. */
function placeForArticle({ html, elements }: ScannedPage): number {
  const tags = elements.tag.subarray(0, elements.count),
    main = tags.indexOf(Tag.main),
    headline = tags.indexOf(Tag.h1, Math.max(0, main));
  if (main < 0) return html.length;
  return headline > 0 && headline < elements.end[main]
    ? html.indexOf(">", elements.contentEnd[headline]) + 1 || html.length
    : elements.contentStart[main];
}

/** The markup of the longest article in a page's JSON. What JSON-LD calls the article's body goes first. */
function embeddedArticle(page: ScannedPage): string | undefined {
  const declared = linkedData(page).flatMap(objectsIn).flatMap(({ articleBody }) =>
    typeof articleBody === "string" ? markupOf(articleBody) : []
  );
  const isDeclared = declared.some((body) => body.length >= SHORTEST_ARTICLE);
  // The longest prose in a shop's JSON is its terms of delivery.
  const isProduct = readDeclarations(page).meta.get("og:type")?.startsWith("product") ||
    linkedData(page).some((thing) => typesOf(thing).includes("Product"));
  const bodies = isDeclared || isProduct ? declared : statesOf(page).flatMap(bodiesIn);
  return bodies.reduce((longest, body) => body.length > longest.length ? body : longest, "") || undefined;
}

/** The JSON that frameworks leave for their scripts: in a script of its own, or assigned to a variable. */
function statesOf(page: ScannedPage): object[] {
  const { count, tag } = page.elements, states: object[] = [];
  for (let element = 1; element < count; element++) {
    if (tag[element] !== Tag.script) continue;
    const source = sourceInside(page, element);
    const isState = /application\/json/i.test(startTagOf(page, element)) || STATE_SCRIPT.test(source.slice(0, 100));
    const state = isState ? parseJson(source) : undefined;
    if (state) states.push(state);
  }
  return states;
}

/** The values in some JSON whose keys and wording are those of an article's body. */
function bodiesIn(state: object): string[] {
  const bodies: string[] = [], pending = [state as JsonObject];
  for (const object of pending) {
    for (const [key, value] of Object.entries(object)) {
      if (NOT_BODY_KEY.test(key)) continue;
      const body = !BODY_KEY.test(key)
        ? ""
        : typeof value === "string"
        ? markupOf(value)
        : Array.isArray(value)
        ? richText(value)
        : "";
      if (isProse(textIn(body))) bodies.push(body);
      else if (typeof value === "object" && value !== null) pending.push(value as JsonObject);
    }
  }
  return bodies;
}

/** Sentences, and not code, a style sheet or a list of words. */
function isProse(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return text.length >= SHORTEST_ARTICLE && count(/\p{Sentence_Terminal}(?!\w)|\p{Ll}\.\p{Lu}/gu) >= 2 &&
    count(/[{};=]/g) < text.length / 50;
}

/** A string that holds HTML, perhaps escaped once more, or else plain paragraphs. */
function markupOf(body: string): string {
  if (/<\/?(?:p|br|div|h[1-6]|li)[\s>/]/i.test(body)) return body;
  if (/&lt;\/?(?:p|br|div)\b/i.test(body)) return textIn(body);
  return body.split(/\n+/).map((line) => `<p>${escapeUTF8(textIn(line))}</p>`).join("");
}

/** Editors store an article as a list of nodes, each with its text somewhere below it. */
function richText(nodes: readonly unknown[]): string {
  return nodes.map((node) => {
    const { type, nodeType, style } = (node ?? {}) as JsonObject;
    const tag = /head|^h\d/i.test([type, nodeType, style].filter((name) => typeof name === "string").join(" "))
      ? "h2"
      : "p";
    return `<${tag}>${textBelow(node, 0)}</${tag}>`;
  }).join("");
}

function textBelow(node: unknown, depth: number): string {
  if (typeof node === "string") return /<\/?[a-z][^<>]*>/i.test(node) ? node : escapeUTF8(node);
  if (typeof node !== "object" || node === null || depth > 8) return "";
  const parts = Array.isArray(node)
    ? node
    : Object.entries(node).filter(([key]) => /^(?:text|value|html|content|children|data)$/.test(key)).map(([, value]) =>
      value
    );
  return parts.map((part) => textBelow(part, depth + 1)).join("");
}
