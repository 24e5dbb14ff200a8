import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Cut } from "../core/cuts.ts";
import type { Document } from "../core/document.ts";
import { UsageError } from "../core/errors.ts";
import { callback, isRecord } from "../core/options.ts";
import { METADATA_FIELDS, type Row, rowOf } from "../core/row.ts";
import { localStep, type Revision, type Step } from "../core/step.ts";
import { titleLine } from "../structure/render.ts";
import { withNewText } from "./new_text.ts";

/** Says whether a row stays. */
export type RowTest = (row: Row) => unknown;

/** Gives a row's new text, the fields to set, or a whole row. It may instead change the row that it is given. */
export type RowChange = (row: Row) => string | Partial<Row> | void | Promise<string | Partial<Row> | void>;

/** Options of `filter()`. */
export interface FilterOptions {
  /** What `funnel()` and `removed()` call the dropped pages. Default: "rejected by filter". */
  reason?: string;
}

/** Keeps the pages for whose row a function, which may be async, returns true. A saved recipe cannot replay it. */
export const filter: Step<FilterOptions & { test: RowTest }> = localStep({
  name: "filter",
  options: { test: callback<RowTest>(), reason: z.string().min(1).default("rejected by filter") },
  argument: "test",
  takesPages: true,
  apply: async (document, { test, reason }): Promise<Cut[]> => await test(rowOf(document)) ? [] : [{ reason }],
});

/** `shown` is the text that the function was given, in the format of the document. */
async function revisionFrom(document: Document, shown: string, row: Partial<Row>): Promise<Revision> {
  if (document.record) {
    const { id: _, ...record } = row;
    return { document: { ...document, record } };
  }
  const original = rowOf({ ...document, fields: undefined, format: undefined });
  const { id, text = "", html, ...rest } = row;
  const refuse = (what: string): never => {
    throw new UsageError(`The function given to map() ${what}, for "${document.id}".`);
  };
  if (id !== document.id) refuse('changed "id", which must stay. Put the new value in another field');
  if (typeof text !== "string") refuse('gave a "text" that is not a string');
  const splitter = document.tokens ? "tokenize" : document.sentences && "sentences";
  if (text !== shown && splitter) refuse(`changed the text after ${splitter}(). Put map() before that`);
  if (text !== shown && original.html) refuse("gave text to a page that is still HTML. Put extract() first");
  const changes: Partial<Document> = original.html && html && html !== original.html ? { html } : {};
  const fields = new Map(Object.entries(original.html || html === undefined ? rest : { ...rest, html }));
  for (const field of METADATA_FIELDS) {
    const value = fields.get(field) ?? undefined;
    if (value !== undefined && typeof value !== "string") refuse(`gave a "${field}" that is not a string`);
    changes[field] = value as string | undefined;
    fields.delete(field);
  }
  for (const [field, value] of fields) {
    const isDerived = Object.hasOwn(original, field);
    if (isDerived && !isDeepStrictEqual(value, original[field])) refuse(`changed "${field}". Use another field's name`);
    if (isDerived || value === undefined) fields.delete(field);
  }
  const changed = { ...document, ...changes, fields: Object.fromEntries(fields) };
  return text === shown ? { document: changed } : await withNewText(changed, text, titleLine(document));
}

/**
 * Changes each row with a function, which may be async. It returns the new text, or an object of the fields to set. An
 * object with the `id` is the whole row, so the fields that it lacks go. Markdown is parsed again, so
 * later steps see only its words. A saved recipe cannot replay it.
 */
export const map: Step<{ change: RowChange }> = localStep({
  name: "map",
  options: { change: callback<RowChange>() },
  argument: "change",
  takesPages: true,
  async apply(document, { change }): Promise<Revision> {
    const row = rowOf(document);
    const shown = row.text;
    const result: unknown = await change(row);
    if (result === undefined) return revisionFrom(document, shown, row);
    if (typeof result === "string") return revisionFrom(document, shown, { ...row, text: result });
    if (isRecord(result)) {
      return revisionFrom(
        document,
        shown,
        "id" in result ? { ...!document.record && { text: row.text }, ...result } : { ...row, ...result },
      );
    }
    const hint = result === null || typeof result === "boolean" ? " To drop pages, use filter()." : "";
    throw new UsageError(`The function given to map() must return text or an object, for "${document.id}".${hint}`);
  },
});
