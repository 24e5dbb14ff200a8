import type { Document } from "../core/document.ts";
import { blocksOf } from "../core/structure.ts";
import type { StructuredText } from "./builder.ts";
import { parsePlainText } from "./plain_text.ts";

export { parsePlainText };

/** The plain text and the blocks of Markdown. The parser is loaded when it is first needed. */
export async function parseMarkdown(markdown: string): Promise<StructuredText> {
  const { text, structure } = (await import("./from_markdown.ts")).fromMarkdown(markdown);
  return { text, structure: { ...structure, markdown } };
}

const OPENING_HEADING = /^#{1,6} \S.*(?:\n\n|$)/;
const MARKUP =
  /^(?:#{1,6} \S|```|> \S|\|(?: ?:?-{3,}:? ?\|)+$|\[\^\S+\]: |- .*\n- )|\]\(\S{1,2048}\)|\*\*\S[^*\n]*\*\*|`[^`\n]+`|\\[*_[<$]/m;
const FENCED = /^[ >]*(?:[-*] |\d+[.)] )*(`{3,})[^]*?^[ >]*\1$/gm;
/** A line break that Markdown would ignore: no blank line, two spaces or marker comes with it. */
const BARE_BREAK = /[^\s\\]\n(?![\n >|]|[-*] |\d+[.)] |$)/;

/** Whether a text of unknown format is Markdown: it opens with a heading, or has markup and Markdown's line breaks. */
export function isMarkdown(text: string): boolean {
  if (OPENING_HEADING.test(text)) return true;
  if (!text.includes("```")) return !BARE_BREAK.test(text) && MARKUP.test(text);
  return !BARE_BREAK.test(text.replace(FENCED, "code")) && MARKUP.test(text);
}

/**
 * A document of text that was just read, with its blocks. Markdown stays Markdown when it leaves as a row, and its
 * opening heading is the title where there is no other.
 */
export async function withStructure(document: Document, asMarkdown = isMarkdown(document.text)): Promise<Document> {
  if (document.html !== undefined) return document;
  if (!asMarkdown) return { ...document, ...parsePlainText(document.text) };
  const parsed: Document = { ...document, ...await parseMarkdown(document.text), format: "markdown" };
  const opening = parsed.title ? undefined : blocksOf(parsed).find(({ language }) => language !== "yaml");
  if (opening?.level === 1 && opening.end > opening.start) parsed.title = parsed.text.slice(opening.start, opening.end);
  return parsed;
}
