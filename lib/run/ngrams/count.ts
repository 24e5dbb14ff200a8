import type { Document } from "../../core/document.ts";
import type { NgramQuery } from "../../core/view.ts";
import { type Position, sendable, type Stored } from "../batch.ts";
import { BUCKETS, type Range, type StoredPacket, storePacket } from "../packets.ts";
import type { Run } from "../plan.ts";
import { asBytes } from "../shuffle.ts";
import type { SpillStore, StoredBytes } from "../spill.ts";

/** Some documents whose n-grams were counted. */
export interface CountedBatch extends Position {
  documents: Stored<Document[]>;
  /** The `OWNER` number of each document. One that is not to be used has none. */
  owners: ArrayLike<number | undefined>;
}

/** A record for each n-gram of each document. */
export interface Collected {
  batches: CountedBatch[];
  packets: StoredPacket[];
  /** How many n-grams there are, repeats included. */
  total: number;
}

/** A record for each different n-gram. */
export interface Counts {
  parts: StoredBytes[];
  /** How many different n-grams have each count. */
  spectrum: Map<number, number>;
}

/** Lists the n-grams of each document. */
export async function collect(
  run: Run,
  given: readonly Omit<CountedBatch, "owners">[],
  query: NgramQuery,
  store: SpillStore,
): Promise<Collected> {
  const collected: Collected = { batches: [], packets: [], total: 0 };
  const counted = run.crew.map(
    "countNgrams",
    run.tracking("count", given),
    (batch) => ({ documents: sendable(batch.documents), query, buckets: BUCKETS }),
  );
  for await (const [batch, packet] of counted) {
    collected.packets.push(storePacket(packet, store));
    collected.batches.push({ ...batch, owners: packet.owners });
    collected.total += packet.total;
  }
  return collected;
}

/** Adds up the records of each range of buckets, and keeps the n-grams that occur at least `minCount` times. */
export async function addUp<Part extends Range>(
  run: Run,
  ranges: readonly Part[],
  recordsOf: (range: Part) => Uint32Array,
  minCount: number,
  store: SpillStore,
): Promise<Counts> {
  const counts: Counts = { parts: [], spectrum: new Map() };
  const placed = run.tracking("merge", ranges.map((range) => ({ ...range, share: range.end / BUCKETS, pages: 0 })));
  const merged = run.crew.map("mergeCounts", placed, (range) => ({ records: recordsOf(range), minCount }));
  for await (const [, { records, spectrum }] of merged) {
    counts.parts.push(store.put(asBytes(records)));
    for (const [count, size] of spectrum) counts.spectrum.set(count, (counts.spectrum.get(count) ?? 0) + size);
  }
  return counts;
}
