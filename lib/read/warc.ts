import { Buffer } from "node:buffer";
import { AsyncIterReader } from "warcio";
import { decodePage } from "../core/decode.ts";
import { LIMITS } from "../core/limits.ts";
import type { Entry } from "../core/source.ts";
import { siteOfUrl } from "./addresses.ts";
import { decodeBody } from "./body.ts";
import { bytesUpTo } from "./bytes.ts";
import { type InputPlace, opensAsHtml } from "./formats.ts";
import { headersOf, mediaTypeOf, splitMessage } from "./message.ts";
import { languageOf } from "./metadata.ts";
import { causeOf, isBinary, PAGE_TOO_LARGE, pageEntry } from "./page.ts";
import { rowEntry } from "./row.ts";

/**
 * Reads the pages of a WARC file, or the texts of a WET file. The records are framed here, on warcio's byte reader:
 * its own parser sets no limits, takes a cut-off record for a whole one, and hangs when it skips one.
 */
export async function* readWarc(
  chunks: AsyncIterable<Uint8Array>,
  { name, origin }: InputPlace,
): AsyncGenerator<Entry> {
  const reader = new AsyncIterReader(chunks, null);
  let start = 0;
  let url: string | undefined;
  let isLost = false;
  try {
    while (true) {
      [start, url] = [reader.getReadOffset(), undefined];
      const line = await reader.readline(LIMITS.headerBytes);
      if (line === "") return;
      if (line.trim() === "") continue;
      const isStart = /^WARC\/\d/.test(line) || "WARC/".startsWith(line);
      const headers = isStart ? await readHeaders(reader) : undefined;
      const length = Number(/^\d+$/.exec(headers?.get("content-length") ?? "")?.[0]);
      if (!headers || Number.isNaN(length)) {
        // Reading goes on at the next line that starts a record.
        if (!isLost) yield { id: `${name} at byte ${start}`, failed: "not a WARC record" };
        isLost = true;
        continue;
      }
      isLost = false;
      // WARC 1.0's grammar, which wget follows, has angle brackets round the address.
      url = headers.get("warc-target-uri")?.replace(/^<(.*)>$/, "$1");
      const block = await reader.readSize(length > MOST_BLOCK_BYTES ? LIMITS.headerBytes : length);
      if (block.length + (length > block.length ? await reader.skipSize(length - block.length) : 0) < length) {
        throw new Error("cut off");
      }
      const record = { headers, url, id: url ?? `${name} at byte ${start}`, origin, isWhole: block.length === length };
      const entry = await entryOfRecord(record, block);
      if (entry) yield entry;
    }
  } catch (error) {
    yield { id: name, failed: `${causeOf(error)} in the record at byte ${start}${url ? ` (${url})` : ""}` };
  }
}

const MOST_BLOCK_BYTES = LIMITS.pageBytes + LIMITS.headerBytes;

async function readHeaders(reader: AsyncIterReader): Promise<Map<string, string> | undefined> {
  for (let head = ""; head.length < LIMITS.headerBytes;) {
    const line = await reader.readline(LIMITS.headerBytes);
    if (line === "") throw new Error("cut off");
    if (line.endsWith("\n") && line.trim() === "") return headersOf(head);
    head += line;
  }
}

interface WarcRecord {
  headers: Map<string, string>;
  id: string;
  url?: string;
  origin: string;
  /** Whether its block was small enough to be read in full. */
  isWhole: boolean;
}

/** Crawlers give such addresses to their logs, their look-ups, and the text and pictures that they make of a page. */
const ABOUT_THE_CRAWL = /^(?:urn|metadata|dns|whois|screenshot|thumbnail|youtube-dl):/i;

/** A record's entry. Records about the crawl, such as requests and wget's log, have none. */
async function entryOfRecord(record: WarcRecord, block: Uint8Array): Promise<Entry | undefined> {
  const { headers, id, url, origin } = record;
  const kind = headers.get("warc-type")?.toLowerCase() ?? "";
  if (kind === "revisit") return { id, skipped: "a revisit, with no content of its own" };
  if (!["response", "resource", "conversion"].includes(kind) || ABOUT_THE_CRAWL.test(url ?? "")) return undefined;
  if (url?.endsWith("/robots.txt")) return { id, skipped: "rules for crawlers" };

  const isHttp = kind === "response" && /^(?:application\/http|$)/i.test(headers.get("content-type") ?? "");
  const { head, body: stored } = isHttp ? splitMessage(block) : { head: "", body: block };
  const status = isHttp ? /^HTTP\/\S+ +(\d{3})/.exec(head)?.[1] : "200";
  if (!status) return { id, failed: "not an HTTP response" };
  if (status !== "200" && status !== "203") return { id, skipped: `HTTP status ${status}` };
  const served = isHttp ? headersOf(head) : headers;
  const { type, charset } = mediaTypeOf(served.get("content-type"));
  const isHtml = type === "text/html" || type === "application/xhtml+xml";
  if (!isHtml && !["", "text/plain", "text/markdown", "application/octet-stream"].includes(type)) {
    return { id, skipped: `${type} is not a page` };
  }
  if (!record.isWhole) return { id, failed: PAGE_TOO_LARGE };

  const isPart = headers.has("warc-truncated") || headers.has("warc-segment-number");
  const suspect = isPart ? "the archive holds only the start of it" : undefined;
  try {
    const body = await decodeBody(await dechunked(stored, served), served.get("content-encoding"), { isPart });
    if (body.length > LIMITS.pageBytes) return { id, failed: PAGE_TOO_LARGE };
    if (isHtml || (kind !== "conversion" && opensAsHtml(new TextDecoder().decode(body.subarray(0, 4096))))) {
      return pageEntry({ id, origin, url, site: siteOfUrl(url), suspect, html: body, charset });
    }
    if (!type.startsWith("text/") || isBinary(body)) return { id, skipped: "not a web page" };
    const language = languageOf(headers.get("warc-identified-content-language") ?? "");
    return rowEntry({ url, language, suspect, text: decodePage(body, charset) }, id, origin, {});
  } catch (error) {
    return { id, failed: causeOf(error) };
  }
}

/** Some crawlers store a body without its chunks and leave the header as it was, so the body is looked at too. */
async function dechunked(body: Uint8Array, served: Map<string, string>): Promise<Uint8Array> {
  if (!/chunked/i.test(served.get("transfer-encoding") ?? "")) return body;
  if (!/^[\da-f]+(?:;| *\r\n)/i.test(String.fromCharCode(...body.subarray(0, 20)))) return body;
  const view = Buffer.from(body.buffer, body.byteOffset, body.length);
  return (await bytesUpTo(new AsyncIterReader([view], null, true), Infinity))!;
}
