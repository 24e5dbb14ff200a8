import { printable } from "../text/format.ts";

/** How far a job has come. */
export interface Progress {
  /** What is being done, such as "extract". */
  label: string;
  /** The share that is done, from 0 to 1, where it is known. */
  share?: number;
  pages: number;
}

/** Shows one job to whoever waits for it. */
export interface Watcher {
  update(progress: Progress): void;
  /** Without this, the first few warnings of a job go to the console. */
  warn?(message: string): void;
  /** Called once, however the job ends. */
  close(): void;
  /** Aborted when the user interrupts. */
  signal?: AbortSignal;
}

let startWatcher: (() => Watcher) | undefined;

/** Chooses how jobs are shown: the CLI and the notebook each have a way, and a script has none. */
export function watchJobsWith(start: () => Watcher): void {
  startWatcher = start;
}

const PAUSE_EVERY_MS = 50;
const MOST_WARNINGS = 10;

/** A piece of long work, which can be watched and interrupted. Declare it with `using`. */
export class Job implements Disposable {
  readonly #watcher = startWatcher?.();
  #pausedAt = performance.now();
  #warnings = 0;

  /** Aborted when the user interrupts. */
  get signal(): AbortSignal | undefined {
    return this.#watcher?.signal;
  }

  /** Call between chunks of work. It throws if the user has interrupted. */
  async report(progress: Progress): Promise<void> {
    this.#watcher?.update(progress);
    if (performance.now() - this.#pausedAt > PAUSE_EVERY_MS) {
      // A signal is delivered only when the event loop turns, and setImmediate does not turn it far enough.
      await new Promise((resolve) => setTimeout(resolve, 0));
      this.#pausedAt = performance.now();
    }
    this.signal?.throwIfAborted();
  }

  /** Tells of a page that failed. */
  warn(message: string): void {
    if (this.#watcher?.warn) this.#watcher.warn(message);
    else if (++this.#warnings <= MOST_WARNINGS) console.warn(printable(message));
    else if (this.#warnings === MOST_WARNINGS + 1) console.warn("More pages failed. removed() lists them all.");
  }

  [Symbol.dispose](): void {
    this.#watcher?.close();
  }
}
