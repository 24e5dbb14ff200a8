import type { Cut } from "../core/cuts.ts";
import { type Document, needText } from "../core/document.ts";
import type { Signature } from "../core/step.ts";
import type { Survey } from "../core/view.ts";
import { decisionOn } from "../run/apply.ts";
import { valueOf } from "../run/batch.ts";
import { lackOfTokens, prepare, stepNamed, withCall } from "../run/call.ts";
import { outcomeOf } from "../run/outcome.ts";
import { documentsOf, hold, outputOf } from "../run/pipeline.ts";
import { type Plan, prefixOf, Run } from "../run/plan.ts";
import { decisionsOf } from "../run/replay.ts";
import type { Tokens } from "../text/tokens.ts";
import { checkingJoins, checkJoins } from "./unmatched.ts";

/**
 * The plan as the view `asker` reads it. The result of the user's own steps is cached for the next cell. That of a
 * cheap step that the view `added` is not, since storing it takes longer than making it again.
 */
export function surveyOf(plan: Plan, asker: Signature, added = false): Survey {
  return {
    sources: plan.source.names,
    steps: plan.calls.map(({ step }) => step),
    async *documents(): AsyncGenerator<Document> {
      for await (const document of checkingJoins(plan, added ? outputOf : documentsOf)) {
        if (!asker.takesPages) needText(asker.name, document);
        if (asker.after && !document.tokens) throw lackOfTokens(asker);
        yield document;
      }
    },
    upTo: (count) => surveyOf(prefixOf(plan, count), asker),
    followedBy: (step, options) => surveyOf({ ...plan, calls: withCall(plan.calls, step, options) }, asker, true),
    verdicts: () => verdictsOf(plan, asker),
    tokensOf: (text, language) => tokensOf(plan, { id: "", origin: "", text, language }),
    async tally(query) {
      // N-grams are counted without a funnel, so a join needs a pass of its own. That fills the cache for them.
      await checkJoins(plan);
      return (await import("../run/ngrams/tally.ts")).tally(plan, query);
    },
  };
}

async function tokensOf({ calls }: Plan, document: Document): Promise<Tokens> {
  const tokenizing = calls.find(({ step }) => step === "tokenize") ?? { step: "tokenize", options: {} };
  for (const call of [tokenizing, ...calls.filter(({ step }) => stepNamed(step).after)]) {
    const outcome = outcomeOf(document, await decisionOn(document, await prepare(call)));
    if (!outcome.dropped) document = outcome.document;
  }
  return document.tokens!;
}

async function* verdictsOf(plan: Plan, asker: Signature): AsyncGenerator<{ document: Document; cuts: readonly Cut[] }> {
  using run = new Run(plan);
  const before = await hold(prefixOf(plan, plan.calls.length - 1), run);
  const [first] = before.batches.length > 0 ? valueOf(before.batches[0].documents) : [];
  if (first && !asker.takesPages) needText(asker.name, first);
  for await (const { document, decision } of decisionsOf(plan, run)) {
    if (Array.isArray(decision) && decision.length > 0) yield { document, cuts: decision };
  }
}
