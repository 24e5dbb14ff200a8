import * as z from "zod";
import type { Metadata } from "../core/document.ts";
import type { Shape } from "../core/options.ts";
import { METADATA_FIELDS } from "../core/row.ts";

/** The parts of a document that a column of the input can supply. */
export const ROLES: readonly ColumnRole[] = ["id", "html", "text", ...METADATA_FIELDS];

/** One of {@link ROLES}. */
export type ColumnRole = "id" | "html" | "text" | keyof Metadata;

/** How to read the input. */
export interface ReadOptions {
  /** The column for each part, such as `{ text: "article", id: "key" }`. By default, the column of the same name. */
  columns?: Partial<Record<ColumnRole, string>>;
  /**
   * The encoding of files that have no byte order mark. By default CSV, JSON and text are "utf-8", and a page is read
   * by its label or else by its look. A page that is valid UTF-8 is always read as that.
   */
  encoding?: string;
  /** What makes one document of a plain text file. The default is the whole "file". */
  unit?: "file" | "paragraph" | "line";
}

function isEncoding(label: unknown): boolean {
  try {
    return typeof label === "string" && Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

/** The schema of {@link ReadOptions}. */
export const READ_OPTIONS: Shape = {
  columns: z.strictObject(Object.fromEntries(ROLES.map((role) => [role, z.string().min(1).optional()]))).optional(),
  encoding: z.custom<string>(isEncoding, 'must name an encoding, such as "windows-1252"').optional(),
  unit: z.enum(["file", "paragraph", "line"]).optional(),
};
