import type { SpillStore, StoredBytes } from "./spill.ts";
import { asBytes, type Packet } from "./shuffle.ts";

/** How many buckets a packet has. One bucket of the whole corpus must fit in memory. */
export const BUCKETS = 1024;

/** A packet whose records are in a store. */
export interface StoredPacket {
  records: StoredBytes;
  offsets: Uint32Array;
}

/** The buckets from `start` up to `end`, which hold `length` numbers in all packets together. */
export interface Range {
  start: number;
  end: number;
  length: number;
}

const NUMBER_BYTES = Uint32Array.BYTES_PER_ELEMENT;

/** Puts a packet's records in the store. */
export function storePacket({ records, offsets }: Packet, store: SpillStore): StoredPacket {
  return { records: store.put(asBytes(records)), offsets };
}

/** Ranges of buckets small enough to merge in the processor's cache, unless that would make the reads tiny. */
export function rangesOf(packets: readonly StoredPacket[]): Range[] {
  const wanted = Math.min(Math.max(2 ** 19, packets.length * 2 ** 10), 2 ** 21);
  const ranges: Range[] = [];
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    if (bucket === 0 || ranges.at(-1)!.length >= wanted) ranges.push({ start: bucket, end: bucket, length: 0 });
    const range = ranges.at(-1)!;
    range.end++;
    for (const { offsets } of packets) range.length += offsets[bucket + 1] - offsets[bucket];
  }
  return ranges;
}

/** The range's records from every packet, one after another. */
export function gather(packets: readonly StoredPacket[], range: Range): Uint32Array {
  const records = new Uint32Array(range.length);
  forEachShare(packets, range, records, (stored, share, offset) => stored.readInto(share, offset));
  return records;
}

/** Puts gathered records back where they came from. */
export function scatter(packets: readonly StoredPacket[], range: Range, records: Uint32Array): void {
  forEachShare(packets, range, records, (stored, share, offset) => stored.write(share, offset));
}

function forEachShare(
  packets: readonly StoredPacket[],
  { start, end }: Range,
  gathered: Uint32Array,
  move: (stored: StoredBytes, share: Uint8Array, offset: number) => void,
): void {
  let at = 0;
  for (const { records, offsets } of packets) {
    const share = gathered.subarray(at, at += offsets[end] - offsets[start]);
    if (share.length > 0) move(records, asBytes(share), offsets[start] * NUMBER_BYTES);
  }
}
