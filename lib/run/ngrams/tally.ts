import type { Counted, NgramQuery, Tally } from "../../core/view.ts";
import { gather, rangesOf } from "../packets.ts";
import { hold } from "../pipeline.ts";
import { type Plan, Run } from "../plan.ts";
import { SpillStore } from "../spill.ts";
import { addUp, collect } from "./count.ts";
import { recount } from "./recount.ts";
import { rankedRows, sizeOf } from "./rows.ts";

/** Counts the n-grams of a plan's documents. */
export async function tally(plan: Plan, query: NgramQuery): Promise<Tally> {
  using run = new Run(plan);
  const repeated = await recount(plan, run, query);
  if (!repeated) return await tallyAll(plan, query);

  // The n-grams that occur once are only counted, until somebody asks for their rows.
  const { batches, counts, total } = repeated;
  const once = total - counts.spectrum.entries().reduce((sum, [count, size]) => sum + count * size, 0);
  const hasOnce = query.minCount === 1 && once > 0;
  let all: Tally | undefined;
  async function* rows(limit: number): AsyncGenerator<Counted> {
    if (hasOnce && limit > sizeOf(counts)) yield* (all ??= await tallyAll(plan, query)).rows(limit);
    else yield* rankedRows(plan, query, batches, counts, limit);
  }
  return { total, spectrum: highestFirst([...counts.spectrum, ...hasOnce ? [[1, once] as const] : []]), rows };
}

async function tallyAll(plan: Plan, query: NgramQuery): Promise<Tally> {
  using run = new Run(plan);
  using packetStore = new SpillStore(plan.memoryBytes);
  const { batches, packets, total } = await collect(run, (await hold(plan, run)).batches, query, packetStore);
  const store = new SpillStore(plan.memoryBytes);
  const counts = await addUp(run, rangesOf(packets), (range) => gather(packets, range), query.minCount, store);
  packets.length = 0;
  const rows = (limit: number): AsyncIterable<Counted> => rankedRows(plan, query, batches, counts, limit);
  return { total, spectrum: highestFirst([...counts.spectrum]), rows };
}

function highestFirst(spectrum: (readonly [count: number, size: number])[]): Map<number, number> {
  return new Map(spectrum.sort(([a], [b]) => b - a));
}
