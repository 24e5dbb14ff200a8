import type { Block, Container, Mark } from "../core/blocks.ts";
import { LIMITS } from "../core/limits.ts";
import { packBlocks, type Structure } from "../core/structure.ts";

/** Plain text with its blocks: the two fields of a document that belong together. */
export interface StructuredText {
  /** The plain text. */
  text: string;
  /** Its blocks, packed. */
  structure: Structure;
}

/** A block that has no position yet. Its marks count from the start of its own text. */
export type NewBlock = Omit<Block, "start" | "end" | "place" | "marks"> & Partial<Pick<Block, "place" | "marks">>;

/**
 * Lays blocks out as plain text, the same whether they come from HTML or Markdown: a block to a line, a table's row on
 * one line with a tab for each column, and a footnote after its label in brackets.
 */
export class TextBuilder {
  #text = "";
  readonly #blocks: Block[] = [];
  readonly #labelled = new Set<Container>();

  /**
   * Adds a block. Prose may be given as a "paragraph" wherever it nests. Text for the same cell as the block before
   * joins that cell. A block without text is left out, unless it has an image.
   */
  add(text: string, { kind, place = 0, parent, level, language, cell, marks = [] }: NewBlock): void {
    if (text === "" && !marks.some((mark) => mark.kind === "image")) return;
    if (kind === "paragraph" && parent && parent.kind !== "list" && parent.kind !== "table") kind = parent.kind;
    if (cell || kind === "heading") text = text.replace(/[\n\t]/g, " ");

    const last = this.#blocks.at(-1);
    const before = cell && last?.cell && last.parent === parent && last.cell.row === cell.row ? last.cell : undefined;
    const isSameCell = before !== undefined && before.column === cell!.column;
    if (isSameCell) this.#text += text !== "" && last!.end > last!.start ? " " : "";
    else if (before) this.#text += tabs(Math.max(1, cell!.column - before.column));
    else if (text !== "" || cell) this.#text += (this.#text === "" ? "" : "\n") + tabs(cell?.column ?? 0);

    const start = this.#text.length;
    const placed: Mark[] = [];
    if (kind === "note" && parent?.label !== undefined && text !== "" && !this.#labelled.has(parent)) {
      this.#labelled.add(parent);
      this.#text += `[${parent.label}] `;
      placed.push({ kind: "noteMarker", start, end: this.#text.length - 1, target: parent.label });
    }
    const shift = this.#text.length;
    for (const { kind, start, end, target, alt } of marks) {
      placed.push({ kind, start: start + shift, end: end + shift, target, alt });
    }
    this.#text += text;
    const end = this.#text.length;
    if (isSameCell) Object.assign(last!, { end, marks: last!.marks.concat(placed) });
    else this.#blocks.push({ kind, start, end, place, parent, level, language, cell, marks: placed });
  }

  /** The text and its structure. */
  finish(): StructuredText {
    return { text: this.#text, structure: packBlocks(this.#blocks) };
  }
}

function tabs(columns: number): string {
  return "\t".repeat(Math.min(columns, LIMITS.columnSpan));
}
