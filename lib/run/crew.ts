import { setImmediate } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import { sendableInput } from "./packed.ts";
import { runTask, type TaskInput, type TaskName, type TaskOutput } from "./tasks.ts";

/** Tasks that a worker holds at once, so that it does not wait while the main thread does a task of its own. */
const QUEUE_LENGTH = 5;
/** The crew doubles each time the main thread has worked this long: a small job never pays for a worker. */
const DOUBLING_MS = 300;
/** Input that is sure to be that much work. A job starts with a worker for each such amount. */
const WORKER_BYTES = 32 * 2 ** 20;

/** A worker thread. It outlives its job, so that the next cell finds it warm, but never keeps the process alive. */
class Hand {
  readonly #worker: Worker;
  readonly #waiting: ((output: unknown) => void)[] = [];
  /** Settles when it can take tasks, or has died. */
  readonly #started: Promise<unknown>;
  isReady = false;

  constructor(Thread: typeof Worker) {
    // The extension is ".js" once the library is packed.
    this.#worker = new Thread(new URL(`../worker${import.meta.url.slice(-3)}`, import.meta.url));
    this.#worker.unref();
    this.#started = new Promise((resolve) => this.#waiting.push(resolve)).then(() => this.isReady = true);
    this.#worker.on("message", (output) => {
      this.#waiting.shift()?.(output);
      if (this.#waiting.length === 0) this.#worker.unref();
    });
    for (const event of ["error", "exit"]) this.#worker.on(event, () => this.#die());
  }

  get load(): number {
    return this.#waiting.length;
  }

  #die(): void {
    hands.delete(this);
    for (const resolve of this.#waiting.splice(0)) resolve(undefined);
  }

  /** Waits for it to start. */
  ready(): Promise<unknown> {
    if (this.load > 0) this.#worker.ref();
    return this.#started;
  }

  /** The task's output, or nothing if the task or the worker failed. */
  run(name: TaskName, input: unknown): Promise<unknown> {
    const output = new Promise((resolve) => this.#waiting.push(resolve));
    this.#worker.ref();
    // Deno searches a message for ports, through every number of every typed array, but does not look into a Map.
    this.#worker.postMessage(new Map([[name, sendableInput(input)]]));
    return output;
  }
}

const hands = new Set<Hand>();

/** Lets the workers' replies in. One takes up to two turns of the event loop, and they come one at a time. */
async function takeReplies(): Promise<void> {
  const load = (): number => hands.values().reduce((sum, hand) => sum + hand.load, 0);
  for (let quietTurns = 0; quietTurns < 2;) {
    const before = load();
    await setImmediate();
    quietTurns = load() < before ? 0 : quietTurns + 1;
  }
}

/** Shares one run's tasks between the main thread and workers. */
export class Crew {
  readonly #jobs: number;
  readonly #isFixed: boolean;
  readonly #atFirst: number;
  #busyMs = 0;
  #hired = 0;

  /** `jobs` threads, the main one included. Without it, the crew grows with the work, up to the number of cores. */
  constructor(jobs: number | undefined, inputBytes: number) {
    this.#atFirst = 1 + Math.floor(inputBytes / WORKER_BYTES);
    this.#jobs = jobs ?? navigator.hardwareConcurrency;
    this.#isFixed = jobs !== undefined;
  }

  /** Each item with its task's output, in order. Tasks that hold a user's function must `stayHere`. */
  async *map<Item, Name extends TaskName>(
    name: Name,
    items: Iterable<Item> | AsyncIterable<Item>,
    inputOf: (item: Item) => TaskInput<Name>,
    stayHere = false,
  ): AsyncGenerator<[Item, TaskOutput<Name>]> {
    const pending: { item: Item; input?: TaskInput<Name>; output: unknown }[] = [];
    const next = async (): Promise<[Item, TaskOutput<Name>]> => {
      const { item, input, output } = pending.shift()!;
      return [item, await output as TaskOutput<Name> ?? await runTask(name, input!)];
    };
    for await (const item of items) {
      const input = inputOf(item);
      const team = stayHere ? [] : await this.#team();
      const [idlest] = team.sort((a, b) => a.load - b.load);
      if (idlest && idlest.load < QUEUE_LENGTH) pending.push({ item, input, output: idlest.run(name, input) });
      else pending.push({ item, output: await this.#runHere(name, input) });
      while (pending.length > team.length * QUEUE_LENGTH * 2) yield await next();
    }
    while (pending.length > 0) yield await next();
  }

  async #runHere<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    const start = performance.now();
    const output = await runTask(name, input);
    this.#busyMs += performance.now() - start;
    return output;
  }

  /** The workers that can take a task now. */
  async #team(): Promise<Hand[]> {
    const earned = this.#isFixed ? Infinity : this.#atFirst * 2 ** Math.floor(this.#busyMs / DOUBLING_MS);
    const wanted = Math.min(this.#jobs, earned) - 1;
    // One that dies is replaced, but not for ever.
    while (hands.size < wanted && this.#hired < 2 * this.#jobs) {
      this.#hired++;
      hands.add(new Hand((await import("node:worker_threads")).Worker));
    }
    if (this.#jobs === 1 || hands.size === 0) return [];
    if (this.#isFixed) await Promise.all([...hands].map((hand) => hand.ready()));
    await takeReplies();
    return [...hands].filter((hand) => hand.isReady).slice(0, this.#jobs - 1);
  }
}
