import { Buffer, isUtf8 } from "node:buffer";
import { finished } from "node:stream/promises";
import { type CsvError, Parser } from "csv-parse";
import { parse } from "csv-parse/sync";
import { LIMITS } from "../core/limits.ts";
import type { Entry } from "../core/source.ts";
import { counted } from "../text/format.ts";
import { asUtf8, NOT_UTF8, overLimit, peek } from "./bytes.ts";
import { findHeader, type Header } from "./csv_header.ts";
import { extensionOf, type InputPlace, type OpenTable, type RawRow } from "./formats.ts";
import { unguarded } from "./formula.ts";
import { cellValue } from "./json.ts";
import type { ReadOptions } from "./options.ts";
import { hasContent, headerFault, rowEntries } from "./row.ts";
import { WORD_FIELDS } from "./words.ts";

const QUOTE = 34;

/** Reads the documents of a CSV or TSV file. */
export async function* readCsv(
  chunks: AsyncIterable<Uint8Array>,
  place: InputPlace,
  options: ReadOptions,
): AsyncGenerator<Entry> {
  const { name, jsonColumns } = place;
  const fits = (names: string[]): boolean => hasContent(names, options);
  const { columns, rows } = await openCsv(chunks, name, { encoding: options.encoding, fits, isOwn: !!jsonColumns });
  if (columns.length === 0) return;
  const fault = headerFault(columns, options);
  if (fault) return yield { id: name, failed: columns.join().includes("\ufffd") ? NOT_UTF8 : fault };
  const typed = (jsonColumns ?? WORD_FIELDS).filter((column) => columns.includes(column));
  async function* withValues(): AsyncGenerator<RawRow> {
    for await (const row of rows) {
      const cells = "value" in row ? row.value as Record<string, unknown> : {};
      for (const column of typed) {
        const cell = cells[column];
        // If the card is missing, a column such as "tokens" is still parsed where it looks like a JSON list.
        if (typeof cell === "string" && (jsonColumns || /^\[[["\]]/.test(cell))) cells[column] = cellValue(cell);
      }
      yield row;
    }
  }
  yield* rowEntries(typed.length > 0 ? withValues() : rows, place, options);
}

/** What is known of a CSV file before it is opened. */
export interface CsvSettings {
  encoding?: string;
  /** Whether these names include the columns that the caller needs. */
  fits(names: string[]): boolean;
  /** Whether winnow wrote it. Then its first line is the header, and every other line is a row. */
  isOwn: boolean;
  /** Whether to fill the table's `quoted`, which slows reading. */
  notesQuotes?: boolean;
}

/** A table of text, with any usual separator. Titles and notes may stand above its header. */
export async function openCsv(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  settings: CsvSettings,
): Promise<OpenTable> {
  const [head, all] = await peek(asUtf8(chunks, settings.encoding), LIMITS.csvTitleBytes);
  const delimiters = extensionOf(name) === "csv" ? ",;\t|" : "\t,;|";
  const header = findHeader(head, delimiters, settings.fits, settings.isOwn);
  if (!header) return { columns: [], rows: [] };
  const names = distinct(header.names);
  const quoted = new Set<string>();
  // If the header is quoted too, every cell probably is, so quotes do not mark a column as text.
  const onQuote = settings.notesQuotes && head[header.start] !== QUOTE
    ? (column: number): void => void quoted.add(names[column])
    : undefined;
  const rows = rowsBelow(header, records(all, header, onQuote), name, settings);
  return {
    columns: names.filter((_, column) => header.names[column] !== ""),
    rows,
    delimiter: header.delimiter,
    quoted,
  };
}

async function* rowsBelow(
  header: Header,
  found: AsyncIterable<Buffer[]>,
  file: string,
  { fits, isOwn }: CsvSettings,
): AsyncGenerator<RawRow> {
  const names = distinct(header.names);
  let [number, nextLine] = [0, header.line + 1];
  for await (const record of found) {
    const cells = record.map((cell) => unguarded(cell.toString()));
    const [line, breaks] = [nextLine, cells.reduce((sum, cell) => sum + lineBreaksIn(cell), 0)];
    nextLine += 1 + breaks;
    // Files that were joined repeat their header. In a single column, such as "word", that may well be a value.
    const isHeader = names.length > 1 && header.names.every((name, column) => cells[column]?.trim() === name);
    if (isOwn ? cells.length < names.length && cells[0] === "" : isHeader || cells.every((cell) => !cell.trim())) {
      continue;
    }
    number++;
    if (cells.some((cell, column) => cell.includes("\ufffd") && !isUtf8(record[column]))) {
      yield { number, failed: NOT_UTF8 };
    } else if (cells.slice(names.length).some((cell) => cell.trim() !== "")) {
      yield { number, failed: "more cells than the header; a cell that holds the separator needs quotes" };
    } else if (cells.length < names.length && fits(names) && !fits(names.slice(0, cells.length))) {
      yield { number, failed: "fewer cells than the header" };
    } else {
      const named = cells.map((cell, column) => [names[column], cell]);
      const value = Object.fromEntries(named.filter(([, cell], column) => header.names[column] || cell.trim()));
      const swallowed = breaks > 0 && !isOwn ? rowsWithinCell(cells, header) : 0;
      if (swallowed === 0) yield { number, value };
      else {
        const warning = `${file}, line ${line}: a quote opens a cell that holds ${counted(swallowed, "line")} shaped ` +
          "like whole rows. They were read as part of that cell. If they are rows, remove the quote.";
        yield { number, value, warning };
      }
    }
  }
}

function lineBreaksIn(cell: string): number {
  let count = 0;
  for (let at = -1; (at = cell.indexOf("\n", at + 1)) >= 0;) count++;
  return count > 0 || !cell.includes("\r") ? count : cell.split("\r").length - 1;
}

/** What a cell looks like, whatever it says: "page-12" and "item-7" both give "a-9". */
function shapeOf(cell: string): string {
  return cell.trim().slice(0, 80).replace(/\p{L}[\p{L}\p{M} ]*/gu, (words) => words.split(" ").length > 3 ? "aa" : "a")
    .replace(/\d+/g, "9").slice(0, 6);
}

/** How many lines of a cell look like rows, as they do after a stray quote. It is 0 unless most of its lines do. */
function rowsWithinCell(cells: readonly string[], { names, delimiter }: Header): number {
  const column = cells.findIndex((cell) => cell.includes("\n") || cell.includes("\r"));
  // The cell's first line is the end of a real row, and the record's later cells belong to its last line.
  const lines = cells.slice(column).join(delimiter).matchAll(/[^\r\n]+/g);
  // A line is compared with this record at its first cell, or at its last if the quote opened in the first.
  const side = column > 0 ? 0 : -1;
  const isRow = (line: string): boolean => {
    const parts = line.split(delimiter);
    if (parts.length < Math.max(2, names.length)) return false;
    return shapeOf(parts.at(side)!) === shapeOf(cells.at(side)!);
  };
  let [rows, others] = [0, 0];
  for (const [line] of column > 0 ? lines.drop(1) : lines) {
    if (isRow(line)) rows++;
    // Stops early on ordinary prose, whose first lines do not look like rows.
    else if (++others > rows + 1) return 0;
  }
  // In the first column the cell's last line always looks like a row, so a second such line is needed.
  return rows > others && rows > (column > 0 ? 0 : 1) ? rows : 0;
}

/** A name for every column, none the same, so that no cell is lost. */
function distinct(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name, column) => {
    const free = name === "" || taken.has(name) ? `${name || "column"}_${column + 1}` : name;
    taken.add(free);
    return free;
  });
}

/** The records below a header, as bytes. In a damaged file, it yields all the whole records before it throws. */
async function* records(
  chunks: AsyncIterable<Uint8Array>,
  header: Header,
  onQuote?: (column: number) => void,
): AsyncGenerator<Buffer[]> {
  const { delimiter, isSpaced, start } = header;
  const ready: Buffer[][] = [];
  const parser = new Parser({
    delimiter,
    ltrim: isSpaced,
    // With `raw`, the parser fails on a short record unless it has an encoding. Latin-1 keeps every byte.
    encoding: delimiter === "\t" ? "latin1" : null,
    // The parser starts at the header, since it is slow on each record that is not as wide as its first.
    from: 2,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: LIMITS.lineBytes,
    raw: delimiter === "\t",
    cast: onQuote && ((cell, { quoting, index, records }) => {
      if (quoting && records > 0) onQuote(index);
      return cell;
    }),
    on_record(found: unknown) {
      for (const record of Array.isArray(found) ? [found] : untangled(found as RawRecord, header)) ready.push(record);
      return undefined;
    },
  });
  const ending = finished(parser.resume()).then(() => undefined, (error: CsvError) => error);
  let skip = start;
  for await (const chunk of chunks) {
    const fault = await new Promise((resolve) => parser.write(chunk.subarray(skip), resolve));
    skip = 0;
    yield* ready.splice(0);
    if (fault) break;
  }
  parser.end();
  const fault = await ending;
  yield* ready;
  if (fault?.code === "CSV_QUOTE_NOT_CLOSED") throw new Error("cut off, or a quote is not closed,");
  if (fault) throw fault.code === "CSV_MAX_RECORD_SIZE" ? new Error(`a record ${overLimit(LIMITS.lineBytes)}`) : fault;
}

interface RawRecord {
  record: string[];
  raw: string;
}

/** The rows in a record of TSV. Many writers never quote, so a text that opens with a quote may take in later lines. */
function untangled({ record, raw }: RawRecord, { names }: Header): Buffer[][] {
  const bytesOf = (cells: string[]): Buffer[] => cells.map((cell) => Buffer.from(cell, "latin1"));
  if (!record.some((cell) => cell[0] === '"' && cell.includes("\n"))) return [bytesOf(record)];
  const rows = raw.split(/[\r\n]+/).filter(Boolean).map((line) => line.split("\t"));
  const isOneRow = isWellQuoted(raw) || rows.some(({ length }) => length !== names.length);
  return (isOneRow ? [record] : rows).map(bytesOf);
}

function isWellQuoted(record: string): boolean {
  try {
    return parse(record, { delimiter: "\t" }).length === 1;
  } catch {
    return false;
  }
}
