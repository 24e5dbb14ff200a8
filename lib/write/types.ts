import { Buffer } from "node:buffer";
import type { SchemaElement } from "hyparquet";
import { isRecord } from "../core/options.ts";
import { looksTyped } from "../read/cell_types.ts";
import { jsonOf } from "./json.ts";

/** The type of a column. "mixed" is text that holds JSON wherever the value was not a string. */
export type Kind =
  | "string"
  | "boolean"
  | "int64"
  | "uint64"
  | "float64"
  | "time"
  | "bytes"
  | "list"
  | "struct"
  | "mixed";

/** How a column is written as Parquet. */
export interface StoredType {
  /** Its elements of the schema, depth first. */
  elements: SchemaElement[];
  /** Turns a value that was read back from JSON into what the file stores. */
  convert(value: unknown): unknown;
}

// Past this, an object is a map keyed by data, such as word counts, and not a record with named parts.
const MOST_STRUCT_FIELDS = 100;

const EXAMPLES: Partial<Record<Kind, unknown>> = {
  boolean: true,
  float64: 0.5,
  time: new Date(0),
  bytes: new Uint8Array(),
  mixed: new Map(),
};

/** The narrowest type that holds every value seen in a column. */
export class ColumnType {
  readonly #kinds = new Set<Kind>();
  #least: number | bigint = 0;
  #most: number | bigint = 0;
  #item?: ColumnType;
  /** The types within a struct, in the order first seen. */
  readonly fields: Map<string, ColumnType> = new Map();

  /** Whether some text in it could not be taken for a number or a boolean. */
  hasWords = false;
  /** The type that the column had in a Parquet input, where it is to keep that. */
  stored?: StoredType;

  /** An object with more than `mostFields` fields is stored as JSON. */
  constructor(readonly mostFields: number = MOST_STRUCT_FIELDS) {}

  /** The type of a list's items. */
  get item(): ColumnType {
    return this.#item ??= new ColumnType();
  }

  /** Takes in one value. */
  add(value: unknown): void {
    if (value === null || value === undefined) return;
    const kind = kindOf(value);
    this.#kinds.add(kind);
    if (kind === "string") this.hasWords ||= value !== "" && !looksTyped(value as string);
    else if (kind === "int64") {
      const integer = value as number | bigint;
      if (integer < this.#least) this.#least = integer;
      if (integer > this.#most) this.#most = integer;
    } else if (kind === "list") {
      for (const item of value as unknown[]) this.item.add(item);
    } else if (kind === "struct") {
      for (const [name, field] of Object.entries(value)) {
        if (!this.fields.has(name) && this.fields.size <= this.mostFields) this.fields.set(name, new ColumnType());
        this.fields.get(name)?.add(field);
      }
    }
  }

  /** A few values that give the same type as all that were added. */
  examples(): unknown[] {
    const within = (type: ColumnType): unknown[] => [null, ...type.examples()];
    return [...this.#kinds].flatMap((kind) => {
      if (kind === "string") return [this.hasWords ? "word" : ""];
      if (kind === "int64") return [this.#least, this.#most];
      if (kind === "list") return [this.item.examples()];
      if (kind !== "struct") return [EXAMPLES[kind]];
      return [{}, ...[...this.fields].flatMap(([name, type]) => within(type).map((value) => ({ [name]: value })))];
    });
  }

  /** What the column is stored as. */
  get kind(): Kind {
    const kinds = this.#kinds;
    const [only = "string"] = kinds;
    if (kinds.size === 2 && kinds.has("int64") && kinds.has("float64")) {
      return this.#least >= -(2 ** 53) && this.#most <= 2 ** 53 ? "float64" : "mixed";
    }
    if (kinds.size > 1) return "mixed";
    if (only === "struct" && (this.fields.size === 0 || this.fields.size > this.mostFields)) return "mixed";
    if (only !== "int64" || (this.#least >= -(2 ** 63) && this.#most < 2 ** 63)) return only;
    return this.#least >= 0 && this.#most < 2 ** 64 ? "uint64" : "mixed";
  }

  /** A function that turns a value that was read back from JSON into its `kind`, or null. Call it after all `add`s. */
  converter(): (value: unknown) => unknown {
    const convert = this.#convertPresent();
    return (value) => value === null || value === undefined ? null : convert(value as never);
  }

  #convertPresent(): (value: never) => unknown {
    switch (this.kind) {
      case "mixed":
        return (value: unknown) => typeof value === "string" ? value : jsonOf(value);
      case "int64":
      case "uint64":
        return BigInt;
      case "float64":
        return Number;
      case "time":
        return (text: string) => new Date(text);
      case "bytes":
        return (text: string) => Buffer.from(text, "base64");
      case "list": {
        const convert = this.item.converter();
        return (list: unknown[]) => Array.from(list, convert);
      }
      case "struct": {
        const parts = [...this.fields].map(([name, type]) => [name, type.converter()] as const);
        return (struct: object) => Object.fromEntries(parts.map(([name, part]) => [name, part(fieldOf(struct, name))]));
      }
      default:
        return (value) => value;
    }
  }
}

/** A row's own field, and never one that every object inherits, such as "constructor". */
export function fieldOf(row: object, name: string): unknown {
  return Object.hasOwn(row, name) ? (row as Record<string, unknown>)[name] : undefined;
}

function kindOf(value: unknown): Kind {
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return "int64";
  if (typeof value === "number") return "float64";
  if (Array.isArray(value)) return "list";
  if (value instanceof Date) return "time";
  return value instanceof Uint8Array ? "bytes" : isRecord(value) ? "struct" : "mixed";
}
