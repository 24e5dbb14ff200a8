import { type Call, holdsFunction, roundsOf, stepNamed } from "./call.ts";

/** Consecutive steps that one task takes a batch through. */
export interface Stage {
  /** How many steps come before it. */
  start: number;
  calls: readonly Call[];
  /** Whether its first step is corpus-wide, and decides from what was studied and merged before the stage. */
  resumes: boolean;
  /** The step after it, where that studies each document. Doing so here spares storing whole pages. */
  study?: Call;
}

/**
 * Cuts the calls from `start` on into stages. A corpus-wide step begins a stage, and a user's function is kept apart
 * from the steps that can run on workers. A stage also ends wherever `endsAfter` that many steps.
 */
export function stagesOf(
  calls: readonly Call[],
  { start = 0, keepsStudies = false, endsAfter = (_count: number): boolean => false } = {},
): Stage[] {
  const stages: (Stage & { calls: Call[] })[] = [];
  const begin = (count: number, resumes = false): void => void stages.push({ start: count, calls: [], resumes });
  if (start === 0) begin(0);
  for (let count = start; count < calls.length; count++) {
    const call = calls[count];
    const studies = stepNamed(call.step).study !== undefined;
    if (roundsOf(call) > 0 || (studies && keepsStudies && !holdsFunction(call))) {
      if (studies && (stages.length === 0 || stages.at(-1)!.calls.length > 0)) begin(count);
      if (studies) stages.at(-1)!.study = call;
      begin(count, true);
    } else if (
      count > 0 && (count === start || endsAfter(count) || holdsFunction(call) !== holdsFunction(calls[count - 1]))
    ) {
      begin(count);
    }
    stages.at(-1)!.calls.push(call);
  }
  return stages;
}
