import { readDeclarations } from "../metadata/declarations.ts";
import type { ScannedPage } from "../scan/page.ts";
import { type HashedTokens, READ_LENGTH, tokensOfTexts } from "./wording.ts";

/** What a page says of itself, in the groups of {@link Claim}. */
export interface Claims extends HashedTokens {
  /** The start of its own address, up to the path; empty where it gives none. */
  origin: string;
}

/** The groups of a page's claims. The kind is its declared type, its generator and the telling parts of its address. */
export const Claim = { title: 0, description: 1, kind: 2 } as const;

const ADDRESS = /^(https?:\/\/(?:([^./]*)\.(?=[^/]*\.))?[^/]*)([^?#]*)/;
/** A folder or file named by a headline says nothing of the page's kind. */
const SLUG = /-.*-/;

/** Reads a page's title, description and address. */
export function readClaims(page: ScannedPage): Claims {
  const { title, canonical, meta } = readDeclarations(page);
  const address = (canonical ?? meta.get("og:url") ?? "").slice(0, 2 * READ_LENGTH);
  const [, origin = "", subdomain = "", path = ""] = ADDRESS.exec(address) ?? [];
  const folders = origin && path.length < 2
    ? ["homepage"]
    : path.split("/").map((name) => SLUG.test(name) ? "slug" : name);
  const kind = [meta.get("og:type"), meta.get("generator"), subdomain, ...folders].join(" ");
  const texts = [title, meta.get("description") ?? meta.get("og:description"), kind];
  const { hashes, starts } = tokensOfTexts(texts.map((text = "") => text.slice(0, READ_LENGTH)));
  return { hashes, starts, origin };
}
