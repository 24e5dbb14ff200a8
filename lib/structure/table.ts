import type { Block, Cell } from "../core/blocks.ts";

/** A block that is a table's cell. */
export type CellBlock = Block & { cell: Cell };

/** What a position in a table holds: a cell, a part of a cell that spans it, or nothing. */
export type GridPosition = CellBlock | "spanned" | undefined;

/** A table's cells by row. */
export function rowsOf(cells: readonly Block[]): CellBlock[][] {
  const rows: CellBlock[][] = [];
  for (const block of cells as CellBlock[]) {
    if (rows.at(-1)?.[0].cell.row !== block.cell.row) rows.push([]);
    rows.at(-1)!.push(block);
  }
  return rows;
}

/**
 * A table as rows of equal length. Spans are clipped to the rows and columns that have text. Where gaps would make the
 * table many times larger than its cells, they are closed, and its rows differ in length.
 */
export function gridOf(cells: readonly Block[]): GridPosition[][] {
  const rows = rowsOf(cells);
  const width = cells.reduce((most, { cell }) => Math.max(most, cell!.column + 1), 0);
  if (width * rows.length > 1024 + 32 * cells.length) {
    return rows.map((row) => row.map((block) => ({ ...block, cell: { ...block.cell, rows: 1, columns: 1 } })));
  }
  const grid = rows.map(() => new Array<GridPosition>(width).fill(undefined));
  rows.forEach((row, index) => {
    for (const block of row) {
      const { cell } = block;
      let column = cell.column;
      // Cells that overlap, as they may in HTML, stand side by side.
      while (grid[index][column] !== undefined) column++;
      const columns = Math.max(1, Math.min(cell.columns, width - column));
      let spanned = 0;
      do {
        grid[index + spanned].fill("spanned", column, column + columns);
        spanned++;
      } while (rows[index + spanned]?.[0].cell.row < cell.row + cell.rows);
      grid[index][column] = { ...block, cell: { ...cell, rows: spanned, columns } };
    }
  });
  return grid;
}

/** Whether a row can head its table. One with a header at its side only does not. */
export function canHead(row: readonly Block[]): boolean {
  return !row[0].cell!.isHeader || row.at(-1)!.cell!.isHeader;
}
