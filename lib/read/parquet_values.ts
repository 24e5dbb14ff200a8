import type { FileMetaData, SchemaElement, SchemaTree } from "hyparquet";
import { isRecord } from "../core/options.ts";

/** Turns a value as hyparquet reads it into the value of a row. */
export type Converter = (value: unknown) => unknown;

const NANOS_PER_MILLI = 1_000_000n;

/** A `Date` where that holds the whole of a time, and otherwise ISO text with every digit. */
function timeOf(nanos: bigint): Date | string {
  const rest = (nanos % NANOS_PER_MILLI + NANOS_PER_MILLI) % NANOS_PER_MILLI;
  const date = new Date(Number((nanos - rest) / NANOS_PER_MILLI));
  if (rest === 0n) return date;
  return date.toISOString().replace("Z", `${String(rest).padStart(6, "0").replace(/000$/, "")}Z`);
}

/** How hyparquet is to read days and times. */
export const TIME_PARSERS = {
  timestampFromMicroseconds: (micros: bigint): Date | string => timeOf(micros * 1000n),
  timestampFromNanoseconds: timeOf,
  dateFromDays: (days: number): string | undefined => new Date(days * 86_400_000).toJSON()?.split("T")[0],
};

/** The digits after the point, if a column holds decimals. */
export function scaleOf({ converted_type, logical_type, scale = 0 }: SchemaElement): number | undefined {
  return logical_type?.type === "DECIMAL" ? logical_type.scale : converted_type === "DECIMAL" ? scale : undefined;
}

/** A file's metadata without the marks of decimals, which hyparquet would round to doubles. */
export function withRawDecimals(metadata: FileMetaData): FileMetaData {
  const raw = (element: SchemaElement): SchemaElement => ({
    ...element,
    converted_type: undefined,
    logical_type: undefined,
  });
  return { ...metadata, schema: metadata.schema.map((one) => scaleOf(one) === undefined ? one : raw(one)) };
}

/** The items of a list, or the keys and values of a map, in the layout that the format prescribes. */
export function partsOf({ element, children: [repeated] }: SchemaTree, kind: "LIST" | "MAP"): SchemaTree[] | undefined {
  const isKind = element.converted_type === kind || element.logical_type?.type === kind;
  return isKind && repeated?.children.length === (kind === "LIST" ? 1 : 2) ? repeated.children : undefined;
}

/**
 * The converter of a column, or of a whole row. A missing value is null, and a `bigint` stays only where a number would
 * round.
 */
export function converterOf(node: SchemaTree): Converter {
  const scale = scaleOf(node.element);
  const inner = partsOf(node, "LIST")?.[0] ?? partsOf(node, "MAP")?.[1];
  const convertInner = inner && converterOf(inner);
  const fields = new Map(inner ? [] : node.children.map((child) => [child.element.name, converterOf(child)]));
  return function convert(value): unknown {
    if (value === null || value === undefined) return null;
    if (Array.isArray(value)) return value.map((item) => (convertInner ?? convert)(item));
    if (scale !== undefined) return decimalOf(value as number | bigint | Uint8Array, scale);
    if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : value;
    if (!isRecord(value)) return value;
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([name, field]) => [name, (convertInner ?? fields.get(name) ?? convert)(field)]),
    );
  };
}

/** A number where that has every digit. Otherwise a whole decimal is a `bigint`, and any other is text. */
function decimalOf(stored: number | bigint | Uint8Array, scale: number): number | bigint | string {
  const units = stored instanceof Uint8Array
    ? BigInt.asIntN(8 * stored.length, stored.reduce((sum, byte) => sum << 8n | BigInt(byte), 0n))
    : BigInt(stored);
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, "0");
  const point = digits.length - scale;
  const text = `${units < 0n ? "-" : ""}${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, "");
  const number = Number(text);
  if (String(number) === text && Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
  return scale === 0 ? units : text;
}
