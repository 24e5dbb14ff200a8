// The structure of a document's text: its blocks, what they nest in, and the marks inside them.
import type { Span } from "./span.ts";

/** The kinds of block. Prose directly inside a list item, a quotation or a note has that for its kind. */
export const BLOCK_KINDS = [
  "paragraph",
  "heading",
  "term",
  "item",
  "cell",
  "code",
  "formula",
  "quotation",
  "note",
] as const;

/** The kinds of container. */
export const CONTAINER_KINDS = ["list", "item", "quotation", "note", "table"] as const;

/** The kinds of mark. */
export const MARK_KINDS = [
  "emphasis",
  "strong",
  "deleted",
  "code",
  "link",
  "formula",
  "superscript",
  "subscript",
  "noteMarker",
  "image",
] as const;

/**
 * A paragraph, heading, table cell or the like. A document's blocks are in order and apart, and only white space lies
 * between them. A block that holds nothing but images is empty. A formula's text is its LaTeX between `$$` signs.
 */
export interface Block extends Span {
  /** What it is. A term is one that the blocks after it define, as in a `dt` or `summary` element. */
  kind: typeof BLOCK_KINDS[number];
  /** A 32-bit hash of its place in the page's template, equal on a site's pages. It is 0 where none is known. */
  place: number;
  /** What it lies directly inside. That of a cell is its table. */
  parent?: Container;
  /** A heading's level, from 1 to 6. */
  level?: number;
  /** The language of code. */
  language?: string;
  /** A cell's position. An empty cell has no block. */
  cell?: Cell;
  /** In order of `start`, the outer first. Two marks are apart, or one lies inside the other. */
  marks: readonly Mark[];
}

/** What blocks nest in. The blocks of one container share one object, so compare containers with `===`. */
export interface Container {
  /** What it is. A list holds only items. A note is a footnote if it has a label, and else a warning or other box. */
  kind: typeof CONTAINER_KINDS[number];
  /** What it lies directly inside. That of an item is its list. */
  parent?: Container;
  /** The number of an item in a numbered list. */
  number?: number;
  /** A footnote's label, such as "1". */
  label?: string;
}

/** Where a cell stands in its table. */
export interface Cell {
  /** Its first row, from 0. Rows may be missing. */
  row: number;
  /** Its first column, from 0, counting those that cells above and before it span. */
  column: number;
  /** How many rows it spans. */
  rows: number;
  /** How many columns it spans. */
  columns: number;
  /** Whether it heads its row or column. */
  isHeader: boolean;
}

/**
 * A stretch inside a block. It covers what the plain text shows: a formula with its signs (`$x^2$`), an exponent with
 * its caret (`^8`, `^(n+1)`), a note's marker with its brackets (`[1]`). An image covers no text.
 */
export interface Mark extends Span {
  /** What it is. */
  kind: typeof MARK_KINDS[number];
  /** The address of a link or an image as the page wrote it, or the label of the note that a marker points to. */
  target?: string;
  /** What an image shows. */
  alt?: string;
}

/** A form in which a row's text is written. */
export type FormatName = "text" | "markdown" | "html";

/** Every {@link FormatName}. */
export const FORMAT_NAMES = ["text", "markdown", "html"] as const satisfies readonly FormatName[];
