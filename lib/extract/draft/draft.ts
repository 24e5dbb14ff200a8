/**
 * From a scanned page to a document, in two halves. A draft is made while the page is at hand, for the blocks that may
 * stay. It is written out once it is known which do.
 */
import type { Block } from "../../core/blocks.ts";
import { blocksOf, packBlocks, type Structure } from "../../core/structure.ts";
import { type NewBlock, type StructuredText, TextBuilder } from "../../structure/builder.ts";
import type { ScannedPage } from "../scan/page.ts";
import { keepTied, type Ties, tiesOf } from "./belongings.ts";
import { footnotesOf } from "./footnotes.ts";
import { notableElements } from "./notable.ts";
import { type DraftBlock, type PieceOptions, piecesOf } from "./pieces.ts";

/** The blocks that a page's document may get, without the page. */
export interface Draft {
  pieces: DraftBlock[];
  ties: Ties;
}

/** A draft as strings and arrays of numbers, which are cheap to store and send. */
export interface PackedDraft {
  text: string;
  structure: Structure;
  /** The `from` and `to` of each piece. */
  sources: Int32Array;
  ties: Int32Array;
}

/** Drafts the blocks for which `mayKeep` is 1, and what belongs to them. The others cost nothing. */
export function draftOf(page: ScannedPage, mayKeep: Uint8Array, options: PieceOptions = {}): Draft {
  const notable = notableElements(page), footnotes = footnotesOf(page, notable);
  const ties = tiesOf(page, notable, footnotes.notes), wanted = mayKeep.slice();
  keepTied(ties, wanted);
  return { pieces: piecesOf(page, wanted, footnotes, options), ties };
}

/** Also keeps the footnotes, code, formulas and warnings that belong to kept blocks. Returns the blocks that it added. */
export function keepBelongings({ ties }: Pick<Draft, "ties">, keep: Uint8Array): number[] {
  return keepTied(ties, keep);
}

/** The document's text and structure, given 1 for each of the page's blocks that stays. */
export function writeDraft({ pieces }: Draft, keep: Uint8Array): StructuredText {
  const builder = new TextBuilder(), keptBefore = new Int32Array(keep.length + 1);
  for (let block = 0; block < keep.length; block++) keptBefore[block + 1] = keptBefore[block] + keep[block];
  for (const { text, block, from, to } of pieces) if (keptBefore[to] > keptBefore[from]) builder.add(text, block);
  return builder.finish();
}

/** Packs a draft. */
export function packDraft({ pieces, ties }: Draft): PackedDraft {
  let text = "";
  const blocks = pieces.map(({ text: own, block }): Block => {
    const start = text.length;
    text += own;
    return { ...block, start, end: text.length, place: block.place ?? 0, marks: block.marks ?? [] };
  });
  const sources = new Int32Array(pieces.flatMap(({ from, to }) => [from, to]));
  return { text, structure: packBlocks(blocks), sources, ties: Int32Array.from(ties) };
}

/** The draft that {@link packDraft} packed. */
export function unpackDraft({ text, structure, sources, ties }: PackedDraft): Draft {
  const pieces = blocksOf({ text, structure }).map((block: Block & NewBlock, index): DraftBlock => {
    return { text: text.slice(block.start, block.end), block, from: sources[2 * index], to: sources[2 * index + 1] };
  });
  return { pieces, ties };
}
