import { Buffer } from "node:buffer";
import { unescape } from "node:querystring";
import { UsageError } from "../../core/errors.ts";

/** The http or https URL that `text` names, in one spelling, without its fragment and without credentials. */
export function webUrl(text: string, base?: URL): URL | undefined {
  const url = URL.parse(text, base);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return undefined;
  url.hash = url.username = url.password = "";
  return url.href.includes("%") ? new URL(normalEscapes(url.href)) : url;
}

/** Escapes in upper case, and those of unreserved characters undone, which RFC 3986 makes the same URL. */
export function normalEscapes(text: string): string {
  return text.replace(/%[\da-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
  });
}

/** The host of a URL, with its port. A site's "www." is the same host. */
export function hostOf(url: URL): string {
  return url.host.replace(/^www\./, "");
}

/** The URLs that a crawl starts from, and what may be sent to each. */
export class Seeds {
  /** Each once, in the order given. */
  readonly urls: readonly string[];
  readonly hosts: ReadonlySet<string>;
  #headersByOrigin = new Map<string, Record<string, string>>();

  /** `headers`, like a password in a URL, are for the origins given and no other. */
  constructor(given: readonly (string | URL)[], headers: Readonly<Record<string, string>>) {
    if (given.length === 0) throw new UsageError('There is no URL to crawl. Give one, such as "https://example.com/".');
    headers = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
    const urls = given.map((text) => {
      const url = webUrl(String(text)) ?? refuse(String(text));
      const { username, password } = new URL(text);
      const login = Buffer.from(unescape(`${username}:${password}`)).toString("base64");
      const known = this.#headersByOrigin.get(url.origin) ?? headers;
      this.#headersByOrigin.set(url.origin, username ? { ...known, authorization: `Basic ${login}` } : known);
      return url;
    });
    this.urls = [...new Set(urls.map((url) => url.href))];
    this.hosts = new Set(urls.map(hostOf));
    if (this.hosts.size > 1 && Object.keys(headers).length > 0) {
      const [first, second] = this.hosts;
      throw new UsageError(`Headers meant for ${first} would also go to ${second}. Crawl one host at a time.`);
    }
  }

  /** The user's headers for this URL. They follow a site from http to https, and never back. */
  headersFor(url: URL): Record<string, string> {
    return this.#headersByOrigin.get(url.origin) ?? this.#headersByOrigin.get(`http://${url.host}`) ?? {};
  }
}

function refuse(text: string): never {
  const shown = text.replace(/(?<=^|\/\/)[^/]{1,500}@/, "");
  const hint = !shown.includes("://") && webUrl(`https://${shown}`) ? ` Did you mean "https://${shown}"?` : "";
  throw new UsageError(`"${shown}" is not an http or https URL.${hint}`);
}
