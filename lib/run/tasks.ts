import { applyStage } from "./apply.ts";
import { collectKeys, mergeKeys } from "./rounds.ts";
import { countNgrams, mergeCounts } from "./ngrams/tasks.ts";

/** All the work there is. A task maps plain data to plain data, the same here, on a worker and on Spark. */
const TASKS = { applyStage, collectKeys, mergeKeys, countNgrams, mergeCounts };

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<typeof TASKS[Name]>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<typeof TASKS[Name]>>;

/** Runs a task on this thread. */
export async function runTask<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
  return await TASKS[name](input as never) as TaskOutput<Name>;
}
