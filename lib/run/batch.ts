import type { Document } from "../core/document.ts";
import type { FunnelStage } from "../core/funnel.ts";
import type { Entry } from "../core/source.ts";
import { type Bytes, packedList, type Sendable, sizeOf, unpackedList } from "./packed.ts";
import type { Removal } from "./recorder.ts";
import type { SpillStore } from "./spill.ts";
import type { Study } from "./study.ts";

/** A value that is kept as it is or as bytes, perhaps on disk. */
export interface Stored<T> {
  read(): Bytes<T>;
  /** The value itself, while it is as this thread made it. Others may share it, so nobody may change it. */
  unpacked?: T;
  /** Whether the bytes are held in memory, and so count towards its limit. */
  isInMemory?: boolean;
}

/** A task's result, as a batch holds it. */
export function storedOf<T>(list: Sendable<T[]>): Stored<T[]> {
  return { read: () => packedList(list), unpacked: Array.isArray(list) ? list : undefined };
}

/** A stored list, in whichever form is at hand. */
export function sendable<T>(stored: Stored<T[]>): Sendable<T[]> {
  return stored.unpacked ?? stored.read();
}

/** A stored list itself. */
export function valueOf<T>(stored: Stored<T[]>): T[] {
  return unpackedList(sendable(stored));
}

/** How far a run has come. */
export interface Position {
  /** The share of the input, up to the end of this batch. */
  share: number;
  /** The number of inputs, up to the end of this batch. */
  pages: number;
}

/** Some of the input, as it was listed. */
export interface InputBatch extends Position {
  entries: Entry[];
}

/** The same part of the input after some steps. It keeps its place among the batches through every step. */
export interface Batch extends Position {
  documents: Stored<Document[]>;
  /** What the next step's `study` made of each document. */
  studies?: Stored<Study[]>;
  /** From reading up to the last step. */
  funnel: readonly FunnelStage[];
  removals: readonly Stored<Removal[]>[];
}

/** A slice of a string keeps the whole string alive, which no count of a batch's values can see. */
const UNCOUNTED_BYTES = 2 ** 18;

/** The batch with its data in a store. While memory is plentiful nothing is packed, which saves a tenth of a run. */
export function storeBatch(batch: Batch, store: SpillStore): Batch {
  const put = <T>(stored: Stored<T>): Stored<T> =>
    stored.unpacked && store.reserve(() => UNCOUNTED_BYTES + sizeOf(stored.unpacked))
      ? stored
      : store.put(stored.read());
  const { documents, studies, removals } = batch;
  return { ...batch, documents: put(documents), studies: studies && put(studies), removals: removals.map(put) };
}

const lastUnpacked = new WeakMap<Stored<unknown[]>, WeakRef<unknown[]>>();

/** A stored list that will soon be wanted again. It is unpacked anew only after the garbage collector has taken it. */
export function sharedValueOf<T>(stored: Stored<T[]>): T[] {
  const known = lastUnpacked.get(stored)?.deref() as T[] | undefined;
  if (known) return known;
  const list = valueOf(stored);
  if (stored.isInMemory) lastUnpacked.set(stored, new WeakRef(list));
  return list;
}
