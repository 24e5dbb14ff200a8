import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { AddressError } from "./address.ts";
import { Cookies } from "./cookies.ts";
import type { CrawlSettings } from "./options.ts";
import { Connections, type Reply, type Request } from "./request.ts";
import { parseRobots, type Robots } from "./robots.ts";
import { Novelty } from "./traps.ts";
import type { Seeds } from "./urls.ts";

const TRIES = 3;
const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504]);
/** A host that answers 429 so many times in a row is left alone. */
const MOST_REFUSALS = 3 * TRIES;
const DAY_MS = 86_400_000;

/** The manners owed to one host. Its caller makes one call at a time. */
export class Host {
  readonly novelty: Novelty = new Novelty();
  readonly cookies: Cookies = new Cookies();
  /** The network that last answered for this host. */
  network = "public";
  #connections = new Connections();
  #robots = new Map<string, { readAt: number; rules: Promise<Robots> }>();
  /** When the last request ended, and the seconds that must pass from then, by robots.txt and by the last answer. */
  #answeredAt = -Infinity;
  #crawlDelay = 0;
  #backOff = 0;
  /** Answers of 429 in a row, whatever their URLs. */
  #refusals = 0;
  #publicNames = new Set<string>();

  constructor(readonly settings: CrawlSettings, readonly seeds: Seeds, readonly signal: AbortSignal) {}

  /** The rules for this origin, at most a day old. It throws while robots.txt is unreachable, which forbids all. */
  robots(origin: string, from: string | undefined): Promise<Robots> {
    let known = this.#robots.get(origin);
    if (!known || Date.now() - known.readAt > DAY_MS) {
      known = { readAt: Date.now(), rules: this.#readRobots(origin, from) };
      this.#robots.set(origin, known);
    }
    return known.rules;
  }

  /** Fetches a URL when its turn comes, and tries again after a fault that may pass. */
  async get(request: Request): Promise<Reply> {
    for (let tries = 1;; tries++) {
      await this.#waitTurn();
      const pause = Math.max(this.settings.delay, 0.05) * 2 ** Math.max(tries, this.#refusals + 1);
      try {
        const reply = await this.#send(request);
        const passing = PASSING_STATUSES.has(reply.status);
        this.#refusals = reply.status === 429 ? this.#refusals + 1 : 0;
        this.#backOff = Math.max(passing ? pause : 0, reply.status >= 300 ? retryAfter(reply) : 0);
        if (!passing || tries === TRIES) return reply;
      } catch (error) {
        if (tries === TRIES || error instanceof AddressError || this.signal.aborted) throw error;
        this.#backOff = pause;
      } finally {
        this.#answeredAt = performance.now();
      }
    }
  }

  /** Lets go of the host's sockets. */
  rest(): void {
    this.#connections.close();
  }

  async #waitTurn(): Promise<void> {
    const { delay } = this.settings;
    if (this.#refusals >= MOST_REFUSALS) throw new Error(`left alone after ${this.#refusals} answers of HTTP 429`);
    const asked = Math.max(this.#crawlDelay, this.#backOff);
    if (asked > Math.max(LIMITS.waitSeconds, delay * 2 ** TRIES)) {
      throw new Error(`the host asks for a wait of ${Math.round(asked)} seconds`);
    }
    const wait = this.#answeredAt + 1000 * Math.max(delay, asked) - performance.now();
    if (wait > 0) await sleep(Math.ceil(wait), undefined, { signal: this.signal });
  }

  async #send(request: Request): Promise<Reply> {
    const { timeout, userAgent } = this.settings;
    const given = this.seeds.headersFor(request.url);
    const cookie = [given.cookie, this.cookies.headerFor(request.url)].filter(Boolean).join("; ");
    const own = { "user-agent": userAgent, accept: "text/html,*/*;q=0.8", ...request.headers };
    const headers = { ...own, ...given, ...cookie && { cookie } };
    // Once a name has been public it stays so, even for the user's own URLs: its DNS cannot turn them inward.
    const from = this.#publicNames.has(request.url.hostname) ? "public" : request.from;
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), timeout * 1000);
    try {
      const signal = AbortSignal.any([this.signal, late.signal]);
      const reply = await this.#connections.get({ ...request, from, headers }, signal);
      if (reply.network === "public") this.#publicNames.add(request.url.hostname);
      this.network = reply.network;
      await this.cookies.note(request.url, reply);
      return reply;
    } catch (error) {
      if (late.signal.aborted) throw new Error(`timed out after ${timeout} seconds`);
      // A name with several addresses fails once for each, under an empty message.
      const cause = error instanceof AggregateError ? error.errors[0] : error;
      throw cause.code === "ECONNRESET" ? new Error("the connection was reset") : cause;
    } finally {
      clearTimeout(timer);
    }
  }

  async #readRobots(origin: string, from: string | undefined): Promise<Robots> {
    const text = await this.#fetchRobots(new URL("/robots.txt", origin), from).catch((error) => {
      throw error instanceof AddressError ? error : new Error(`robots.txt is unreachable: ${messageOf(error)}`);
    });
    const robots = parseRobots(text, origin, this.settings.userAgent);
    this.#crawlDelay = Math.max(this.#crawlDelay, robots.delay);
    return robots;
  }

  /** By RFC 9309, a 4xx or endless redirects mean that there are no rules. A 429 says only "not now". */
  async #fetchRobots(url: URL, from: string | undefined): Promise<string> {
    for (let hops = 0; hops <= LIMITS.hops; hops++) {
      const { status, location, network, body, cut } = await this.get({
        url,
        from,
        maxBytes: () => LIMITS.robotsBytes,
      });
      if (status >= 500 || status === 429) throw new Error(`HTTP ${status}`);
      if (cut && body.length === 0) throw new Error("it is too large to unpack");
      // Half a rule is another rule.
      if (!location) return new TextDecoder().decode(cut ? body.subarray(0, body.lastIndexOf(10) + 1) : body);
      [url, from] = [location, network];
    }
    return "";
  }
}

/** `Retry-After` in seconds. A date is measured against the server's own clock. */
function retryAfter({ headers: { "retry-after": value = "", date = "" } }: Reply): number {
  if (/^\d+$/.test(value)) return Number(value);
  return (Date.parse(value) - (Date.parse(date) || Date.now())) / 1000 || 0;
}
