import { join } from "node:path";
import type { Document } from "../../core/document.ts";
import { rowOf } from "../../core/row.ts";
import { DraftFolder } from "../../write/draft.ts";
import { checksumOf } from "../../write/ownership.ts";
import { Census } from "../../write/census.ts";
import { keepInputTypes } from "../../write/input_types.ts";
import { shardColumns, shardContent, type ShardFormat, shardName, spoolSplits } from "../../write/shards.ts";
import { Spool } from "../../write/spool.ts";
import { ColumnType } from "../../write/types.ts";
import { unpack } from "../packed.ts";
import { type EmitToSpark, JOB_FILES, placeOfBatch, type SparkBatch, type TaskPosition, writeJobFile } from "./job.ts";

/** A batch on its way to its shard. */
interface Gathered extends SparkBatch {
  unit: number;
  number: number;
}

/** Rows that show the types of one shard's columns, or of all shards'. */
interface Survey {
  shard: number;
  examples: unknown[];
}

/** A form of shards, with the Parquet inputs whose columns are to keep their types. */
export type TypedForm = ShardFormat & { typedInputs?: string[] };

function inOrder(batches: readonly Gathered[]): Gathered[] {
  return batches.toSorted((a, b) => a.unit - b.unit || a.number - b.number);
}

function* documentsIn(batches: readonly Gathered[]): Generator<Document> {
  for (const batch of batches) yield* unpack(batch.documents);
}

function examplesOf(rows: Iterable<unknown>): unknown[] {
  const type = new ColumnType(Infinity);
  for (const row of rows) type.add(row);
  return type.examples();
}

/** The phases in which executors write a folder's shards, which must all have the same columns. */
export const SHARD_PHASES = {
  gather({ job }: TaskPosition, key: number, [batch]: SparkBatch[], emit: EmitToSpark): void {
    const { unit, number } = placeOfBatch(key);
    emit(Math.floor(unit * job.shards!.count / job.units), { ...batch, unit, number });
  },

  survey(_place: TaskPosition, shard: number, batches: Gathered[], emit: EmitToSpark): void {
    emit(0, { shard, examples: examplesOf(documentsIn(inOrder(batches)).map(rowOf)) });
  },

  unite(_place: TaskPosition, _key: number, surveys: Survey[], emit: EmitToSpark): void {
    const examples = examplesOf(surveys.sort((a, b) => a.shard - b.shard).flatMap((survey) => survey.examples));
    for (const { shard } of surveys) emit(shard, { shard, examples });
  },

  async shard({ folder, job }: TaskPosition, shard: number, values: (Gathered | Survey)[]): Promise<void> {
    const batches = inOrder(values.filter((value) => "documents" in value));
    const { examples } = values.find((value) => "examples" in value)!;
    const { count, form } = job.shards!;
    using draft = new DraftFolder(join(folder, JOB_FILES.shard(shard)));
    const [spool, census] = [new Spool(draft), new Census()];
    for (const example of examples) spool.type.add(example);
    const splits = await spoolSplits(census.of(documentsIn(batches), form.format), spool);
    if (count === 1 && splits.size === 0) splits.set("train", 0);
    const columns = shardColumns(spool);
    const { typedInputs = [] } = form as TypedForm;
    await keepInputTypes(columns, [...splits.keys()].flatMap((split) => spool.batches(split)), typedInputs);
    const checksums = [];
    for (const split of splits.keys()) {
      const name = shardName(split, shard, count, form);
      await draft.write(name, await shardContent(spool.batches(split), columns, form));
      checksums.push(await checksumOf(draft.pathOf(name), name));
    }
    draft.publish(checksums.map(({ name }) => [name, join(folder, name)]));
    const reports = batches.map(({ funnel, warnings }) => ({ funnel, warnings }));
    await writeJobFile(folder, JOB_FILES.shard(shard), { examples, census, splits, checksums, reports });
  },
};
