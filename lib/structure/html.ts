import { escapeAttribute, escapeText } from "entities/escape";
import type { Block } from "../core/blocks.ts";
import type { Metadata } from "../core/document.ts";
import { type Inline, inlineOf, type Marked, plainText, type WritingContext } from "./inline.ts";
import { type Branch, isBranch, type OutlineNode, outlineOf, runsOf } from "./outline.ts";
import { gridOf, type GridPosition } from "./table.ts";

const HEAD = `<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
html{color-scheme:light dark;max-width:40rem;margin:auto;padding:1rem;font:17px/1.55 system-ui,sans-serif}
body{margin:0;overflow-wrap:break-word}.headline,.headline title{display:block;font-weight:700}
h1,h2,h3,title{line-height:1.25}h1,title{font-size:1.6rem}ul,ol{padding-inline-start:1.5rem}
pre,table{display:block;overflow-x:auto;margin:1rem 0;font-size:.9rem}pre{padding:.7rem;background:#8882}
table{border-collapse:collapse}td,th{padding:.3rem .6rem;border:1px solid #8886;text-align:start}
blockquote,aside{margin:1rem 0;padding:0 1rem;border-inline-start:3px solid #8886}
</style>`;

/**
 * A whole page for a small screen. With `showsTitle` the page displays its `title` element as a headline, which adds no
 * word to the body.
 */
export function htmlPage(body: string, { title = "", language }: Metadata, showsTitle: boolean): string {
  return `<!DOCTYPE html>
<html${attribute("lang", language)}>
<head${attribute("class", showsTitle ? "headline" : undefined)}>
<title>${escapeText(title)}</title>
${HEAD}
</head>
<body dir="auto">
${body}
</body>
</html>`;
}

/** Blocks as HTML. It is written anew from the text, so no tag or attribute of the source can reach it. */
export function blocksAsHtml(blocks: readonly Block[], context: WritingContext): string {
  return write(outlineOf(blocks), context);
}

function attribute(name: string, value: string | number | undefined, usual?: number): string {
  return value === undefined || value === usual ? "" : ` ${name}="${escapeAttribute(String(value))}"`;
}

function write(parts: readonly OutlineNode[], context: WritingContext): string {
  return parts.map((part) => isBranch(part) ? branch(part, context) : block(part, context)).join("\n");
}

function block(block: Block, context: WritingContext): string {
  if (block.kind === "code") {
    const language = attribute("class", block.language && `language-${block.language}`);
    return `<pre><code${language}>${escapeText(context.text.slice(block.start, block.end))}</code></pre>`;
  }
  const text = inline(inlineOf(block, context));
  if (block.kind === "heading") return `<h${block.level}>${text}</h${block.level}>`;
  return block.kind === "term" ? `<p><strong>${text}</strong></p>` : `<p>${text}</p>`;
}

function branch(branch: Branch, context: WritingContext): string {
  const { container: { kind, label }, parts } = branch;
  if (kind === "list") return runsOf(branch).map((items) => list(items, context)).join("\n");
  if (kind === "table") {
    const rows = gridOf(parts as Block[]).map((row) => `<tr>${row.map((slot) => cell(slot, context)).join("")}</tr>`);
    return `<table>\n${rows.join("\n")}\n</table>`;
  }
  const name = kind === "note" ? "aside" : "blockquote";
  return `<${name}${attribute("id", label && `note-${label}`)}>\n${write(parts, context)}\n</${name}>`;
}

function list(items: readonly Branch[], context: WritingContext): string {
  const start = items[0].container.number;
  const name = start === undefined ? "ul" : "ol";
  const lines = items.map(({ parts }) => {
    const [first, ...rest] = parts;
    const isOneLine = !isBranch(first) && first.kind === "item" &&
      rest.every((part) => isBranch(part) && part.container.kind === "list");
    return `<li>${isOneLine ? inline(inlineOf(first, context)) + write(rest, context) : write(parts, context)}</li>`;
  });
  return `<${name}${attribute("start", start, 1)}>\n${lines.join("\n")}\n</${name}>`;
}

function cell(slot: GridPosition, context: WritingContext): string {
  if (slot === "spanned") return "";
  if (slot === undefined) return "<td></td>";
  const { isHeader, columns, rows } = slot.cell;
  const name = isHeader ? "th" : "td";
  const spans = attribute("colspan", columns, 1) + attribute("rowspan", rows, 1);
  return `<${name}${spans}>${inline(inlineOf(slot, context))}</${name}>`;
}

const ELEMENTS = { emphasis: "em", strong: "strong", deleted: "del", code: "code", subscript: "sub" } as const;

function inline(parts: readonly Inline[]): string {
  return parts.map((part) => typeof part === "string" ? escapeText(part).replaceAll("\n", "<br>\n") : marked(part))
    .join("");
}

function marked({ kind, target, alt, inside }: Marked): string {
  switch (kind) {
    case "link":
      return `<a${attribute("href", target)}>${inline(inside)}</a>`;
    case "image":
      return `<img${attribute("src", target)}${attribute("alt", alt ?? "")} style="max-width:100%">`;
    case "noteMarker":
      return `<a${attribute("href", `#note-${target}`)}>${escapeText(plainText(inside))}</a>`;
    case "formula":
      return escapeText(plainText(inside));
    case "superscript":
      // The caret is hidden but kept, so that a program which strips the tags does not read 10^8 as 108.
      return `<sup>${inline(inside).replace(/^\^/, "<span hidden>^</span>")}</sup>`;
    default:
      return `<${ELEMENTS[kind]}>${inline(inside)}</${ELEMENTS[kind]}>`;
  }
}
