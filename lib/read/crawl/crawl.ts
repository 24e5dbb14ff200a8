import { createHash } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, UsageError } from "../../core/errors.ts";
import { checkOptions } from "../../core/options.ts";
import { Crawler } from "./crawler.ts";
import { FolderStore } from "./folder_store.ts";
import { CRAWL_OPTIONS, type CrawlOptions, type CrawlSettings } from "./options.ts";
import { proxyFor } from "./sockets.ts";
import { State } from "./state.ts";
import type { Store } from "./store.ts";
import { type CrawlSummary, describeMisses } from "./summary.ts";
import { Seeds } from "./urls.ts";
import { WarcStore } from "./warc_store.ts";

/**
 * Fetches pages into `output`: a WARC if it ends in .warc or .warc.gz, else a folder. The output appears when the crawl
 * ends, and the same call finishes a crawl that was stopped. It throws if no page could be had. A page of an earlier
 * `output` that has not changed, or that fails now, keeps its copy.
 */
export async function crawlInto(
  urls: string | URL | Iterable<string | URL>,
  output: string,
  options?: CrawlOptions,
): Promise<CrawlSummary> {
  const settings = checkOptions("crawl", CRAWL_OPTIONS, options);
  const isList = typeof urls === "object" && urls !== null && Symbol.iterator in urls;
  const seeds = new Seeds(isList ? [...urls] : [urls], settings.headers);
  const isProxied = seeds.urls.some((url) => proxyFor(new URL(url)));
  // Without its last separator, so that the unfinished crawl lies beside a folder and not in it.
  const path = join(output, ".").replace(/(?<=.)[\\/]$/, "");
  const store = storeFor(output, path, settings);
  mkdirSync(dirname(path), { recursive: true });

  using state = new State(`${path}.state`);
  const earlier = await store.readEarlier();
  const done = state.resume(planOf(seeds, settings), (page) => store.holds(page));
  const resumed = new Map(done.flatMap(({ url, stored }) => stored ? [[url, stored] as const] : []));
  const crawler = new Crawler(seeds, settings, store, state);
  const { outcomes, found } = crawler;
  let kept = 0;
  try {
    await store.resumeWith(resumed);
    await crawler.run(done, earlier);
    const failed = [...outcomes.entries().filter(({ copy }) => copy === "kept"), ...outcomes.deadEnds()];
    for (const url of new Set([...failed.map(({ url }) => url), ...crawler.unreached])) {
      if ((await store.earlierCopy(new URL(url)))?.keep()) kept++;
    }
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    const advice = "Mend that and repeat the crawl: it resumes.";
    throw new Error(`The crawl could not write "${output}": ${messageOf(error)}. ${advice}`, { cause: error });
  }

  const misses = { skipped: outcomes.misses("skipped"), failed: outcomes.misses("failed") };
  const fetched = outcomes.entries().filter(({ stored }) => stored);
  if (fetched.length > 0) store.finish();
  else rmSync(`${path}.part`, { recursive: true });
  state.remove();
  if (fetched.length === 0) {
    const stands = earlier.length > 0 ? `. The earlier crawl in "${output}" is kept.` : "";
    throw new Error(`No page was fetched. ${describeMisses(misses).slice(0, 5).join("; ")}${stands}`);
  }
  const unchanged = fetched.filter(({ copy }) => copy === "unchanged").length;
  const counts = { saved: fetched.length + kept, resumed: resumed.size, unchanged, kept };
  return { output, ...counts, ...misses, unvisited: found.size - outcomes.size, isProxied };
}

function storeFor(output: string, path: string, settings: CrawlSettings): Store {
  if (/\.warc(\.gz)?$/i.test(output)) return new WarcStore(path, settings);
  if (/\.(gz|jsonl?|csv|tsv|parquet|zip|txt|html?)$|^\.*$/i.test(path)) {
    throw new UsageError(`A crawl writes a .warc.gz, a .warc or a folder of its own, and not "${output}".`);
  }
  return new FolderStore(path, settings);
}

/** What decides which pages a crawl reaches. The rest may change between a run and its resumption. */
function planOf({ urls }: Seeds, { depth, include, exclude, sitemaps }: CrawlSettings): unknown {
  const digest = createHash("sha256").update(urls.toSorted().join("\n")).digest("hex");
  return { urls: digest, depth: String(depth), include: include.map(String), exclude: exclude.map(String), sitemaps };
}
