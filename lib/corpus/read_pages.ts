import * as z from "zod";
import { checkOptions } from "../core/options.ts";
import { READ_OPTIONS, type ReadOptions } from "../read/options.ts";
import type { RunOptions } from "../run/plan.ts";
import { Corpus } from "./corpus.ts";
import { type Input, sourceOf } from "./inputs.ts";

const RUN_OPTIONS = {
  jobs: z.int().min(1).max(1024).optional(),
  memory: z.number().min(0).default(256),
  cache: z.boolean().default(true),
};

/**
 * The corpus of some files, folders or globs, or of pages in memory.
 *
 * ```ts
 * import { readPages } from "winnow";
 * const [row] = await readPages([{ id: "a", html: "<p>Ferry delayed.</p>" }]).extract().toArray();
 * if (row.text !== "Ferry delayed.") throw new Error(row.text);
 * ```
 */
export function readPages(input: Input | Iterable<Input>, options?: ReadOptions & RunOptions): Corpus {
  const { jobs, memory, cache, ...reading } = checkOptions("readPages", { ...READ_OPTIONS, ...RUN_OPTIONS }, options);
  const source = sourceOf(input, reading);
  return new Corpus(() => ({ source: source(), jobs, memoryBytes: memory * 2 ** 20, cache }));
}
