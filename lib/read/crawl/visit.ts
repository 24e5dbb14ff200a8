import { decodePage } from "../../core/decode.ts";
import { messageOf } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Pattern } from "../../core/options.ts";
import { errorPageIn } from "../../text/error_pages.ts";
import { pageEntry } from "../page.ts";
import type { CrawlTask } from "./frontier.ts";
import type { Host } from "./host.ts";
import { type PageLinks, readLinks } from "./links.ts";
import type { Reply, Served } from "./request.ts";
import type { Robots } from "./robots.ts";
import { readSitemap, type Sitemap } from "./sitemap.ts";
import type { EarlierCopy } from "./store.ts";
import { trapIn, TRUSTED_DEPTH } from "./traps.ts";
import { hostOf } from "./urls.ts";

/** What came of one URL. */
export interface Visit {
  /** The page to save. */
  page?: Reply;
  redirect?: string;
  /** Why it was left on purpose. */
  skipped?: string;
  /** Why it could not be had. */
  failed?: string;
  /** Set where the earlier crawl's copy stands: the server said that it is current, or else the page failed. */
  copy?: "unchanged" | "kept";
  /** Set where a failure may hide pages that the earlier crawl reached this way. */
  isBlocked?: boolean;
  /** What to fetch next. */
  found?: CrawlTask[];
}

const HTML_TYPE = /^$|^text\/html$|^application\/xhtml\+xml$/;
const TEXT_TYPE = /^text\/(plain|markdown)$/;
const SITEMAP_TYPE = /[/+]xml$|gzip$|octet-stream$/;

/** The answers which say that a page is no more. */
export const GONE: RegExp = /^HTTP (?:404|410)$/;

/** Fetches one URL, and falls back on its `earlier` copy if it fails for any reason but that it is gone. */
export async function revisit(task: CrawlTask, host: Host, earlier?: EarlierCopy): Promise<Visit> {
  const outcome: Visit = await visit(task, host, earlier).catch((error) => ({ failed: messageOf(error) }));
  if (outcome.failed === undefined || GONE.test(outcome.failed)) return outcome;
  if (!earlier) return { ...outcome, isBlocked: true };
  const found = [...outcome.found ?? [], ...linksOf(task, earlier, host)];
  // The sitemaps are looked for once the first page has come.
  return { failed: outcome.failed, copy: "kept", found, isBlocked: task.depth === 0 && host.settings.depth >= 2 };
}

/** Fetches one URL, if robots.txt allows it, and decides what it is. It throws on a fault of the network. */
export async function visit(task: CrawlTask, host: Host, earlier?: Served): Promise<Visit> {
  const url = new URL(task.url);
  const trap = task.depth > 0 && (trapIn(url) ?? (task.depth > TRUSTED_DEPTH && host.novelty.trap));
  if (trap) return { skipped: trap };
  const robots = await host.robots(url.origin, task.from);
  if (!robots.allows(url)) return task.sitemap === "guessed" ? {} : { skipped: "disallowed by robots.txt" };

  const maxBytes = (type: string): number => {
    if (task.sitemap || (task.depth === 0 && SITEMAP_TYPE.test(type))) return LIMITS.sitemapBytes;
    return HTML_TYPE.test(type) || TEXT_TYPE.test(type) ? LIMITS.pageBytes : 0;
  };
  const reply = await host.get({ url, from: task.from, maxBytes, headers: earlier && conditionsOf(earlier) });
  const { location, status, type } = reply;
  if (location) return redirect(task, location, reply, host);
  if (reply.cut) return { failed: `over the limit of ${maxBytes(type)} bytes` };
  if (status === 304 && earlier) {
    return { copy: "unchanged", found: [...sitemapsOf(task, robots, host), ...linksOf(task, earlier, host)] };
  }

  const sitemap = status < 300 && (task.sitemap || (task.depth === 0 && type !== "text/html"));
  const listed = sitemap ? readSitemap(reply.body) : undefined;
  if (listed) return followSitemap(task, listed, reply, host);
  if (task.sitemap === "guessed") return { isBlocked: status >= 400 && !GONE.test(`HTTP ${status}`) };
  if (status !== 200 && status !== 203) return { failed: `HTTP ${status}` };
  if (task.sitemap) return { failed: "not a sitemap" };
  if (!HTML_TYPE.test(type) && !TEXT_TYPE.test(type)) {
    return { [earlier ? "failed" : "skipped"]: `not a page: ${type}` };
  }

  const sitemaps = sitemapsOf(task, robots, host);
  // What is counted as saved must be readable.
  const entry = pageEntry({ id: task.url, origin: "", html: reply.body, charset: reply.charset });
  if ("failed" in entry) return { failed: entry.failed, found: sitemaps };
  // Most pages of a crawl are at its last depth, where only a stub that may redirect is worth parsing.
  const stub = HTML_TYPE.test(type) && reply.body.length < 16_384 ? parsed(task, reply) : undefined;
  if (stub?.refresh && stub.refresh.href !== task.url && stub.text.length < 500) {
    return redirect(task, stub.refresh, reply, host);
  }
  const wall = earlier && wallIn(task, reply, stub);
  if (wall && !wallIn(task, earlier)) return { failed: `${wall} with HTTP ${status}`, found: sitemaps };
  return { page: reply, found: [...sitemaps, ...linksOf(task, reply, host, stub)] };
}

/** What a server sent in place of the page, if it did: many send a bot check or an error as a success. */
function wallIn(task: CrawlTask, page: Served, known?: PageLinks): string | undefined {
  return errorPageIn(known ?? parsed(task, page))?.reason;
}

/** The headers that ask for a page only if it differs from this copy. */
function conditionsOf({ headers: { etag, "last-modified": modified } }: Served): Record<string, string> {
  return { ...etag && { "if-none-match": etag }, ...modified && { "if-modified-since": modified } };
}

/** The sitemaps to read, which count as links from a starting page. */
function sitemapsOf(task: CrawlTask, robots: Robots, { settings, seeds, network }: Host): CrawlTask[] {
  const url = new URL(task.url);
  if (task.depth > 0 || settings.depth < 2 || !settings.sitemaps || !seeds.hosts.has(hostOf(url))) return [];
  const next = { depth: 1, from: network };
  if (robots.sitemaps.length === 0) return [{ url: `${url.origin}/sitemap.xml`, ...next, sitemap: "guessed" }];
  return robots.sitemaps.map(({ href }) => ({ url: href, ...next, sitemap: "named" }));
}

function parsed(task: CrawlTask, { body, charset, headers }: Served): PageLinks {
  return readLinks(decodePage(body, charset), new URL(task.url), headers["x-robots-tag"] ?? "");
}

/** The links of a page that are to be followed. `known` saves parsing it again. */
function linksOf(task: CrawlTask, page: Served, host: Host, known?: PageLinks): CrawlTask[] {
  if (task.depth >= host.settings.depth || !HTML_TYPE.test(page.type)) return [];
  const { links, text } = known ?? parsed(task, page);
  if (host.settings.depth > TRUSTED_DEPTH) host.novelty.read(text);
  const next = { depth: task.depth + 1, from: host.network };
  return links.filter((link) => isWanted(link, host)).map(({ href }) => ({ url: href, ...next }));
}

function redirect(task: CrawlTask, target: URL, reply: Reply, { seeds, settings, cookies }: Host): Visit {
  const hops = (task.hops ?? 0) + 1;
  if (hops > LIMITS.hops) return { failed: `over ${LIMITS.hops} redirects` };
  // Many sites send every unknown path to a page, which must not be taken for a sitemap and then never saved.
  if (task.sitemap === "guessed" && !/sitemap/i.test(target.pathname)) return {};
  // The user asked for the page behind a URL, wherever it has moved. Links stay on the hosts given.
  const mayLeave = task.depth === 0 || task.sitemap;
  if (!mayLeave && !seeds.hosts.has(hostOf(target))) return { skipped: "redirects to another host" };
  if (matchesAny(target, settings.exclude)) return { skipped: "redirects to an excluded URL" };
  const again = cookies.areNewFor(target) || undefined;
  return { redirect: target.href, found: [{ ...task, url: target.href, from: reply.network, hops, again }] };
}

/** A sitemap that the user gave stands for its pages, at depth 0. One that a site named is a link from the start. */
function followSitemap(task: CrawlTask, { pages, sitemaps }: Sitemap, { network: from }: Reply, host: Host): Visit {
  const hops = (task.hops ?? 0) + 1;
  if (sitemaps.length > 0 && hops > LIMITS.hops) return { failed: "sitemap indexes nested without end" };
  const home = hostOf(new URL(task.url));
  const parts = sitemaps.filter((url) => hostOf(url) === home || host.seeds.hosts.has(hostOf(url)));
  const depth = task.depth === 0 ? 0 : 2;
  const found: CrawlTask[] = [
    ...parts.map(({ href }) => ({ url: href, depth: task.depth, from, hops, sitemap: "named" as const })),
    ...pages.filter((url) => isWanted(url, host)).map(({ href }) => ({ url: href, depth, from })),
  ];
  return found.length > 0 ? { found } : { skipped: "a sitemap that lists no wanted page of the hosts given" };
}

/** Whether a link to this URL is followed. */
export function isWanted(
  url: URL,
  { seeds, settings: { include, exclude } }: Pick<Host, "seeds" | "settings">,
): boolean {
  return seeds.hosts.has(hostOf(url)) && !matchesAny(url, exclude) &&
    (include.length === 0 || matchesAny(url, include));
}

function matchesAny({ href }: URL, patterns: readonly Pattern[]): boolean {
  return patterns.some((pattern) => typeof pattern === "string" ? href.includes(pattern) : href.search(pattern) >= 0);
}
