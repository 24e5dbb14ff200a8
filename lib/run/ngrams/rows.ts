import { groupOf } from "../../core/row.ts";
import type { Counted, NgramQuery } from "../../core/view.ts";
import { forEachNgram } from "../../count/ngram_keys.ts";
import { sharedValueOf } from "../batch.ts";
import { type Plan, Run } from "../plan.ts";
import { asNumbers } from "../shuffle.ts";
import type { StoredBytes } from "../spill.ts";
import type { CountedBatch, Counts } from "./count.ts";
import { COUNT, DOCUMENTS, OWNER, START, STRIDE } from "./tasks.ts";

/** Rows are found and spelt this many at a time, which bounds the memory that any table needs. */
const PAGE_ROWS = 2 ** 21;

/** How many different n-grams there are. */
export function sizeOf({ spectrum }: Counts): number {
  return spectrum.values().reduce((sum, size) => sum + size, 0);
}

/** The first `limit` n-grams, the most frequent first. */
export async function* rankedRows(
  plan: Plan,
  query: NgramQuery,
  batches: readonly CountedBatch[],
  counts: Counts,
  limit: number,
): AsyncGenerator<Counted> {
  using run = new Run(plan);
  let last: Uint32Array | undefined;
  for (let left = Math.min(limit, sizeOf(counts)); left > 0; left -= PAGE_ROWS) {
    const page = nextRecords(counts.parts, Math.min(left, PAGE_ROWS), last);
    last = page.slice(-STRIDE);
    yield* await spelt(page, batches, query, run);
  }
}

/** The most frequent first. Ties go by place, so that the windows of one phrase stand together, in reading order. */
function compare(a: Uint32Array, at: number, b: Uint32Array, other: number): number {
  return b[other + COUNT] - a[at + COUNT] || a[at + OWNER] - b[other + OWNER] || a[at + START] - b[other + START] ||
    a[at] - b[other] || a[at + 1] - b[other + 1];
}

/** The first `size` records that rank after `last`, in order. */
function nextRecords(parts: readonly StoredBytes[], size: number, last?: Uint32Array): Uint32Array {
  const candidates = new Uint32Array(Math.max(2 * size, 4096) * STRIDE);
  let used = 0;
  let worst: Uint32Array | undefined;
  const best = (): Uint32Array => {
    const order = Array.from({ length: used / STRIDE }, (_, index) => index * STRIDE);
    order.sort((at, other) => compare(candidates, at, candidates, other));
    const sorted = new Uint32Array(size * STRIDE);
    for (let at = 0; at < sorted.length; at++) sorted[at] = candidates[order[at / STRIDE | 0] + at % STRIDE];
    return sorted;
  };
  const buffer = new Uint8Array(Math.max(0, ...parts.map(({ length }) => length)));
  for (const part of parts) {
    part.readInto(buffer.subarray(0, part.length), 0);
    const records = asNumbers(buffer.subarray(0, part.length));
    for (let at = 0; at < records.length; at += STRIDE) {
      if ((worst && compare(records, at, worst, 0) > 0) || (last && compare(records, at, last, 0) <= 0)) continue;
      for (let column = 0; column < STRIDE; column++) candidates[used++] = records[at + column];
      if (used < candidates.length) continue;
      candidates.set(best());
      used = size * STRIDE;
      worst = candidates.slice(used - STRIDE, used);
    }
  }
  return best();
}

/** The rows of some records, each spelt from the place that it names. */
async function spelt(
  records: Uint32Array,
  batches: readonly CountedBatch[],
  query: NgramQuery,
  run: Run,
): Promise<Counted[]> {
  const recordsByOwner = new Map<number | undefined, number[]>();
  for (let at = 0; at < records.length; at += STRIDE) {
    recordsByOwner.getOrInsertComputed(records[at + OWNER], () => []).push(at);
  }
  const rows = new Array<Counted>(records.length / STRIDE);
  for (const batch of batches) {
    const owners = Array.from(batch.owners);
    if (!owners.some((owner) => recordsByOwner.has(owner))) continue;
    await run.report({ label: "spell", share: batch.share, pages: batch.pages });
    for (const [index, document] of sharedValueOf(batch.documents).entries()) {
      const wanted = recordsByOwner.get(owners[index])?.sort((at, other) =>
        records[at + START] - records[other + START]
      );
      if (!wanted) continue;
      const group = query.by === undefined ? undefined : groupOf(document, query.by);
      let next = 0;
      forEachNgram(document, query, (high, low, start, spell) => {
        while (next < wanted.length && records[wanted[next] + START] < start) next++;
        for (let same = next; same < wanted.length && records[wanted[same] + START] === start; same++) {
          const at = wanted[same];
          if (records[at] !== high || records[at + 1] !== low) continue;
          rows[at / STRIDE] = { ngram: spell(), group, count: records[at + COUNT], documents: records[at + DOCUMENTS] };
        }
      });
    }
  }
  return rows;
}
