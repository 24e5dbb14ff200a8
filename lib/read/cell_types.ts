import type { OpenTable } from "./formats.ts";
import { cellValue } from "./json.ts";

/** A number as programs write it. Cells such as "007" and "1e5", or of over 15 digits, are ids and stay text. */
const NUMBER = /^(?:-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:[eE][+-]\d+)?|NaN|-?Infinity)$/;
/** Where the decimal mark may be a comma, "1.200" is either 1.2 or 1200, so its column stays text. */
const THOUSANDS = /^-?[1-9]\d{0,2}\.\d{3}$/;
const BOOLEAN = /^(?:true|false)$/i;

/** Whether a cell without quotes would be taken for a number or a boolean. */
export function looksTyped(cell: string): boolean {
  return cell.length < 40 && (NUMBER.test(cell.trim()) || BOOLEAN.test(cell.trim()));
}

type CellReader = (cell: string) => unknown;

/**
 * Turns the cells of a CSV table into numbers, booleans and lists, in place. The card of a dataset says which columns
 * hold those. In any other file a column changes only if all its cells are of one such kind, and `id` stays text.
 */
export function giveTypes(rows: Record<string, unknown>[], table: OpenTable, jsonColumns?: readonly string[]): void {
  // Spreadsheets that part cells with semicolons write a decimal comma.
  const hasDecimalComma = table.delimiter === ";";
  const number: CellReader = (cell) => {
    const written = hasDecimalComma ? cell.replace(",", ".") : cell;
    return NUMBER.test(written) && !(hasDecimalComma && THOUSANDS.test(cell)) ? Number(written) : undefined;
  };
  const boolean: CellReader = (cell) => BOOLEAN.test(cell) ? cell.toLowerCase() === "true" : undefined;
  const json: CellReader = (cell) => /^[[{]/.test(cell) && cellValue(cell) !== cell ? cellValue(cell) : undefined;

  for (const column of table.columns) {
    const cells = rows.map((row) => Object.hasOwn(row, column) ? (row[column] as string).trim() : "");
    const filled = cells.filter((cell) => cell !== "");
    const isText = column.toLowerCase() === "id" || table.quoted?.has(column);
    const read = jsonColumns ? jsonColumns.includes(column) && cellValue : filled.length > 0 &&
      (isText ? [json] : [number, boolean, json]).find((read) => filled.every((cell) => read(cell) !== undefined));
    if (read) rows.forEach((row, at) => row[column] = cells[at] === "" ? null : read(cells[at]));
  }
}
