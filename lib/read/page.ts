import { Buffer } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { Document } from "../core/document.ts";
import { messageOf } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import type { Entry, InputFile } from "../core/source.ts";
import { hostOfFolder, savedFrom, siteOfUrl } from "./addresses.ts";
import { gunzip } from "./body.ts";
import { isGzip, overLimit } from "./bytes.ts";
import type { InputPlace } from "./formats.ts";

/** Why a page that is too large is refused. */
export const PAGE_TOO_LARGE: string = overLimit(LIMITS.pageBytes);

/** Why a file that is not text is refused. */
export const BINARY = "binary data, not a page";

/** Reads a file that is one HTML page. */
export function loadPage(file: InputFile): Entry {
  if (file.bytes > LIMITS.pageBytes) return { id: file.name, failed: PAGE_TOO_LARGE };
  try {
    const stored = Deno.readFileSync(file.path);
    return savedPage(isGzip(stored) ? gunzip(stored) : stored, file, file.encoding);
  } catch (error) {
    return { id: file.name, failed: causeOf(error) };
  }
}

/** Why a page could not be read or unpacked, without its path, so that the funnel can group equal causes. */
export function causeOf(error: unknown): string {
  const message = messageOf(error);
  return /unexpected end/.test(message) ? "cut off" : message.replace(/ \(os error.*/, "");
}

/** The entry of a page that was saved as a file. */
export function savedPage(html: Uint8Array, { name, origin }: InputPlace, charset?: string): Entry {
  const url = savedFrom(Buffer.from(html.buffer, html.byteOffset, Math.min(html.length, 4096)).toString());
  const folders = [...name.split("/").slice(0, -1), origin.slice(origin.lastIndexOf("/") + 1)];
  const site = siteOfUrl(url) ?? (folders.length > 1 ? hostOfFolder(folders[0]) : undefined) ??
    hostOfFolder(folders.at(-1)!);
  return pageEntry({ id: name, origin, url, site, html, ...charset && { charset } });
}

/** The entry of a page's bytes, unless they are empty or are not text. */
export function pageEntry(page: Omit<Document, "text"> & { html: Uint8Array }): Entry {
  const { id, html, charset } = page;
  if (html.length === 0) return { id, failed: "empty" };
  if (!/^utf-16/i.test(getBOMEncoding(html) ?? charset ?? "") && isBinary(html)) {
    return { id, failed: BINARY };
  }
  // A view would take the whole of its buffer along to another thread, and into the cache.
  const isView = html.buffer.byteLength > 2 * html.length;
  return { document: { ...page, html: isView ? new Uint8Array(html) : html, text: "" } };
}

/** Whether bytes open as a PDF does, or with more control characters than a page has by accident. */
export function isBinary(bytes: Uint8Array): boolean {
  const head = bytes.subarray(0, 1024);
  let controls = 0;
  for (const byte of head) if (byte < 9 || (byte > 13 && byte < 32 && byte !== 27)) controls++;
  return controls > Math.max(2, head.length / 25) || String.fromCharCode(...head.subarray(0, 5)) === "%PDF-";
}
