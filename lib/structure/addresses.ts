import type { Document } from "../core/document.ts";
import { LIMITS } from "../core/limits.ts";

/** Nothing in such a path can be read as a scheme or a host, by a browser or after Markdown has decoded its entities. */
const PATH = /^\/?[\p{L}\p{N}_.~%-]+(?:[/?#][^\s\\]*)?$/u;

/** The address that a document's links are relative to, if it is known. */
export function baseOf({ base, url, canonical }: Document): string | undefined {
  const own = webAddress(url) ?? webAddress(canonical);
  return webAddress(base, own) ?? own;
}

/** A web or mail address: in full, or as a path where `base` is unknown. Any other address is unsafe, and gives none. */
export function safeAddress(written: string | undefined, base: string | undefined): string | undefined {
  const address = written?.trim();
  if (!address || address.startsWith("#") || address.length > LIMITS.urlLength) return undefined;
  if (/^mailto:/i.test(address)) return URL.parse(address)?.href;
  return webAddress(address, base ?? (address.startsWith("//") ? "https://host/" : undefined)) ??
    PATH.exec(address.replaceAll(" ", "%20"))?.[0];
}

function webAddress(reference: string | undefined, base?: string): string | undefined {
  const url = reference ? URL.parse(reference, base) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== "http:") return undefined;
  if (url.username || url.password) url.username = url.password = "";
  return url.href;
}
