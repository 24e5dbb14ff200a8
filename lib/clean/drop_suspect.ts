import type { Cut } from "../core/cuts.ts";
import { localStep, type Step } from "../core/step.ts";

/** Drops the pages whose row is flagged `suspect`: those whose extracted text should not be trusted. */
export const dropSuspect: Step<object> = localStep({
  name: "dropSuspect",
  options: {},
  apply: ({ suspect }): Cut[] => suspect ? [{ reason: "suspect", detail: suspect }] : [],
});
