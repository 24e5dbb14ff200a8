import { render } from "../structure/render.ts";
import { sentencesAt } from "../text/sentences.ts";
import { tokenFields } from "../text/tokens.ts";
import { decodePage } from "./decode.ts";
import type { Document, Metadata } from "./document.ts";
import { isRecord } from "./options.ts";

/** A document as users see it, and as it is exported. */
export interface Row extends Metadata {
  /** Unique in its corpus: the path below the input folder, the record's own id, or the URL. */
  id: string;
  /** The content, in the format that `extract()` was given: by default a block to a line. It is empty before. */
  text: string;
  /** The page, before `extract()`. */
  html?: string;
  /** After `chunk()`: the id of the chunk's page. */
  page?: string;
  /** After `chunk()`: the title, and the headings that the chunk stands under. */
  headings?: string[];
  /** After `sentences()`. */
  sentences?: string[];
  /** After `tokenize()`: a list for each sentence. */
  tokens?: string[][];
  /** The input row's other fields. */
  [field: string]: unknown;
}

/** The fields of {@link Metadata}, in the order of a row. */
export const METADATA_FIELDS = ["url", "canonical", "site", "title", "author", "date", "language", "suspect"] as const;

/** The row that shows a document. The user may change it. */
export function rowOf(document: Document): Row {
  if (document.record) return recordRow(document);
  const own: Row = { id: document.id, text: render(document) };
  if (document.page !== undefined) Object.assign(own, { page: document.page, headings: [...document.headings ?? []] });
  for (const field of METADATA_FIELDS) if (document[field] !== undefined) own[field] = document[field];
  if (document.html !== undefined) own.html = decodePage(document.html, document.charset);
  const { sentences, tokens, text, fields } = document;
  if (tokens) Object.assign(own, tokenFields(tokens));
  else if (sentences) own.sentences = sentencesAt(text, sentences);
  return fields ? withFields(own, fields) : own;
}

/** A copy of a field's value, since the cache shares the value itself. An object of the user's own class stays as it is. */
function copyOf<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf) as T;
  if (isRecord(value)) {
    return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, copyOf(part)])) as T;
  }
  const isData = value instanceof Date || value instanceof Map || value instanceof Set || ArrayBuffer.isView(value);
  return isData ? structuredClone(value) : value;
}

/** A wrapper's fields may have any name, such as "text" or "title", so nothing else is shown beside them. */
function recordRow({ id, page = id, record, suspect }: Document): Row {
  return { id: page, ...copyOf(record), ...suspect && !("suspect" in record!) && { suspect } } as Row;
}

/** A field whose name a step has taken, as `tag()` takes "tags", is kept as `source_tags`. */
function withFields(own: Row, fields: Readonly<Record<string, unknown>>): Row {
  const entries = Object.entries(fields).map(([name, value]) => {
    return [Object.hasOwn(own, name) && value !== own[name] ? `source_${name}` : name, copyOf(value)];
  });
  return { ...own, ...Object.fromEntries(entries), ...own };
}

/** The value of one field of a document's row, as the name of a group. A document without it is in "(none)". */
export function groupOf(document: Document, field: string): string {
  if (document.record) return String(recordRow(document)[field] ?? "(none)");
  if (field === "page" && document.page !== undefined) return document.page;
  const isOwn = field === "id" || (METADATA_FIELDS as readonly string[]).includes(field);
  const other = document.fields && Object.hasOwn(document.fields, field) ? document.fields[field] : undefined;
  const period = field === "year" || field === "month" ? periodOf(document, field) : undefined;
  const assumed = field === "language" ? document.tokens?.language : undefined;
  return String((isOwn ? document[field as keyof Metadata] : undefined) ?? other ?? assumed ?? period ?? "(none)");
}

/** A document's year or month. An input's date that lacks its day, such as "1979-12", is still among its fields. */
function periodOf({ date, fields }: Document, unit: "year" | "month"): string | undefined {
  const known = date ?? /^\d{4}(?:-\d\d)?$/.exec(String(fields?.date))?.[0];
  return known?.match(unit === "year" ? /^\d{4}/ : /^\d{4}-\d\d/)?.[0];
}
