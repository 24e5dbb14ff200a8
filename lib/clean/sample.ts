import * as z from "zod";
import { corpusStep } from "../core/corpus_step.ts";
import type { Cut } from "../core/cuts.ts";
import { greatestList, sum } from "../core/merges.ts";
import { type Context, round } from "../core/rounds.ts";
import type { Step } from "../core/step.ts";
import { hashText } from "../text/hash.ts";
import { emitLot, lotOf, placeOf, seed, type Unit, unit } from "./draw.ts";

/** Options of `sample()`. */
export interface SampleOptions {
  /** Whether pages or whole sites are counted and drawn. Repeats are judged by site, so take sites to study them. Default: "page". */
  by?: Unit;
  /** Another seed draws another sample. Default: 0. */
  seed?: number;
}

const size = z.custom<number>(
  (value) => typeof value === "number" && value > 0 && (value < 1 || Number.isInteger(value)),
  "must be a whole number, or a share between 0 and 1",
);

/** One page speaks for each site, so that sites are counted and not their pages. */
const electSpeakers = round({
  values: { speaker: greatestList(2) },
  keys(context: Context<Required<SampleOptions> & { size: number }>, emit): void {
    if (context.settings.by === "site") {
      emit(lotOf(context.document, "site"), { speaker: hashText(context.document.id) });
    }
  },
});

/** Shuffles the lots by their hashes and keeps the first, so a larger sample holds a smaller one. */
export const sample: Step<SampleOptions & { size: number }> = corpusStep({
  name: "sample",
  options: { size, by: unit.default("page"), seed },
  argument: "size",
  takesPages: true,
  follows: electSpeakers,
  values: { weight: sum },
  keys({ document, settings: { by, seed }, merged }, emit): string {
    const speaks = by === "page" || hashText(document.id).every((half, index) => half === merged.at(0).speaker[index]);
    return emitLot(emit, lotOf(document, by), seed, speaks ? 1 : 0);
  },
  apply({ settings: { size }, merged, state: bits }): Cut[] {
    const { before, total } = placeOf(merged, bits);
    return before < (size < 1 ? Math.max(1, Math.round(size * total)) : size) ? [] : [{ reason: "not in the sample" }];
  },
});
