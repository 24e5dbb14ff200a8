import { Command } from "commander";
import type { Corpus } from "../corpus/corpus.ts";
import { counted } from "../text/format.ts";
import { corpusOf, inputCommand, namesStandardOutput, positive } from "./arguments.ts";
import { tell } from "./terminal.ts";

const OUTPUT = ["-o, --output <file>", "JSONL, CSV, TSV or Parquet (default: JSONL on standard output)"] as const;

/** `winnow records`. */
export function recordsCommand(): Command {
  return new Command("records")
    .description("turn pages into tables: learn a wrapper from examples, apply it, or discover lists")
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

function learnCommand(): Command {
  return new Command("learn")
    .description("learn a wrapper from the values of a page or two")
    .argument("<examples>", 'a JSON file: [{ "page": PATH, "records": [{ FIELD: VALUE }] }]')
    .argument("[pages...]", "unlabelled pages of the same site, which help to choose among rules")
    .option("--method <name>", "auto (the default), or a classic method such as wien or stalker")
    .option("--many", "a page holds a list of records (default: the examples decide)")
    .option("--no-many", "a page is one record")
    .option("-o, --output <file>", "the wrapper to write (default: standard output)")
    .action(async (file: string, unlabelled: string[], { method, many, output }) => {
      const { learnWrapper } = await import("../records/learn.ts");
      const { wrapperSource } = await import("../records/api/wrapper_display.ts");
      const pages = unlabelled.length > 0 ? await corpusOf(unlabelled, {}) : undefined;
      const wrapper = await learnWrapper(file, { method, many, pages });
      const source = wrapperSource(wrapper.toJSON());
      if (output === undefined || namesStandardOutput(output)) console.log(source.trimEnd());
      else {
        await wrapper.save(output);
        tell(`${wrapper}\nWrote ${output}.`);
      }
      const next = pages && await wrapper.nextToLabel(pages);
      if (next) tell(`The page most worth labelling next is ${next}.`);
    });
}

function applyCommand(): Command {
  return inputCommand("apply", { "<wrapper>": "a file that `records learn` wrote" })
    .description("write a row for each record, and name the pages that the wrapper does not fit")
    .option(...OUTPUT)
    .action(async (file: string, inputs: string[], { output, ...flags }) => {
      const { Wrapper } = await import("../records/api/wrapper.ts");
      const { Application } = await import("../records/api/apply.ts");
      const { pagesOf } = await import("../records/api/pages.ts");
      const json = new Wrapper(file).toJSON();
      const corpus = await corpusOf(inputs, flags);
      const run = new Application(json);
      const rows = run.rows(pagesOf(corpus), ({ id, problem }) => {
        if (problem) tell(`${id}: the wrapper does not fit (${problem})`);
      });
      await write(rows, ["id", ...Object.keys(json.fields)], corpus, output, file);
      tell(run.summary);
    });
}

function discoverCommand(): Command {
  return inputCommand("discover")
    .description("find each page's main list of records, and split its fields, with no examples")
    .option("--method <name>", "auto (the default) or iepad")
    .option("--lists <n>", "how many lists of each page to give, ranked in a column `list` (default: 1)", positive)
    .option(...OUTPUT)
    .action(async (inputs: string[], { method, lists, output, ...flags }) => {
      const { discoverer } = await import("../records/api/unlabelled.ts");
      const { pagesOf, rowsOfPages } = await import("../records/api/pages.ts");
      const discover = discoverer({ method, lists });
      const corpus = await corpusOf(inputs, flags);
      let records = 0, pages = 0, bare = 0;
      const rows = rowsOfPages(pagesOf(corpus), (page) => {
        const found = discover(page);
        records += found.length;
        pages++;
        if (found.length === 0) bare++;
        return found;
      });
      await write(rows, ["id"], corpus, output);
      const misses = bare > 0 ? ` No list was found on ${bare}.` : "";
      tell(`${counted(records, "record")} from ${counted(pages, "page")}.${misses}`);
    });
}
