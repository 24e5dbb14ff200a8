import { type Command, Option } from "commander";
import { UsageError } from "../core/errors.ts";
import { rowOf } from "../core/row.ts";
import { Corpus } from "../corpus/corpus.ts";
import { exportPlan } from "../corpus/export.ts";
import { FORMAT_NAMES } from "../extract/formats.ts";
import { METHOD_NAMES } from "../extract/methods.ts";
import { FunnelSum } from "../run/ledger.ts";
import { outputOf, type Runner } from "../run/pipeline.ts";
import { formatNumber } from "../text/format.ts";
import { EXPORT_FORMATS, type ExportOptions, namesFolder } from "../write/options.ts";
import { corpusOf, inputCommand, positive } from "./arguments.ts";
import { summarize, tell } from "./terminal.ts";

const OUTPUT = [
  "-o, --output <path>",
  "a file, whose extension picks the format, or a folder (default: JSONL on standard output)",
] as const;
const RECIPE = ["--recipe <file>", "the steps to run (default: extract, dedupe, dropRepeats)"] as const;

const OVERWRITE = ["--overwrite", "replace files that winnow did not write, or that were changed since"] as const;

/** The options of the commands that write a dataset. */
interface OutputFlags {
  output?: string;
  as?: ExportOptions["format"];
  overwrite?: boolean;
  spark?: string;
}

function asOption(): Option {
  return new Option("--as <format>", "of the output, where no extension tells (default for a folder: parquet)")
    .choices(EXPORT_FORMATS);
}

function cleaned(pages: Corpus, recipe?: string): Corpus {
  return recipe === undefined ? pages.extract().dedupe().dropRepeats() : pages.withRecipe(recipe);
}

async function write(
  corpus: Corpus,
  { output, as: format, overwrite, spark: master }: OutputFlags,
): Promise<void> {
  if (format && output === undefined) throw new UsageError("--as needs an output. Add one, such as -o out/.");
  const plan = Corpus.planOf(corpus);
  const runner: Runner = master === undefined
    ? { documents: outputOf }
    : (await import("../run/spark/runner.ts")).sparkRunner(master, output ?? "rows");
  if (output !== undefined) {
    return summarize((await exportPlan(plan, output, { format, overwrite }, runner)).funnel, output);
  }
  const { writeJsonLines } = await import("../write/dataset.ts");
  const funnel = new FunnelSum(plan.calls, false);
  let isWhole = false;
  async function* rows(): AsyncGenerator<object> {
    for await (const document of runner.documents(plan, funnel)) yield rowOf(document);
    isWhole = true;
  }
  await writeJsonLines(rows(), Deno.stdout.writable);
  // A reader such as `head` may have gone before the end.
  if (isWhole) summarize(funnel.stages(), "standard output");
}

/** `winnow extract`. */
export function extractCommand(): Command {
  return inputCommand("extract")
    .description("turn pages into their main text, with title, author and date")
    .addOption(new Option("--method <name>", "how to find the main text (default: auto)").choices(METHOD_NAMES))
    .addOption(new Option("--format <name>", "of the text (default: text)").choices(FORMAT_NAMES))
    .addOption(new Option("--favor <side>", "keep less noise, or lose less text").choices(["precision", "recall"]))
    .option("--select <css>", "take the text of these elements instead")
    .option("--drop <css>", "leave out these elements")
    .option(...OUTPUT)
    .addOption(asOption())
    .option(...OVERWRITE)
    .action(async (inputs: string[], { method, format, favor, select, drop, output, as, ...flags }) => {
      const text = (await corpusOf(inputs, flags)).extract({ method, format, favor, select, drop });
      await write(text, {
        ...flags,
        output,
        as: as ?? (output !== undefined && namesFolder(output) ? format : undefined),
      });
    });
}

/** `winnow clean`. */
export function cleanCommand(): Command {
  return inputCommand("clean")
    .description("extract the text, and drop duplicates and repeated phrases; or run a recipe")
    .option(...RECIPE)
    .option("--spark <master>", "run on Apache Spark, such as spark://host:7077")
    .option(...OUTPUT)
    .addOption(asOption())
    .option(...OVERWRITE)
    .action(async (inputs: string[], { recipe, ...flags }) => {
      await write(cleaned(await corpusOf(inputs, flags), recipe), flags);
    });
}

/** `winnow ngrams`. */
export function ngramsCommand(): Command {
  return inputCommand("ngrams")
    .description("list the most frequent phrases, and plot frequency against rank")
    .option("-n <words>", "the length of a phrase", positive, 15)
    .option("--top <rows>", "how many to list", positive, 10)
    .option("--by <field>", "count each site, language or other field apart")
    .option("--recipe <file>", "the steps to run first (default: extract)")
    .option("--plot <file>", "save the plot, as .svg or .png")
    .option("-o, --output <file>", "save the rows, as JSONL, CSV, TSV or Parquet (default: JSONL on standard output)")
    .action(async (inputs: string[], { n, top, by, recipe, plot, output, ...flags }) => {
      const pages = await corpusOf(inputs, flags);
      const counts = (recipe === undefined ? pages.extract() : pages.withRecipe(recipe)).ngrams(n, { by });
      if (plot !== undefined) await counts.plot().save(plot);
      if (output !== undefined) await counts.head(top).export(output);
      else if (Deno.stdout.isTerminal()) await counts.head(top).show();
      else await (await import("../write/dataset.ts")).writeJsonLines(counts.head(top), Deno.stdout.writable);
      const saved = [output, plot].filter(Boolean).join(" and ");
      tell(`Counted ${formatNumber(await counts.size())} different ${n}-grams.${saved && ` Wrote ${saved}.`}`);
    });
}

/** `winnow report`. */
export function reportCommand(): Command {
  return inputCommand("report")
    .description("write one HTML page that shows what cleaning removes, and why")
    .option(...RECIPE)
    .option("-o, --output <file>", "the page to write", "report.html")
    .action(async (inputs: string[], { recipe, output, ...flags }) => {
      await cleaned(await corpusOf(inputs, flags, true), recipe).report(output);
      tell(`Wrote ${output}.`);
    });
}
