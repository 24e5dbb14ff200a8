import type { Block, FormatName } from "../core/blocks.ts";
import type { Document } from "../core/document.ts";
import { blocksOf } from "../core/structure.ts";
import { baseOf } from "./addresses.ts";
import { blocksAsHtml, htmlPage } from "./html.ts";
import type { WritingContext } from "./inline.ts";
import { blocksAsMarkdown } from "./markdown.ts";

/** How many of a document's first blocks may be its headline. A section's name or a date may come before it. */
const HEADLINE_WITHIN = 3;

/**
 * A document's text in a format. Markdown opens with the title, and HTML is a whole page. A chunk gets neither title
 * nor page. Markdown that was read, and that no step has changed, is given back as it was unless `title` is set.
 */
export function render(
  document: Document,
  format: FormatName = document.format ?? "text",
  { title: needsTitle = false }: { title?: boolean } = {},
): string {
  if (format === "text" || document.html !== undefined) return document.text;
  const source = format === "markdown" ? document.structure?.markdown : undefined;
  if (source !== undefined && !needsTitle) return source;

  const blocks = blocksOf(document);
  const context = contextOf(document, blocks);
  if (document.headings || blocks.length === 0) {
    return (format === "html" ? blocksAsHtml : blocksAsMarkdown)(blocks, context);
  }
  const headline = headlineOf(document, blocks);
  if (format === "html") return htmlPage(blocksAsHtml(blocks, context), document, !headline);
  if (source !== undefined && (!document.title || headline === blocks[0])) return source;

  const opening = headline
    ? blocksAsMarkdown([{ ...headline, kind: "heading", level: 1 }], context)
    : titleLine(document);
  const rest = blocksAsMarkdown(blocks.filter((block) => block !== headline), context);
  return opening && rest ? `${opening}\n\n${rest}` : opening || rest;
}

function contextOf(document: Document, blocks: readonly Block[]): WritingContext {
  const labels = new Set<string>();
  for (const block of blocks) {
    for (let outer = block.parent; outer; outer = outer.parent) if (outer.label) labels.add(outer.label);
  }
  return { text: document.text, base: baseOf(document), labels };
}

/** The block that says the document's title, if one near its start does. */
export function headlineOf({ text, title }: Document, blocks: readonly Block[]): Block | undefined {
  const simplified = (words: string): string => words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "") || words;
  if (!title) return undefined;
  return blocks.slice(0, HEADLINE_WITHIN).find(({ kind, parent, start, end }) =>
    !parent && kind !== "code" && simplified(text.slice(start, end)) === simplified(title)
  );
}

/** A document's title as a Markdown heading. It is empty if there is none. */
export function titleLine({ title = "" }: Document): string {
  const heading: Block = { kind: "heading", level: 1, start: 0, end: title.length, place: 0, marks: [] };
  return blocksAsMarkdown([heading], { text: title, labels: new Set() });
}
