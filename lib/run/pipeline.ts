import type { Document } from "../core/document.ts";
import type { DraftFolder } from "../write/draft.ts";
import type { Census } from "../write/census.ts";
import type { Layout, ShardFormat } from "../write/shards.ts";
import { type Batch, storeBatch, valueOf } from "./batch.ts";
import { CACHE_BYTES, cached, isCacheable, remember, type StoredBatches } from "./cache.ts";
import { type Call, roundsOf, stepNamed } from "./call.ts";
import { answersFor } from "./exchange.ts";
import type { FunnelSum } from "./ledger.ts";
import { type Plan, prefixOf, Run } from "./plan.ts";
import { DEPTH, PLAIN, type Recording } from "./recorder.ts";
import { runStage } from "./run_stage.ts";
import { SpillStore } from "./spill.ts";
import { type Stage, stagesOf } from "./stages.ts";

/** A place to run plans, which adds their figures to `funnel`. */
export interface Runner {
  documents(plan: Plan, funnel: FunnelSum): AsyncIterable<Document>;
  /** Writes a folder's shards into its draft, where that is better than handing over the documents. */
  shards?(plan: Plan, funnel: FunnelSum, draft: DraftFolder, form: ShardFormat, census: Census): Promise<Layout>;
}

/**
 * The plan's result, a batch at a time. It starts from the latest result in the cache, and runs the stages after that
 * in order. Batches stream from one stage into the next, except that a step's rounds need all of them first.
 */
export async function* batchesOf(plan: Plan, run: Run, wanted: Recording = PLAIN, keeps = true): AsyncGenerator<Batch> {
  const { stages, from } = remainingWork(plan, wanted);
  let stored = from;
  let batches: AsyncIterable<Batch> | undefined = from && run.tracking("read", from.batches);
  for (const [index, stage] of stages.entries()) {
    const count = stage.start + stage.calls.length;
    const recording = recordingAfter(count, plan, wanted);
    batches = needsRounds(stage)
      ? runAfterRounds(plan, run, stage, recording, stored!)
      : runStage(plan, run, stage, recording, batches);

    const next = stages.at(index + 1);
    const name: ResultName = stage.study ? [prefixOf(plan, count + 1), "studies"] : [prefixOf(plan, count), "output"];
    const isWorthKeeping = next ? next.resumes || isCostly(plan.calls[count - 1]) : keeps;
    if (next && needsRounds(next)) stored = await storeAll(batches, name, recording);
    else if (isWorthKeeping && isCacheable(name[0])) batches = cachedOnTheWay(batches, name, recording);
  }
  yield* batches!;
}

/** The plan's whole result, for work that goes over it more than once. */
export async function hold(plan: Plan, run: Run, wanted: Recording = PLAIN): Promise<StoredBatches> {
  const recording = recordingAfter(plan.calls.length, plan, wanted);
  return sufficient(cached(plan, "output"), recording) ??
    await storeAll(batchesOf(plan, run, wanted, false), [plan, "output"], recording);
}

/** The whole input of the plan's last step, which is corpus-wide. */
export async function holdInput(plan: Plan, run: Run): Promise<StoredBatches> {
  const start = plan.calls.length - 1;
  const [before, study] = [prefixOf(plan, start), plan.calls[start]];
  if (!stepNamed(study.step).study) return await hold(before, run);
  const recording = recordingAfter(start, plan, PLAIN);
  const stage: Stage = { start, calls: [], resumes: false, study };
  const batches = runStage(plan, run, stage, recording, start > 0 ? batchesOf(before, run, recording) : undefined);
  return cached(plan, "studies") ?? await storeAll(batches, [plan, "studies"], recording);
}

/** The plan's documents, in input order. `funnel` gets each batch's figures. */
export async function* documentsOf(plan: Plan, funnel?: FunnelSum, keeps = true): AsyncGenerator<Document> {
  using run = new Run(plan);
  for await (const batch of batchesOf(plan, run, PLAIN, keeps)) {
    funnel?.add(batch.funnel);
    yield* valueOf(batch.documents);
  }
}

/** The same, for rows that leave winnow. To keep a cheap step's result would cost as much as to run it again. */
export function outputOf(plan: Plan, funnel?: FunnelSum): AsyncGenerator<Document> {
  return documentsOf(plan, funnel, isCostly(plan.calls.at(-1)));
}

function isCostly(call: Call | undefined): boolean {
  return call !== undefined && (roundsOf(call) > 0 || stepNamed(call.step).costly === true);
}

function needsRounds({ calls, resumes }: Stage): boolean {
  return resumes && roundsOf(calls[0]) > 0;
}

/** What to write down of the first `count` steps. */
function recordingAfter(count: number, plan: Plan, wanted: Recording): Recording {
  // Everything up to a study is written down at once, so that a later funnel need not read the pages again.
  const isBeforeStudy = plan.cache && plan.calls.slice(count).some(({ step }) => stepNamed(step).study);
  if (isBeforeStudy) return { depth: DEPTH.cuts, from: 0 };
  return wanted.from > count ? PLAIN : wanted;
}

function sufficient(result: StoredBatches | undefined, { depth, from }: Recording): StoredBatches | undefined {
  return result && result.recording.depth >= depth && result.recording.from <= from ? result : undefined;
}

/** The latest cached result that the plan can start `from`, and the stages that are left after it. */
function remainingWork(plan: Plan, wanted: Recording): { stages: Stage[]; from?: StoredBatches } {
  const endsAfter = (count: number): boolean =>
    count + 1 === wanted.from || (isCostly(plan.calls[count - 1]) && isCacheable(prefixOf(plan, count)));
  const stagesFrom = (start: number): Stage[] => stagesOf(plan.calls, { start, keepsStudies: plan.cache, endsAfter });
  for (let count = plan.calls.length; count > 0; count--) {
    const output = sufficient(cached(prefixOf(plan, count), "output"), recordingAfter(count, plan, wanted));
    if (output) return { stages: stagesFrom(count), from: output };
    const studies = cached(prefixOf(plan, count), "studies");
    if (studies) return { stages: stagesFrom(count - 1).slice(1), from: studies };
  }
  return { stages: stagesFrom(0) };
}

/** Runs the rounds of a stage's first step, and then the stage. */
async function* runAfterRounds(
  plan: Plan,
  run: Run,
  stage: Stage,
  recording: Recording,
  input: StoredBatches,
): AsyncGenerator<Batch> {
  const upToStep = prefixOf(plan, stage.start + 1);
  const answers = await answersFor(upToStep, run, input.batches);
  yield* runStage(plan, run, stage, recording, run.tracking(stage.calls[0].step, input.batches), answers.batches);
  // What no cache holds is freed now, since it may be most of the memory in use.
  if (!isCacheable(upToStep)) answers.store[Symbol.dispose]();
  if (!isCacheable(stepNamed(stage.calls[0].step).study ? upToStep : prefixOf(plan, stage.start))) {
    input.store[Symbol.dispose]();
  }
}

/** What a result is cached under. */
type ResultName = [plan: Plan, kind: "output" | "studies"];

async function storeAll(
  batches: AsyncIterable<Batch>,
  [plan, kind]: ResultName,
  recording: Recording,
): Promise<StoredBatches> {
  const store = new SpillStore(plan.memoryBytes);
  const result = { batches: await Array.fromAsync(batches, (batch) => storeBatch(batch, store)), recording, store };
  remember(plan, kind, result);
  return result;
}

async function* cachedOnTheWay(
  batches: AsyncIterable<Batch>,
  [plan, kind]: ResultName,
  recording: Recording,
): AsyncGenerator<Batch> {
  const [stored, store] = [[] as Batch[], new SpillStore(plan.memoryBytes)];
  for await (const batch of batches) {
    // The cache refuses a result that has outgrown it.
    if (store.length <= CACHE_BYTES) stored.push(storeBatch(batch, store));
    yield batch;
  }
  remember(plan, kind, { batches: stored, recording, store });
}
