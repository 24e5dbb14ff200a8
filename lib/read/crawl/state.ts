import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { UsageError } from "../../core/errors.ts";
import type { StoredPage } from "./store.ts";
import type { Visit } from "./visit.ts";

const VERSION = 1;

/** One finished URL. */
export interface StateEntry extends Omit<Visit, "page"> {
  url: string;
  depth: number;
  stored?: StoredPage;
}

/**
 * The file that a crawl resumes from, in JSON Lines: its version and its plan, then an {@link StateEntry} for each URL.
 * An entry is written after its page, so a page that has an entry is whole, and one that has none is fetched again.
 */
export class State implements Disposable {
  readonly #lock: Deno.FsFile;

  constructor(readonly path: string) {
    // The lock has a file of its own, since on Windows it would bar our own writes.
    this.#lock = Deno.openSync(`${path}.lock`, { create: true, write: true });
    if (!this.#lock.tryLockSync(true)) {
      this.#lock.close();
      throw new UsageError(`Another crawl is using "${path}". Wait for it, or choose another output.`);
    }
  }

  /** The entries of an earlier run of this plan, up to the first that is cut off or whose page is not intact. */
  resume(plan: unknown, isIntact: (stored: StoredPage) => boolean): StateEntry[] {
    const bytes = readFileSync(this.path, { flag: "a+" });
    const entries: StateEntry[] = [];
    let start = bytes.indexOf("\n") + 1;
    if (start > 0) this.#checkHeader(parse(bytes.toString("utf8", 0, start)), plan);
    for (let end; (end = bytes.indexOf("\n", start) + 1) > 0; start = end) {
      const entry = parse<StateEntry>(bytes.toString("utf8", start, end));
      if (!entry || (entry.stored && !isIntact(entry.stored))) break;
      entries.push(entry);
    }
    Deno.truncateSync(this.path, start);
    if (start === 0) appendFileSync(this.path, JSON.stringify({ version: VERSION, plan }) + "\n");
    return entries;
  }

  append(entry: StateEntry): void {
    appendFileSync(this.path, JSON.stringify(entry) + "\n");
  }

  /** Forgets a crawl that has ended. */
  remove(): void {
    rmSync(this.path);
  }

  [Symbol.dispose](): void {
    rmSync(`${this.path}.lock`, { force: true });
    this.#lock.close();
  }

  #checkHeader(header: { version?: number; plan?: unknown } | undefined, plan: unknown): void {
    const way = "or delete that file to start afresh.";
    if (typeof header?.version !== "number") {
      throw new UsageError(`"${this.path}" is not the state of a crawl. Choose another output, ${way}`);
    }
    if (header.version > VERSION) {
      const found = `"${this.path}" has version ${header.version}, and this winnow reads up to ${VERSION}.`;
      throw new UsageError(`${found} Upgrade winnow, ${way}`);
    }
    if (JSON.stringify(header.plan) !== JSON.stringify(plan)) {
      const found = `"${this.path}" holds an unfinished crawl with other URLs, depth or patterns.`;
      throw new UsageError(`${found} Repeat that crawl to finish it, ${way}`);
    }
  }
}

function parse<T>(line: string): T | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
