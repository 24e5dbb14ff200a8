import type { Hash } from "../text/hash.ts";
import type { Document } from "./document.ts";
import type { Mergeable } from "./merges.ts";

/** What documents meet under. A text stands for its hash. Both halves of a hash must be well mixed. */
export type Key = string | Hash;

/** Adds a value under a key. With parts of the value left out, the document only asks what the others gave. */
export type Emit<Value> = (key: Key, value?: Partial<Value>) => void;

/** The merged value of each key that one document emitted, in the order emitted. It cannot see any other key. */
export interface Merged<Value> extends Iterable<Value> {
  /** How many keys the document emitted. */
  readonly size: number;
  /** The value of its key with this number, from 0. This is faster than `get`. */
  at(index: number): Value;
  /** The value of one of its keys. */
  get(key: Key): Value;
}

/** What a corpus-wide step knows of one document. `document` and `notes` cost time only in a round that reads them. */
export interface Context<Settings, Notes = undefined, Value = unknown, State = unknown> {
  /** The document. */
  readonly document: Document;
  /** The step's options, or what its `prepare` made of them. */
  readonly settings: Settings;
  /** What the step's `study` noted of this document. */
  readonly notes: Notes;
  /** The answers to the keys of the round before. */
  readonly merged: Merged<Value>;
  /** What `keys` returned in the round before. */
  readonly state: State;
}

/** One exchange: each document emits keys with values, and values with the same key are merged. */
export interface Round<Settings, Notes, Value, State, EarlierValue = unknown, EarlierState = unknown> {
  /** The round before this one. */
  follows?: Round<Settings, Notes, EarlierValue, EarlierState>;
  /** The parts of each key's value, and how each is merged. */
  values: { [Name in keyof Value]: Mergeable<Value[Name]> };
  /** Emits one document's keys. What it returns is plain data, and comes back as `state`. */
  keys(context: Context<Settings, Notes, EarlierValue, EarlierState>, emit: Emit<Value>): State;
}

/** Defines a round. The first one annotates its `Context`, and those that follow it get their types from it. */
export function round<Settings, Notes, Value, State, EarlierValue = unknown, EarlierState = unknown>(
  definition: Round<Settings, Notes, Value, State, EarlierValue, EarlierState>,
): Round<Settings, Notes, Value, State> {
  return definition;
}
