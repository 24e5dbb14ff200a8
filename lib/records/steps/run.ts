import * as z from "zod";
import { didYouMean } from "../../core/errors.ts";
import type { Region } from "../page/region.ts";
import { LANDMARK_STEPS } from "./landmarks.ts";
import { eachRegion, type RuleStep, type StepKind, stepKind } from "./kind.ts";
import { ATTRIBUTE_STEP, ITEMS_STEP } from "./items.ts";
import { SHOP_STEPS } from "./lines.ts";
import { MACHINE_STEP } from "./machine.ts";
import { OUTLINE_STEPS } from "./outline.ts";
import { FREE_TEXT_STEPS } from "./phrases/steps.ts";
import { SLOT_STEPS } from "./slots.ts";
import { TEXT_STEPS } from "./text.ts";
import { TREE_STEPS } from "./tree.ts";

const ALL = stepKind({
  argument: z.array(z.array(z.lazy(() => STEP))).min(1),
  run: eachRegion((region, chains) => chains.flatMap((steps) => runSteps(steps, region))),
  describe: (chains) => chains.map((steps) => `(${describeSteps(steps)})`).join(" and "),
});

/** Every kind of step, by the key that names it. */
const STEPS: ReadonlyMap<string, StepKind> = new Map(
  Object.entries({
    ...TREE_STEPS,
    ...TEXT_STEPS,
    ...LANDMARK_STEPS,
    ...SLOT_STEPS,
    ...OUTLINE_STEPS,
    ...SHOP_STEPS,
    ...FREE_TEXT_STEPS,
    machine: MACHINE_STEP,
    items: ITEMS_STEP,
    attribute: ATTRIBUTE_STEP,
    all: ALL,
  }),
);

/** The schema of a step of any kind. */
export const STEP: z.ZodType<RuleStep> = z.record(z.string(), z.unknown()).superRefine((step, context) => {
  const names = Object.keys(step);
  if (names.length !== 1) return context.addIssue(`a step has one key, and this has ${names.length}`);
  const kind = STEPS.get(names[0]);
  if (!kind) return context.addIssue(`there is no step "${names[0]}".${didYouMean(names[0], [...STEPS.keys()])}`);
  for (const { message, path } of kind.argument.safeParse(step[names[0]]).error?.issues ?? []) {
    context.addIssue({ code: "custom", message, path: [names[0], ...path] });
  }
});

/** Runs a chain of steps from one region. */
export function runSteps(steps: readonly RuleStep[], region: Region): Region[] {
  let regions = [region];
  for (const step of steps) {
    if (regions.length === 0) break;
    regions = runStep(step, regions);
  }
  return regions;
}

/** Runs one step. */
export function runStep(step: RuleStep, regions: readonly Region[]): Region[] {
  const [name] = Object.keys(step);
  return STEPS.get(name)!.run(regions, step[name]);
}

/** A chain of steps in words. */
export function describeSteps(steps: readonly RuleStep[]): string {
  const phrases = steps.flatMap(Object.entries).map(([name, argument]) => STEPS.get(name)!.describe(argument));
  return phrases.join(", ") || "all of it";
}
