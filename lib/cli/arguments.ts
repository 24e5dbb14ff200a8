import { resolve } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { UsageError } from "../core/errors.ts";
import type { Corpus } from "../corpus/corpus.ts";

/** The options of every command that reads pages. */
export interface InputFlags {
  jobs?: number;
  column?: Record<string, string>;
  encoding?: string;
  unit?: "file" | "paragraph" | "line";
}

/** Parses an option's value as a whole number from 1. */
export function positive(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1.");
  return Number(text);
}

function columns(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field, column] = /^(\w+)=(.+)$/s.exec(text) ?? [];
  if (!column) throw new InvalidArgumentError("Write it as FIELD=COLUMN, such as text=body.");
  return { ...earlier, [field]: column };
}

/** A command that reads pages. `earlier` are its arguments before the input, each with its description. */
export function inputCommand(name: string, earlier: Record<string, string> = {}): Command {
  return Object.entries(earlier).reduce(
    (command, [argument, about]) => command.argument(argument, about),
    new Command(name),
  )
    .argument("<input...>", "files, folders or globs: HTML, WARC, zip, tar, JSONL, CSV, Parquet or text")
    .option("--jobs <n>", "threads to use (default: every core, for a large job)", positive)
    .option("--column <field=name>", "the column that holds a field, such as text=body (repeatable)", columns)
    .option("--encoding <name>", "of the input (default: utf-8; for a page, its label or a guess)")
    .option("--unit <unit>", "what makes a document of a text file: file (default), paragraph or line")
    .hook("preAction", checkPaths);
}

/** Whether the value of `-o` asks for standard output. */
export function namesStandardOutput(output?: string): boolean {
  return output === "-" || output === "/dev/stdout";
}

function checkPaths(command: Command): void {
  const { recipe, output } = command.opts<{ recipe?: string; output?: string }>();
  if (command.args.some((input) => input === "-" || input === "/dev/stdin")) {
    throw new UsageError("winnow reads files, not standard input. Save the input, and give its path.");
  }
  if (namesStandardOutput(output)) {
    if (command.name() === "report") throw new UsageError("A report is a file. Give its name, such as -o report.html.");
    command.setOptionValue("output", undefined);
  } else if (recipe !== undefined && output !== undefined && resolve(recipe) === resolve(output)) {
    throw new UsageError(`Writing "${output}" would replace the recipe. Choose another output.`);
  }
}

/** The corpus that a command's arguments name. A command that goes over it only once needs no cache. */
export async function corpusOf(inputs: string[], flags: InputFlags, cache = false): Promise<Corpus> {
  const { readPages } = await import("../corpus/read_pages.ts");
  const { jobs, column, encoding, unit } = flags;
  return readPages(inputs, { jobs, columns: column, encoding, unit, cache });
}
