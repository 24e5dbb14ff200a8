import process from "node:process";
import { setImmediate } from "node:timers/promises";
import { inKernel } from "../core/runtime.ts";

/** The signals that ask a process to stop, with the exit status that shells give each. */
const STATUSES: ReadonlyMap<NodeJS.Signals, number> = new Map([["SIGHUP", 129], ["SIGINT", 130], ["SIGTERM", 143]]);

const cleanUps = new Set<() => void>();

function cleanUpAll(): void {
  for (const cleanUp of cleanUps) cleanUp();
}

function stop(signal: NodeJS.Signals): void {
  // A program that listens for the signal itself decides when it ends.
  if (process.listenerCount(signal) > 1) return;
  cleanUpAll();
  Deno.exit(STATUSES.get(signal));
}

/** Runs `cleanUp` if the process is stopped by Ctrl-C, a signal or `Deno.exit()`. The result ends the watch. */
export function beforeStopping(cleanUp: () => void): () => void {
  // In a notebook an interrupt throws in the cell, and the kernel must live on.
  const signals = inKernel() ? [] : [...STATUSES.keys()];
  if (cleanUps.size === 0) {
    addEventListener("unload", cleanUpAll);
    for (const signal of signals) process.on(signal, stop);
  }
  cleanUps.add(cleanUp);
  return () => {
    cleanUps.delete(cleanUp);
    if (cleanUps.size > 0) return;
    removeEventListener("unload", cleanUpAll);
    for (const signal of signals) process.off(signal, stop);
  };
}

const PAUSE_EVERY_MS = 50;
let pausedAt = 0;

/** Yields to the event loop now and then, since signal handlers run only there. */
export async function letSignalsIn(): Promise<void> {
  if (performance.now() - pausedAt < PAUSE_EVERY_MS) return;
  await setImmediate();
  pausedAt = performance.now();
}
