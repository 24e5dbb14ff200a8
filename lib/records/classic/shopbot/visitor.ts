import { decodePage } from "../../../core/decode.ts";
import { messageOf } from "../../../core/errors.ts";
import { checkOptions } from "../../../core/options.ts";
import type { CrawlTask } from "../../../read/crawl/frontier.ts";
import { Host } from "../../../read/crawl/host.ts";
import { CRAWL_OPTIONS, type CrawlOptions } from "../../../read/crawl/options.ts";
import { Seeds } from "../../../read/crawl/urls.ts";
import { visit } from "../../../read/crawl/visit.ts";
import { type FlatPage, flatPage } from "../../page/page.ts";

/** How a shop is visited. The defaults are the crawler's. */
export type Manners = Pick<CrawlOptions, "delay" | "timeout" | "userAgent" | "headers">;

const { delay, timeout, userAgent, headers } = CRAWL_OPTIONS;

/** The schema of {@link Manners}. */
export const MANNERS = { delay, timeout, userAgent, headers };

/** Fetches one shop's pages as the crawler would: by its robots.txt, one at a time, and with pauses. */
export class Visitor {
  /** The address that the user gave, without a password. */
  readonly home: string;
  readonly #host: Host;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(home: string | URL, manners?: Manners) {
    const settings = checkOptions("Shop", CRAWL_OPTIONS, manners);
    const seeds = new Seeds([home], settings.headers);
    [this.home] = seeds.urls;
    this.#host = new Host(settings, seeds, new AbortController().signal);
  }

  /** The page at an address, after any redirects, or `undefined` if the answer is "not found". */
  get(url: string | URL): Promise<FlatPage | undefined> {
    const page = this.#turn.then(() => this.#follow({ url: String(url), depth: 0 }))
      .catch((cause) => Promise.reject(new Error(`${url} could not be fetched: ${messageOf(cause)}.`, { cause })))
      .finally(() => this.#host.rest());
    this.#turn = page.catch(() => {});
    return page;
  }

  async #follow(task: CrawlTask): Promise<FlatPage | undefined> {
    const { page, redirect, found, failed, skipped } = await visit(task, this.#host);
    if (page) return flatPage(decodePage(page.body, page.charset), task.url);
    if (redirect) return await this.#follow(found![0]);
    if (failed !== "HTTP 404") throw new Error(failed ?? skipped ?? "not a page");
  }
}
