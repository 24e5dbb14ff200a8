/** A block of code as its author wrote it: its language, and none of what the page sets beside it. */
import type { Span } from "../../core/span.ts";
import { attributeAt, attributesOf, blockText, type ScannedPage } from "../scan/page.ts";
import { Role } from "../scan/roles.ts";
import { Flag, Tag } from "../scan/tags.ts";
import { elementFrom, lengthOf } from "../scan/lookup.ts";

const LANGUAGE_ATTRIBUTE = /^(?:data-(?:\w+-)?lang(?:uage)?|language)$/;
const LANGUAGE_CLASS =
  /(?:^|[\s-])(?:language-|lang[-:]|brush:\s*|highlight-(?:source-|text-)?|src-)([a-z][\w+#-]{0,19})(?=[\s;]|$)/i;
const NO_LANGUAGE =
  /^(?:none|default|auto|undefined|null|plain(?:text)?|nohighlight|rouge|wrap\w*|container|block|code|line\w*|en)$/;
/** Names that mean a language even with no prefix, as a class or as a label over the code. */
const LANGUAGES = new Set(
  `bash c c# c++ clojure console cpp csharp css dart diff dockerfile elixir erlang fortran go golang graphql groovy haskell
  html ini java javascript js json jsx julia kotlin latex lean lisp lua makefile markdown matlab nginx nix objectivec ocaml
  perl php powershell py python r ruby rust scala scheme scss sh shell sql swift toml ts tsx typescript xml yaml yml zig
  zsh`.split(/\s+/),
);
/** How much other text, such as a file's name and a button, the wrappers of a block of code may hold. */
const WRAPPER_TEXT = 80;
const BUTTON = /^(?:copy(?: code| to clipboard)?|copied!?|view raw|raw)$/i;

/** The outermost element that holds a block of code or a formula, and little else. */
export function wrapperOf(page: ScannedPage, block: number): number {
  const { blocks, elements: { parent, tag } } = page;
  const length = blocks.end[block] - blocks.start[block];
  let wrapper = blocks.element[block];
  for (let height = 0; height < 8 && parent[wrapper] > 0; height++, wrapper = parent[wrapper]) {
    const outer = parent[wrapper];
    if (tag[outer] === Tag.body || tag[outer] === Tag.li || lengthOf(page, outer) > length * 1.25 + WRAPPER_TEXT) break;
  }
  return wrapper;
}

/** The language of a block of code, which may be named on it, inside it, on a wrapper, or in a label over it. */
export function languageOf(page: ScannedPage, block: number): string | undefined {
  const { blocks, elements: { parent, end, tag } } = page;
  const own = blocks.element[block], wrapper = wrapperOf(page, block), elements: number[] = [];
  for (let inner = own + 1; inner < Math.min(end[own], own + 12); inner++) {
    if (tag[inner] === Tag.code) elements.push(inner);
  }
  for (let outer = own; outer >= wrapper && outer > 0; outer = parent[outer]) elements.push(outer);
  for (const element of elements) {
    const language = languageNamedBy(page, element);
    if (language) return language;
  }
  const labels = [block - 1, block - 2].filter((other) => other >= 0 && blocks.element[other] >= wrapper).map((label) =>
    blockText(page, label)
  );
  const title = page.text.slice(blocks.start[block], codeStart(page, block)).trim();
  return [title, ...labels].map(labelledLanguage).find(Boolean);
}

/** Where the code itself begins, in a `pre` that also holds a title bar. */
function codeStart(page: ScannedPage, block: number): number {
  const { text, blocks, elements: { tag, end, roles, textStart, textEnd } } = page;
  const own = blocks.element[block], start = blocks.start[block];
  if (tag[own + 1] !== Tag.div || roles[own + 1] & Role.line) return start;
  for (let inner = own + 2; inner < end[own] && textStart[inner] < start + WRAPPER_TEXT; inner++) {
    const isCode = tag[inner] === Tag.code || tag[inner] === Tag.pre || roles[inner] & Role.code;
    if (!isCode || textEnd[inner] < blocks.end[block] || textStart[inner] <= start) continue;
    const isTitle = /^\D.*\n$/.test(text.slice(start, textStart[inner]));
    // Where every line has its own `code`, the last is not the whole.
    return isTitle && !tag.subarray(own + 1, inner).includes(tag[inner] === Tag.div ? Tag.code : tag[inner])
      ? textStart[inner]
      : start;
  }
  return start;
}

function languageNamedBy(page: ScannedPage, element: number): string | undefined {
  const attributes = attributesOf(page, element),
    classes = attributes.get("class") ?? "",
    tag = page.elements.tag[element];
  const named = [
    ...[...attributes].filter(([name]) => LANGUAGE_ATTRIBUTE.test(name)).map(([, value]) => value),
    LANGUAGE_CLASS.exec(classes)?.[1],
    /\bsourceCode (\w+)/.exec(classes)?.[1],
    ...[...classes.split(/\s+/), tag === Tag.pre || tag === Tag.code ? attributes.get("lang") : ""]
      .filter((name) => LANGUAGES.has(name?.toLowerCase() ?? "")),
  ];
  return named.map((name) => name?.toLowerCase()).find((name) =>
    name && /^[\w+#-]{1,20}$/.test(name) && !NO_LANGUAGE.test(name)
  );
}

function labelledLanguage(label: string): string | undefined {
  const name = label.replace(/\s*copy(?: code)?$/i, "").toLowerCase();
  return LANGUAGES.has(name) ? name : undefined;
}

/** Whether a block is only the button, the label or the line numbers of a block of code beside it. */
export function isCodeClutter(page: ScannedPage, block: number): boolean {
  const { blocks, elements: { end, tag } } = page;
  for (let code = Math.max(0, block - 2); code < Math.min(blocks.count, block + 4); code++) {
    if (code === block || !(blocks.flags[code] & Flag.code)) continue;
    const text = blockText(page, block), element = blocks.element[block];
    if (
      (code === block + 1 || code === block - 1 && !(blocks.flags[block] & Flag.code)) && /^\d+\s+\d/.test(text) &&
      countsUp(text.trim().split(/\s+/))
    ) return true;
    // An author's own "raw" or "Python" is a paragraph, a term or a cell.
    const isChrome = blocks.flags[block] & Flag.control || tag[element] === Tag.div || tag[element] === Tag.figcaption;
    if (!isChrome || blocks.flags[block] & Flag.code || text.length > 30) continue;
    if (BUTTON.test(text)) return true;
    const wrapper = wrapperOf(page, code), isInside = element >= wrapper && element < end[wrapper];
    if (isInside && (blocks.flags[block] & Flag.control || labelledLanguage(text))) return true;
  }
  return false;
}

function countsUp(numbers: readonly string[]): boolean {
  return numbers.every((number, index) =>
    /^\d+[.:]?$/.test(number) && parseInt(number) === parseInt(numbers[0]) + index
  );
}

/** The text of a block of code, without its title and its line numbers. */
export function codeOf(page: ScannedPage, block: number): string {
  let code = "", at = codeStart(page, block);
  for (const { start, end } of lineNumbersIn(page, at, page.blocks.end[block])) {
    code += page.text.slice(at, start);
    at = end;
  }
  return (code + page.text.slice(at, page.blocks.end[block])).replace(/^\n+/, "").trimEnd();
}

/** Line numbers that no class gave away: they count up, in an element of their own for each line or in one for all. */
function lineNumbersIn(page: ScannedPage, start: number, end: number): Span[] {
  const { text, elements: { count, textStart, textEnd, end: ends, classAt } } = page;
  const first = /^\s*\d+[.:]? *(\n)?/.exec(text.substr(start, 12));
  if (!first) return [];
  const haveOwnLines = first[1] !== undefined, spans: Span[] = [], numbers: string[] = [];
  for (let element = elementFrom(page, start); element < count && textStart[element] < end; element++) {
    const from = textStart[element], written = text.slice(from, textEnd[element]);
    if (from > start && text[from - 1] !== "\n" || !/^ *\d[\s\d.:]*$/.test(written)) continue;
    // A highlighter's own mark for a number says that this one is part of the code.
    if (/^(?:m[if]?|dv|.*(?:token|hljs-)\s?number)$/.test(attributeAt(page, classAt[element]))) continue;
    const to = from + (written.endsWith("\n") ? written.trimEnd() : written).length, own = written.trim().split(/\s+/);
    // A number with a line to itself takes that line with it, unless its line of code is empty.
    const isBeforeCode = haveOwnLines && text[to] === "\n" &&
      !text.startsWith(`${parseInt(own.at(-1)!) + 1}\n`, to + 1);
    spans.push({ start: from, end: to + Number(isBeforeCode) });
    for (const number of own) numbers.push(number);
    element = ends[element] - 1;
  }
  const lines = text.slice(start, end).split("\n").length;
  const isWhole = haveOwnLines ? numbers.length < lines && 2 * numbers.length >= lines - 1 : numbers.length === lines;
  return numbers.length > 1 && isWhole && countsUp(numbers) ? spans : [];
}
