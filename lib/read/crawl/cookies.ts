import type { CookieJar } from "tough-cookie";
import type { Reply } from "./request.ts";

/** The cookies that a host's redirects set, as consent walls and load balancers do. They stay in memory. */
export class Cookies {
  #jar?: CookieJar;
  /** For each URL that redirected, the cookies that it was asked with. */
  #redirectedWith = new Map<string, string>();

  /** The `Cookie` header for a URL, or "". */
  headerFor(url: URL): string {
    return this.#jar?.getCookieStringSync(url.href) ?? "";
  }

  /** Takes note of the answer to a request. */
  async note(url: URL, { location, cookies }: Reply): Promise<void> {
    if (!location) return void this.#redirectedWith.delete(url.href);
    this.#redirectedWith.set(url.href, this.headerFor(url));
    if (cookies.length === 0) return;
    this.#jar ??= new (await import("tough-cookie")).CookieJar(undefined, { looseMode: true });
    for (const cookie of cookies) this.#jar.setCookieSync(cookie, url.href, { ignoreError: true });
  }

  /** Whether a URL that redirected may answer otherwise now, since its cookies have changed. */
  areNewFor(url: URL): boolean {
    const earlier = this.#redirectedWith.get(url.href);
    return earlier !== undefined && earlier !== this.headerFor(url);
  }
}
