// @ts-types="@types/markdown-it"
import MarkdownIt from "markdown-it";
import footnotes from "markdown-it-footnote";
import { LimitError } from "../core/limits.ts";
import { INLINE_FORMULA } from "./markdown_inline.ts";

type Parser = InstanceType<typeof MarkdownIt>;
type StateBlock = InstanceType<Parser["block"]["State"]>;
type StateInline = InstanceType<Parser["inline"]["State"]>;

/** A start tag, an end tag or a piece of content. */
export type MarkdownToken = ReturnType<Parser["parse"]>[number];

/** Lists and quotations within each other. The parser recurses on them, and skips in silence what lies deeper. */
const DEEPEST = 100;

// Without `html_block`, the text inside HTML is read as Markdown. Without `footnote_tail`, each note stays in its place,
// also one that nothing points to.
const parser = new MarkdownIt("default", { html: true, maxNesting: DEEPEST } as object)
  .use(footnotes)
  .disable(["html_block", "footnote_inline", "footnote_tail"]);
parser.inline.ruler.after("escape", "formula", inlineFormula);
parser.block.ruler.after("fence", "formula_block", blockFormula);
// Addresses are kept as they were written, and checked when they are written again.
parser.normalizeLink = (address) => address;
parser.validateLink = () => true;

/** Markdown as markdown-it's tokens, with "formula" and "formula_block" for LaTeX between dollar signs. */
export function tokensOf(markdown: string): MarkdownToken[] {
  const tokens = parser.parse(markdown, {});
  if (tokens.some(({ level }) => level >= DEEPEST - 1)) throw new LimitError(`Markdown nested over ${DEEPEST} deep`);
  return tokens;
}

function inlineFormula(state: StateInline, isSilent: boolean): boolean {
  if (state.src[state.pos] !== "$") return false;
  INLINE_FORMULA.lastIndex = state.pos;
  const formula = INLINE_FORMULA.exec(state.src)?.[0];
  if (!formula || formula.includes("`") || state.pos + formula.length > state.posMax) return false;
  if (!isSilent) state.push("formula", "", 0).content = formula.replaceAll("\n", " ");
  state.pos += formula.length;
  return true;
}

/** A formula from a line that starts with `$$` to one that ends so. Its lines may look like list items or headings. */
function blockFormula(state: StateBlock, first: number, limit: number): boolean {
  const lineAt = (line: number): string => state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
  if (!lineAt(first).startsWith("$$")) return false;
  const lines = [];
  for (let line = first; line < limit && !state.isEmpty(line) && state.sCount[line] >= state.blkIndent; line++) {
    lines.push(lineAt(line).trim());
    if (!lines.at(-1)!.includes("$$", line === first ? 2 : 0)) continue;
    const formula = lines.join(" ");
    if (formula.indexOf("$$", 2) !== formula.length - 2) return false;
    state.push("formula_block", "", 0).content = `$$${formula.slice(2, -2).trim()}$$`;
    state.line = line + 1;
    return true;
  }
  return false;
}
