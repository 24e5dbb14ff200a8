import * as z from "zod";
import { type Decision, localStep, type Step } from "../core/step.ts";
import { chunksOf } from "../structure/chunks.ts";

/** Options of `chunk()`. */
export interface ChunkOptions {
  /** The most characters that a chunk's `text` may have, markup included. At least 20. Default: 1500. */
  size?: number;
}

/**
 * Cuts each page into chunks for embedding: at headings first, then between blocks, then between sentences. A chunk has
 * `page`, `headings`, and an id that stays the same while its section does.
 */
export const chunk: Step<ChunkOptions> = localStep({
  name: "chunk",
  options: { size: z.int().min(20).default(1500) },
  before: ["sentences", "tokenize"],
  apply(document, { size }): Decision {
    const pieces = chunksOf(document, size);
    return pieces.length > 0 ? { pieces } : [{ reason: "no text" }];
  },
});
