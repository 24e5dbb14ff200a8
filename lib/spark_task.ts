// One Spark task. Its arguments are the job's folder, a phase, a stage and a round. Records come on standard input, those
// of one key together, and go to standard output: each is its key, its length, and a packed value.
import { Buffer } from "node:buffer";
import { readSync, writeFileSync } from "node:fs";
import { messageOf } from "./core/errors.ts";
// Loading the corpus defines every step.
import "./corpus/corpus.ts";
import { pack, unpack } from "./run/packed.ts";
import { JOB_FILES, readJobFile } from "./run/spark/job.ts";
import { PHASES } from "./run/spark/phases.ts";
import { SHARD_PHASES } from "./run/spark/shard_phases.ts";

const [STDIN, STDOUT] = [0, 1];
const KEY_BYTES = 8;
const HEADER_BYTES = KEY_BYTES + 4;

function take(length: number): Buffer | undefined {
  const bytes = Buffer.alloc(length);
  for (let done = 0, count; done < length; done += count) {
    count = readSync(STDIN, bytes, done, length - done, null);
    if (count === 0) return undefined;
  }
  return bytes;
}

function* groups(): Generator<[key: number, values: unknown[]]> {
  let header = take(HEADER_BYTES);
  while (header) {
    const key = header.readDoubleBE();
    const values: unknown[] = [];
    for (; header?.readDoubleBE() === key; header = take(HEADER_BYTES)) {
      const length = header.readUInt32BE(KEY_BYTES);
      if (length > 0) values.push(unpack(take(length)!));
    }
    yield [key, values];
  }
}

function emit(key: number, value: unknown): void {
  const [header, bytes] = [Buffer.alloc(HEADER_BYTES), pack(value)];
  header.writeDoubleBE(key);
  header.writeUInt32BE(bytes.length, KEY_BYTES);
  writeFileSync(STDOUT, Buffer.concat([header, bytes]));
}

try {
  const [folder, phase, stage = 0, round = 0] = Deno.args;
  const job = readJobFile(folder, JOB_FILES.job());
  if (!job) throw new Error(`An executor cannot reach "${folder}". Put the output where every machine can.`);
  const place = { folder, job, stage: Number(stage), round: Number(round) };
  const phases = { ...PHASES, ...SHARD_PHASES };
  for (const [key, values] of groups()) await phases[phase as keyof typeof phases](place, key, values as never[], emit);
} catch (error) {
  console.error(messageOf(error));
  Deno.exit(1);
}
