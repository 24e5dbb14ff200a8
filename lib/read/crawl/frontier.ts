/** A URL to fetch, and how the crawl came to it. */
export interface CrawlTask {
  url: string;
  /** Links followed to get here. A redirect adds none. */
  depth: number;
  /** The network of the page that led here. The user's own URLs have none. */
  from?: string;
  /** Redirects, or sitemap indexes, passed in a row. */
  hops?: number;
  /** Set for a sitemap: one that the site named, or /sitemap.xml, which need not exist. */
  sitemap?: "named" | "guessed";
  /** Set where a URL that redirected is worth asking again, with the cookies that have been set since. */
  again?: boolean;
}

/** One host's tasks, shallowest first, and in the order found. */
export class Queue {
  #levels = new Map<number, { tasks: CrawlTask[]; next: number }>();

  push(task: CrawlTask): void {
    if (!this.#levels.has(task.depth)) this.#levels.set(task.depth, { tasks: [], next: 0 });
    this.#levels.get(task.depth)!.tasks.push(task);
  }

  take(): CrawlTask | undefined {
    const depth = Math.min(...this.#levels.keys());
    const level = this.#levels.get(depth);
    const task = level?.tasks[level.next++];
    if (level?.next === level?.tasks.length) this.#levels.delete(depth);
    return task;
  }
}

/**
 * The least depth at which each URL was found. Hosts run at their own pace, so a URL may turn up nearer the start after
 * it was first found. It then counts as new, or the pages reached would depend on timing.
 */
export class FoundUrls {
  #depths = new Map<string, number>();

  constructor(readonly depthMatters: boolean) {}

  /** Records a task, and tells whether it is new. */
  add({ url, depth, again = false }: CrawlTask): boolean {
    const known = this.#depths.get(url);
    const isNew = known === undefined || (this.depthMatters && depth < known);
    if (isNew) this.#depths.set(url, depth);
    return isNew || again;
  }

  /** Whether this is still the shallowest way to its URL. */
  isBest({ url, depth }: CrawlTask): boolean {
    return this.#depths.get(url) === depth;
  }

  has(url: string): boolean {
    return this.#depths.has(url);
  }

  get size(): number {
    return this.#depths.size;
  }
}
