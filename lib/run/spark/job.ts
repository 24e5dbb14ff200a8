import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Document } from "../../core/document.ts";
import type { FunnelStage } from "../../core/funnel.ts";
import type { InputFile } from "../../core/source.ts";
import type { ReadOptions } from "../../read/options.ts";
import { writeAtomically } from "../../write/atomic.ts";
import type { Checksum } from "../../write/ownership.ts";
import type { Census } from "../../write/census.ts";
import type { ShardFormat } from "../../write/shards.ts";
import { type Bytes, pack, unpack } from "../packed.ts";
import type { Stage } from "../stages.ts";
import type { Study } from "../study.ts";

/** What every task of a Spark job needs to know. It is in the job's folder, which every machine can reach. */
export interface SparkJob {
  /** The recipe in stages. The first reads the input. */
  stages: Stage[];
  options: ReadOptions;
  /** A unit is a run of input files that one task reads. */
  units: number;
  partitions: number;
  /** Set where the executors write the shards of a folder. Otherwise they leave their batches as parts. */
  shards?: { count: number; form: ShardFormat };
}

/** Where in the job a task stands. */
export interface TaskPosition {
  folder: string;
  job: SparkJob;
  stage: number;
  round: number;
}

/** Hands a value to Spark, which brings together the values of each key. */
export type EmitToSpark = (key: number, value: unknown) => void;

/** What has happened to a batch. */
export interface Report {
  funnel: FunnelStage[];
  warnings: string[];
}

/** A batch, with all that has happened to it. */
export interface SparkBatch extends Report {
  documents: Bytes<Document[]>;
  studies?: Bytes<Study[]>;
}

/** What the dataset's card needs to know of one shard's files. */
export interface Shard {
  /** Rows that show the types of the columns. */
  examples: unknown[];
  census: Pick<Census, "rows" | "languages" | "sites">;
  splits: Map<string, number>;
  checksums: Checksum[];
  reports: Report[];
}

/** A prime, so that keys spread over the partitions. They stay exact as doubles. */
const BATCH_STEP = 2 ** 31 - 1;

/** The key of a unit's batch. */
export function keyOfBatch(unit: number, number: number): number {
  return number * BATCH_STEP + unit;
}

/** Which batch of which unit has this key. */
export function placeOfBatch(key: number): { unit: number; number: number } {
  return { unit: key % BATCH_STEP, number: Math.floor(key / BATCH_STEP) };
}

/** The name of a file in a job's folder. */
type JobFile<T> = string & { readonly holds?: T };

/** The files in a job's folder. */
export const JOB_FILES = {
  job: (): JobFile<SparkJob> => "job",
  unit: (unit: number): JobFile<InputFile[]> => `unit-${unit}`,
  part: (key: number): JobFile<SparkBatch> => `part-${key}`,
  shard: (shard: number): JobFile<Shard> => `shard-${shard}`,
};

/** What one of a job's files holds, if it is there. */
export function readJobFile<T>(folder: string, name: JobFile<T>): T | undefined {
  return existsSync(join(folder, name)) ? unpack<T>(Deno.readFileSync(join(folder, name))) : undefined;
}

/** Writes one of a job's files. A task that Spark runs twice writes the same file twice. */
export function writeJobFile<T>(folder: string, name: JobFile<T>, value: T): Promise<void> {
  return writeAtomically(join(folder, name), pack(value));
}
