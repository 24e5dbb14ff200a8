/** Finds the ends of the stretches of a page that hold no tags: comments, scripts and the like. */
import { Tag, TAG_NAMES, Trait, traitsOf } from "./tags.ts";

const COMMENT_END = /--!?>/g;
const SCRIPT_MARK = /<(?:!--|\/script[\t\n\f\r />])/gi;
const COMMENTED_SCRIPT_MARK = /-->|<\/?script[\t\n\f\r />]/gi;

function endTags(alternative: string): (RegExp | undefined)[] {
  return TAG_NAMES.map((name, tag) =>
    traitsOf(tag) & Trait.raw ? new RegExp(`</(?:${name}${alternative})[\\t\\n\\f\\r />]`, "gi") : undefined
  );
}
const END_TAG = endTags("");
const END_TAG_IN_NOSCRIPT = endTags("|noscript");

function find(pattern: RegExp, html: string, from: number): RegExpExecArray | null {
  // Scripts and style sheets are long, and one character is found much faster than a pattern.
  pattern.lastIndex = pattern === COMMENTED_SCRIPT_MARK ? from : Math.max(from, html.indexOf("<", from));
  return pattern.exec(html);
}

function after(html: string, mark: string, from: number): number {
  const found = html.indexOf(mark, from);
  return found < 0 ? html.length : found + mark.length;
}

/** The end of the comment, doctype or processing instruction that starts at `at`. */
export function commentEnd(html: string, at: number, inForeign: boolean): number {
  if (inForeign && html.startsWith("<![CDATA[", at)) return after(html, "]]>", at);
  if (!html.startsWith("<!--", at) || html.startsWith(">", at + 4) || html.startsWith("->", at + 4)) {
    return after(html, ">", at + 2);
  }
  COMMENT_END.lastIndex = at + 4;
  return COMMENT_END.test(html) ? COMMENT_END.lastIndex : html.length;
}

/** Where the content of a raw-text element ends, given where it starts. */
export function rawTextEnd(html: string, tag: number, from: number, inNoscript: boolean): number {
  if (tag === Tag.plaintext) return html.length;
  if (tag === Tag.script) return scriptEnd(html, from);
  return find((inNoscript ? END_TAG_IN_NOSCRIPT : END_TAG)[tag]!, html, from)?.index ?? html.length;
}

/** Old pages write `<!-- document.write("<script></script>") -->`, where the first end tag is not the real one. */
function scriptEnd(html: string, from: number): number {
  let commented = false, nested = false;
  for (let mark; (mark = find(commented ? COMMENTED_SCRIPT_MARK : SCRIPT_MARK, html, from));) {
    const sign: string = mark[0][1];
    if (sign === "/" && !nested) return mark.index;
    commented = sign !== "-";
    nested = sign === "s" || sign === "S";
    from = mark.index + 2;
  }
  return html.length;
}
