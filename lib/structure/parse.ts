import type { Document } from "../core/document.ts";
import { blocksOf } from "../core/structure.ts";
import type { StructuredText } from "./builder.ts";
import { parsePlainText } from "./plain_text.ts";

/** The plain text and the blocks of Markdown. The parser is loaded when it is first needed. */
export async function parseMarkdown(markdown: string): Promise<StructuredText> {
  const { text, structure } = (await import("./from_markdown.ts")).fromMarkdown(markdown);
  return { text, structure: { ...structure, markdown } };
}

const OPENING_HEADING = /^#{1,6} \S.*(?:\n\n|$)/;
/** Plain text has "-" and ">" at the start of lines too, so those are no sign. */
const MARKUP = /^(?:#{1,6} \S|```|\| ?:?-{3}|\[\^\S+\]: )|\]\([^\s()]+\)|\*\*[^\s*][^*\n]*\*\*|`[^`\n]+`|\\[*_[<$]/m;
const FENCE = /^(?:[ >]|[-*] |\d+[.)] ){0,40}(`{3,})/;
/** How a line starts that needs no blank line before it. */
const MARKER = /^(?:[ >|]|[-*] |\d+[.)] |$)/;

/** Whether a text of unknown format is Markdown: it opens with a heading, or has markup and Markdown's line breaks. */
export function isMarkdown(text: string): boolean {
  return OPENING_HEADING.test(text) || (!hasBareBreak(text) && MARKUP.test(text));
}

/** Whether a line outside code ends in a break that Markdown would ignore, as each line of plain text does. */
function hasBareBreak(text: string): boolean {
  let previous = "";
  let openFence: string | undefined;
  for (const [line] of text.matchAll(/^.*$/gm)) {
    if (!openFence && /[^\s\\]/.test(previous.slice(-1)) && !MARKER.test(line)) return true;
    const fence = FENCE.exec(line)?.[1];
    if (!openFence) openFence = fence;
    else if (fence === openFence) openFence = undefined;
    previous = line;
  }
  return false;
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
