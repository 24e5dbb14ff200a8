import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "../../core/errors.ts";
import { findProgram } from "../../core/python.ts";
import type { InputFile } from "../../core/source.ts";
import type { ShardFormat } from "../../write/shards.ts";
import { roundsOf } from "../call.ts";
import { pack } from "../packed.ts";
import type { Plan } from "../plan.ts";
import { isFile, storedBytes } from "../source.ts";
import { stagesOf } from "../stages.ts";
import { JOB_FILES, type SparkJob, writeJobFile } from "./job.ts";
import { stageProgram } from "./program.ts";

/** The stored input that one partition stands for, and one shard. */
const PARTITION_BYTES = 32 * 2 ** 20;
const SHARD_BYTES = 256 * 2 ** 20;
const FEWEST_PARTITIONS = 4;
/** Each batch sends a slice to each partition, and with more than this a slice would hold only a few keys. */
const MOST_PARTITIONS = 2 ** 15;

/** Runs a plan on Spark. The executors leave parts in `folder` or, given their `form`, shards. */
export async function submitJob(plan: Plan, master: string, folder: string, form?: ShardFormat): Promise<SparkJob> {
  const submit = findSpark();
  const files = plan.source.parts.filter(isFile);
  const bytes = storedBytes(plan.source);
  const partitions = Math.min(Math.max(FEWEST_PARTITIONS, Math.ceil(bytes / PARTITION_BYTES)), MOST_PARTITIONS);
  const units = unitsOf(files, bytes / partitions);
  const shards = form && { form, count: Math.min(units.length, Math.ceil(bytes / SHARD_BYTES)) || 1 };
  const job = { stages: stagesOf(plan.calls), options: plan.source.options, units: units.length, partitions, shards };

  await writeJobFile(folder, JOB_FILES.job(), job);
  // No task has started, so these need no draft.
  for (const [number, unit] of units.entries()) await Deno.writeFile(join(folder, JOB_FILES.unit(number)), pack(unit));
  const rounds = job.stages.slice(1).map(({ calls, resumes }) => resumes ? roundsOf(calls[0]) : 0);
  await runDriver(submit, master, [folder, form ? "shards" : "parts", job.units, partitions, ...rounds].map(String));
  return job;
}

function findSpark(): string {
  const home = Deno.env.get("SPARK_HOME");
  const submit = (home && findProgram(["spark-submit"], [join(home, "bin")])) || findProgram(["spark-submit"]);
  if (submit) return submit;
  throw new UsageError(
    "--spark needs spark-submit, on the PATH or under SPARK_HOME. Install it with " +
      '"conda install -c conda-forge pyspark openjdk", or with "pip install pyspark" if you have Java.',
  );
}

function unitsOf(files: readonly InputFile[], unitBytes: number): InputFile[][] {
  const units: InputFile[][] = [];
  let room = 0;
  for (const file of files) {
    if (room <= 0) {
      units.push([]);
      room = Math.max(unitBytes, 1);
    }
    units.at(-1)!.push(file);
    room -= file.bytes;
  }
  return units;
}

async function runDriver(submit: string, master: string, jobArguments: string[]): Promise<void> {
  const scratch = await Deno.makeTempDir({ prefix: "winnow-" });
  try {
    const program = join(scratch, "program");
    await stageProgram(program);
    const driver = fileURLToPath(new URL("driver.py", import.meta.url));
    const args = ["--master", master, driver, program, ...jobArguments];
    // A job on this machine alone has no reason to listen to the network.
    const isHere = /^local|^spark:\/\/(?:localhost|127\.0\.0\.1):/.test(master) && !Deno.env.has("SPARK_LOCAL_IP");
    const env: Record<string, string> = isHere ? { SPARK_LOCAL_IP: "127.0.0.1" } : {};
    const { success, stdout } = await new Deno.Command(submit, { args, env, stderr: "inherit" }).output();
    const lastLine = new TextDecoder().decode(stdout).trim().split("\n").at(-1);
    if (!success) throw new Error(lastLine || `Spark could not run the job on "${master}".`);
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}
