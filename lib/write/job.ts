import type { Document } from "../core/document.ts";
import type { About } from "./card.ts";
import type { Census } from "./census.ts";
import type { ExportOptions, ExportTarget } from "./options.ts";
import type { ShardWriter } from "./shards.ts";

/** The user's options, and what the caller knows of the corpus. */
export interface ExportSettings extends ExportOptions {
  /** The absolute paths of the input files, which are never replaced. */
  inputs: readonly string[];
  /** Writes a folder's shards elsewhere, as Spark does. */
  shards?: ShardWriter;
}

/** An export under way. */
export interface ExportJob {
  path: string;
  documents: AsyncIterable<Document>;
  /** It may be called once the documents are consumed. */
  about(): About;
  options: ExportSettings;
  target: ExportTarget;
  census: Census;
}
