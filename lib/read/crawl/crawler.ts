import { Job } from "../../core/progress.ts";
import { type CrawlTask, FoundUrls, Queue } from "./frontier.ts";
import { Host } from "./host.ts";
import type { CrawlSettings } from "./options.ts";
import type { State, StateEntry } from "./state.ts";
import type { EarlierCopy, Store } from "./store.ts";
import { Outcomes } from "./summary.ts";
import { hostOf, type Seeds } from "./urls.ts";
import { isWanted, revisit, type Visit } from "./visit.ts";

/** Few enough to stay within the 256 open files that some systems allow. */
const HOSTS_AT_ONCE = 128;

interface Lane {
  host: Host;
  queue: Queue;
  busy: boolean;
}

/** Runs hosts side by side, each one URL at a time, and writes down each outcome before it goes on. */
export class Crawler {
  readonly outcomes: Outcomes = new Outcomes();
  readonly found: FoundUrls;
  /** The URLs whose earlier copies stand in for pages that were not reached. */
  readonly unreached: string[] = [];
  #lanes = new Map<string, Lane>();
  #waiting: Lane[] = [];
  #started = 0;
  #running = new Set<Promise<void>>();
  #writes = Promise.resolve();
  #stop = new AbortController();
  #fault: unknown;

  constructor(readonly seeds: Seeds, readonly settings: CrawlSettings, readonly store: Store, readonly state: State) {
    this.found = new FoundUrls(settings.depth < Infinity);
  }

  /**
   * Crawls whatever `done`, the entries of an interrupted run, left undone. What failed then is tried again. `earlier`
   * are the URLs in the output of the crawl before.
   */
  async run(done: readonly StateEntry[], earlier: readonly string[]): Promise<void> {
    const tasks: CrawlTask[] = [
      ...this.seeds.urls.map((url) => ({ url, depth: 0 })),
      ...done.flatMap(({ found }) => found ?? []),
    ];
    // Cookies are not stored, so the redirects that set them must be followed anew.
    const needsCookies = tasks.some(({ again }) => again);
    for (const entry of done) if (!entry.failed && !(needsCookies && entry.redirect)) this.outcomes.add(entry);
    for (const task of tasks.filter(({ again }) => !again)) {
      const depth = this.outcomes.get(task.url)?.depth ?? Infinity;
      if (this.found.add(task) && task.depth < depth) this.#enqueue(task);
    }
    if (this.outcomes.saved >= this.settings.maxPages) return;

    using job = new Job();
    job.signal?.addEventListener("abort", () => this.#fail(job.signal!.reason), { signal: this.#stop.signal });
    await this.#finishLanes(job);
    if (!this.#stop.signal.aborted) this.#enqueueHidden(earlier);
    await this.#finishLanes(job);
    this.#stop.abort();
    if (this.#fault) throw this.#fault;
  }

  /** A sitemap or a redirect that fails hides the pages behind it, so the earlier pages not reached are asked for. */
  #enqueueHidden(earlier: readonly string[]): void {
    const hadPage = new Set(earlier);
    const walled = this.outcomes.deadEnds().filter(({ url }) => hadPage.has(url));
    const blocked = [...this.outcomes.entries().filter(({ isBlocked }) => isBlocked), ...walled];
    if (blocked.length === 0) return;
    const depth = this.settings.depth < Infinity ? this.settings.depth : 1;
    const isSeedBlocked = blocked.some(({ depth }) => depth === 0);
    for (const url of earlier.filter((url) => !this.found.has(url))) {
      const name = hostOf(new URL(url));
      const task = { url, depth, from: this.#lanes.get(name)?.host.network ?? "public" };
      if (isWanted(new URL(url), this) && this.found.add(task)) this.#enqueue(task);
      // A starting URL may have led to another host, which is not ours to crawl without it.
      else if (isSeedBlocked && !this.seeds.hosts.has(name)) this.unreached.push(url);
    }
  }

  async #finishLanes(job: Job): Promise<void> {
    this.#startLanes(job);
    while (this.#running.size > 0) await Promise.all(this.#running);
  }

  #enqueue(task: CrawlTask): void {
    const name = hostOf(new URL(task.url));
    let lane = this.#lanes.get(name);
    if (!lane) {
      lane = { host: new Host(this.settings, this.seeds, this.#stop.signal), queue: new Queue(), busy: false };
      this.#lanes.set(name, lane);
    }
    lane.queue.push(task);
    if (!lane.busy) this.#waiting.push(lane);
    lane.busy = true;
  }

  #startLanes(job: Job): void {
    while (this.#started < this.#waiting.length && this.#running.size < HOSTS_AT_ONCE && !this.#stop.signal.aborted) {
      const lane = this.#waiting[this.#started++];
      const running = this.#drain(lane, job).catch((error) => this.#fail(error)).finally(() => {
        this.#running.delete(running);
        this.#startLanes(job);
      });
      this.#running.add(running);
    }
  }

  async #drain(lane: Lane, job: Job): Promise<void> {
    try {
      for (let task; !this.#stop.signal.aborted && (task = lane.queue.take());) {
        if (!this.found.isBest(task)) continue;
        const earlier = await this.store.earlierCopy(new URL(task.url));
        const outcome = await revisit(task, lane.host, earlier);
        // One write at a time, and none after one has failed: the state must describe the output exactly.
        await (this.#writes = this.#writes.then(this.#record.bind(this, task, outcome, earlier)));
        this.#startLanes(job);
        const { saved, size } = this.outcomes;
        const share = Math.max(size / this.found.size, saved / this.settings.maxPages);
        await job.report({ label: "crawl", pages: saved, share });
      }
    } finally {
      lane.busy = false;
      lane.host.rest();
    }
  }

  async #record(
    { url, depth }: CrawlTask,
    { page, found = [], ...outcome }: Visit,
    earlier?: EarlierCopy,
  ): Promise<void> {
    if (this.#stop.signal.aborted) return;
    const isLoop = !found.some(({ again }) => again) && this.outcomes.loops(url, outcome.redirect);
    const entry: StateEntry = isLoop
      ? { url, depth, failed: "a redirect loop", copy: earlier && "kept" }
      : { url, depth, ...outcome, found: found.filter((task) => this.found.add(task)) };
    if (!this.outcomes.get(url)?.stored) {
      // The copy of a page that failed is kept only at the end, since a resumed run tries the page again.
      if (entry.copy === "unchanged") entry.stored = earlier!.keep();
      else if (page) entry.stored = await this.store.add(new URL(url), page);
    }
    this.state.append(entry);
    this.outcomes.add(entry);
    for (const task of entry.found ?? []) this.#enqueue(task);
    if (this.outcomes.saved >= this.settings.maxPages) this.#stop.abort();
  }

  #fail(error: unknown): void {
    this.#fault ??= error;
    this.#stop.abort();
  }
}
