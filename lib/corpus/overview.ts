import type { FunnelStage } from "../core/funnel.ts";
import { type Row, rowOf } from "../core/row.ts";
import type { Overview } from "../core/story.ts";
import { DEPTH } from "../run/recorder.ts";
import { type Call, optionsOf, stepNamed } from "../run/call.ts";
import { FunnelSum } from "../run/ledger.ts";
import { valueOf } from "../run/batch.ts";
import { batchesOf } from "../run/pipeline.ts";
import { type Plan, Run } from "../run/plan.ts";

const HEAD_ROWS = 5;

/** A plan's size, its first documents, and what each step removed. `calls` are its steps as typed. */
export async function overviewOf(plan: Plan, calls: readonly string[]): Promise<Overview> {
  using run = new Run(plan);
  const sum = new FunnelSum(plan.calls, true);
  const head: Row[] = [];
  const sites = new Set<string>();
  let [pages, suspects, hasText] = [0, 0, false];
  let lastPage: string | undefined;
  for await (const batch of batchesOf(plan, run, { depth: DEPTH.words, from: 0 })) {
    sum.add(batch.funnel);
    for (const document of valueOf(batch.documents)) {
      if (head.length < HEAD_ROWS) head.push(rowOf(document));
      hasText ||= document.html === undefined;
      // The chunks of a page stand together, and count as that page.
      if (document.page !== undefined && document.page === lastPage) continue;
      lastPage = document.page;
      pages++;
      if (document.site !== undefined) sites.add(document.site);
      if (document.suspect !== undefined) suspects++;
    }
  }
  const funnel = sum.stages();
  const { documents, words } = funnel.at(-1)!;
  return {
    sources: plan.source.names,
    calls,
    funnel,
    unused: [[], ...plan.calls.map((call, index) => unusedReasons(call, funnel[index + 1]))],
    documents,
    pages,
    words: hasText ? words : undefined,
    sites: sites.size,
    suspects,
    head,
  };
}

/** The reasons of the user's patterns for which the step removed nothing. */
function unusedReasons({ step, options }: Call, { removed }: FunnelStage): string[] {
  const used = new Set(removed.map(({ reason }) => reason));
  return [...new Set(stepNamed(step).reasons?.(optionsOf({ step, options })))].filter((reason) => !used.has(reason));
}
