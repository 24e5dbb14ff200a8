import type { Metadata } from "../../core/document.ts";
import { keyOf } from "../../text/letters.ts";
import type { ScannedPage } from "../scan/page.ts";
import { webAddress } from "./address.ts";
import { type Declarations, readDeclarations } from "./declarations.ts";
import { type LinkedData, readLinkedData } from "./linked_data.ts";

/** What the title, the author and the date are all worked out from. */
export interface Evidence {
  page: ScannedPage;
  declared: Declarations;
  linked: LinkedData;
  /** The address that the page declares as its own. */
  canonical?: URL;
  /** The address that it came from, else the canonical one, else that of its `base` element. */
  address?: URL;
  /** Its language and perhaps its region, such as "en-GB". */
  locale: string;
  /** Whether this key is that of the site's name, by what the page declares and by its host. */
  isSiteName(key: string): boolean;
}

/** Gathers what a page says of itself. */
export function evidenceOf(page: ScannedPage, given: Metadata): Evidence {
  const declared = readDeclarations(page), { meta } = declared;
  const url = webAddress(given.url), base = webAddress(declared.base, url?.href) ?? url;
  const canonical = webAddress(given.canonical) ?? webAddress(declared.canonical, base?.href) ??
    webAddress(meta.get("og:url"), base?.href);
  const address = url ?? canonical ?? base;
  let names: string[] | undefined;
  return {
    page,
    declared,
    linked: readLinkedData(declared.linkedData),
    canonical,
    address,
    locale: (declared.language || meta.get("og:locale") || given.language || "").slice(0, 20),
    isSiteName(key): boolean {
      names ??= siteNamesOf(declared, address);
      return names.includes(key) || names.includes(key.replace(/^the|(?:blog|forums?|com)$/g, ""));
    },
  };
}

function siteNamesOf({ meta }: Declarations, address: URL | undefined): string[] {
  const labels = address?.hostname.replace(/^www\./, "").split(".") ?? [];
  const names = [meta.get("og:site_name"), meta.get("application-name"), labels.join(""), ...labels.slice(0, -1)];
  return names.map((name) => name ? keyOf(name.slice(0, 200)) : "").filter(Boolean);
}
