import { hashText } from "../../text/hash.ts";
import { applyStage, type StageTask } from "../apply.ts";
import type { InputBatch } from "../batch.ts";
import { type Bytes, packedList } from "../packed.ts";
import { DEPTH } from "../recorder.ts";
import { collectKeys, mergeKeys, type Receipt, type RoundInput } from "../rounds.ts";
import { claimsId, idOf, readBatches, renamed } from "../source.ts";
import { stemOf, UniqueIds } from "../unique_ids.ts";
import {
  type EmitToSpark,
  JOB_FILES,
  keyOfBatch,
  readJobFile,
  type SparkBatch,
  type TaskPosition,
  writeJobFile,
} from "./job.ts";

/** An input's id, and where it stands. */
interface Claim {
  id: string;
  unit: number;
  position: number;
}

/** Part of a batch's packet. The receipt travels the same way, so that it comes back with the answers. */
interface Slice {
  batch: number;
  bucket: number;
  records: Uint32Array;
  receipt?: Bytes<Receipt>;
}

/** Larger than on one machine, since each batch sends a slice to each partition. */
const BATCH_WEIGHT = 64 * 2 ** 20;

function batchesOfUnit({ folder, job }: TaskPosition, unit: number): AsyncGenerator<InputBatch> {
  return readBatches({ parts: readJobFile(folder, JOB_FILES.unit(unit))!, options: job.options }, BATCH_WEIGHT);
}

function joined(slices: readonly Slice[]): Uint32Array {
  const records = new Uint32Array(slices.reduce((length, slice) => length + slice.records.length, 0));
  slices.reduce((at, slice) => (records.set(slice.records, at), at + slice.records.length), 0);
  return records;
}

function withAnswers(values: readonly (SparkBatch | Slice)[]): { batch: SparkBatch; input: RoundInput } {
  const batch = values.find((value) => "documents" in value)!;
  const slices = values.filter((value) => "bucket" in value).sort((a, b) => a.bucket - b.bucket);
  const receipt = slices.find((slice) => slice.receipt)?.receipt;
  const answers = receipt && { records: joined(slices), receipt };
  return { batch, input: { documents: batch.documents, studies: batch.studies, answers } };
}

async function throughStage(
  { job, stage }: TaskPosition,
  input: StageTask["input"],
  before?: SparkBatch,
): Promise<SparkBatch> {
  const result = await applyStage({ stage: job.stages[stage], input, depth: DEPTH.documents });
  return {
    documents: packedList(result.documents),
    studies: result.studies && packedList(result.studies),
    funnel: [...before?.funnel ?? [], ...result.funnel],
    warnings: [...before?.warnings ?? [], ...result.warnings],
  };
}

/** What Spark runs, in this order. Each phase gets all the values of one key, in any order, and emits keyed values. */
export const PHASES = {
  async claimIds(place: TaskPosition, unit: number, _none: never[], emit: EmitToSpark): Promise<void> {
    let position = 0;
    for await (const { entries } of batchesOfUnit(place, unit)) {
      const claims = entries.map((entry): Claim => ({ id: idOf(entry), unit, position: position++ }))
        .filter((_, index) => claimsId(entries[index]));
      for (const [bucket, some] of Map.groupBy(claims, ({ id }) => hashText(stemOf(id))[0] % place.job.partitions)) {
        emit(bucket, some);
      }
    }
  },

  rename(_place: TaskPosition, _bucket: number, claims: Claim[][], emit: EmitToSpark): void {
    const ids = new UniqueIds();
    const changed = claims.flat().sort((a, b) => a.unit - b.unit || a.position - b.position).flatMap((claim) => {
      const id = ids.claim(claim.id);
      return id === claim.id ? [] : [{ ...claim, id }];
    });
    for (const [unit, some] of Map.groupBy(changed, (claim) => claim.unit)) emit(unit, some);
  },

  async read(place: TaskPosition, unit: number, changed: Claim[][], emit: EmitToSpark): Promise<void> {
    const ids = new Map(changed.flat().map(({ position, id }) => [position, id]));
    let [position, number] = [0, 0];
    for await (const { entries } of batchesOfUnit(place, unit)) {
      const named = entries.map((entry) => renamed(entry, ids.get(position++) ?? idOf(entry)));
      emit(keyOfBatch(unit, number++), await throughStage(place, { entries: named }));
    }
  },

  async keys(
    { job, stage, round }: TaskPosition,
    key: number,
    values: (SparkBatch | Slice)[],
    emit: EmitToSpark,
  ): Promise<void> {
    const [[call], buckets] = [job.stages[stage].calls, job.partitions];
    const { records, offsets, receipt } = await collectKeys({ ...withAnswers(values).input, call, round, buckets });
    for (let bucket = 0; bucket < buckets; bucket++) {
      const slice: Slice = { batch: key, bucket, records: records.slice(offsets[bucket], offsets[bucket + 1]) };
      if (bucket === key % buckets) slice.receipt = receipt;
      if (slice.receipt || slice.records.length > 0) emit(bucket, slice);
    }
  },

  merge({ job, stage, round }: TaskPosition, _bucket: number, slices: Slice[], emit: EmitToSpark): void {
    const { records } = mergeKeys({ call: job.stages[stage].calls[0], round, records: joined(slices) });
    let at = 0;
    for (const slice of slices) emit(slice.batch, { ...slice, records: records.slice(at, at += slice.records.length) });
  },

  async apply(place: TaskPosition, key: number, values: (SparkBatch | Slice)[], emit: EmitToSpark): Promise<void> {
    const { batch, input } = withAnswers(values);
    emit(key, await throughStage(place, input, batch));
  },

  async write({ folder }: TaskPosition, key: number, [batch]: SparkBatch[]): Promise<void> {
    await writeJobFile(folder, JOB_FILES.part(key), batch);
  },
};
