import { KEY_WIDTH, type Keys, type Merge } from "./keys.ts";

/** One batch's records, sorted into buckets by key, so that equal keys of all batches can meet. */
export interface Packet {
  records: Uint32Array;
  /** Where each bucket starts in `records`, and where the last one ends. */
  offsets: Uint32Array;
}

/** The records in `buckets` buckets. `places` gets where each one went. */
export function packetOf(keys: Keys, buckets: number, places?: Uint32Array): Packet {
  const { records: unsorted } = keys;
  const stride = KEY_WIDTH + keys.width;
  const scale = buckets / 2 ** 32;
  const offsets = new Uint32Array(buckets + 1);
  for (let at = 0; at < unsorted.length; at += stride) offsets[(unsorted[at] * scale | 0) + 1] += stride;
  for (let bucket = 0; bucket < buckets; bucket++) offsets[bucket + 1] += offsets[bucket];
  const next = offsets.slice();
  const records = new Uint32Array(unsorted.length);
  for (let at = 0, index = 0; at < unsorted.length; at += stride, index++) {
    const bucket = unsorted[at] * scale | 0;
    const place = next[bucket];
    next[bucket] = place + stride;
    if (places) places[index] = place;
    for (let column = 0; column < stride; column++) records[place + column] = unsorted[at + column];
  }
  return { records, offsets };
}

/** Merges each record into the first one with its key. Returns, for each record, where that first one starts. */
export function mergeIntoFirst(records: Uint32Array, width: number, merge: Merge): Int32Array {
  const stride = KEY_WIDTH + width;
  const firsts = new Int32Array(records.length / stride);
  // The keys are hashes already and stay in their records, which makes this table three times as fast as `PairTable`.
  const mask = 2 ** Math.ceil(Math.log2(firsts.length * 2 + 1)) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  for (let at = 0, index = 0; at < records.length; at += stride, index++) {
    const high = records[at];
    const low = records[at + 1];
    let slot = (high ^ low) & mask;
    let first = slots[slot];
    while (first >= 0 && (records[first] !== high || records[first + 1] !== low)) {
      first = slots[slot = (slot + 1) & mask];
    }
    if (first < 0) first = slots[slot] = at;
    else merge(records, first + KEY_WIDTH, at + KEY_WIDTH);
    firsts[index] = first;
  }
  return firsts;
}

/** Gives every record the merged value of its key, in place. */
export function answer(records: Uint32Array, width: number, merge: Merge): void {
  const stride = KEY_WIDTH + width;
  const firsts = mergeIntoFirst(records, width, merge);
  for (let at = 0, index = 0; at < records.length; at += stride, index++) {
    const first = firsts[index];
    if (first === at) continue;
    for (let column = KEY_WIDTH; column < stride; column++) records[at + column] = records[first + column];
  }
}

/** Leaves one record for each key, with the merged value. Returns, for each record there was, its key's new number. */
export function combine(keys: Keys, merge: Merge): Uint32Array {
  const { records, width } = keys;
  const stride = KEY_WIDTH + width;
  const firsts = mergeIntoFirst(records, width, merge);
  const numbers = new Uint32Array(firsts.length);
  let size = 0;
  for (let at = 0, index = 0; at < records.length; at += stride, index++) {
    if (firsts[index] !== at) {
      numbers[index] = numbers[firsts[index] / stride];
      continue;
    }
    for (let column = 0; column < stride; column++) records[size * stride + column] = records[at + column];
    numbers[index] = size++;
  }
  keys.truncate(size);
  return numbers;
}

/** The same memory, as bytes. */
export function asBytes(numbers: Uint32Array): Uint8Array {
  return new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
}

/** The same memory, as numbers. */
export function asNumbers(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / Uint32Array.BYTES_PER_ELEMENT);
}
