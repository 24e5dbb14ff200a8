import type { Block } from "../core/blocks.ts";
import { inlineOf, type WritingContext } from "./inline.ts";
import { fenceFor, formula, inlineMarkdown, isFormula, noteLabel } from "./markdown_inline.ts";
import { type Branch, isBranch, type OutlineNode, outlineOf, runsOf, withoutLabel } from "./outline.ts";
import { canHead, gridOf } from "./table.ts";

/** Blocks as CommonMark, with GitHub's tables, strikethrough, footnotes and formulas. */
export function blocksAsMarkdown(blocks: readonly Block[], context: WritingContext): string {
  return write(outlineOf(blocks), context);
}

function write(parts: readonly OutlineNode[], context: WritingContext, isInItem = false): string {
  let written = "";
  // Two lists in a row would be read as one, unless their markers differ.
  let listsInARow = 0;
  let isAfterProse = false;
  const add = (text: string, isTight = false): void => {
    if (text !== "") written += (written === "" ? "" : isTight ? "\n" : "\n\n") + text;
  };
  for (const part of parts) {
    if (isBranch(part) && part.container.kind === "list") {
      for (const items of runsOf(part)) {
        // Only a list that starts at 1 may follow a line of text directly.
        const isTight = isInItem && isAfterProse && (items[0].container.number ?? 1) === 1;
        add(list(items, listsInARow++ % 2 === 1, context), isTight);
        isAfterProse = false;
      }
      continue;
    }
    const text = isBranch(part) ? branch(part, context) : block(part, context);
    if (text === "") continue;
    add(text);
    listsInARow = 0;
    isAfterProse = !isBranch(part) && (part.kind === "item" || part.kind === "term");
  }
  return written;
}

function block(block: Block, context: WritingContext): string {
  const text = context.text.slice(block.start, block.end);
  if (block.kind === "code") {
    const fence = fenceFor(text, 3);
    return `${fence}${block.language?.replace(/[^\w+#.-]/g, "") ?? ""}\n${text}\n${fence}`;
  }
  if (block.kind === "formula" && isFormula(text)) return formula(text);
  if (block.kind === "heading") {
    const heading = oneLine(block, context).replace(/(?<=^|\s)#+$/, "\\$&");
    return heading && `${"#".repeat(block.level!)} ${heading}`;
  }
  const { start, end, marks } = withoutLabel(block, context.text);
  const shown = block.kind === "term" ? [{ kind: "strong", start, end } as const, ...marks] : marks;
  const lines = inlineMarkdown(inlineOf({ start, end, marks: shown }, context)).split("\n");
  // A line of white space would end the paragraph, so an empty line is a backslash alone.
  return lines.map((line) => guardLineStart(line.trim())).map((line, index) =>
    index === lines.length - 1 ? line : line === "" ? "\\" : `${line}  `
  ).join("\n");
}

function guardLineStart(line: string): string {
  return line.replace(/^(?:[>|]|[#+=:-](?=[\s#=:|-]|$))/, "\\$&").replace(/^(\d{1,9})([.)])(?=\s|$)/, "$1\\$2")
    .replace(/^(\[\^[^\]]*\]):/, "$1\\:");
}

function oneLine(block: Block, context: WritingContext): string {
  return inlineMarkdown(inlineOf(block, context)).replaceAll("\n", " ").trim();
}

function branch({ container, parts }: Branch, context: WritingContext): string {
  if (container.kind === "table") return table(parts as Block[], context);
  const inside = write(parts, context);
  if (container.label !== undefined) return `[^${noteLabel(container.label)}]: ${indented(inside, 4)}`;
  return inside && inside.split("\n").map((line) => line ? `> ${line}` : ">").join("\n");
}

function indented(text: string, width: number): string {
  return text.replace(/\n(?!\n)/g, `\n${" ".repeat(width)}`);
}

function list(items: readonly Branch[], hasOtherMarkers: boolean, context: WritingContext): string {
  const [bullet, stop] = hasOtherMarkers ? "*)" : "-.";
  return items.flatMap(({ container: { number }, parts }) => {
    const marker = number === undefined ? `${bullet} ` : `${number}${stop} `;
    const inside = write(parts, context, true);
    return inside === "" ? [] : marker + indented(inside, marker.length);
  }).join("\n");
}

function table(cells: readonly Block[], context: WritingContext): string {
  const grid = gridOf(cells);
  const lines = grid.map((row) =>
    row.map((slot) => typeof slot === "object" ? oneLine(slot, context).replaceAll("|", "\\|") : "")
  );
  const width = lines.reduce((most, line) => Math.max(most, line.length), 0);
  // Markdown has no table without a header row, so one that has none gets an empty one.
  const header = canHead(grid[0].filter((slot) => typeof slot === "object")) ? lines.shift()! : [];
  const full = Array.from({ length: width }, (_, column) => header[column] ?? "");
  return [full, full.map(() => "---"), ...lines].map((line) => `| ${line.join(" | ")} |`).join("\n");
}
