/** Decides how to read an element whose tag does not settle it. */
import { type Candidate, FAR } from "./candidate.ts";
import { isCodeBlock, isLineNumbers, isToolbar } from "./code_markup.ts";
import { type Formula, formulaOfElement, formulaOfImage, formulaOfScript } from "./formulas.ts";
import { isHint, isIconName, isPermalink } from "./hints.ts";
import { sourceBetween } from "./page.ts";
import { rawTextEnd } from "./raw_text.ts";
import { Role } from "./roles.ts";
import { Flag, Tag, Trait, traitsOf } from "./tags.ts";

/** MathJax 2 leaves three copies of a formula in a row: a preview, a drawing, and the source in a script. */
const AFTER_PREVIEW = /<\/\w+>\s*<(?:script[^<>]*math\/|[^<>]{0,200}(?:MathJax|mjx-))/y;
const AFTER_DRAWING = /(?:<\/\w+>\s*){1,3}<script[^<>]*math\/(?:tex|mml)/y;

/** The `Flag` bits of an element that is no formula, given those that its tag and attributes give. */
export function flagsOfCandidate(element: Candidate, flags: number): number {
  const { tag, roles } = element;
  if (flags & Flag.hidden && isInlineNote(element)) flags &= ~Flag.hidden;
  if (roles & Role.formula && isMathJaxCopy(element)) return flags | Flag.unseen;
  if (roles & Role.lineNumber && isLineNumbers(element)) return flags | Flag.unseen;
  if (roles & Role.hint && isHint(element) || roles & Role.icon && isIconName(element)) return flags | Flag.hidden;
  if (element.outerFlags & Flag.code) return isToolbar(element) ? flags | Flag.unseen : flags;
  if (tag === Tag.a) return isPermalink(element) ? flags | Flag.unseen : flags;
  return isCodeBlock(element) ? flags | Flag.code : flags;
}

/** A note inside a sentence is content, though it may start hidden and pop up. */
function isInlineNote({ tag, roles, parentTag, parentRoles }: Candidate): boolean {
  const outer = traitsOf(parentTag) & Trait.block ? 0 : parentRoles;
  return !(traitsOf(tag) & Trait.block) && ((roles | outer) & Role.note) !== 0;
}

/** The formula that an element stands for, if any. */
export function formulaOfCandidate(element: Candidate): Formula | undefined {
  const { tag, source, to } = element, isNamed = (element.roles & Role.formula) !== 0;
  if (tag === Tag.img) {
    return isNamed || mayShowTex(source.html.slice(element.from, to))
      ? formulaOfImage(element.startTag, isNamed)
      : undefined;
  }
  if (!isNamed) return undefined;
  if (tag === Tag.script) {
    if (!element.startTag.includes("math/")) return undefined;
    return formulaOfScript(element.startTag, sourceBetween(source, to, rawTextEnd(source.html, tag, to, false)));
  }
  const isListing = tag === Tag.code && element.outerFlags & Flag.code;
  if (isListing || traitsOf(tag) & (Trait.void | Trait.raw | Trait.scope) || isMathJaxCopy(element)) return undefined;
  const end = element.end(FAR);
  return end < 0 ? undefined : formulaOfElement(element.startTag, sourceBetween(source, to, end));
}

/** A quick test of an image's start tag. Few have any of these characters, and each is found faster than a pattern. */
function mayShowTex(tag: string): boolean {
  return tag.includes("\\") || tag.includes("%5C") || tag.includes("{") || tag.includes("$") ||
    tag.includes("?") && /tex|math|cht=tx/.test(tag);
}

function isMathJaxCopy(element: Candidate): boolean {
  const { startTag } = element, end = element.tag !== Tag.script && /mathjax/i.test(startTag) ? element.end(FAR) : -1;
  return end >= 0 && element.matchAt(startTag.includes("_Preview") ? AFTER_PREVIEW : AFTER_DRAWING, end) !== null;
}
