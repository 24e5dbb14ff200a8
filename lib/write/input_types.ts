import { Buffer } from "node:buffer";
import { parquetSchema, type SchemaElement, type SchemaTree } from "hyparquet";
import { isRecord } from "../core/options.ts";
import { formatOf } from "../read/formats.ts";
import { openFile } from "../read/open.ts";
import { metadataOf } from "../read/parquet.ts";
import { partsOf, scaleOf } from "../read/parquet_values.ts";
import { statOf } from "../read/paths.ts";
import { jsonOf } from "./json.ts";
import type { DatasetColumns, SpooledRows } from "./spool.ts";
import { type ColumnType, fieldOf, type StoredType } from "./types.ts";

/**
 * Gives each column the type that it has in the Parquet files among `inputs`, if all its values still fit that type.
 * Values alone cannot tell it: a double may be whole, and a map looks like a struct.
 */
export async function keepInputTypes(
  columns: DatasetColumns,
  batches: SpooledRows[],
  inputs: readonly string[],
): Promise<void> {
  const declared = await declaredIn(inputs);
  for (const [name, type] of columns) {
    // A value that a row's date or id could not hold whole has moved to "source_date" or "source_id".
    const node = declared.get(name) ?? declared.get(name.replace(/^source_/, ""));
    const isPlainText = type.kind === "string" && node?.element.converted_type === "UTF8";
    // The date of a document is a day, even where its input had a time.
    if (node && !isPlainText && !isDecoded(node, type) && (name !== "date" || node.element.type === "INT32")) {
      type.stored = storedType(node, name);
    }
  }
  const typed = columns.filter(([, type]) => type.stored);
  for (const batch of typed.length > 0 ? batches : []) {
    const rows = batch.load();
    for (const [name, type] of typed) {
      try {
        for (const row of rows) type.stored?.convert(fieldOf(row, name));
      } catch {
        // A step has changed the column, so its type follows its new values.
        type.stored = undefined;
      }
    }
  }
}

/** Whether a column of bytes has become text, as a page does. */
function isDecoded({ element }: SchemaTree, type: ColumnType): boolean {
  const isBytes = element.type === "BYTE_ARRAY" && !element.converted_type && !element.logical_type;
  return isBytes && type.kind !== "bytes";
}

async function declaredIn(inputs: readonly string[]): Promise<Map<string, SchemaTree>> {
  const declared = new Map<string, SchemaTree>();
  for (const path of inputs.filter((path) => formatOf(path) === "parquet").toReversed()) {
    try {
      using file = await openFile({ path, name: path, origin: path, bytes: statOf(path)!.size, changed: 0 });
      for (const node of parquetSchema(await metadataOf(file)).children) declared.set(node.element.name, node);
    } catch {
      // Reading has already reported this file.
    }
  }
  return declared;
}

function need(fits: boolean): void {
  if (!fits) throw new TypeError("The value does not fit its column.");
}

/** How to write a column of an input again, unless it has a type or an old layout that hyparquet-writer lacks. */
function storedType(node: SchemaTree, name: string, isRequired = false): StoredType | undefined {
  const { element, children } = node;
  const own = { name, repetition_type: isRequired ? "REQUIRED" : "OPTIONAL" } as const;
  const made = (elements: SchemaElement[], convert: (value: never) => unknown): StoredType => ({
    elements,
    convert: (value) => value === null || value === undefined ? null : convert(value as never),
  });
  if (element.repetition_type === "REPEATED") return undefined;
  if (children.length === 0) {
    const leaf = leafOf(element);
    return leaf && made([{ ...leaf.element, ...own }], leaf.convert);
  }

  const [list, map] = [partsOf(node, "LIST"), partsOf(node, "MAP")];
  const names = list ? ["element"] : map ? ["key", "value"] : children.map((child) => child.element.name);
  const parts = (list ?? map ?? children).map((part, at) => storedType(part, names[at], !!map && at === 0));
  if (!parts.every((part) => part !== undefined)) return undefined;
  const within = parts.flatMap(({ elements }) => elements);
  if (list || map) {
    const kind = list ? "LIST" : "MAP";
    const elements: SchemaElement[] = [
      { ...own, converted_type: kind, logical_type: { type: kind }, num_children: 1 },
      { name: list ? "list" : "key_value", repetition_type: "REPEATED", num_children: parts.length },
      ...within,
    ];
    if (list) return made(elements, (items: unknown[]) => items.map(parts[0].convert));
    return made(elements, (pairs: object) => {
      need(isRecord(pairs));
      return Object.entries(pairs).map(([key, value]) => ({
        key: parts[0].convert(key),
        value: parts[1].convert(value),
      }));
    });
  }
  if (element.converted_type || element.logical_type) return undefined;
  return made([{ ...own, num_children: parts.length }, ...within], (struct: object) => {
    need(isRecord(struct) && Object.keys(struct).every((field) => names.includes(field)));
    return Object.fromEntries(names.map((field, at) => [field, parts[at].convert(fieldOf(struct, field))]));
  });
}

interface Leaf {
  element: SchemaElement;
  /** Turns a value that was read back from JSON into what the file stores. It throws if the value does not fit. */
  convert(value: never): unknown;
}

const NANOS_PER_UNIT = { MILLIS: 1_000_000n, MICROS: 1_000n, NANOS: 1n };

function leafOf(source: SchemaElement): Leaf | undefined {
  const { type, converted_type: converted, logical_type: logical } = source;
  const element = { ...source, field_id: undefined };
  const kind = logical?.type ?? converted;
  const scale = scaleOf(source);
  if (scale !== undefined) {
    const precision = logical?.type === "DECIMAL" ? logical.precision : source.precision!;
    const decimal = { ...element, converted_type: "DECIMAL", scale, precision } as const;
    return { element: decimal, convert: (value) => unitsOf(value, scale, precision) };
  }
  if (kind === "DATE") return { element: { ...element, converted_type: "DATE" }, convert: daysOf };
  if (type === "INT96" || kind?.startsWith("TIMESTAMP")) {
    const stated = logical?.type === "TIMESTAMP" ? logical : undefined;
    const unit = stated?.unit ?? (type === "INT96" ? "NANOS" : converted === "TIMESTAMP_MILLIS" ? "MILLIS" : "MICROS");
    const logical_type = stated ?? { type: "TIMESTAMP", isAdjustedToUTC: type !== "INT96", unit };
    return {
      element: { ...element, type: "INT64", logical_type },
      convert: (text) => ticksOf(text, NANOS_PER_UNIT[unit]),
    };
  }
  if (type === "INT32" || type === "INT64") {
    const [, unsigned, width = type.slice(3)] = /^(U?)INT_(\d+)$/.exec(converted ?? "") ?? [];
    const convert = (value: number | bigint | string): number | bigint => {
      const integer = BigInt(value);
      need(
        String(integer) === String(value) && integer === (unsigned ? BigInt.asUintN : BigInt.asIntN)(+width, integer),
      );
      return type === "INT32" ? Number(integer) : integer;
    };
    // hyparquet-writer encodes the logical type of an integer wrongly, and Arrow then refuses the file.
    return { element: kind === "INTEGER" ? { ...element, logical_type: undefined } : element, convert };
  }
  if (type === "DOUBLE" || type === "FLOAT" || kind === "FLOAT16") {
    const rounded = type === "DOUBLE" ? Number : type === "FLOAT" ? Math.fround : Math.f16round;
    const convert = (value: number | bigint | string): number => {
      const number = Number(value);
      const isNumber = typeof value === "number" || typeof value === "bigint" || /^(?:NaN|-?Infinity)$/.test(value);
      need(isNumber && Object.is(rounded(number), number));
      return number;
    };
    return { element, convert };
  }
  if (kind === "JSON") {
    return {
      element: { ...element, converted_type: undefined, logical_type: { type: "JSON" } },
      convert: (value) => Buffer.from(jsonOf(value)),
    };
  }
  const checked = (fits: (value: unknown) => boolean): Leaf => ({
    element,
    convert: (value) => (need(fits(value)), value),
  });
  if (type === "BOOLEAN") return checked((value) => typeof value === "boolean");
  if (kind === "UUID") return checked((value) => /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/.test(String(value)));
  if (converted === "UTF8") return checked((value) => typeof value === "string");
  if (kind !== undefined) return undefined;
  const convert = (text: string): Uint8Array => {
    const bytes = Buffer.from(text, "base64");
    need(bytes.toString("base64") === text && (type === "BYTE_ARRAY" || bytes.length === source.type_length));
    return bytes;
  };
  return { element, convert };
}

/** A decimal as a whole number of its smallest unit. */
function unitsOf(value: number | bigint | string, scale: number, precision: number): bigint {
  const [, whole, fraction = ""] = /^(-?\d+)(?:\.(\d+))?$/.exec(String(value))!;
  const units = BigInt(whole + fraction.padEnd(scale, "0"));
  need(fraction.length <= scale && String(units).replace("-", "").length <= precision);
  return units;
}

function daysOf(day: string): number {
  need(new Date(day).toJSON() === `${day}T00:00:00.000Z`);
  return Date.parse(day) / 86_400_000;
}

/** An ISO time as a count of units since 1970. */
function ticksOf(time: string, nanosPerUnit: bigint): bigint {
  const [, toMillis, rest] = /^(.+T.+\.\d{3})(\d{0,6})Z$/.exec(time)!;
  const nanos = BigInt(Date.parse(`${toMillis}Z`)) * 1_000_000n + BigInt(rest.padEnd(6, "0"));
  const ticks = nanos / nanosPerUnit;
  need(ticks * nanosPerUnit === nanos && ticks === BigInt.asIntN(64, ticks));
  return ticks;
}
