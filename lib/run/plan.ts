import { resolve } from "node:path";
import { Job } from "../core/progress.ts";
import { OWN_OUTPUT } from "../read/exports.ts";
import type { ListedFile } from "../core/source.ts";
import { type Call, filesOf } from "./call.ts";
import { Crew } from "./crew.ts";
import { isFile, type Source, storedBytes } from "./source.ts";

/** How a corpus uses the machine. None of it changes a result. */
export interface RunOptions {
  /** Threads to work on. By default a large job uses every core, and a small one starts no worker. */
  jobs?: number;
  /** Megabytes of intermediate results to hold in memory. The rest goes to a temporary file. Default: 256. */
  memory?: number;
  /** Whether to keep results for later calls. Default: true. */
  cache?: boolean;
}

/** A source, the steps to run on it, and how. */
export interface Plan {
  source: Source;
  calls: readonly Call[];
  jobs?: number;
  memoryBytes: number;
  cache: boolean;
}

/** The plan with only its first `count` steps. */
export function prefixOf(plan: Plan, count: number): Plan {
  return { ...plan, calls: plan.calls.slice(0, count) };
}

/** The paths of a plan's input folders and files, without those that an earlier export left among them. */
export function inputsOf({ source, calls }: Plan): string[] {
  const files = source.parts.filter(isFile).filter((file: ListedFile) => file.skipped !== OWN_OUTPUT);
  const typed = [...files.length > 0 ? source.names : [], ...calls.flatMap(filesOf)];
  return [...files.map(({ path }) => path), ...typed.map((name) => resolve(name))];
}

/** One piece of work on a plan: a job, with threads to do it. Declare it with `using`. */
export class Run extends Job {
  readonly crew: Crew;

  constructor(plan: Plan) {
    super();
    this.crew = new Crew(plan.jobs, storedBytes(plan.source));
  }

  /** The items, each after a report of the progress that it stands for. */
  async *tracking<Item extends { share: number; pages: number }>(
    label: string,
    items: Iterable<Item> | AsyncIterable<Item>,
  ): AsyncGenerator<Item> {
    for await (const item of items) {
      await this.report({ label, share: item.share, pages: item.pages });
      yield item;
    }
  }
}
