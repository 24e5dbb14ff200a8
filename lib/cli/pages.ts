import { type Command, Option } from "commander";
import { UsageError } from "../core/errors.ts";
import { rowOf } from "../core/row.ts";
import { Corpus } from "../corpus/corpus.ts";
import { exportPlan } from "../corpus/export.ts";
import { METHOD_NAMES } from "../extract/methods.ts";
import type { ExtractOptions } from "../extract/mod.ts";
import { FunnelSum } from "../run/ledger.ts";
import { outputOf, type Runner } from "../run/pipeline.ts";
import { formatNumber } from "../text/format.ts";
import { EXPORT_FORMATS, type ExportOptions, namesFolder } from "../write/options.ts";
import { corpusOf, inputCommand, positive } from "./arguments.ts";
import { summarize, tell } from "./terminal.ts";

const RECIPE = ["--recipe <file>", "the steps to run (default: extract, dedupe, dropRepeats)"] as const;

/** A command that extracts text and writes a dataset. */
function datasetCommand(name: string): Command {
  const asHelp = "of the output, where no extension tells (default for a folder: --format, else parquet)";
  return inputCommand(name)
    .option(
      "-o, --output <path>",
      "a file, whose extension picks the format, or a folder (default: JSONL on standard output)",
    )
    .addOption(new Option("--as <format>", asHelp).choices(EXPORT_FORMATS))
    .option("--overwrite", "replace files that winnow did not write, or that were changed since")
    .addOption(new Option("--format <name>", "of the text (default: text)").choices(["text", "markdown", "html"]))
    .option("--images", "keep images, in Markdown or HTML")
    .addOption(new Option("--method <name>", "how to find the main text (default: auto)").choices(METHOD_NAMES))
    .addOption(new Option("--favor <side>", "keep less noise, or lose less text").choices(["precision", "recall"]))
    .option("--no-by-site", "judge each page alone, without the other pages of its site")
    .option("--select <css>", "take the text of these elements instead")
    .option("--keep <css>", "keep these elements, whatever the method says (repeatable)", selectors)
    .option("--drop <css>", "leave out these elements (repeatable)", selectors);
}

function selectors(selector: string, earlier?: string): string {
  return earlier === undefined ? selector : `${earlier}, ${selector}`;
}

/** The flags of a {@link datasetCommand}. */
interface DatasetFlags extends ExtractOptions {
  output?: string;
  as?: ExportOptions["format"];
  overwrite?: boolean;
  spark?: string;
}

/** The options of `extract()` that were given as flags. */
function extractOptionsOf(
  { method, favor, select, keep, drop, images, bySite, as, format }: DatasetFlags,
): ExtractOptions {
  format ??= as === "markdown" || as === "html" ? as : undefined;
  // Commander sets `bySite` to true where the flag is absent, and that would overrule a recipe.
  const options = { method, favor, select, keep, drop, images, format, bySite: bySite === false ? false : undefined };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/** The pages through the default steps or a recipe's. `options` go to its `extract`, which is added if there is none. */
function cleaned(pages: Corpus, file?: string, options: ExtractOptions = {}): Corpus {
  if (file === undefined) return pages.extract(options).dedupe().dropRepeats();
  const corpus = pages.withRecipe(file);
  if (Object.keys(options).length === 0) return corpus;
  const recipe = corpus.recipe();
  const extract = recipe.steps.find(({ step }) => step === "extract");
  if (!extract) return pages.extract(options).withRecipe(file);
  extract.options = { ...extract.options, ...options };
  return pages.withRecipe(recipe);
}

async function write(corpus: Corpus, flags: DatasetFlags): Promise<void> {
  const { output, overwrite, spark: master } = flags;
  const format = flags.as ?? (output !== undefined && namesFolder(output) ? flags.format : undefined);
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
  return datasetCommand("extract")
    .description("turn pages into their main text, with title, author and date")
    .action(async (inputs: string[], flags) => {
      await write((await corpusOf(inputs, flags)).extract(extractOptionsOf(flags)), flags);
    });
}

/** `winnow clean`. */
export function cleanCommand(): Command {
  return datasetCommand("clean")
    .description("extract the text, and drop duplicates and repeated phrases; or run a recipe")
    .option(...RECIPE)
    .option("--spark <master>", "run on Apache Spark, such as spark://host:7077")
    .action(async (inputs: string[], flags) => {
      await write(cleaned(await corpusOf(inputs, flags), flags.recipe, extractOptionsOf(flags)), flags);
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
