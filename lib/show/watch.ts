import { type Progress, type Watcher, watchJobsWith } from "../core/progress.ts";
import { counted } from "../text/format.ts";
import { inKernel } from "../core/runtime.ts";
import { addOutput, replaceOutput } from "./kernel.ts";

/** A job that ends sooner than this shows nothing. */
const QUIET_MS = 700;
const REDRAW_MS = 200;
const BAR_LENGTH = 24;

/** In a notebook, gives long jobs a progress bar, and makes an interrupt stop them. */
export function watchNotebookJobs(): void {
  if (inKernel()) watchJobsWith(() => new Bar());
}

let interrupt: AbortController | undefined;

/** Aborted by the next interrupt. Deno's bare kernel would die of that signal, so from the first job on it is caught. */
function nextInterrupt(): AbortSignal {
  if (!interrupt) {
    Deno.addSignalListener("SIGINT", () => {
      const error = new Error("The cell was stopped. Your variables are kept.");
      interrupt?.abort(Object.assign(error, { name: "Interrupted", stack: `Interrupted: ${error.message}` }));
      interrupt = new AbortController();
    });
  }
  return (interrupt ??= new AbortController()).signal;
}

/** One job's line of progress. A job inside another has its own, under the first. */
class Bar implements Watcher {
  readonly signal = nextInterrupt();
  readonly #id = crypto.randomUUID();
  #drawAt = performance.now() + QUIET_MS;
  #phase?: { label: string; share: number; since: number };
  #isShown = false;

  update(progress: Progress): void {
    const now = performance.now();
    const { label, share = 0 } = progress;
    if (this.#phase?.label !== label || share < this.#phase.share) this.#phase = { label, share, since: now };
    if (now < this.#drawAt) return;
    this.#drawAt = now + REDRAW_MS;
    const gained = share - this.#phase.share;
    const secondsLeft = gained > 0 ? (now - this.#phase.since) / 1000 * (1 - share) / gained : undefined;
    const send = this.#isShown ? replaceOutput : addOutput;
    send({ "text/plain": progressLine(progress, secondsLeft) }, this.#id);
    this.#isShown = true;
  }

  close(): void {
    // No message removes one output, but an empty one takes no room.
    if (this.#isShown) replaceOutput({}, this.#id);
  }
}

function progressLine({ label, share, pages }: Progress, secondsLeft?: number): string {
  if (share === undefined) return `${label}  ${counted(pages, "page")}`;
  const filled = Math.round(BAR_LENGTH * Math.min(1, share));
  const bar = "█".repeat(filled) + "░".repeat(BAR_LENGTH - filled);
  const left = secondsLeft === undefined ? "" : `, ${duration(secondsLeft)} left`;
  return `${label}  ${bar} ${Math.floor(100 * share)}%  ${counted(pages, "page")}${left}`;
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
