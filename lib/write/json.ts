import { Buffer } from "node:buffer";
import { isRecord } from "../core/options.ts";

const rawJson = (JSON as unknown as { rawJSON(text: string): unknown }).rawJSON;

function exactly(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (typeof value === "bigint") return rawJson(String(value));
  const original = this[key];
  if (original instanceof Uint8Array) return Buffer.from(original).toString("base64");
  if (value instanceof Set) return [...value];
  if (value instanceof Map) return Object.fromEntries(value);
  if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
  // Arrow and DuckDB refuse a whole file for one escaped half of a surrogate pair.
  return typeof value === "string" ? value.toWellFormed() : value;
}

/** Whether JSON has no way to write a number. */
function isUnwritable(value: unknown): boolean {
  return typeof value === "number" && (!Number.isFinite(value) || Object.is(value, -0));
}

/** Whether `JSON.stringify` is right for a value as it is. It is several times faster without a replacer. */
function isOrdinary(value: unknown): boolean {
  if (typeof value === "string") return value.isWellFormed();
  if (typeof value !== "object" || value === null) return typeof value !== "bigint" && !isUnwritable(value);
  return Array.isArray(value) ? value.every(isOrdinary) : isRecord(value) && Object.values(value).every(isOrdinary);
}

/** A value as JSON, with every digit of a `bigint`, and bytes in base64. */
export function jsonOf(value: unknown): string {
  return JSON.stringify(value, isOrdinary(value) ? undefined : exactly);
}

/** Like {@link jsonOf}, but -0 keeps its sign, and NaN and the infinities become strings, which `Number` turns back. */
export function losslessJsonOf(value: unknown): string {
  if (isOrdinary(value)) return JSON.stringify(value);
  return JSON.stringify(value, function (key, part) {
    return isUnwritable(part) ? (part === 0 ? rawJson("-0") : String(part)) : exactly.call(this, key, part);
  });
}

/** Each row as a line of JSON. */
export async function* jsonLines(rows: AsyncIterable<object>): AsyncGenerator<string> {
  for await (const row of rows) yield `${jsonOf(row)}\n`;
}

/** The rows as one JSON array, a row to a line. */
export async function* jsonArray(rows: AsyncIterable<object>): AsyncGenerator<string> {
  let before = "[";
  for await (const row of rows) {
    yield `${before}\n${jsonOf(row)}`;
    before = ",";
  }
  yield before === "[" ? "[]\n" : "\n]\n";
}
