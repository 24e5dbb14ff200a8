import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Document } from "../../core/document.ts";
import { Job } from "../../core/progress.ts";
import { WITHIN } from "../../read/exports.ts";
import { formatOf } from "../../read/formats.ts";
import { DraftFolder } from "../../write/draft.ts";
import type { Checksum } from "../../write/ownership.ts";
import type { Census } from "../../write/census.ts";
import { type Layout, shardColumns, type ShardFormat, shardLayout } from "../../write/shards.ts";
import { Spool } from "../../write/spool.ts";
import { filesOf } from "../call.ts";
import type { FunnelSum } from "../ledger.ts";
import { unpack } from "../packed.ts";
import type { Runner } from "../pipeline.ts";
import { inputsOf, type Plan } from "../plan.ts";
import { refuseTotalFailure } from "../run_stage.ts";
import { JOB_FILES, keyOfBatch, readJobFile, type Report } from "./job.ts";
import type { TypedForm } from "./shard_phases.ts";
import { submitJob } from "./submit.ts";

/** Every task that writes a shard reads the schemas of these, so there must not be one for each task. */
const MOST_TYPED_INPUTS = 100;

/**
 * Runs plans on Spark. The executors work in a hidden folder beside `output`, so that folder and the input must have the
 * same path on every machine.
 */
export function sparkRunner(master: string, output: string): Runner {
  return {
    async *documents(plan: Plan, funnel: FunnelSum): AsyncGenerator<Document> {
      using draft = new DraftFolder(output);
      const folder = draft.pathOf("");
      const { units } = await submitJob(withAbsolutePaths(plan), master, folder);
      using reading = new Job();
      for (let unit = 0, pages = 0; unit < units; unit++) {
        for (let number = 0, batch; (batch = readJobFile(folder, JOB_FILES.part(keyOfBatch(unit, number)))); number++) {
          note(batch, funnel, reading);
          await reading.report({ label: "write", share: unit / units, pages: pages += batch.funnel[0].documents });
          yield* unpack(batch.documents);
        }
      }
      refuseTotalFailure(funnel.stages(), plan);
    },

    async shards(
      plan: Plan,
      funnel: FunnelSum,
      draft: DraftFolder,
      form: ShardFormat,
      census: Census,
    ): Promise<Layout> {
      // A task that is killed leaves files behind, so only those that a finished task names are taken.
      const folder = draft.pathOf("spark");
      mkdirSync(join(folder, WITHIN.data), { recursive: true });
      const parquet = form.format === "parquet" ? inputsOf(plan).filter((path) => formatOf(path) === "parquet") : [];
      const typedForm: TypedForm = { ...form, typedInputs: parquet.slice(0, MOST_TYPED_INPUTS) };
      const { shards } = await submitJob(withAbsolutePaths(plan), master, folder, typedForm);
      using reading = new Job();
      const [spool, splits, checksums] = [new Spool(draft), new Map<string, number>(), [] as Checksum[]];
      for (let number = 0; number < shards!.count; number++) {
        const shard = readJobFile(folder, JOB_FILES.shard(number));
        if (!shard) continue;
        for (const report of shard.reports) note(report, funnel, reading);
        for (const example of shard.examples) spool.type.add(example);
        for (const [split, rows] of shard.splits) splits.set(split, (splits.get(split) ?? 0) + rows);
        for (const { name } of shard.checksums) Deno.renameSync(join(folder, name), draft.pathOf(name));
        checksums.push(...shard.checksums);
        census.add(shard.census);
      }
      refuseTotalFailure(funnel.stages(), plan);
      const files = checksums.map(({ name }) => name);
      return { ...shardLayout(files, splits, shardColumns(spool), form.format), checksums };
    },
  };
}

/** Executors have another working folder, so the files that steps read are named in full. */
function withAbsolutePaths(plan: Plan): Plan {
  const calls = plan.calls.map((call) => {
    const files: readonly unknown[] = filesOf(call);
    const entries = Object.entries(call.options).map((
      [name, value],
    ) => [name, files.includes(value) ? resolve(String(value)) : value]);
    return { ...call, options: Object.fromEntries(entries) };
  });
  return { ...plan, calls };
}

function note({ funnel, warnings }: Report, sum: FunnelSum, job: Job): void {
  for (const warning of warnings) job.warn(warning);
  sum.add(funnel);
}
