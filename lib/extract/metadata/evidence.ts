import type { Metadata } from "../../core/document.ts";
import { keyOf } from "../../text/letters.ts";
import { linkedData } from "../scan/json.ts";
import type { ScannedPage } from "../scan/page.ts";
import { webAddress } from "./address.ts";
import { type Declarations, readDeclarations } from "./declarations.ts";
import { type LinkedData, readLinkedData } from "./linked_data.ts";

/** What the title, the author and the date are all worked out from. The costly parts are read when first asked for. */
export class Evidence {
  readonly declared: Declarations;
  /** The address that the page declares as its own. */
  readonly canonical?: URL;
  /** The address that it came from, else the canonical one, else that of its `base` element. */
  readonly address?: URL;
  /** Its language and perhaps its region, such as "en-GB". */
  readonly locale: string;
  #linked?: LinkedData;
  #siteNames?: string[];

  constructor(readonly page: ScannedPage, given: Metadata) {
    const { base: baseHref, canonical, language, meta } = this.declared = readDeclarations(page);
    const url = webAddress(given.url), base = webAddress(baseHref, url?.href) ?? url;
    this.canonical = webAddress(given.canonical) ?? webAddress(canonical, base?.href) ??
      webAddress(meta.get("og:url"), base?.href);
    this.address = url ?? this.canonical ?? base;
    this.locale = (language || meta.get("og:locale") || given.language || "").slice(0, 20);
  }

  /** What its JSON-LD says. */
  get linked(): LinkedData {
    return this.#linked ??= readLinkedData(linkedData(this.page));
  }

  /** Whether this key is that of the site's name, by what the page declares and by its host. */
  isSiteName(key: string): boolean {
    const names = this.#siteNames ??= siteNamesOf(this.declared, this.address);
    return names.includes(key) || names.includes(key.replace(/^the|(?:blog|forums?|com)$/g, ""));
  }
}

function siteNamesOf({ meta }: Declarations, address: URL | undefined): string[] {
  const labels = address?.hostname.replace(/^www\./, "").split(".") ?? [];
  const names = [meta.get("og:site_name"), meta.get("application-name"), labels.join(""), ...labels.slice(0, -1)];
  return names.map((name) => name ? keyOf(name.slice(0, 200)) : "").filter(Boolean);
}
