import type { Document } from "../../core/document.ts";
import { KEY_WIDTH, Keys, type Merge } from "../keys.ts";
import type { NgramQuery } from "../../core/view.ts";
import { forEachNgram } from "../../count/ngram_keys.ts";
import { hashText } from "../../text/hash.ts";
import { type Sendable, unpackedList } from "../packed.ts";
import { mergeIntoFirst, type Packet, packetOf } from "../shuffle.ts";

/**
 * The columns of an n-gram's record. `OWNER` and `START` name one place where it stands: the least document hash, so
 * that input order does not matter, and the first position there. Its text is fetched from that place when shown.
 */
export const COUNT = KEY_WIDTH;
export const DOCUMENTS = KEY_WIDTH + 1;
export const OWNER = KEY_WIDTH + 2;
export const START = KEY_WIDTH + 3;
const WIDTH = 4;
export const STRIDE = KEY_WIDTH + WIDTH;

/** The number that stands for a document in the `OWNER` column. */
export function ownerOf(document: Document): number {
  return hashText(document.id)[0];
}

const addCounts: Merge = (values, intoValue, fromValue) => {
  const into = intoValue - KEY_WIDTH;
  const from = fromValue - KEY_WIDTH;
  values[into + COUNT] += values[from + COUNT];
  values[into + DOCUMENTS] += values[from + DOCUMENTS];
  if ((values[from + OWNER] - values[into + OWNER] || values[from + START] - values[into + START]) < 0) {
    values[into + OWNER] = values[from + OWNER];
    values[into + START] = values[from + START];
  }
};

/** Merges the records, and moves those that stay to the front. Returns where they end. */
function compact(records: Uint32Array, minCount: number, eachKept?: (at: number) => void): number {
  const firsts = mergeIntoFirst(records, WIDTH, addCounts);
  let end = 0;
  for (let at = 0, index = 0; at < records.length; at += STRIDE, index++) {
    if (firsts[index] !== at || records[at + COUNT] < minCount) continue;
    if (end !== at) { for (let column = 0; column < STRIDE; column++) records[end + column] = records[at + column]; }
    eachKept?.(end);
    end += STRIDE;
  }
  return end;
}

/** The task that counts one batch's n-grams. */
export function countNgrams(
  { documents, query, buckets }: { documents: Sendable<Document[]>; query: NgramQuery; buckets: number },
): Packet & { total: number; owners: Uint32Array } {
  const batch = unpackedList(documents);
  const owners = Uint32Array.from(batch, ownerOf);
  const keys = new Keys(WIDTH);
  const value = Uint32Array.of(1, 1, 0, 0);
  const add = (high: number, low: number, start: number): void => {
    value[START - KEY_WIDTH] = start;
    keys.add(high, low, value);
  };
  let total = 0;
  for (const [index, document] of batch.entries()) {
    const before = keys.size;
    value[OWNER - KEY_WIDTH] = owners[index];
    forEachNgram(document, query, add);
    total += keys.size - before;
    // Merging each document's own records first is what makes it count once towards an n-gram's documents.
    const own = keys.records.subarray(before * STRIDE);
    keys.truncate(before + compact(own, 1, (at) => own[at + DOCUMENTS] = 1) / STRIDE);
  }
  return { ...packetOf(keys, buckets), total, owners };
}

/** The task that adds up some buckets' records from all batches. */
export function mergeCounts(
  { records, minCount }: { records: Uint32Array; minCount: number },
): { records: Uint32Array; spectrum: Map<number, number> } {
  const end = compact(records, minCount);
  const spectrum = new Map<number, number>();
  let once = 0;
  for (let at = 0; at < end; at += STRIDE) {
    const count = records[at + COUNT];
    if (count === 1) once++;
    else spectrum.set(count, (spectrum.get(count) ?? 0) + 1);
  }
  if (once > 0) spectrum.set(1, once);
  return { records: end > records.length * 0.75 ? records.subarray(0, end) : records.slice(0, end), spectrum };
}
