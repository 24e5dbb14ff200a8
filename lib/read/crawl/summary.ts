import { LIMITS } from "../../core/limits.ts";
import { counted, formatNumber } from "../../text/format.ts";
import type { StateEntry } from "./state.ts";
import { GONE } from "./visit.ts";

/** A URL that gave no page, and why. */
export interface Miss {
  url: string;
  reason: string;
}

/** What a crawl did. */
export interface CrawlSummary {
  /** The WARC or folder. */
  output: string;
  /** Pages in the output. */
  saved: number;
  /** How many of them an interrupted run had saved. */
  resumed: number;
  /** How many of them the server said had not changed since the crawl before. */
  unchanged: number;
  /** How many of them are the crawl before's copies of pages that could not be fetched. */
  kept: number;
  /** Whether a proxy was used. */
  isProxied: boolean;
  /** Left on purpose: disallowed, not a page, a trap. */
  skipped: Miss[];
  /** Wanted, but not had. */
  failed: Miss[];
  /** URLs still waiting when `maxPages` was reached. */
  unvisited: number;
}

/** The last outcome of each URL. */
export class Outcomes {
  #entries = new Map<string, StateEntry>();
  /** Pages for the output, with those that keep their earlier copy. */
  saved = 0;

  add({ found: _, ...entry }: StateEntry): void {
    const known = this.get(entry.url);
    const isSaved = (outcome?: StateEntry): number => Number(Boolean(outcome?.stored ?? outcome?.copy));
    const latest = known?.stored ? { ...known, depth: entry.depth } : entry;
    this.saved += isSaved(latest) - isSaved(known);
    this.#entries.set(entry.url, latest);
  }

  entries(): StateEntry[] {
    return [...this.#entries.values()];
  }

  get(url: string): StateEntry | undefined {
    return this.#entries.get(url);
  }

  get size(): number {
    return this.#entries.size;
  }

  /** Whether a redirect from `url` to `target` closes a loop. */
  loops(url: string, target: string | undefined): boolean {
    for (let hops = 0; target && hops <= LIMITS.hops; hops++, target = this.get(target)?.redirect) {
      if (target === url) return true;
    }
    return false;
  }

  /** The URLs that redirect to neither a page nor a 404 or 410, as behind a login wall. */
  deadEnds(): StateEntry[] {
    return this.entries().filter((entry) => {
      let end: StateEntry | undefined = entry;
      for (let hops = 0; end?.redirect && hops <= LIMITS.hops; hops++) end = this.get(end.redirect);
      if (end === entry) return entry.skipped?.startsWith("redirects");
      return !end?.stored && !GONE.test(end?.failed ?? "");
    });
  }

  misses(kind: "skipped" | "failed"): Miss[] {
    const misses = this.entries().flatMap(({ url, [kind]: reason }) => reason ? { url, reason } : []);
    return misses.sort((a, b) => a.url < b.url ? -1 : 1);
  }
}

/** A line for each reason why URLs gave no page, with its count and its first URL. */
export function describeMisses({ skipped, failed }: Pick<CrawlSummary, "skipped" | "failed">): string[] {
  return Object.entries({ failed, skipped }).flatMap(([kind, misses]) =>
    [...Map.groupBy(misses, ({ reason }) => reason)]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([reason, same]) => `${same.length} ${kind}, ${reason}: ${same[0].url}${same.length > 1 ? ", …" : ""}`)
  );
}

/** What the user must be told of a crawl, besides what it saved. */
export function describeWarnings(summary: CrawlSummary): string[] {
  const { kept, saved, isProxied } = summary;
  const keptLine = `${formatNumber(kept)} of ${counted(saved, "page")} could not be fetched, and kept the earlier copy`;
  const proxyLine =
    "Fetched through a proxy: links to private addresses that cannot be seen from here are its to guard";
  return [...kept > 0 ? [keptLine] : [], ...describeMisses(summary), ...isProxied ? [proxyLine] : []];
}
