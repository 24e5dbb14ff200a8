// A notebook shows how many rows a join could not match. A script shows nothing, so it gets a warning.
import type { Document } from "../core/document.ts";
import { documentsIn, type FunnelStage } from "../core/funnel.ts";
import { FunnelSum } from "../run/ledger.ts";
import { documentsOf } from "../run/pipeline.ts";
import type { Plan } from "../run/plan.ts";
import { inKernel } from "../core/runtime.ts";
import { counted, formatNumber } from "../text/format.ts";

/** Warns a script that `unmatched` of `all` documents or rows found no match. */
export function warnOfUnmatched(unmatched: number, all: number, noun: "document" | "row"): void {
  if (unmatched === 0 || inKernel()) return;
  console.warn(`join() found no match for ${formatNumber(unmatched)} of ${counted(all, noun)}.`);
}

/** The same, for each `join()` in a funnel. */
export function warnOfJoins(funnel: readonly FunnelStage[]): void {
  for (const { step, spared, documents } of funnel) {
    if (step === "join") warnOfUnmatched(documentsIn(spared), documents, "document");
  }
}

// A corpus may be read many times, even by one count, and one warning is enough.
const warned = new WeakSet<Plan["calls"][number]>();

function hasUncheckedJoin({ calls }: Plan): boolean {
  return calls.some((call) => call.step === "join" && !warned.has(call));
}

/** The plan's documents as `read` gives them. The first time that all are read, it warns of those with no match. */
export function checkingJoins(plan: Plan, read: typeof documentsOf): AsyncGenerator<Document> {
  return hasUncheckedJoin(plan) ? readAndWarn(plan, read) : read(plan);
}

/** Reads the plan's documents only to warn of those with no match, unless that has been done. */
export async function checkJoins(plan: Plan): Promise<void> {
  if (!hasUncheckedJoin(plan)) return;
  for await (const _ of readAndWarn(plan, documentsOf));
}

async function* readAndWarn(plan: Plan, read: typeof documentsOf): AsyncGenerator<Document> {
  const funnel = new FunnelSum(plan.calls, false);
  yield* read(plan, funnel);
  for (const call of plan.calls) warned.add(call);
  warnOfJoins(funnel.stages());
}
