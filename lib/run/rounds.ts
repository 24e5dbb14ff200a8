import { type Document, needText } from "../core/document.ts";
import { Keys } from "./keys.ts";
import type { Context } from "../core/rounds.ts";
import { type Call, prepare, type Prepared, stepNamed } from "./call.ts";
import { type Bytes, pack, type Sendable, unpack, unpackedList } from "./packed.ts";
import { answer, combine, type Packet, packetOf } from "./shuffle.ts";
import type { Study } from "./study.ts";
import { MergedValues, ValueLayout } from "./values.ts";

/** What a batch keeps while its keys are away, to hand each document its own answers. */
export interface Receipt {
  round: number;
  /** Where each key went in the packet. */
  places: Uint32Array;
  /** For each document, how many keys had been emitted after it. */
  ends: number[];
  /** For each document, what the round returned. */
  states: unknown[];
  /** The documents that take no part in the rounds. */
  absent: number[];
}

/** A batch's packet, come back with merged values. */
export interface Answers {
  records: Uint32Array;
  receipt: Bytes<Receipt>;
}

/** A batch as a corpus-wide step gets it. */
export interface RoundInput {
  documents: Sendable<Document[]>;
  studies?: Sendable<Study[]>;
  /** From the round before. */
  answers?: Answers;
}

/** One round of a corpus-wide step. */
export interface RoundOf {
  call: Call;
  round: number;
}

const NONE = new Uint32Array();

/** What a corpus-wide step knows of each document of a batch. Documents and notes are unpacked on first use. */
export class BatchContexts {
  readonly #receipt: Receipt | undefined;
  readonly #layout: ValueLayout;
  #documents: Document[] | undefined;
  #studies: Study[] | undefined;

  constructor(readonly prepared: Prepared, readonly input: RoundInput) {
    this.#receipt = input.answers && unpack(input.answers.receipt);
    this.#layout = new ValueLayout(this.#receipt ? prepared.step.rounds![this.#receipt.round].values : {});
  }

  get size(): number {
    return (this.#receipt?.ends ?? this.documents).length;
  }

  get documents(): Document[] {
    return this.#documents ??= unpackedList(this.input.documents);
  }

  get studies(): Study[] {
    return this.#studies ??= unpackedList(this.input.studies ?? []);
  }

  /** The documents that `study` settled or failed on. */
  get absent(): number[] {
    return this.#receipt?.absent ?? this.studies.flatMap((study, index) => "notes" in study ? [] : [index]);
  }

  at(index: number): Context<unknown, unknown> {
    const { places = NONE, ends = [], states = [] } = this.#receipt ?? {};
    const own = places.subarray(ends[index - 1] ?? 0, ends[index]);
    const merged = new MergedValues(this.#layout, this.input.answers?.records ?? NONE, own);
    return new DocumentContext(this, index, merged, states[index]);
  }
}

class DocumentContext implements Context<unknown, unknown> {
  constructor(
    private readonly batch: BatchContexts,
    private readonly index: number,
    readonly merged: MergedValues,
    readonly state: unknown,
  ) {}

  get settings(): unknown {
    return this.batch.prepared.settings;
  }

  get document(): Document {
    return this.batch.documents[this.index];
  }

  get notes(): unknown {
    return this.batch.studies[this.index]?.notes;
  }
}

/** The task that collects one batch's keys. */
export async function collectKeys(
  task: RoundOf & RoundInput & { buckets: number },
): Promise<Packet & { receipt: Bytes<Receipt> }> {
  const prepared = await prepare(task.call);
  const { name, takesPages, rounds } = prepared.step;
  const round = rounds![task.round];
  const contexts = new BatchContexts(prepared, task);
  if (task.round === 0 && !takesPages) { for (const document of contexts.documents) needText(name, document); }

  const layout = new ValueLayout(round.values);
  const keys = new Keys(layout.width);
  const emit = layout.emitter(keys);
  const absent = new Set(contexts.absent);
  const [ends, states]: [number[], unknown[]] = [[], []];
  for (let index = 0; index < contexts.size; index++) {
    states.push(absent.has(index) ? undefined : round.keys(contexts.at(index), emit));
    ends.push(keys.size);
  }

  // A key that every page emits leaves the batch once, so a huge site cannot overload the task that merges it.
  const combined = combine(keys, layout.merge);
  const sorted = new Uint32Array(keys.size);
  const packet = packetOf(keys, task.buckets, sorted);
  const places = combined.map((record) => sorted[record]);
  return { ...packet, receipt: pack({ round: task.round, places, ends, states, absent: [...absent] }) };
}

/** The task that answers some buckets' records from all batches. */
export function mergeKeys({ call, round, records }: RoundOf & { records: Uint32Array }): { records: Uint32Array } {
  const { width, merge } = new ValueLayout(stepNamed(call.step).rounds![round].values);
  answer(records, width, merge);
  return { records };
}
