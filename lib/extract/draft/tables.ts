import type { Cell } from "../../core/blocks.ts";
import { LIMITS } from "../../core/limits.ts";
import { attributesOf, type ScannedPage, startTagOf } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";
import { blocksIn, lengthOf, spanOf } from "../scan/lookup.ts";

/** A cell with more blocks or text than this is a column of the page's layout. Under a header, it may hold more. */
const MOST_IN_CELL = { blocks: 3, length: 600 }, MOST_UNDER_HEADER = { blocks: 20, length: 3000 };

/** The position of each of a table's cells that holds data, by element. Rows that only lay the page out are left out. */
export function dataCells(page: ScannedPage, table: number): Map<number, Cell> {
  const { tag } = page.elements, rows = rowsOf(page, table);
  const hasHeader = rows[0]?.filter((cell) => tag[cell] === Tag.th).length > 1;
  const most = hasHeader ? MOST_UNDER_HEADER : MOST_IN_CELL;
  const fits = rows.map((row) => row.every((cell) => holdsData(page, cell, most)));
  const isGrid = rows.some((row, index) => fits[index] && row.length > 1);
  const cells = new Map<number, Cell>();
  // Spans may not make a table many times larger than its cells.
  let room = 64 + 8 * rows.reduce((sum, row) => sum + row.length, 0);
  const coveredUntil: number[] = [];
  for (const [row, elements] of isGrid ? rows.entries() : []) {
    let column = 0;
    for (const element of elements) {
      while (coveredUntil[column] > row && room-- > 0) column++;
      const spans = room > 0 ? spansOf(page, element, rows.length - row) : { rows: 1, columns: 1 };
      const isAlone = elements.length === 1 && column === 0 && spans.columns === 1 && !hasHeader && row === 0;
      if (fits[row] && !isAlone) cells.set(element, { row, column, ...spans, isHeader: isHeader(page, element) });
      room -= spans.columns - 1;
      for (const end = column + spans.columns; column < end; column++) coveredUntil[column] = row + spans.rows;
    }
  }
  return cells;
}

/** The cells of each row, without those of the tables inside them. */
function rowsOf({ elements: { tag, parent, end, flags } }: ScannedPage, table: number): number[][] {
  const rows: number[][] = [];
  let row = 0;
  for (let element = table + 1; element < end[table]; element++) {
    const isCell = tag[element] === Tag.td || tag[element] === Tag.th;
    if (tag[element] === Tag.tr || isCell && parent[element] !== row) {
      row = isCell ? parent[element] : element;
      rows.push([]);
    }
    // A hidden cell takes no column.
    if (isCell && !(flags[element] & ~flags[row] & Flag.hidden)) rows.at(-1)!.push(element);
    if (isCell || tag[element] === Tag.table) element = end[element] - 1;
  }
  return rows;
}

function holdsData(page: ScannedPage, cell: number, most: typeof MOST_IN_CELL): boolean {
  const { blocks, elements: { tag, end }, text } = page;
  if (lengthOf(page, cell) > most.length) return false;
  for (let inner = cell + 1; inner < end[cell]; inner++) if (tag[inner] === Tag.table) return false;
  const span = spanOf(page, cell), [from, to] = span.start < span.end ? blocksIn(page, span) : [0, 0];
  for (let block = from; block < to; block++) {
    // Tables also set line numbers beside code, and a number beside a formula.
    const isApart = blocks.flags[block] & Flag.code || text.startsWith("$$", blocks.start[block]);
    if (isApart && (most === MOST_IN_CELL || text.slice(blocks.start[block], blocks.end[block]).includes("\n"))) {
      return false;
    }
  }
  if (to - from !== most.blocks) return to - from < most.blocks;
  // So many lines may be data, but so many boxes are the parts of a post: its date, its text and its buttons.
  return new Set(blocks.element.subarray(from, to).filter((element) => tag[element] === Tag.div)).size < most.blocks;
}

function isHeader({ elements: { tag, parent } }: ScannedPage, cell: number): boolean {
  return tag[cell] === Tag.th || tag[parent[parent[cell]]] === Tag.thead;
}

function spansOf(page: ScannedPage, cell: number, rowsLeft: number): Pick<Cell, "rows" | "columns"> {
  if (!/span/i.test(startTagOf(page, cell))) return { rows: 1, columns: 1 };
  const attributes = attributesOf(page, cell);
  const rows = parseInt(attributes.get("rowspan")!), columns = parseInt(attributes.get("colspan")!);
  return {
    // A span of no rows reaches to the end.
    rows: Math.min(rowsLeft, LIMITS.rowSpan, rows === 0 ? rowsLeft : Math.max(1, rows || 1)),
    columns: Math.min(LIMITS.columnSpan, Math.max(1, columns || 1)),
  };
}
