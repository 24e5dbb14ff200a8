import type { Document } from "./document.ts";

/** A file of the input. */
export interface InputFile {
  /** Its absolute path. */
  path: string;
  /** Its path below the input folder, with "/" between folders; of a file given directly, its name. */
  name: string;
  /** The `origin` of its documents. */
  origin: string;
  bytes: number;
  /** When it last changed, in milliseconds. */
  changed: number;
  /** The `file:` address to read it by, if its name is not UTF-8 and so cannot be a path. */
  url?: string;
  /** The encoding that the user named for it. */
  encoding?: string;
}

/** A file of the input, or something in an input folder that will not be read. */
export interface ListedFile extends InputFile {
  /** Why it is no part of the corpus. */
  skipped?: string;
  /** Why it cannot be read. */
  failed?: string;
}

/** One thing found in the input. Every one is accounted for. */
export type Entry =
  /** `warning` tells the user of something odd in a document that is read all the same. */
  | { document: Document; warning?: string }
  /** A file that is one page, left for whichever thread takes it to read. */
  | { id: string; file: InputFile }
  | { id: string; skipped: string }
  | { id: string; failed: string };
