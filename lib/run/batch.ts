import type { Document } from "../core/document.ts";
import type { FunnelStage } from "../core/funnel.ts";
import type { Entry } from "../core/source.ts";
import { type Bytes, packedList, type Sendable, unpackedList } from "./packed.ts";
import type { Removal } from "./recorder.ts";
import type { SpillStore } from "./spill.ts";
import type { Study } from "./study.ts";

/** A value that is kept as bytes, perhaps on disk. */
export interface Stored<T> {
  read(): Bytes<T>;
  /** The value itself, while it is as this thread made it. Whoever streams the batch may take it, and skip unpacking. */
  fresh?: T;
  /** Whether the bytes are held in memory, and so count towards its limit. */
  isInMemory?: boolean;
}

/** A task's result, as a batch holds it. */
export function storedOf<T>(list: Sendable<T[]>): Stored<T[]> {
  return { read: () => packedList(list), fresh: Array.isArray(list) ? list : undefined };
}

/** A stored list, in whichever form is at hand. */
export function sendable<T>(stored: Stored<T[]>): Sendable<T[]> {
  return stored.fresh ?? stored.read();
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

/** The batch with its data in a store. */
export function storeBatch(batch: Batch, store: SpillStore): Batch {
  const put = <T>(stored: Stored<T>): Stored<T> => store.put(stored.read());
  const { documents, studies, removals } = batch;
  return { ...batch, documents: put(documents), studies: studies && put(studies), removals: removals.map(put) };
}

const lastUnpacked = new WeakMap<Stored<unknown[]>, WeakRef<unknown[]>>();

/** The same, for a caller that changes nothing and hands nothing to the user. It is unpacked again only after a while. */
export function sharedValueOf<T>(stored: Stored<T[]>): T[] {
  const known = lastUnpacked.get(stored)?.deref() as T[] | undefined;
  if (known) return known;
  const list = valueOf(stored);
  if (stored.isInMemory) lastUnpacked.set(stored, new WeakRef(list));
  return list;
}
