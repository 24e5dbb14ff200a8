import { documentsIn, type FunnelStage } from "../core/funnel.ts";
import { callsOf, type StageResult, type StageTask } from "./apply.ts";
import { type Batch, type InputBatch, sendable, storedOf } from "./batch.ts";
import { holdsFunction } from "./call.ts";
import { readAnswers, type StoredAnswers } from "./answers.ts";
import { FunnelSum } from "./ledger.ts";
import type { Plan, Run } from "./plan.ts";
import { DEPTH, type Recording } from "./recorder.ts";
import { inputBatchesOf, isFile } from "./source.ts";
import type { Stage } from "./stages.ts";

/** Takes each batch through a stage, on whichever thread is free. Without `batches`, it reads the plan's source. */
export async function* runStage(
  plan: Plan,
  run: Run,
  stage: Stage,
  { depth }: Recording,
  batches?: AsyncIterable<Batch>,
  answers?: readonly StoredAnswers[],
): AsyncGenerator<Batch> {
  const calls = callsOf(stage);
  const inputs: AsyncIterable<Batch | InputBatch> = batches ??
    run.tracking(calls[0]?.step ?? "read", inputBatchesOf(plan.source));
  let index = 0;
  const taskOf = (batch: Batch | InputBatch): StageTask => ({
    stage,
    depth,
    input: "entries" in batch ? { entries: batch.entries } : {
      documents: sendable(batch.documents),
      studies: batch.studies && sendable(batch.studies),
      answers: answers && readAnswers(answers[index++]),
    },
  });

  const funnel = new FunnelSum(plan.calls.slice(0, stage.start + stage.calls.length), false);
  for await (const [input, result] of run.crew.map("applyStage", inputs, taskOf, calls.some(holdsFunction))) {
    for (const warning of result.warnings) run.warn(warning);
    const batch = batchAfter(input, result, depth === DEPTH.cuts);
    funnel.add(batch.funnel);
    yield batch;
  }
  refuseTotalFailure(funnel.stages(), plan);
}

function batchAfter(input: Batch | InputBatch, result: StageResult, listsCuts: boolean): Batch {
  const { funnel = [], removals = [] } = "entries" in input ? {} : input;
  return {
    documents: storedOf(result.documents),
    studies: result.studies && storedOf(result.studies),
    funnel: [...funnel, ...result.funnel],
    removals: listsCuts ? [...removals, storedOf(result.removals)] : [],
    share: input.share,
    pages: input.pages,
  };
}

/** Fails a run in which nothing could be read, or in which a step failed on every page. */
export function refuseTotalFailure(funnel: readonly FunnelStage[], { source }: Pick<Plan, "source">): void {
  const [read, ...steps] = funnel;
  const isEmptyList = source.parts.length === 0 && source.names.length === 0;
  if (read.documents === 0 && !isEmptyList) {
    const causes = [...read.failed, ...read.removed].slice(0, 3).map(({ reason, documents }) =>
      `${reason} (${documents})`
    );
    const where = source.parts.some(isFile) || source.parts.length === 0 ? source.names.join(", ") : "the input";
    throw new Error(`No page could be read from ${where}${causes.length > 0 ? `: ${causes.join("; ")}` : ""}.`);
  }
  const broken = steps.find((stage) => stage.failed.length > 0 && stage.documents + documentsIn(stage.removed) === 0);
  if (broken) throw new Error(`${broken.step}() failed on every page: ${broken.failed[0].reason}`);
}
