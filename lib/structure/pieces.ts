// The ways to divide content that is too long for a chunk, from the mildest to the harshest.
import type { Block, Container } from "../core/blocks.ts";
import type { Document } from "../core/document.ts";
import type { Span } from "../core/span.ts";
import { sentenceBounds } from "../text/sentences.ts";

/** A block, or a stretch of one. */
export interface BlockPiece extends Span {
  /** The whole block. */
  block: Block;
  /** Whether it is written as a plain paragraph, because its markup alone would fill a chunk. */
  isBare?: boolean;
}

/** Pieces that stay in one chunk if they can: a table, a list's item, a row, a block, a sentence or a word. */
export type ChunkUnit = BlockPiece[];

/** Blocks as units: one for each block, and for each outermost container. */
export function unitsOf(blocks: readonly Block[]): ChunkUnit[] {
  return runs(blocks.map((block) => ({ block, start: block.start, end: block.end })), 0);
}

/**
 * A unit as smaller ones: its containers, rows and blocks, then its sentences or lines of code. Only where nothing else
 * helps, as `isForced` says, does it give up a word or its markup.
 */
export function divided(document: Document, unit: ChunkUnit, isForced: boolean): ChunkUnit[] | undefined {
  for (let depth = 0; unit.length > 1; depth++) {
    const units = runs(unit, depth);
    if (units.length > 1) return units;
  }
  const [piece] = unit;
  const ways = [piece.block.kind === "code" ? lines : sentences, words, ...isForced ? [wordsOfFormula] : []];
  for (const way of ways) {
    const spans = way(document, piece);
    if (spans.length > 1) return spans.map((span) => [{ ...piece, ...span }]);
  }
  // A word whose link is too long is better without the link than in two halves.
  if (isForced && !piece.isBare && piece.block.marks.some(({ target }) => target)) {
    return [[{ ...piece, isBare: true }]];
  }
  const letters = characters(document, piece);
  if (letters.length > 1 && (isForced || piece.end - piece.start > LONGEST_WORD)) {
    return letters.map((span) => [{ ...piece, ...span }]);
  }
  return isForced && !piece.isBare ? [[{ ...piece, isBare: true }]] : undefined;
}

/** A longer run without a space is text in a script that has none. */
const LONGEST_WORD = 100;

/** The pieces in runs that share their container at a depth, where a table's rows count as containers. */
function runs(pieces: readonly BlockPiece[], depth: number): ChunkUnit[] {
  const units: ChunkUnit[] = [];
  let last: Container | number | undefined;
  for (const piece of pieces) {
    const path: (Container | number)[] = piece.block.cell ? [piece.block.cell.row] : [];
    for (let outer = piece.block.parent; outer; outer = outer.parent) path.push(outer);
    const container = path.at(-1 - depth);
    if (container === undefined || container !== last) units.push([]);
    units.at(-1)!.push(piece);
    last = container;
  }
  return units;
}

function matches(text: string, { start, end }: Span, pattern: RegExp): Span[] {
  return Array.from(
    text.slice(start, end).matchAll(pattern),
    ({ index, 0: found }) => ({ start: start + index, end: start + index + found.length }),
  );
}

function lines({ text }: Document, piece: BlockPiece): Span[] {
  return matches(text, piece, /[^\n]+/g).filter(({ start, end }) => text.slice(start, end).trim() !== "");
}

function sentences({ text }: Document, piece: BlockPiece): Span[] {
  const bounds = sentenceBounds({ text: text.slice(piece.start, piece.end) }).map((at) => piece.start + at);
  const spans = Array.from({ length: bounds.length / 2 }, (_, n) => ({ start: bounds[2 * n], end: bounds[2 * n + 1] }));
  return withWholeFormulas(spans, piece.block);
}

function words({ text }: Document, piece: BlockPiece): Span[] {
  return withWholeFormulas(matches(text, piece, /\S+/g), piece.block);
}

function wordsOfFormula({ text }: Document, piece: BlockPiece): Span[] {
  return matches(text, piece, /\S+/g);
}

/** A letter with its accents, of which no more are taken than the smallest chunk can hold. */
function characters({ text }: Document, piece: BlockPiece): Span[] {
  return matches(text, piece, /\S\p{M}{0,3}/gu);
}

/** Joins the spans that part a formula. */
function withWholeFormulas(spans: readonly Span[], block: Block): Span[] {
  const formulas = [block, ...block.marks].filter(({ kind }) => kind === "formula");
  const joined: Span[] = [];
  let next = 0;
  for (const span of spans) {
    while (formulas[next]?.end <= span.start) next++;
    if (joined.length > 0 && formulas[next]?.start < span.start) joined.at(-1)!.end = span.end;
    else joined.push(span);
  }
  return joined;
}
