import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Document } from "../../core/document.ts";
import { Job } from "../../core/progress.ts";
import { WITHIN } from "../../read/exports.ts";
import { Draft } from "../../write/atomic.ts";
import type { Checksum } from "../../write/card.ts";
import type { Census } from "../../write/census.ts";
import { type Layout, shardColumns, type ShardFormat, shardLayout } from "../../write/shards.ts";
import { Spool } from "../../write/spool.ts";
import type { FunnelSum } from "../ledger.ts";
import { unpack } from "../packed.ts";
import type { Runner } from "../pipeline.ts";
import type { Plan } from "../plan.ts";
import { refuseTotalFailure } from "../run_stage.ts";
import { JOB_FILES, keyOfBatch, readJobFile, type Report } from "./job.ts";
import { submitJob } from "./submit.ts";

/**
 * Runs plans on Spark. The executors work in a hidden folder beside `output`, so that folder and the input must have the
 * same path on every machine.
 */
export function sparkRunner(master: string, output: string): Runner {
  return {
    async *documents(plan: Plan, funnel: FunnelSum): AsyncGenerator<Document> {
      using draft = new Draft(output);
      const folder = draft.pathOf("");
      const { units } = await submitJob(plan, master, folder);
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

    async shards(plan: Plan, funnel: FunnelSum, draft: Draft, form: ShardFormat, census: Census): Promise<Layout> {
      // A task that is killed leaves files behind, so only those that a finished task names are taken.
      const folder = draft.pathOf("spark");
      mkdirSync(join(folder, WITHIN.data), { recursive: true });
      const { shards } = await submitJob(plan, master, folder, form);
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

function note({ funnel, warnings }: Report, sum: FunnelSum, job: Job): void {
  for (const warning of warnings) job.warn(warning);
  sum.add(funnel);
}
