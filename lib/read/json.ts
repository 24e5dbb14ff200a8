import { isUtf8 } from "node:buffer";
import { LIMITS } from "../core/limits.ts";
import { isRecord } from "../core/options.ts";
import type { Entry } from "../core/source.ts";
import { asUtf8, lines, NOT_UTF8, overLimit, peek, Pending } from "./bytes.ts";
import { extensionOf, type InputPlace, type RawRow } from "./formats.ts";
import type { ReadOptions } from "./options.ts";
import { hasContent, rowEntries } from "./row.ts";

const decoder = new TextDecoder();

/** Reads the documents of a JSON or JSONL file. */
export function readJson(
  chunks: AsyncIterable<Uint8Array>,
  place: InputPlace,
  options: ReadOptions,
): AsyncIterable<Entry> {
  const rows = jsonRows(chunks, place.name, options.encoding, (names) => hasContent(names, options));
  return rowEntries(rows, place, options);
}

/**
 * The rows of JSON Lines, of a JSON array, or of several arrays in a row, as Scrapy leaves when it appends. `isRow`
 * tells a row from an object that holds rows. Without it, only a .json file that is one object is taken to hold them.
 */
export async function* jsonRows(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  encoding?: string,
  isRow?: (names: string[]) => boolean,
): AsyncGenerator<RawRow> {
  const [head, all] = await peek(asUtf8(chunks, encoding), 4096);
  const [opening, isNamedJson] = [head.toString("latin1", 0, 4096), extensionOf(name) === "json"];
  const mayHoldRows = isRow || (isNamedJson && /^\s*\{/.test(opening) && !/\}\s*[\r\n]\{/.test(opening));
  let number = 0;
  for await (const bytes of opensValue(opening, isNamedJson) ? jsonValues(all) : lines(all, LIMITS.lineBytes)) {
    number++;
    if (!bytes || !isUtf8(bytes)) {
      yield { number, failed: bytes ? NOT_UTF8 : overLimit(LIMITS.lineBytes) };
      continue;
    }
    const text = decoder.decode(bytes).trim().replace(/(?<=\}),$/, "");
    if (text === "") continue;
    const value = parsed(text);
    const rows = mayHoldRows && rowsWithin(value, isRow);
    if (rows) yield* rows.map((value, index) => ({ number: `${number}.${index + 1}`, value }));
    else yield value === undefined ? { number, failed: "not valid JSON" } : { number, value };
  }
}

/** The value that a cell of CSV holds as JSON. An empty cell is null, and one that is not JSON stays text. */
export function cellValue(cell: string): unknown {
  if (/^(?:NaN|-?Infinity)$/.test(cell)) return Number(cell);
  return cell === "" ? null : parsed(cell) ?? cell;
}

/**
 * Whether a file starts with a value of several lines. If not, it is read by line, so a broken row costs only itself.
 */
function opensValue(head: string, isNamedJson: boolean): boolean {
  if (/^\s*\[/.test(head)) return isNamedJson || /^\s*\[\s*[{"\]]/.test(head);
  const opening = /^\s*\{[^\n\r]*?(?<=[{[,])[ \t]*[\n\r]+/.exec(head)?.[0];
  if (opening === undefined) return false;
  // If the second line opens an object, the first was a row that broke off, unless it opened a list in a .json file.
  return head[opening.length] !== "{" || (isNamedJson && opening.trimEnd().endsWith("["));
}

/** The rows of a table as pandas writes it by default: `{ "text": { "0": "…", "1": "…" } }`. */
function rowsOfColumns(table: Record<string, unknown>): unknown[] | undefined {
  const rows = new Map<string, [string, unknown][]>();
  for (const [name, column] of Object.entries(table)) {
    if (!isRecord(column)) return undefined;
    for (const [index, cell] of Object.entries(column)) rows.getOrInsertComputed(index, () => []).push([name, cell]);
  }
  return rows.size > 0 ? Array.from(rows.values(), (cells) => Object.fromEntries(cells)) : undefined;
}

/** The rows of a value such as `{ "count": 2, "items": [...] }`. */
function rowsWithin(value: unknown, isRow?: (names: string[]) => boolean): unknown[] | undefined {
  if (!isRecord(value)) return undefined;
  const columns = isRow?.(Object.keys(value)) === false ? undefined : rowsOfColumns(value);
  if (columns || isRow?.(Object.keys(value))) return columns;
  const lists = Object.values(value).filter((list) =>
    Array.isArray(list) && isRecord(list[0]) && (isRow?.(Object.keys(list[0])) ?? true)
  );
  return lists.length === 1 ? lists[0] as unknown[] : undefined;
}

function keepingIntegers(_key: string, value: unknown, context?: { source?: string }): unknown {
  const isRounded = typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? "");
  return isRounded ? BigInt(context!.source!) : value;
}

/** `JSON.parse`, but an integer that a number would round is a `bigint`. */
export function parseExactly(text: string): unknown {
  // A reviver makes parsing several times slower, so it is kept for the rows that may need it.
  return JSON.parse(text, /[:,[]\s*-?\d{16}/.test(text) ? keepingIntegers : undefined);
}

function parsed(text: string, mended = false): unknown {
  try {
    return parseExactly(text);
  } catch {
    if (mended || !/NaN|Infinity/.test(text)) return undefined;
    // Python writes these bare words for missing numbers.
    let isQuoted = false;
    const standard = text.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
      if (token === '"') isQuoted = !isQuoted;
      return isQuoted || token.length <= 2 ? token : "null";
    });
    return parsed(standard, true);
  }
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = new TextEncoder().encode(
  '"\\,[]{}',
);

/** The bytes of each item of the outermost arrays, and of each value outside them. One too long is `undefined`. */
async function* jsonValues(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array | undefined> {
  const value = new Pending(LIMITS.lineBytes);
  let [inList, inValue, inString, escaped] = [false, false, false, false];
  let depth = 0;
  for await (const chunk of chunks) {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (inString) {
        inString = escaped || byte !== QUOTE;
        escaped = !escaped && byte === BACKSLASH;
      } else if (depth === 0 && (byte === COMMA || byte === CLOSE_LIST || (byte === OPEN_LIST && !inList))) {
        if (inValue) {
          value.add(chunk.subarray(start, at));
          yield value.take();
        }
        inValue = false;
        if (byte !== COMMA) inList = byte === OPEN_LIST;
      } else if (byte > 32) {
        if (!inValue) [inValue, start] = [true, at];
        if (byte === QUOTE) inString = true;
        else if (byte === OPEN_OBJECT || byte === OPEN_LIST) depth++;
        else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && depth > 0 && --depth === 0) {
          value.add(chunk.subarray(start, at + 1));
          inValue = false;
          yield value.take();
        }
      }
    }
    if (inValue) value.add(chunk.subarray(start));
  }
  if (inList || inValue) throw new Error("cut off");
}
