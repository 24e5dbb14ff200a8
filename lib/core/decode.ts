import { Buffer, isAscii, isUtf8 } from "node:buffer";
import { labelToName } from "@exodus/bytes/encoding-lite.js";
import { EncodingDetector } from "chardetng-wasm/dist/chardetng_wasm.js";
import sniff from "html-encoding-sniffer";

const ESCAPE = 0x1b;

/** Whether bytes are UTF-8. ISO-2022-JP, with its escapes, and UTF-16, with its zeros, can pass for ASCII. */
function isUtf8Text(bytes: Uint8Array): boolean {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return isAscii(bytes) ? !buffer.includes(ESCAPE) && !buffer.includes(0) : isUtf8(bytes);
}

/** Whether bytes are UTF-8 with a few strays. In a legacy charset, far more characters fail than happen to decode. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  const beyondAscii = new TextDecoder().decode(bytes).replace(/\p{ASCII}+/gu, "");
  return beyondAscii.replaceAll("\ufffd", "").length > beyondAscii.length * 0.6;
}

/** The guess of Firefox's detector. It is not told that the bytes end, since a page may be cut within a character. */
function detected(bytes: Uint8Array): string {
  const detector = EncodingDetector.new();
  try {
    detector.feed(bytes, false);
    return detector.guess(undefined, true);
  } finally {
    detector.free();
  }
}

/** The charset of a page. Valid UTF-8 outranks any label, since pages get saved again under their old one. */
function charsetOf(bytes: Uint8Array, served = ""): string {
  if (isUtf8Text(bytes)) return "UTF-8";
  // Many servers say UTF-8 of every file. If the bytes do not bear that out, the page's own label goes first.
  const isServedUtf8 = labelToName(served) === "UTF-8";
  const transportLayerEncodingLabel = isServedUtf8 && !isMostlyUtf8(bytes) ? undefined : served;
  const label = sniff(bytes, { defaultEncoding: "", transportLayerEncodingLabel, maxPrescanBytes: 65_536 });
  return label || (isServedUtf8 || isMostlyUtf8(bytes) ? "UTF-8" : detected(bytes));
}

/** A page's bytes as a string. `served` is the charset in its HTTP header, or the one that the user named. */
export function decodePage(page: Uint8Array | string, served?: string): string {
  return typeof page === "string" ? page : new TextDecoder(charsetOf(page, served)).decode(page);
}

/** Why a text is `suspect`, if it holds more U+FFFD than a few stray bytes would leave. */
export function garbledReason(text: string): string | undefined {
  let count = 0;
  for (let at = -1; (at = text.indexOf("\ufffd", at + 1)) >= 0;) count++;
  return count >= Math.max(3, text.length / 500) ? "many characters could not be decoded" : undefined;
}

/** A page as UTF-8: the same bytes, if they are that already. */
export function utf8Of(page: Uint8Array | string, served?: string): Uint8Array {
  return typeof page !== "string" && isUtf8Text(page) ? page : new TextEncoder().encode(decodePage(page, served));
}
