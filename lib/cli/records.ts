import { Command } from "commander";
import type { Corpus } from "../corpus/corpus.ts";
import type { Wrapper } from "../records/api/wrapper.ts";
import { corpusOf, inputCommand, namesStandardOutput, positive } from "./arguments.ts";
import { tell } from "./terminal.ts";

const OUTPUT = ["-o, --output <file>", "JSONL, CSV, TSV or Parquet (default: JSONL on standard output)"] as const;
const WRAPPER_OUTPUT = ["-o, --output <file>", "the wrapper to write (default: standard output)"] as const;

/** `winnow records`. */
export function recordsCommand(): Command {
  return new Command("records")
    .description("turn pages into tables: learn a wrapper with or without examples, apply it, or discover lists")
    .addCommand(fieldsCommand())
    .addCommand(learnCommand())
    .addCommand(applyCommand())
    .addCommand(discoverCommand());
}

/** Writes rows as they come, so that a large site needs no more memory than a small one. */
async function write(
  rows: AsyncIterable<object>,
  columns: string[],
  from: Corpus,
  output?: string,
  ...inputs: string[]
): Promise<void> {
  if (output === undefined) {
    return await (await import("../write/dataset.ts")).writeJsonLines(rows, Deno.stdout.writable);
  }
  const { writeTable } = await import("../write/table.ts");
  const { filesOf } = await import("../records/api/pages.ts");
  await writeTable(output, columns, rows, [...filesOf(from), ...inputs]);
}

async function writeWrapper(wrapper: Wrapper, output?: string): Promise<void> {
  if (output !== undefined && !namesStandardOutput(output)) {
    await wrapper.save(output);
    return tell(`${wrapper}\nWrote ${output}.`);
  }
  const json = wrapper.toJSON();
  console.log((await import("../records/api/wrapper_display.ts")).wrapperSource(json).trimEnd());
  if (json.note) tell(json.note);
}

function fieldsCommand(): Command {
  return inputCommand("fields")
    .description("learn a wrapper with no example, by comparing a sample of a site's detail pages")
    .option(...WRAPPER_OUTPUT)
    .action(async (inputs: string[], { output, ...flags }) => {
      const { findFields } = await import("../records/api/find_fields.ts");
      await writeWrapper(await findFields(await corpusOf(inputs, flags)), output);
    });
}

function learnCommand(): Command {
  return new Command("learn")
    .description("learn a wrapper from the values of a page or two")
    .argument("<examples>", 'a JSON file: [{ "page": PATH, "records": [{ FIELD: VALUE }] }]')
    .argument("[pages...]", "unlabelled pages of the same site, which help to choose among rules")
    .option("--method <name>", "auto (the default), or a classic method such as wien or stalker")
    .option("--many", "a page holds a list of records (default: the examples decide)")
    .option("--no-many", "a page is one record")
    .option("--from <wrapper>", "a wrapper to correct: the examples' fields replace its own, and the rest stay")
    .option(...WRAPPER_OUTPUT)
    .action(async (file: string, unlabelled: string[], { method, many, from, output }) => {
      const { Wrapper } = await import("../records/api/wrapper.ts");
      const { learnWrapper } = await import("../records/learn.ts");
      const pages = unlabelled.length > 0 ? await corpusOf(unlabelled, {}) : undefined;
      const wrapper = await learnWrapper(file, { method, many, pages, from: from && new Wrapper(from) });
      await writeWrapper(wrapper, output);
      const next = pages && await wrapper.nextToLabel(pages);
      if (next) tell(`The page most worth labelling next is ${next}.`);
    });
}

function applyCommand(): Command {
  return inputCommand("apply", { "<wrapper>": "a file that `records fields` or `records learn` wrote" })
    .description("write a row for each record, and sum up the pages that the wrapper does not fit")
    .option(...OUTPUT)
    .action(async (file: string, inputs: string[], { output, ...flags }) => {
      const { Wrapper } = await import("../records/api/wrapper.ts");
      const { FitTally, resultsOf, rowsOf, withWrapper } = await import("../records/api/apply.ts");
      const json = new Wrapper(file).toJSON(), tally = new FitTally();
      const corpus = withWrapper(await corpusOf(inputs, flags), json);
      async function* rows(): AsyncGenerator<object> {
        for await (const page of resultsOf(corpus)) {
          tally.add(page);
          yield* rowsOf(page);
        }
      }
      await write(rows(), ["id", ...Object.keys(json.fields)], corpus, output, file);
      tell(tally.summary);
    });
}

function discoverCommand(): Command {
  return inputCommand("discover")
    .description("find each page's main list of records, and split its fields, with no examples")
    .option("--method <name>", "auto (the default) or iepad")
    .option("--lists <n>", "how many lists of each page to give, ranked in a column `list` (default: 1)", positive)
    .option(...OUTPUT)
    .action(async (inputs: string[], { method, lists, output, ...flags }) => {
      const { Discovery } = await import("../records/api/unlabelled.ts");
      const { pagesOf, rowsOfPages } = await import("../records/api/pages.ts");
      const discovery = new Discovery({ method, lists });
      const corpus = await corpusOf(inputs, flags);
      await write(rowsOfPages(pagesOf(corpus), (page) => discovery.rowsOf(page)), ["id"], corpus, output);
      tell(discovery.summary);
    });
}
