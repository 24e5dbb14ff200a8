/** A block of code as its author wrote it: its language, and none of what the page sets beside it. */
import { attributeAt, attributesOf, blockText, elementText, type ScannedPage } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";
import type { Edit } from "./inline.ts";
import { elementFrom, lengthOf } from "../scan/lookup.ts";

const LANGUAGE_ATTRIBUTES = ["data-language", "data-lang", "data-code-language", "data-enlighter-language", "language"];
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
  const labels = [block - 1, block - 2].filter((other) => other >= 0 && blocks.element[other] >= wrapper);
  return labels.map((label) => labelledLanguage(blockText(page, label))).find(Boolean);
}

function languageNamedBy(page: ScannedPage, element: number): string | undefined {
  const attributes = attributesOf(page, element),
    classes = attributes.get("class") ?? "",
    tag = page.elements.tag[element];
  const named = [
    ...LANGUAGE_ATTRIBUTES.map((name) => attributes.get(name)),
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
  const { blocks, elements: { end } } = page;
  for (let code = Math.max(0, block - 1); code < Math.min(blocks.count, block + 4); code++) {
    if (code === block || !(blocks.flags[code] & Flag.code)) continue;
    const text = blockText(page, block), element = blocks.element[block];
    if (code === block + 1 && /^\d+\s+\d/.test(text) && countsUp(text.trim().split(/\s+/))) return true;
    if (blocks.flags[block] & (Flag.code | Flag.heading) || text.length > 30) continue;
    if (BUTTON.test(text)) return true;
    const wrapper = wrapperOf(page, code), isInside = element >= wrapper && element < end[wrapper];
    if (isInside && (blocks.flags[block] & Flag.control || code > block && labelledLanguage(text))) return true;
  }
  return false;
}

function countsUp(numbers: readonly string[]): boolean {
  return numbers.every((number, index) =>
    /^\d+[.:]?$/.test(number) && parseInt(number) === parseInt(numbers[0]) + index
  );
}

/** Edits that take out line numbers which no class gave away: an element of its own for each line, or one for all. */
export function lineNumbersIn(page: ScannedPage, block: number): Edit[] {
  const { text, blocks, elements: { count, textStart, textEnd, end: ends, classAt } } = page;
  const start = blocks.start[block], end = blocks.end[block];
  if (!/^\s*\d/.test(text.substr(start, 8))) return [];
  const edits: Edit[] = [], numbers: string[] = [];
  for (let element = elementFrom(page, start); element < count && textStart[element] < end; element++) {
    const from = textStart[element], to = textEnd[element];
    if (
      from > start && text[from - 1] !== "\n" || !/^\s*\d[\s\d.:]*$/.test(text.slice(from, Math.min(to, from + 2000)))
    ) continue;
    // A highlighter's own mark for a number says that this one is part of the code.
    if (/^(?:m[if]?|dv|.*(?:token|hljs-)\s?number)$/.test(attributeAt(page, classAt[element]))) continue;
    // A number that had a line to itself takes that line with it.
    const isAlone = text[to] === "\n" && !/^\n\s*\d+\s*(?:\n|$)/.test(text.substr(to, 12));
    edits.push({ start: from, end: isAlone && to - from > 0 && !isOnEachLine(text, start) ? to + 1 : to, text: "" });
    numbers.push(...elementText(page, element).split(/\s+/));
    element = ends[element] - 1;
  }
  const lines = text.slice(start, end).split("\n").length;
  const isWhole = numbers.length === lines || 2 * numbers.length >= lines - 1 && !isOnEachLine(text, start);
  return numbers.length > 1 && isWhole && countsUp(numbers) ? edits : [];
}

/** Whether code's first number shares its line with code. */
function isOnEachLine(text: string, start: number): boolean {
  return !/^\s*\d+[.:]? *\n/.test(text.substr(start, 12));
}
