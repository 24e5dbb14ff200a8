import * as z from "zod";
import { corpusStep } from "../core/corpus_step.ts";
import { UsageError } from "../core/errors.ts";
import { sum } from "../core/merges.ts";
import { type Context, round } from "../core/rounds.ts";
import type { Revision, Step } from "../core/step.ts";
import { emitLot, lotOf, placeOf, seed, type Turn, type Unit, unit } from "./draw.ts";

/** Options of `split()`. */
export interface SplitOptions {
  /** The share of the pages for "test". Default: 0.2. */
  test?: number;
  /** The share for "validation". Default: 0. */
  validation?: number;
  /** What stays together. Default: "site". */
  by?: Unit;
  /** Another seed deals another way. Default: 0. */
  seed?: number;
}

/** A lot goes where its middle page falls, except that the first is tested on and the last trained on. */
function sideOf({ before, total }: Turn, pages: number, test: number, validation: number): string {
  const middle = (before + pages / 2) / total;
  if (before + pages === total) return "train";
  if (middle < test || (before === 0 && test > 0)) return "test";
  return middle < test + validation || (before === 0 && validation > 0) ? "validation" : "train";
}

const countPages = round({
  values: { pages: sum },
  keys({ document, settings }: Context<Required<SplitOptions>>, emit): void {
    emit("total", { pages: 1 });
    emit(`lot ${lotOf(document, settings.by)}`, { pages: 1 });
  },
});

/** Counts the pages of each lot, shuffles the lots by their hashes, and gives each a side by its place. */
export const split: Step<SplitOptions> = corpusStep({
  name: "split",
  options: {
    test: z.number().min(0).lt(1).default(0.2),
    validation: z.number().min(0).lt(1).default(0),
    by: unit.default("site"),
    seed,
  },
  argument: "test",
  check({ test, validation }): void {
    if (test + validation < 1) return;
    throw new UsageError(
      `In split(), "test" and "validation" add up to ${test + validation}, which leaves no "train".`,
    );
  },
  follows: countPages,
  values: { weight: sum },
  keys({ document, settings: { by, seed }, merged: [all, lot] }, emit) {
    // One file of texts with no addresses is not known to be one site.
    const isLoose = lot.pages === all.pages && document.site === undefined;
    return { bits: emitLot(emit, lotOf(document, isLoose ? "page" : by), seed, 1), pages: isLoose ? 1 : lot.pages };
  },
  apply({ document, settings: { test, validation }, merged, state: { bits, pages } }): Revision {
    const place = placeOf(merged, bits);
    const split = sideOf(place, pages, test, validation);
    const spared = pages === place.total ? 'one site cannot be split, except with { by: "page" }' : undefined;
    return { document: { ...document, fields: { ...document.fields, split } }, spared };
  },
});
