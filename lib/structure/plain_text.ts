import type { Block, Container } from "../core/blocks.ts";
import type { Span } from "../core/span.ts";
import { packBlocks } from "../core/structure.ts";
import type { StructuredText } from "./builder.ts";

const FENCE = /^(?:```|~~~)/;
const BULLET = /^\s*(?:[-*•]|\d{1,3}[.)]) /;
const CODE = new RegExp(
  [
    /^(?: {4}|\t)\s*[!-~][ -~]*$/,
    /^\|.*\|$/,
    /^(?:>>>|\$|\/\/|\/\*|#!|#include|#define) ?[^\s\d]/,
    /^(?:import|from|package|def|class|return|const|let|var|fn|func) [^.!?]*(?:\.\w[^.!?]*){0,6}$/,
    /^(?:sudo|apt|apt-get|brew|pip3?|conda|npm|npx|yarn|cargo|docker|git|curl|cd|python3?) \S/,
    /^\s*[\w.$[\]]+ ?[+:-]?= ?\S/,
    /^\s*[\w.$]+\(.*\)$/,
  ].map(({ source }) => source).join("|"),
);
const ENDS_AS_CODE = /(?:[{}]|[)\]"'];|\w\(\)|\):)$/;
const ENDS_AS_SENTENCE = /\p{L} \p{L}+[.!?]$/u;

/** Text that is wrapped to a width has lines of about this many characters. Code is seldom wider. */
const WRAPPED = { least: 40, most: 120 };

/**
 * Finds the blocks of plain text, which stays as it is. A line is a block, unless it goes on with the sentence of the
 * line before. Tabs part a table's cells, and code, or a table drawn with bars, is known by its fences, indentation or punctuation.
 */
export function parsePlainText(text: string): StructuredText {
  const blocks: Block[] = [];
  let table: Container | undefined;
  let [row, previous, isFenced] = [0, "", false];
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    const line = text.slice(start, end).trimEnd();
    const span = { start, end: start + line.length };
    const last = blocks.at(-1);
    const isFence = FENCE.test(line);

    if (line === "") table = undefined;
    else if (!isFenced && !isFence && (table ? line : line.trimStart()).includes("\t")) {
      table ??= { kind: "table" };
      addCells(blocks, line, start, table, row++);
    } else {
      table = undefined;
      const isCode = isFenced || isFence || looksLikeCode(line);
      const goesOn = isCode ? last?.kind === "code" : last?.kind !== "code" && !last?.cell && continues(previous, line);
      if (goesOn) last!.end = span.end;
      else blocks.push(blockAt(span, isCode ? "code" : BULLET.test(line) ? "item" : "paragraph"));
    }
    if (isFence) isFenced = !isFenced && text.includes(`\n${line.slice(0, 3)}`, end);
    previous = line;
  }
  return { text, structure: packBlocks(blocks) };
}

function blockAt({ start, end }: Span, kind: Block["kind"]): Block {
  return { kind, start, end, place: 0, marks: [] };
}

function addCells(blocks: Block[], line: string, start: number, table: Container, row: number): void {
  line.split("\t").forEach((text, column) => {
    if (text.trim() !== "") {
      const cell = { row, column, rows: 1, columns: 1, isHeader: false };
      blocks.push({ ...blockAt({ start, end: start + text.length }, "cell"), parent: table, cell });
    }
    start += text.length + 1;
  });
}

function looksLikeCode(line: string): boolean {
  return line.length <= WRAPPED.most && (CODE.test(line) || ENDS_AS_CODE.test(line.slice(-3))) &&
    !ENDS_AS_SENTENCE.test(line.slice(-40)) &&
    !BULLET.test(line);
}

function continues(previous: string, line: string): boolean {
  const isFull = previous.length >= WRAPPED.least && previous.length <= WRAPPED.most;
  return isFull && /[\p{L},]$/u.test(previous.slice(-2)) && /^\s*\p{Ll}/u.test(line);
}
