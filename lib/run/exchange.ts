import { readAnswers, type StoredAnswers } from "./answers.ts";
import { type Batch, sendable } from "./batch.ts";
import { cached, remember, type Results } from "./cache.ts";
import { roundsOf } from "./call.ts";
import { BUCKETS, gather, rangesOf, scatter, type StoredPacket, storePacket } from "./packets.ts";
import type { Plan, Run } from "./plan.ts";
import { SpillStore } from "./spill.ts";

/** Runs the rounds of the plan's last step on that step's input, and gives each batch's answers from the last round. */
export async function answersFor(plan: Plan, run: Run, batches: readonly Batch[]): Promise<Results["answers"]> {
  let answers = cached(plan, "answers");
  if (answers) return answers;
  for (let round = 0; round < roundsOf(plan.calls.at(-1)!); round++) {
    const earlier = answers;
    answers = await exchange(plan, run, batches, round, earlier?.batches);
    earlier?.store[Symbol.dispose]();
  }
  remember(plan, "answers", answers!);
  return answers!;
}

/** One round: every batch's keys are collected, then equal keys are merged, a range of buckets at a time. */
async function exchange(
  plan: Plan,
  run: Run,
  batches: readonly Batch[],
  round: number,
  earlier?: readonly StoredAnswers[],
): Promise<Results["answers"]> {
  const call = plan.calls.at(-1)!;
  const shareOfStep = (share: number): number => (round + share) / roundsOf(call);
  const store = new SpillStore(plan.memoryBytes);
  const packets: (StoredPacket & StoredAnswers)[] = [];

  const numbered = batches.map((batch, index) => ({ ...batch, index, share: shareOfStep(batch.share) }));
  const collected = run.crew.map("collectKeys", run.tracking(call.step, numbered), (batch) => ({
    call,
    round,
    documents: sendable(batch.documents),
    studies: batch.studies && sendable(batch.studies),
    answers: earlier && readAnswers(earlier[batch.index]),
    buckets: BUCKETS,
  }));
  for await (const [, packet] of collected) {
    packets.push({ ...storePacket(packet, store), receipt: store.put(packet.receipt) });
  }

  const position = { share: shareOfStep(1), pages: batches.at(-1)?.pages ?? 0 };
  const ranges = run.tracking(call.step, rangesOf(packets).map((range) => ({ ...range, ...position })));
  const merged = run.crew.map("mergeKeys", ranges, (range) => ({ call, round, records: gather(packets, range) }));
  for await (const [range, { records }] of merged) scatter(packets, range, records);
  return { batches: packets, store };
}
