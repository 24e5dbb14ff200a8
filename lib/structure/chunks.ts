import type { Block, Container, Mark } from "../core/blocks.ts";
import type { Document } from "../core/document.ts";
import { blocksOf } from "../core/structure.ts";
import { hashText } from "../text/hash.ts";
import { TextBuilder } from "./builder.ts";
import { withoutLabel } from "./outline.ts";
import { type BlockPiece, type ChunkUnit, divided, unitsOf } from "./pieces.ts";
import { headlineOf, render } from "./render.ts";
import { canHead, rowsOf } from "./table.ts";

interface ChunkSection {
  headings: string[];
  blocks: Block[];
}

/**
 * A document as chunks of at most `size` characters in its format. No chunk holds text of two sections, so an edit to
 * one section leaves the chunks of the others as they were.
 */
export function chunksOf(document: Document, size: number): Document[] {
  const page = document.page ?? document.id;
  const uses = new Map<string, number>();
  return sectionsOf(document).flatMap((section) => chunksOfSection(document, section, size)).map((chunk) => {
    const [high, low] = hashText(chunk.text);
    const name = high.toString(16).padStart(8, "0") + (low >>> 16).toString(16).padStart(4, "0");
    const use = uses.set(name, (uses.get(name) ?? 0) + 1).get(name)!;
    return { ...chunk, id: `${document.id}#${name}${use > 1 ? `-${use}` : ""}`, page };
  });
}

/** A heading starts a section, unless it follows a higher one directly or stands inside a list, quotation or note. */
function sectionsOf(document: Document): ChunkSection[] {
  const { text, title } = document;
  const blocks = blocksOf(document);
  const headline = headlineOf(document, blocks);
  const root = document.headings ?? (title ? [title] : []);
  const sections: ChunkSection[] = [];
  let path: Block[] = [];
  for (const block of blocks) {
    const last = sections.at(-1)?.blocks.at(-1);
    const isHeading = block.kind === "heading" && !block.parent && block.start < block.end;
    const isSubheading = last?.kind === "heading" && last.level! < block.level!;
    if (!last || (isHeading && !isSubheading)) sections.push({ headings: [...root], blocks: [] });
    const section = sections.at(-1)!;
    section.blocks.push(withoutLabel(block, text));
    if (!isHeading || document.headings) continue;
    path = block === headline ? [] : [...path.filter(({ level }) => level! < block.level!), block];
    section.headings = [...root, ...path.map(({ start, end }) => text.slice(start, end))];
  }
  return sections;
}

/** Fills each chunk with as many whole units as fit, and divides only a unit that fits in none. */
function chunksOfSection(document: Document, { headings, blocks }: ChunkSection, size: number): Document[] {
  const chunkOf = (pieces: readonly BlockPiece[]): Document => ({
    ...document,
    headings,
    ...assembled(document, pieces),
  });
  // The text is a bound that costs nothing to find, and spares rendering what is far too long.
  const fitsIn = (room: number, pieces: readonly BlockPiece[]): boolean =>
    pieces.reduce((sum, { start, end }) => sum + end - start, 0) <= room && render(chunkOf(pieces)).length <= room;
  const headers = headersOf(blocks);
  const isLead = (unit: ChunkUnit): boolean =>
    unit.every(({ block }) =>
      block.kind === "heading" || block.kind === "term" || headers.get(block.parent)?.includes(block)
    );

  const chunks: Document[] = [];
  /** The units that are left, the next one last. */
  const left = unitsOf(blocks).reverse();
  const next = (count: number): BlockPiece[] => left.slice(-count).reverse().flat();
  while (left.length > 0) {
    const { block } = left.at(-1)![0];
    const headerCells = headers.get(block.parent) ?? [];
    let header = headerCells.includes(block) ? [] : unitsOf(headerCells).flat();
    // A header that would crowd out its rows is not repeated.
    if (header.length > 0 && !fitsIn(size, [...header, ...next(1)]) && !fitsIn(size / 2, header)) header = [];

    let count = mostThatFit(left.length, (count) => fitsIn(size, [...header, ...next(count)]));
    const fitting = count;
    // A heading, a term or a table's header belongs with what follows it.
    while (count > 0 && fitting < left.length && isLead(left.at(-count)!)) count--;
    if (count === 0) {
      const at = left.length - 1 - fitting;
      const parts = divided(document, left[at], fitting === 0 && header.length === 0);
      if (parts) {
        const before = left.splice(at).slice(1);
        for (const unit of [...parts.reverse(), ...before]) left.push(unit);
        continue;
      }
      if (fitting === 0 && header.length > 0) {
        headers.delete(block.parent);
        continue;
      }
      count = Math.max(1, fitting);
    }
    const chunk = chunkOf([...header, ...next(count)]);
    if (render(chunk) !== "") chunks.push(chunk);
    left.length -= count;
  }
  return chunks;
}

/** The greatest count up to `most` that fits, found by doubling and then halving. */
function mostThatFit(most: number, fits: (count: number) => boolean): number {
  if (most <= 16 && fits(most)) return most;
  let [low, high] = [0, 1];
  while (high <= most && fits(high)) [low, high] = [high, high * 2];
  high = Math.min(high, most + 1);
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** The cells that head each table: its opening rows of headers or, as Markdown shows it, its first row. */
function headersOf(blocks: readonly Block[]): Map<Container | undefined, Block[]> {
  const headers = new Map<Container | undefined, Block[]>();
  for (const [table, cells] of Map.groupBy(blocks.filter(({ cell }) => cell), ({ parent }) => parent)) {
    const rows = rowsOf(cells);
    const count = rows.findIndex((row) => !row.every(({ cell }) => cell.isHeader));
    if (count > 0 || canHead(rows[0])) headers.set(table, rows.slice(0, Math.max(1, count)).flat());
  }
  return headers;
}

/** The text and structure of some pieces. Those of one block are joined again. */
function assembled({ text }: Document, pieces: readonly BlockPiece[]): Pick<Document, "text" | "structure"> {
  const builder = new TextBuilder();
  for (let index = 0; index < pieces.length; index++) {
    const { block, start, isBare } = pieces[index];
    while (pieces[index + 1]?.block === block) index++;
    const { end } = pieces[index];
    const marks: Mark[] = [];
    for (const mark of isBare ? [] : block.marks) {
      const isImageHere = mark.start === mark.end && mark.start >= start && (mark.end <= end);
      if (!isImageHere && (mark.end <= start || mark.start >= end)) continue;
      marks.push({ ...mark, start: Math.max(mark.start, start) - start, end: Math.min(mark.end, end) - start });
    }
    builder.add(text.slice(start, end), isBare ? { kind: "paragraph" } : { ...block, marks });
  }
  return builder.finish();
}
