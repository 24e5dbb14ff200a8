import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { StoredAnswers } from "./answers.ts";
import type { Batch } from "./batch.ts";
import { holdsFunction, keyOf } from "./call.ts";
import type { Plan } from "./plan.ts";
import type { Recording } from "./recorder.ts";
import type { SpillStore } from "./spill.ts";

/** A whole result, and how much was written down of it. */
export interface StoredBatches {
  batches: readonly Batch[];
  recording: Recording;
  store: SpillStore;
}

/** What can be kept for a plan. `studies` and `answers` are what its last step decides from. */
export interface Results {
  output: StoredBatches;
  studies: StoredBatches;
  answers: { batches: readonly StoredAnswers[]; store: SpillStore };
}

/** The most that the cache holds, in memory and on disk together. */
export const CACHE_BYTES: number = 2 * 2 ** 30;

const results = new LRUCache<string, Results[keyof Results]>({
  max: 128,
  maxSize: CACHE_BYTES,
  sizeCalculation: ({ store }) => store.length + 1,
});

/** Whether a plan's result is kept. Raw pages are not, and nothing after a user's function is. */
export function isCacheable({ cache, calls }: Plan): boolean {
  return cache && calls.length > 0 && !calls.some(holdsFunction);
}

function keyFor({ source, calls }: Plan, kind: keyof Results): string {
  return createHash("sha1").update([kind, source.key, ...calls.map(keyOf)].join("\n")).digest("base64");
}

/** What was kept for the plan, if anything was. */
export function cached<Kind extends keyof Results>(plan: Plan, kind: Kind): Results[Kind] | undefined {
  return isCacheable(plan) ? results.get(keyFor(plan, kind)) as Results[Kind] | undefined : undefined;
}

/** Keeps a result for the plan, and forgets those that were used longest ago. */
export function remember<Kind extends keyof Results>(plan: Plan, kind: Kind, result: Results[Kind]): void {
  if (isCacheable(plan)) results.set(keyFor(plan, kind), result);
}
