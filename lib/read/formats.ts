import type { Entry, InputFile } from "../core/source.ts";
import type { ReadOptions } from "./options.ts";

/** The kinds of file that can be read. */
export type Format = "html" | "mhtml" | "text" | "json" | "csv" | "conllu" | "parquet" | "warc" | "zip" | "tar";

/** The name and origin that a file, or a member of an archive, gives its documents. */
export interface InputPlace extends Pick<InputFile, "name" | "origin"> {
  /** For a CSV file that winnow exported: the columns whose cells are JSON. */
  jsonColumns?: readonly string[];
}

/** A row as its file holds it, or why it cannot be read. `number` is its place in the file, counted from 1. */
export type RawRow = { number: number | string } & ({ value: unknown; warning?: string } | { failed: string });

/** A file of rows that has been opened. */
export interface OpenTable {
  /** The names in its header or its schema. */
  columns: string[];
  rows: AsyncIterable<RawRow> | Iterable<RawRow>;
  /** What parts the cells of a CSV file. */
  delimiter?: string;
  /** The columns of a CSV file in which a cell was put in quotes to show that it is text. It fills as rows are read. */
  quoted?: Set<string>;
}

/** Finds the entries in the decompressed bytes of a file. */
export type FormatReader = (
  chunks: AsyncIterable<Uint8Array>,
  place: InputPlace,
  options: ReadOptions,
) => AsyncIterable<Entry>;

const EXTENSIONS: Record<Format, readonly string[]> = {
  html: ["html", "htm", "xhtml", "shtml"],
  mhtml: ["mhtml", "mht"],
  text: ["txt", "text", "md", "markdown"],
  json: ["jsonl", "ndjson", "jl", "jsonlines", "json"],
  csv: ["csv", "tsv", "tab"],
  conllu: ["conllu"],
  parquet: ["parquet", "pq"],
  warc: ["warc", "wet"],
  zip: ["zip", "wacz"],
  tar: ["tar", "tgz", "tzst"],
};

const FORMATS = new Map(
  Object.entries(EXTENSIONS).flatMap(([format, extensions]) => extensions.map((name) => [name, format as Format])),
);

/** A file's extension in lower case, without its dot or a final ".gz" or ".zst". It is empty if there is none. */
export function extensionOf(name: string): string {
  const unpacked = name.toLowerCase().replace(/\.(?:gz|zstd?)$/, "");
  // wget keeps the query in a file's name, and may add ".html" after it.
  const query = unpacked.indexOf("?", unpacked.lastIndexOf("/"));
  const hasQuery = query >= 0 && unpacked.includes("=", query) && !unpacked.endsWith(".html");
  return /\.([a-z0-9]{1,9})$/.exec(hasQuery ? unpacked.slice(0, query) : unpacked)?.[1] ?? "";
}

/** The format that a file's name stands for, if any. */
export function formatOf(name: string): Format | undefined {
  return FORMATS.get(extensionOf(name));
}

/** Whether a file of this format holds many documents. */
export function holdsMany(format: Format | undefined): boolean {
  return format !== undefined && !["html", "mhtml", "text"].includes(format);
}

/** Whether a text opens as an HTML document does. Comments and an XML declaration may come first. */
export function opensAsHtml(text: string): boolean {
  const opening = text.slice(0, 4096).trimStart();
  return opening.startsWith("<") && !/^(?:<\?xml[^>]*>\s*)?<(?:svg|rss|feed|urlset|rdf)/i.test(opening) &&
    /<(?:!doctype\s+html|html|head|body)[\s>]/i.test(opening);
}

/** Whether a string is markup, whole or a fragment, and not prose that mentions a tag. */
export function isMarkup(text: string): boolean {
  return opensAsHtml(text) || (/^\s*<(?:!--|[a-z][a-z0-9-]*[\s/>])/i.test(text) &&
    /<\/[a-z][a-z0-9-]*>|<(?:p|br|div|li|h[1-6])[\s/>]/i.test(text));
}

/** The format of a file whose name does not tell, such as wget's "story.php?id=7", from its first bytes. */
export function sniffFormat(name: string, head: Uint8Array): Format | undefined {
  const text = new TextDecoder().decode(head.subarray(0, 4096));
  if (text.startsWith("WARC/")) return "warc";
  if (opensAsHtml(text)) return "html";
  return extensionOf(name) === "" && text.startsWith('{"') ? "json" : undefined;
}

const PAGE_OPENING = /^\s*(?:(?:<\?xml[^>]*>|<!--(?:(?!-->)[^])*-->)\s*)*<(?:!doctype\s+html|html)[\s>]/i;

/** Whether a file is a page under the name of another format, as a wiki's "Data.csv" or "File:A.zip" is in a mirror. */
export function isPageInDisguise(name: string, head: Uint8Array): boolean {
  const text = new TextDecoder().decode(head.subarray(0, 4096));
  const format = formatOf(name);
  if (format === undefined || format === "html") return false;
  // Markdown may open with a tag, and a text may mention one, so those must open as a whole page does.
  return holdsMany(format) ? opensAsHtml(text) : PAGE_OPENING.test(text);
}

/** Why a file of no known format is skipped. */
export function unknownFormat(name: string): string {
  const extension = extensionOf(name);
  return extension ? `.${extension} is not a format that winnow reads` : "not a web page";
}
