import type { Tokens } from "../text/tokens.ts";
import type { FormatName } from "./blocks.ts";
import { UsageError } from "./errors.ts";
import type { Structure } from "./structure.ts";

/** What is known about a page, besides its text. */
export interface Metadata {
  /** The address that the page was read from. */
  url?: string;
  /** The address that the page declares for itself. */
  canonical?: string;
  /** The URL's host, else the host that the page declares. */
  site?: string;
  /** The page's own heading, without the site's name. */
  title?: string;
  /** Who wrote it. */
  author?: string;
  /** The day of publication, as YYYY-MM-DD. */
  date?: string;
  /** An ISO 639-1 code, such as "en". */
  language?: string;
  /** Why the extracted text should not be trusted, when it should not. */
  suspect?: string;
}

/** One page on its way through the steps. It is plain data, which crosses threads, and no step changes it in place. */
export interface Document extends Metadata {
  /** Unique in its corpus. */
  id: string;
  /** The folder or file that it came from. Pages with no site are judged with the others of their origin. */
  origin: string;
  /** The page as it was served, until `extract()` turns it into text. */
  html?: Uint8Array | string;
  /** The charset that was served with `html`. */
  charset?: string;
  /** Blocks separated by newlines. It is empty until `extract()`, and fixed from `tokenize()` on. */
  text: string;
  /** The blocks and marks of `text`. Read them with `blocksOf(document)`. */
  structure?: Structure;
  /** The address that links and images are relative to, where the page's `base` element gives one. */
  base?: string;
  /** The form that `text` is given when the document leaves as a row. Without it, plain text. */
  format?: FormatName;
  /** How unsure extraction is of this page, from 0 to 1. It is not part of the row. */
  doubt?: number;
  /** Set by `chunk()`: the id of the page that this chunk is part of. */
  page?: string;
  /** Set by `chunk()`: the title, and the headings that this chunk stands under. */
  headings?: readonly string[];
  /** Set by `sentences()`: the start and the end of each sentence in turn. */
  sentences?: Uint32Array;
  /** Set by `tokenize()`. */
  tokens?: Tokens;
  /** After a wrapper: the values that it read, which are then the whole row. */
  record?: Readonly<Record<string, unknown>>;
  /** The other fields of the input row, and those that steps add. */
  fields?: Readonly<Record<string, unknown>>;
}

/** The group within which a page's repeats are judged. */
export function siteOf(document: Document): string {
  return document.site ?? document.origin;
}

/** Stops a call that needs text when it meets a page that is not yet extracted. */
export function needText(call: string, document: Document): void {
  if (document.html === undefined) return;
  throw new UsageError(
    `${call}() works on text, and "${document.id}" is still HTML. Add .extract() before .${call}().`,
  );
}
