import type { Buffer } from "node:buffer";
import { parse } from "csv-parse/sync";
import { LIMITS } from "../core/limits.ts";
import { unguarded } from "./formula.ts";

/** A line near the top of a table, split into cells. One such line is the header. */
export interface Header {
  names: string[];
  delimiter: string;
  /** Whether a space follows each separator, which is then no part of a cell. */
  isSpaced: boolean;
  /** The offset of its first byte. */
  start: number;
  /** Its number, counted from 1. */
  line: number;
}

/** The line that names the columns that the caller needs, or else the line that looks most like a header. */
export function findHeader(
  head: Buffer,
  delimiters: string,
  fits: (names: string[]) => boolean,
  isFirstLine = false,
): Header | undefined {
  if (isFirstLine) return splitLines(head, delimiters).next().value;
  const splits: Header[] = [];
  for (const split of splitLines(head, delimiters)) {
    splits.push(split);
    if (fits(split.names) && isWide(split)) break;
  }
  const fitting = splits.filter(({ names }) => fits(names));
  const found = fitting.find(isWide) ?? fitting[0];
  if (!found) return headerByShape(head, splits, delimiters);
  // A row of data may hold the word "text" too. Then the real header stands above it.
  return splits.find((above) => above.line < found.line && outranks(above, found, splits)) ?? found;
}

function filledCells({ names }: Header): number {
  return names.filter((name) => name !== "").length;
}

function isWide(header: Header): boolean {
  return filledCells(header) > 1;
}

/** Whether a line holds only names, and no number or date. */
function isAllNames({ names }: Header): boolean {
  return !names.some((name) => /^[-+]?\d[\d.,:/ -]*$/.test(name));
}

/** Whether `above` is the header and `below` is data. A title such as "Crawl, March" or "Year,2024" is not a header. */
function outranks(above: Header, below: Header, splits: readonly Header[]): boolean {
  if (!isWide(above) || above.names.length < below.names.length || !isAllNames(above)) return false;
  if (!isWide(below)) return !above.isSpaced;
  if (above.delimiter !== below.delimiter || (above.isSpaced && !below.isSpaced)) return false;
  if (!isAllNames(below)) return true;
  const isSetApart = !splits.some((split) => split.line === below.line - 1 && filledCells(split) > 0);
  return !isSetApart && filledCells(above) >= filledCells(below);
}

/** The header where no column's name is known: the first line that is as wide as the table and is not a title. */
function headerByShape(head: Buffer, splits: readonly Header[], delimiters: string): Header | undefined {
  const [{ delimiter, width, share }] = [...delimiters].map((delimiter) => shapeOf(head, delimiter))
    .sort((a, b) => b.share - a.share);
  const lines = splits.filter((split) => split.delimiter === delimiter && filledCells(split) > 0);
  if (share < 0.5) return splits.find(isWide) === splits[0] || lines.length === 0 ? splits[0] : lines[0];
  const full = lines.filter(({ names }) => names.length >= width);
  const isSpacedTable = full.filter(({ isSpaced }) => isSpaced).length > full.length / 2;
  // A spreadsheet pads a title with empty cells, and pandas leaves the first name empty.
  const isTitle = (line: Header): boolean =>
    (line.names[0] !== "" && filledCells(line) <= width / 2) || (line.isSpaced && !isSpacedTable);
  const headers = full.filter((line) => !isTitle(line));
  // A line of group names, with gaps, may stand above the names of the columns.
  const [first, second, third] = headers;
  const isGrouped = third && first.names[0] !== "" && filledCells(first) < filledCells(second);
  if (isGrouped && isAllNames(second) && !isAllNames(third)) return second;
  // Notes such as "Year,2024" stand apart from the table, above an empty line.
  const afterNotes = headers.find((line, at) => at > 0 && isAllNames(line) && line.line > headers[at - 1].line + 1);
  return (afterNotes && !isAllNames(headers[0]) ? afterNotes : headers[0]) ?? full[0] ?? lines[0];
}

/** The commonest number of cells, above one, in the first records, and the share of them that have it. */
function shapeOf(head: Buffer, delimiter: string): { delimiter: string; width: number; share: number } {
  const records: string[][] = parse(head.subarray(0, LIMITS.csvTitleBytes), {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_quotes: true,
    relax_column_count: true,
    skip_empty_lines: true,
    skip_records_with_error: true,
    to: 2 * LIMITS.csvTitleLines,
  });
  const byWidth = Map.groupBy(records.filter(({ length }) => length > 1), ({ length }) => length);
  const [width, same] = [...byWidth].sort((a, b) => b[1].length - a[1].length || b[0] - a[0])[0] ?? [1, []];
  return { delimiter, width, share: same.length / Math.max(1, records.length) };
}

/** The first lines, each split in every way, the earliest line and then its widest split first. */
function* splitLines(head: Buffer, delimiters: string): Generator<Header> {
  const lines = head.toString("latin1", 0, LIMITS.csvTitleBytes).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g);
  let [line, filled] = [0, 0];
  for (const { 1: text, index: start } of lines) {
    line++;
    if (text === "") continue;
    if (++filled > LIMITS.csvTitleLines) return;
    const splits = [...delimiters].flatMap((delimiter, rank) => {
      const [, ...later] = text.split(delimiter);
      if (later.length === 0 && rank > 0) return [];
      const settings = { delimiter, relax_quotes: true, ltrim: true, skip_records_with_error: true };
      const cells: string[] | undefined = parse(head.subarray(start, start + text.length), settings)[0];
      const isSpaced = delimiter !== "\t" && later.length > 0 && later.every((cell) => cell.startsWith(" "));
      return cells ? [{ names: cells.map((cell) => unguarded(cell).trim()), delimiter, isSpaced, start, line }] : [];
    });
    yield* splits.sort((a, b) => b.names.length - a.names.length);
  }
}
