import { Buffer } from "node:buffer";
import type { Document } from "../core/document.ts";
import { didYouMean } from "../core/errors.ts";
import { isTooDeep } from "../core/json.ts";
import { LIMITS } from "../core/limits.ts";
import type { Entry } from "../core/source.ts";
import { siteOfUrl } from "./addresses.ts";
import { type InputPlace, isMarkup, type RawRow } from "./formats.ts";
import { readMetadata } from "./metadata.ts";
import { type ColumnRole, type ReadOptions, ROLES } from "./options.ts";
import { PAGE_TOO_LARGE, pageEntry } from "./page.ts";

/** How the cause starts when a row has nothing to read. */
export const NO_CONTENT = "no column of text or HTML";

// Scrapy projects have no standard name for the page, and these are the usual ones.
const CONTENT_COLUMNS = ["content", "body"];

// Every row asks about the same few names.
const simplifiedNames = new Map<string, string>();

function simplified(name: string): string {
  let simple = simplifiedNames.get(name);
  if (simple === undefined) {
    if (simplifiedNames.size >= LIMITS.columns) simplifiedNames.clear();
    simplifiedNames.set(name, simple = name.trim().toLowerCase());
  }
  return simple;
}

/** The one of `names` that is `wanted`, in any letter case. */
export function columnNamed(names: readonly string[], wanted: string): string | undefined {
  if (names.includes(wanted)) return wanted;
  const simple = simplified(wanted);
  return names.find((name) => simplified(name) === simple);
}

/** Whether a header with these names has a column to read. */
export function hasContent(names: readonly string[], { columns = {} }: ReadOptions): boolean {
  const named = [columns.html, columns.text].filter((name) => name !== undefined);
  return (named.length > 0 ? named : ["html", "text", ...CONTENT_COLUMNS]).some((name) => columnNamed(names, name));
}

/** The cause for a row with these columns, none of which is the page. */
function noContent(names: readonly string[], { columns = {} }: ReadOptions): string {
  const named = columns.html ?? columns.text;
  const found = names.slice(0, 12).map((name) => JSON.stringify(name.slice(0, 40))).join(", ") || "nothing";
  const advice = named ? `none is "${named}"` : 'name one, as in { columns: { text: "…" } } or --column text=…';
  return `${NO_CONTENT} among ${found}; ${advice}`;
}

/** Why a table with this header cannot be read, if it cannot: it lacks content, or a column that the user named. */
export function headerFault(names: readonly string[], options: ReadOptions): string | undefined {
  if (!hasContent(names, options)) return noContent(names, options);
  const { html: _html, text: _text, ...others } = options.columns ?? {};
  const missing = Object.values(others).find((name) => name && !columnNamed(names, name));
  return missing && `no column is named "${missing}".${didYouMean(missing, names)}`.replace(/\.$/, "");
}

/** A value as text. Scrapy's item loaders put every value in a list. */
function textOf(value: unknown, separator: string): string | undefined {
  if (Array.isArray(value)) return value.every((item) => typeof item === "string") ? value.join(separator) : undefined;
  if (value instanceof Date) return value.toJSON() ?? undefined;
  if (value instanceof Uint8Array) return new TextDecoder().decode(value);
  return value instanceof URL || ["string", "number", "bigint"].includes(typeof value) ? String(value) : undefined;
}

/** The entries of a file's rows. */
export async function* rowEntries(
  rows: AsyncIterable<RawRow> | Iterable<RawRow>,
  { name, origin }: InputPlace,
  options: ReadOptions,
): AsyncGenerator<Entry> {
  for await (const row of rows) {
    const id = `${name}:${row.number}`;
    if ("failed" in row) yield { id, failed: row.failed };
    else {
      const entry = rowEntry(row.value, id, origin, options);
      yield row.warning && "document" in entry ? { ...entry, warning: row.warning } : entry;
    }
  }
}

/** The entry of one row. `fallbackId` names it if it has neither an id nor a URL. */
export function rowEntry(value: unknown, fallbackId: string, origin: string, options: ReadOptions): Entry {
  const { columns = {} } = options;
  if (typeof value === "string") {
    return rowEntry({ [isMarkup(value) ? "html" : "text"]: value }, fallbackId, origin, {});
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return { id: fallbackId, failed: "not a row with named fields, nor a string" };
  }
  const fields = new Map(Object.entries(value));
  const names = [...fields.keys()];
  const claimed = Object.values(columns).map((name) => name && columnNamed(names, name));
  const columnOf = (role: ColumnRole): string | undefined => {
    const name = columnNamed(names, columns[role] ?? role);
    return columns[role] || !claimed.includes(name) ? name : undefined;
  };
  const document: Document = { id: "", origin, text: "" };

  for (const role of ROLES) {
    const name = role === "html" || role === "text" ? undefined : columnOf(role);
    if (name === undefined) continue;
    const stored = fields.get(name);
    const given = textOf(stored ?? "", ", ");
    const read = given === undefined ? undefined : readMetadata(role, given);
    // A value that cannot be understood stays among the other fields, as it was.
    if (read === undefined) continue;
    if (read.value) document[role] = read.value;
    fields.delete(name);
    const isWhole = read.isWhole && !(Array.isArray(stored) && stored.length > 1);
    if (!isWhole) fields.set(freeName(`source_${role}`, fields), stored);
  }
  const id = document.id ||= document.url ?? fallbackId;
  const site = document.site ?? siteOfUrl(document.url);
  if (site) document.site = site;

  const isNamed = columns.html !== undefined || columns.text !== undefined;
  const [htmlName, textName] = (["html", "text"] as const).map((role) =>
    isNamed && !columns[role] ? undefined : columnOf(role)
  );
  const candidates = [htmlName, textName, ...isNamed ? [] : CONTENT_COLUMNS.map((name) => columnNamed(names, name))]
    .filter((name) => name !== undefined);
  if (candidates.length === 0) return { id, failed: noContent(names, options) };
  const name = candidates.find((name) => fields.get(name)) ?? textName ?? candidates[0];
  const stored = fields.get(name);
  const content = stored instanceof Uint8Array && name !== textName ? stored : markupOf(stored) ?? textOf(stored, "\n");
  if (content === undefined) return { id, failed: `"${name}" is ${stored == null ? "empty" : "not text"}` };
  if (content.length > LIMITS.pageBytes / 3 && Buffer.byteLength(content) > LIMITS.pageBytes) {
    return { id, failed: PAGE_TOO_LARGE };
  }
  fields.delete(name);
  for (const other of [htmlName, textName]) if (other !== undefined && !fields.get(other)) fields.delete(other);
  // A column that lost its name to another, as "id" does to `columns: { id: "key" }`, keeps its value.
  for (const role of ROLES) {
    if (fields.has(role) && (role === "text" || (role !== "html" && document[role] !== undefined))) {
      fields.set(freeName(`source_${role}`, fields), fields.get(role)).delete(role);
    }
  }
  if (isTooDeep([...fields.values()])) return { id, failed: `fields nested over ${LIMITS.fieldDepth} deep` };

  const isPage = typeof content !== "string" || name === htmlName || (name !== textName && isMarkup(content));
  if (!isPage) document.text = withNewlines(content);
  if (fields.size > 0) document.fields = Object.fromEntries(fields);
  if (typeof content !== "string") return pageEntry({ ...document, html: content });
  if (isPage) document.html = content;
  return { document };
}

function freeName(name: string, fields: ReadonlyMap<string, unknown>): string {
  return fields.has(name) ? freeName(`source_${name}`, fields) : name;
}

/** A text whose lines end in "\n" alone, as every step expects. */
export function withNewlines(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** The HTML of a DOM document or element, of any DOM library. */
function markupOf(value: unknown): string | undefined {
  const node = value as { documentElement?: { outerHTML?: unknown }; outerHTML?: unknown } | null | undefined;
  const markup = node?.documentElement?.outerHTML ?? node?.outerHTML;
  return typeof markup === "string" ? markup : undefined;
}

/** The entry of a row, a string of HTML or text, a page's bytes or a DOM document. Its `position` counts from 0. */
export function entryOf(value: unknown, position: number, options: ReadOptions): Entry {
  const id = String(position + 1);
  const html = value instanceof Uint8Array ? value : markupOf(value);
  if (html === undefined) return rowEntry(value, id, "memory", options);
  const { URL: address } = value as { URL?: unknown };
  const entry = rowEntry({ html, url: /^https?:/.test(String(address)) ? address : undefined }, id, "memory", {});
  return "document" in entry && options.encoding
    ? { document: { ...entry.document, charset: options.encoding } }
    : entry;
}
