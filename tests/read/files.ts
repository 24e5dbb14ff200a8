import { Buffer } from "node:buffer";
import { type ReadOptions, readPages } from "winnow";
import { loadPage } from "../../lib/read/page.ts";
import { readEntries } from "../../lib/read/entries.ts";
import { listInputs } from "../../lib/read/inputs.ts";
import { scratch } from "../support.ts";

/** The rows of one file. */
export async function rowsOf(name: string, content: string | Uint8Array, options?: ReadOptions) {
  using folder = scratch({ [name]: content });
  return await readPages(folder.path(name), options).toArray();
}

/** What became of each thing in the input, as "id" or as "id skipped: why". */
export async function fatesOf(path: string, options: ReadOptions = {}) {
  const fates: string[] = [];
  for (const file of listInputs([path])) {
    for await (const found of readEntries(file, options)) {
      const entry = "file" in found ? loadPage(found.file) : found;
      if ("document" in entry) fates.push(entry.document.id);
      else if ("skipped" in entry) fates.push(`${entry.id} skipped: ${entry.skipped}`);
      else if ("failed" in entry) fates.push(`${entry.id} failed: ${entry.failed}`);
    }
  }
  return fates;
}

/** The same, for one file. */
export async function fatesIn(name: string, content: string | Uint8Array, options?: ReadOptions) {
  using folder = scratch({ [name]: content });
  return await fatesOf(folder.path(name), options);
}

export const bytes = (...parts: (string | Uint8Array)[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));

export const page = (text: string) => `<!doctype html><html><body><p>${text}</p></body></html>`;

export function record(type: string, url: string, block: string | Uint8Array, headers = "") {
  const head = `WARC/1.0\r\nWARC-Type: ${type}\r\nWARC-Target-URI: ${url}\r\n${headers}`;
  return bytes(head, `Content-Length: ${bytes(block).length}\r\n\r\n`, block, "\r\n\r\n");
}

export function response(url: string, body: string | Uint8Array, head = "200 OK\r\nContent-Type: text/html") {
  const block = bytes(`HTTP/1.1 ${head}\r\n\r\n`, body);
  return record("response", url, block, "Content-Type: application/http; msgtype=response\r\n");
}
