import { Buffer } from "node:buffer";
import { LIMITS } from "../core/limits.ts";
import type { Entry } from "../core/source.ts";
import { siteOfUrl } from "./addresses.ts";
import { peek } from "./bytes.ts";
import type { InputPlace } from "./formats.ts";
import { headersOf, mediaTypeOf, splitMessage } from "./message.ts";
import { PAGE_TOO_LARGE, pageEntry } from "./page.ts";

/**
 * Reads a page that a browser saved as a single file (RFC 2557). The page is the first part; its images follow.
 * postal-mime is not used: it joins the page with its frames, gives neither its bytes nor its address, and took seven
 * times as long on a page with 1 MB of images.
 */
export async function* readMhtml(
  chunks: AsyncIterable<Uint8Array>,
  { name, origin }: InputPlace,
): AsyncGenerator<Entry> {
  const [start, all] = await peek(chunks, LIMITS.pageBytes);
  // Damage to a packed file shows only at its end.
  for await (const _ of all);
  const outer = headersOf(splitMessage(start).head);
  const [, quoted, bare] = /boundary=(?:"([^"]+)"|([^;\s]+))/i.exec(outer.get("content-type") ?? "") ?? [];
  let part = start;
  if (quoted ?? bare) {
    const boundary = `\n--${quoted ?? bare}`;
    const from = start.indexOf(boundary) + 1;
    const to = start.indexOf(boundary, from);
    if (to < 0) return yield { id: name, failed: start.length < LIMITS.pageBytes ? "cut off" : PAGE_TOO_LARGE };
    part = start.subarray(from, start[to - 1] === 13 ? to - 1 : to);
  }
  const { head, body } = splitMessage(part);
  const headers = headersOf(head);
  const { type, charset } = mediaTypeOf(headers.get("content-type"));
  if (!type.includes("html")) return yield { id: name, failed: "not a saved web page" };
  const url = /^https?:.*/.exec(headers.get("content-location") ?? "")?.[0];
  const html = decoded(body, headers.get("content-transfer-encoding")?.toLowerCase());
  yield pageEntry({ id: name, origin, url, site: siteOfUrl(url), html, charset });
}

function decoded(body: Uint8Array, encoding: string | undefined): Uint8Array {
  const text = Buffer.from(body).toString("latin1");
  if (encoding === "base64") return Buffer.from(text, "base64");
  if (encoding !== "quoted-printable") return body;
  const plain = text.replace(
    /=(?:\r?\n|([\da-f]{2}))/gi,
    (_, hex) => hex ? String.fromCharCode(parseInt(hex, 16)) : "",
  );
  return Buffer.from(plain, "latin1");
}
