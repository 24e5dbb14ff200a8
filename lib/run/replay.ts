import type { Document } from "../core/document.ts";
import { messageOf, UsageError } from "../core/errors.ts";
import type { Decision } from "../core/step.ts";
import { readAnswers } from "./answers.ts";
import { decisionAt, decisionOn, inputFor } from "./apply.ts";
import { sendable } from "./batch.ts";
import { prepare, roundsOf } from "./call.ts";
import { answersFor } from "./exchange.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { holdInput } from "./pipeline.ts";
import type { Plan, Run } from "./plan.ts";
import { BatchContexts } from "./rounds.ts";

/** What the plan's last step, a corpus-wide one, knows of each batch. After a run, all of it is in the cache. */
async function contextsOf(plan: Plan, run: Run): Promise<(() => BatchContexts)[]> {
  const prepared = await prepare(plan.calls.at(-1)!);
  const { batches } = await holdInput(plan, run);
  const answers = await answersFor(plan, run, batches);
  return batches.map(({ documents, studies }, index) => () =>
    new BatchContexts(prepared, {
      documents: sendable(documents),
      studies: studies && sendable(studies),
      answers: readAnswers(answers.batches[index]),
    })
  );
}

/** The decision of the plan's last step, a corpus-wide one, on each document that it is given. */
export async function* decisionsOf(plan: Plan, run: Run): AsyncGenerator<{ document: Document; decision: Decision }> {
  for (const open of await contextsOf(plan, run)) {
    const contexts = open();
    for (const [index, document] of contexts.documents.entries()) {
      yield { document, decision: await orFailure(() => decisionAt(contexts, index)) };
    }
  }
}

/** What the plan's last step does to one document of the batch with this number. */
export async function replay(plan: Plan, run: Run, batch: number, given: Document): Promise<Outcome> {
  const call = plan.calls.at(-1)!;
  const prepared = await prepare(call);
  const document = inputFor(prepared.step, given);
  if (roundsOf(call) === 0) return outcomeOf(document, await orFailure(() => decisionOn(document, prepared)));
  const contexts = (await contextsOf(plan, run))[batch]();
  const index = contexts.documents.findIndex(({ id }) => id === document.id);
  return outcomeOf(document, await orFailure(() => decisionAt(contexts, index)));
}

async function orFailure(decide: () => Decision | Promise<Decision>): Promise<Decision> {
  try {
    return await decide();
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return [{ reason: "failed", detail: messageOf(error) }];
  }
}
