// Applying a wrapper as a step of the common runner, so that it runs on workers, in recipes and on Spark. Every corpus
// loads this file, so the rest of the folder is imported only when the step runs.
import * as z from "zod";
import { corpusStep } from "../core/corpus_step.ts";
import type { Document } from "../core/document.ts";
import { UsageError } from "../core/errors.ts";
import { sum } from "../core/merges.ts";
import type { Decision, Step } from "../core/step.ts";
import type { PageResult, RecordNotes } from "./wrapper/notes.ts";

/** Options of the step `records`, as `wrapper.recipe()` writes them. */
export interface RecordsOptions {
  /** The wrapper's stored form, from `wrapper.toJSON()`. */
  wrapper: Record<string, unknown>;
  /** Whether each record becomes a row, or each page does, with its records and their doubts. Default: `"record"`. */
  per?: "record" | "page";
}

interface RecordsSettings extends Pick<RecordsOptions, "per"> {
  read(document: Document): RecordNotes;
}

/** Fewer pages than this say nothing about their template. */
const LEAST_PAGES = 20;
/** A passage on this share of the pages is the template's, and a place on a smaller share is an exception. */
const SHARED = 0.1;

function decide(document: Document, { per }: RecordsSettings, { records, agreement, problem }: PageResult): Decision {
  if (per === "page") return { document: { ...document, record: { records, agreement, problem } } };
  if (records.length === 0) return [{ reason: "no records" }];
  return {
    pieces: records.map(({ record, doubts }, index) => ({
      ...document,
      id: records.length > 1 ? `${document.id}#${index + 1}` : document.id,
      page: document.id,
      record,
      suspect: doubts.join("; ") || undefined,
    })),
  };
}

/**
 * Turns each page into its records. Detail pages are then compared, to doubt the values that the others speak against.
 */
export const records: Step<RecordsOptions> = corpusStep({
  name: "records",
  options: { wrapper: z.record(z.string(), z.unknown()), per: z.enum(["record", "page"]).default("record") },
  takesPages: true,
  costly: true,
  before: ["records"],
  check({ wrapper }, earlier): void {
    if (!earlier.includes("extract") || !/"(css|declared)":/.test(JSON.stringify(wrapper))) return;
    throw new UsageError(
      "This wrapper reads markup, and this corpus has only text. Give it the corpus before .extract().",
    );
  },
  prepare: async ({ wrapper, per }): Promise<RecordsSettings> => ({
    read: (await import("./wrapper/notes.ts")).readerOf(wrapper),
    per,
  }),
  study: (document, { read }) => ({
    document: { id: document.id, origin: document.origin, text: "" },
    notes: read(document),
  }),
  alone: {
    when: ({ wrapper }) => !!wrapper.many,
    apply: ({ document, settings, notes }) => decide(document, settings, notes),
  },
  values: { pages: sum },
  keys({ notes }, emit): void {
    emit("pages", { pages: 1 });
    for (const { field, kind, key } of notes.traits) emit(`${field} ${kind} ${key}`, { pages: 1 });
  },
  apply({ document, settings, notes, merged }): Decision {
    const all = merged.at(0).pages;
    const doubts = notes.traits.flatMap(({ field, kind, isSure }, index) => {
      const share = merged.at(index + 1).pages / all;
      if (kind === "text" && share >= SHARED && share < 1 - SHARED) {
        return `${field} is the same text as on many other pages`;
      }
      return kind === "place" && !isSure && share < SHARED ? `${field} is not where the other pages have it` : [];
    });
    const records = notes.records.map((found) => ({
      ...found,
      doubts: [...found.doubts, ...all >= LEAST_PAGES ? doubts : []],
    }));
    return decide(document, settings, { ...notes, records });
  },
});
