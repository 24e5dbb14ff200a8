import type * as z from "zod";
import type { Region } from "../page/region.ts";

/** One step of a rule, as stored: an object with a single key, which names its kind. */
export type RuleStep = Readonly<Record<string, unknown>>;

/** A kind of step: how its argument is checked, what it does, and how it reads. */
export interface StepKind<Argument = unknown> {
  argument: z.ZodType<Argument>;
  run(regions: readonly Region[], argument: Argument): Region[];
  /** A phrase such as `after "Price :"`. */
  describe(argument: Argument): string;
}

/** Declares a kind of step, with the type of its argument taken from the schema. */
export function stepKind<Argument>(kind: StepKind<Argument>): StepKind {
  return kind;
}

/** The `run` of a step that treats each region on its own. */
export function eachRegion<Argument>(
  run: (region: Region, argument: Argument) => Region[],
): (regions: readonly Region[], argument: Argument) => Region[] {
  return (regions, argument) =>
    regions.length === 1 ? run(regions[0], argument) : regions.flatMap((region) => run(region, argument));
}
