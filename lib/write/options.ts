import * as z from "zod";
import { didYouMean, UsageError } from "../core/errors.ts";
import type { Shape } from "../core/options.ts";
import { extensionOf } from "../read/formats.ts";
import { statOf } from "../read/paths.ts";

/** The formats that hold rows, and so suit a table as well as a corpus. */
export const ROW_FORMATS = ["jsonl", "json", "parquet", "csv", "tsv"] as const;

/** The formats that are a folder with a file for each document, and those files' extensions. */
export const TEXT_FORMATS = { text: ".txt", markdown: ".md", html: ".html" } as const;

/** The names that `export(path, { format })` takes. */
export const EXPORT_FORMATS = [
  ...ROW_FORMATS,
  "jsonl.gz",
  "sentences",
  "conllu",
  "matrix",
  "text",
  "markdown",
  "html",
] as const satisfies readonly ExportOptions["format"][];

/** One of {@link ROW_FORMATS}. */
export type RowFormat = typeof ROW_FORMATS[number];

/** The formats of a dataset, apart from compression. */
export type ExportFormat =
  | "jsonl"
  | "json"
  | "parquet"
  | "csv"
  | "tsv"
  | "sentences"
  | "conllu"
  | "matrix"
  | "text"
  | "markdown"
  | "html";

/** How to export a corpus. */
export interface ExportOptions {
  /**
   * A folder holds shards of rows, or a file for each document with "text", "markdown" and "html". "json", "sentences",
   * "conllu" and "matrix" are always one file. By default the extension picks it, and a folder gets "parquet".
   */
  format?: ExportFormat | "jsonl.gz";
  /** For a folder: about how many bytes of rows go in a shard, before compression. The default is 256 million. */
  shardBytes?: number;
  /** Whether to replace files that no export wrote, or that were changed since. An input never is. Default: false. */
  overwrite?: boolean;
}

/** The schema of {@link ExportOptions}. */
export const EXPORT_OPTIONS: Shape = {
  format: z.enum(EXPORT_FORMATS).optional(),
  shardBytes: z.int().min(1).optional(),
  overwrite: z.boolean().optional(),
};

/** The form of an export, as its path and options decide it. */
export interface ExportTarget {
  format: ExportFormat;
  isGzipped: boolean;
  isFolder: boolean;
}

const EXTENSIONS = new Map<string, ExportFormat>([
  ...ROW_FORMATS.map((format) => [format, format] as const),
  ["ndjson", "jsonl"],
  ["jl", "jsonl"],
  ["txt", "sentences"],
  ["conllu", "conllu"],
  ["mm", "matrix"],
  ["mtx", "matrix"],
]);

/** Whether a format holds rows. */
export function holdsRows(format: ExportFormat): format is RowFormat {
  return (ROW_FORMATS as readonly string[]).includes(format);
}

/** Whether a path means a folder: it ends in a slash, has no extension, or is an existing folder such as "my.data". */
export function namesFolder(path: string): boolean {
  if (/[/\\]$/.test(path) || !/\.[a-z][a-z0-9]*$/i.test(path)) return true;
  return !EXTENSIONS.has(extensionOf(path)) && statOf(path)?.isDirectory === true;
}

/** What a path and options ask for. It throws where they do not fit each other. */
export function targetOf(path: string, options: ExportOptions = {}): ExportTarget {
  if (path.trim() === "") throw new UsageError('export() needs a path, such as "out/pages.jsonl".');
  const asked = options.format === "jsonl.gz" ? "jsonl" : options.format;
  const isGzipped = /\.gz$/i.test(path) || options.format === "jsonl.gz";
  const extension = extensionOf(path);
  const named = EXTENSIONS.get(extension);
  const isOneFile = ["json", "sentences", "conllu", "matrix"].includes(asked ?? "");
  const isFolder = namesFolder(path) && !(isOneFile && !/[/\\]$/.test(path));

  const format = asked ?? (isFolder ? "parquet" : named);
  if (!format) {
    const known = [...EXTENSIONS.keys()].map((name) => `.${name}`);
    const hint = extension === "md" || extension === "html"
      ? ` For a file to each page, give a folder and the format "${extension === "md" ? "markdown" : "html"}".`
      : didYouMean(`.${extension}`, known);
    throw new UsageError(`"${path}" names no format. End it in ${known.join(", ")}, or in "/" for a folder.${hint}`);
  }
  if (!isFolder && named && named !== format) {
    throw new UsageError(`"${path}" is named as ${named}, but the format is "${format}". Change one of them.`);
  }
  if (!isFolder && format in TEXT_FORMATS) {
    throw new UsageError(`The format "${format}" is a folder of files. End "${path}" in "/".`);
  }
  if (isFolder && isOneFile) {
    throw new UsageError(`The format "${format}" is one file, and "${path}" is a folder. Give a file's name.`);
  }
  if (isGzipped && format === "parquet") {
    throw new UsageError(`Parquet is compressed already. Take ".gz" off "${path}".`);
  }
  if (options.shardBytes !== undefined && !isFolder) {
    throw new UsageError(`"shardBytes" needs a folder, and "${path}" is one file. Give a path such as "out/dataset/".`);
  }
  return { format, isGzipped, isFolder };
}
