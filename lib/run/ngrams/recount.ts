// The notebook's loop is to edit a filter and count again. A filter changes few documents, and most long n-grams occur
// once, so it is enough to add up the changed documents and the n-grams that they or the others repeat.
import { KEY_WIDTH } from "../keys.ts";
import type { NgramQuery } from "../../core/view.ts";
import { PairTable } from "../../text/pair_table.ts";
import { applyStage } from "../apply.ts";
import { type Batch, sharedValueOf, storedOf } from "../batch.ts";
import { cached, isCacheable } from "../cache.ts";
import { roundsOf } from "../call.ts";
import { gather, type Range, rangesOf } from "../packets.ts";
import { type Plan, prefixOf, type Run } from "../plan.ts";
import { DEPTH } from "../recorder.ts";
import { answer } from "../shuffle.ts";
import { SpillStore } from "../spill.ts";
import { addUp, collect, type CountedBatch, type Counts } from "./count.ts";
import { COUNT, OWNER, ownerOf, STRIDE } from "./tasks.ts";

/** The n-grams of the documents before the filter, with a record for each document that holds one. */
interface Baseline {
  batches: CountedBatch[];
  ranges: (Range & { repeated: Uint32Array; single: Uint32Array })[];
  totalByOwner: Map<number, number>;
}

/** What a step did to its input. */
interface Changes {
  /** The documents that it changed or dropped. */
  owners: Set<number>;
  /** Those that it changed, as they are now. */
  batches: Omit<CountedBatch, "owners">[];
}

/** A baseline is held in memory, and takes two to four times the space of its documents. */
const BASELINE_SHARE_OF_MEMORY = 1 / 3;
const MOST_CHANGED = 1 / 2;

/** Only the latest is kept. */
let latest: { input: WeakRef<object>; query: string; baseline: Baseline } | undefined;

/** The n-grams that occur more than once, if the plan's last step changes little of a result that is in the cache. */
export async function recount(
  plan: Plan,
  run: Run,
  query: NgramQuery,
): Promise<{ batches: CountedBatch[]; counts: Counts; total: number } | undefined> {
  const isLocal = isCacheable(plan) && roundsOf(plan.calls.at(-1)!) === 0;
  const input = isLocal ? cached(prefixOf(plan, plan.calls.length - 1), "output") : undefined;
  if (!input || input.store.length > plan.memoryBytes * BASELINE_SHARE_OF_MEMORY) return undefined;
  const changes = await changesOf(plan, run, input.batches);
  if (!changes) return undefined;
  if (latest?.input.deref() !== input || latest.query !== JSON.stringify(query)) {
    const baseline = await baselineOf(run, input.batches, query);
    latest = { input: new WeakRef(input), query: JSON.stringify(query), baseline };
  }

  const { batches, ranges, totalByOwner } = latest.baseline;
  using packetStore = new SpillStore(Infinity);
  const changed = await collect(run, changes.batches, query, packetStore);
  const recordsOf = (range: typeof ranges[number]): Uint32Array => {
    const length = changed.packets.reduce((sum, { offsets }) => sum + offsets[range.end] - offsets[range.start], 0);
    return withUnchanged(gather(changed.packets, { ...range, length }), range, changes.owners);
  };
  const counts = await addUp(run, ranges, recordsOf, Math.max(2, query.minCount), new SpillStore(plan.memoryBytes));
  const unchanged = batches.map((batch) => ({
    ...batch,
    owners: Array.from(batch.owners, (owner) => changes.owners.has(owner!) ? undefined : owner),
  }));
  let { total } = changed;
  for (const [owner, ngrams] of totalByOwner) if (!changes.owners.has(owner)) total += ngrams;
  return { batches: [...unchanged, ...changed.batches], counts, total };
}

/** What the plan's last step changes. It gives up where that is much, a page fails, or two share an owner's number. */
async function changesOf({ calls }: Plan, run: Run, batches: readonly Batch[]): Promise<Changes | undefined> {
  const stage = { start: calls.length - 1, calls: calls.slice(-1), resumes: false };
  const changes: Changes = { owners: new Set(), batches: [] };
  const seen = new Set<number>();
  for await (const batch of run.tracking(stage.calls[0].step, batches)) {
    const documents = sharedValueOf(batch.documents);
    const result = await applyStage({ stage, input: { documents }, depth: DEPTH.documents });
    const after = new Set(result.documents as typeof documents);
    for (const document of documents) {
      const owner = ownerOf(document);
      if (seen.has(owner)) return undefined;
      seen.add(owner);
      if (!after.delete(document)) changes.owners.add(owner);
    }
    const hasNewIds = after.values().some((document) => !changes.owners.has(ownerOf(document)));
    if (hasNewIds || result.warnings.length > 0 || changes.owners.size > seen.size * MOST_CHANGED) return undefined;
    changes.batches.push({ documents: storedOf([...after]), share: batch.share, pages: batch.pages });
  }
  return changes;
}

async function baselineOf(run: Run, input: readonly Batch[], query: NgramQuery): Promise<Baseline> {
  using store = new SpillStore(Infinity);
  const { batches, packets } = await collect(run, input, query, store);
  const totalByOwner = new Map<number, number>();
  const ranges = rangesOf(packets).map((range) => {
    const records = gather(packets, range);
    for (let at = 0; at < records.length; at += STRIDE) {
      totalByOwner.set(records[at + OWNER], (totalByOwner.get(records[at + OWNER]) ?? 0) + records[at + COUNT]);
    }
    const sums = records.slice();
    answer(sums, STRIDE - KEY_WIDTH, (numbers, into, from) => numbers[into] += numbers[from]);
    const repeated = recordsWhere(records, (at) => sums[at + COUNT] > 1);
    return { ...range, repeated, single: recordsWhere(records, (at) => sums[at + COUNT] === 1) };
  });
  return { batches, ranges, totalByOwner };
}

const changedKeys = new PairTable();

/** The changed documents' records, and those of the other documents that may not stand alone. */
function withUnchanged(
  changed: Uint32Array,
  { repeated, single }: Baseline["ranges"][number],
  changedOwners: Set<number>,
): Uint32Array {
  changedKeys.clear(changed.length / STRIDE);
  for (let at = 0; at < changed.length; at += STRIDE) changedKeys.add(changed[at], changed[at + 1]);
  const stillThere = recordsWhere(repeated, (at) => !changedOwners.has(repeated[at + OWNER]));
  // A cut can join words into an n-gram that another document has.
  const met = recordsWhere(
    single,
    (at) => changedKeys.get(single[at], single[at + 1]) > 0 && !changedOwners.has(single[at + OWNER]),
  );
  const records = new Uint32Array(changed.length + stillThere.length + met.length);
  records.set(changed);
  records.set(stillThere, changed.length);
  records.set(met, changed.length + stillThere.length);
  return records;
}

function recordsWhere(records: Uint32Array, test: (at: number) => boolean): Uint32Array {
  const places: number[] = [];
  for (let at = 0; at < records.length; at += STRIDE) if (test(at)) places.push(at);
  const chosen = new Uint32Array(places.length * STRIDE);
  for (let index = 0; index < places.length; index++) {
    for (let column = 0; column < STRIDE; column++) chosen[index * STRIDE + column] = records[places[index] + column];
  }
  return chosen;
}
