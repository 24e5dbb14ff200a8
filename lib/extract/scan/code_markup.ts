/** Recognises code that has no `pre`, and the line numbers and buttons that highlighters add. */
import { type Candidate, FAR, NEAR } from "./candidate.ts";
import { textIn } from "./markup.ts";
import { Role } from "./roles.ts";
import { Flag, Tag, Trait, traitsOf } from "./tags.ts";

/** Markup that no block of code holds. */
const NOT_IN_CODE = /<(?:pre|p|h[1-6]|img|section|input|script|ins)[\s>]/i;
/** The classes that highlighters give to tokens and to lines. */
const TOKEN = /class=["']?(?:hljs-|token|keyword|mtk|enlighter|[kn][a-z]?["'>])/;
const LINE = /class=["']?[^"'<>]{0,200}(?<![a-z])line[\s"'>]/;
const BLOCK_ENDS = /<\/code>\s*(?:<\/?(?:div|p|figure|section|article|main|h[1-6]|ul|ol|li|td|body)[\s>]|$)/iy;
/** A button or a title has less text than this. */
const LABEL_LENGTH = 60;

/** Whether an element outside `pre` holds lines of code. */
export function isCodeBlock(element: Candidate): boolean {
  const { tag, roles } = element;
  if (tag === Tag.code) return isBlockInCodeTag(element);
  return (roles & Role.code) !== 0 && (tag === Tag.div || tag === Tag.table || tag === Tag.figure) &&
    isCodeBox(element);
}

/** A box with a name such as "highlight" may instead wrap a `pre`, or hold prose. */
function isCodeBox(element: Candidate): boolean {
  const content = element.content(FAR), { startTag } = element;
  if (content === undefined) return false;
  // CodeMirror has a `pre` or an image inside its lines.
  if (startTag.includes("CodeMirror-code") || /^\s*<div class=["']?cm-line/.test(content)) return true;
  if (NOT_IN_CODE.test(content)) return false;
  const isListing = /class=["']?(?:code|programlisting)["'\s>]/.test(startTag) && /\n |<br/.test(content.trim());
  return isListing || /mono|courier|consolas/i.test(startTag) || isHighlighted(content);
}

function isHighlighted(content: string): boolean {
  return TOKEN.test(content) || LINE.test(content) || /^\s*<code.*<\/code>$/s.test(content.trimEnd());
}

function isBlockInCodeTag(element: Candidate): boolean {
  const { startsBlock, outerFlags } = element, isNamed = (element.roles & Role.code) !== 0;
  if (!startsBlock && !isNamed || outerFlags & (Flag.heading | Flag.link)) return false;
  const content = element.content(FAR), { startTag } = element;
  if (content === undefined || NOT_IN_CODE.test(content)) return false;
  const hasLines = /<br|<div/i.test(content) || LINE.test(content), hasNewlines = content.trim().includes("\n");
  if (isNamed && (hasLines || hasNewlines && (startsBlock || /white-?space|hljs/.test(startTag)))) return true;
  if (!startsBlock) return false;
  if (/[\s"':]block\b/.test(startTag)) return true;
  // With no name to go by, it must be all of its block.
  if (outerFlags & Flag.cell || !element.matchAt(BLOCK_ENDS, element.to + content.length)) return false;
  // In a paragraph or an item, a newline is only where the source was wrapped.
  const isInProse = outerFlags & Flag.item || element.parentTag === Tag.p;
  return hasLines || !isInProse && (hasNewlines || /language-|hljs/.test(startTag));
}

/** Whether an element with such a name holds only line numbers. Grids have gutters too, and Prism names its code so. */
export function isLineNumbers(element: Candidate): boolean {
  const { tag } = element, isInCode = (element.outerFlags & Flag.code) !== 0;
  if (traitsOf(tag) & Trait.void || !isInCode && tag !== Tag.td && tag !== Tag.div) return false;
  const content = element.content(isInCode || tag === Tag.td ? FAR : NEAR);
  if (content === undefined || !isInCode && !/<pre|<br|line|cm-|\d\n\s*\d/i.test(content)) return false;
  // The last two are the bytes of a no-break space.
  return /^[\s\d.:|\xc2\xa0]*$/.test(textIn(content));
}

/** Whether an element inside code is a button or a title bar. */
export function isToolbar(element: Candidate): boolean {
  const { tag } = element;
  if (tag === Tag.button) return element.end(NEAR) >= 0;
  if (!(element.roles & Role.toolbar) || tag === Tag.code || traitsOf(tag) & Trait.void) return false;
  // Highlighters also have tokens with such names, and call a wrapper of the whole code "copy".
  if (tag === Tag.span && !/class=["']?[\w-]*(?:copy|clipboard)/i.test(element.startTag)) return false;
  const content = element.content(NEAR);
  return content !== undefined && !content.includes("<code") && !isHighlighted(content) &&
    textIn(content).trim().length < LABEL_LENGTH;
}
