import type { Cell, Container, Mark } from "../core/blocks.ts";
import { type NewBlock, type StructuredText, TextBuilder } from "./builder.ts";
import { type MarkdownToken, tokensOf } from "./markdown_tokens.ts";

const CONTAINERS: Readonly<Record<string, Container["kind"]>> = {
  bullet_list: "list",
  ordered_list: "list",
  list_item: "item",
  blockquote: "quotation",
  footnote_reference: "note",
  table: "table",
};

/** The marks by their HTML names, which markdown-it also gives to Markdown's own. */
// deno-fmt-ignore
const MARKS = new Map<string, Mark["kind"]>([
  ["em", "emphasis"], ["i", "emphasis"], ["strong", "strong"], ["b", "strong"], ["s", "deleted"], ["del", "deleted"],
  ["code", "code"], ["kbd", "code"], ["a", "link"], ["sub", "subscript"], ["sup", "superscript"],
]);

/** Tags that part words, and tags that only wrap them. Any other, such as the one in `List<String>`, is text. */
const PARTING_TAG = /^(?:br|hr|p|div|h[1-6]|[uod]l|li|d[td]|table|t[rdh]|thead|tbody|details|summary|center|pre)$/;
const WRAPPING_TAG = /^(?:span|u|small|font|mark|abbr|ins|picture|source|figure|figcaption|section|blockquote)$/;

const FRONT_MATTER = /^---\n([\w-]+:[^]*?)\n---(?:\n|$)/;

/** The plain text and the blocks of Markdown. Front matter becomes a block of YAML code. */
export function fromMarkdown(markdown: string): StructuredText {
  const builder = new TextBuilder();
  const frontMatter = FRONT_MATTER.exec(markdown);
  if (frontMatter) builder.add(frontMatter[1], { kind: "code", language: "yaml" });

  let parent: Container | undefined;
  let block: NewBlock = { kind: "paragraph" };
  let [row, column] = [-1, 0];
  // A table with its headers down the side is written with an empty header row.
  let hasHeader = false;
  const nextNumbers = new Map<Container | undefined, number>();
  for (const token of tokensOf(markdown.slice(frontMatter?.[0].length))) {
    const name = token.type.replace(/_(?:open|close)$/, "");
    if (token.nesting < 0) {
      if (CONTAINERS[name]) parent = parent!.parent;
    } else if (CONTAINERS[name]) {
      const number = name === "list_item" ? nextNumbers.get(parent) : undefined;
      if (number !== undefined) nextNumbers.set(parent, number + 1);
      parent = { kind: CONTAINERS[name], parent, number, label: token.meta?.label };
      if (name === "ordered_list") nextNumbers.set(parent, Number(token.attrGet("start") ?? 1));
      if (name === "table") [row, hasHeader] = [-1, false];
    } else if (name === "tr") [row, column] = [row + 1, 0];
    else if (name === "th" || name === "td") {
      const cell: Cell = {
        row,
        column: column++,
        rows: 1,
        columns: 1,
        isHeader: name === "th" || (!hasHeader && column === 1),
      };
      block = { kind: "cell", cell };
    } else if (name === "heading") block = { kind: "heading", level: Number(token.tag[1]) };
    else if (name === "paragraph") block = { kind: "paragraph" };
    else if (name === "formula_block") builder.add(token.content, { kind: "formula", parent });
    else if (name === "fence" || name === "code_block") {
      const language = /^[\w+#.-]+/.exec(token.info.trim())?.[0];
      builder.add(token.content.replace(/^\s*\n/, "").trimEnd(), { kind: "code", language, parent });
    } else if (name === "inline") {
      hasHeader ||= row === 0 && token.content !== "";
      addInline(builder, token.children!, { ...block, parent });
    }
  }
  return builder.finish();
}

function addInline(builder: TextBuilder, tokens: readonly MarkdownToken[], block: NewBlock): void {
  const { text, marks } = readInline(tokens);
  const [first] = marks;
  // Markdown has no terms, so they are written as a paragraph in bold.
  const isTerm = block.kind === "paragraph" && !block.parent?.label && first?.kind === "strong" &&
    first.start === 0 && first.end === text.length;
  builder.add(text, isTerm ? { ...block, kind: "term", marks: marks.slice(1) } : { ...block, marks });
}

function readInline(tokens: readonly MarkdownToken[]): { text: string; marks: Mark[] } {
  let text = "";
  const marks: Mark[] = [], open: Mark[] = [];
  const add = (kind: Mark["kind"], content: string, target?: string | null, alt?: string): Mark => {
    marks.push({ kind, start: text.length, end: (text += content).length, target: target ?? undefined, alt });
    return marks.at(-1)!;
  };
  const toggle = (kind: Mark["kind"], isClosing: boolean, target?: string | null): void => {
    if (!isClosing) open.push(add(kind, kind === "superscript" ? "^" : "", target));
    else if (open.at(-1)?.kind === kind) open.pop()!.end = text.length;
  };

  for (const token of tokens) {
    const { type, content } = token;
    if (type === "text" || type === "text_special") text += text === "" ? content.trimStart() : content;
    else if (type === "softbreak" || type === "hardbreak") text += text === "" ? "" : type === "softbreak" ? " " : "\n";
    else if (type === "code_inline") add("code", content);
    else if (type === "formula") add("formula", content);
    else if (type === "footnote_ref") add("noteMarker", `[${token.meta.label}]`, token.meta.label);
    else if (type === "image") add("image", "", token.attrGet("src"), readInline(token.children ?? []).text);
    else if (MARKS.has(token.tag)) toggle(MARKS.get(token.tag)!, token.nesting < 0, token.attrGet("href"));
    else if (type === "html_inline" && !content.startsWith("<!--")) {
      const tag = /^<\/?(\w*)/.exec(content)![1].toLowerCase();
      const address = /\s(?:href|src)=["']?([^"'\s>]+)/.exec(content)?.[1];
      if (tag === "img") add("image", "", address, /\salt="([^"]*)"/.exec(content)?.[1]);
      else if (MARKS.has(tag)) toggle(MARKS.get(tag)!, content[1] === "/", address);
      else if (PARTING_TAG.test(tag)) text += text === "" || text.endsWith("\n") ? "" : "\n";
      else if (!WRAPPING_TAG.test(tag)) text += content;
    }
  }
  const { length } = text.trimEnd();
  for (const mark of marks) [mark.start, mark.end] = [Math.min(mark.start, length), Math.min(mark.end, length)];
  return { text: text.slice(0, length), marks };
}
