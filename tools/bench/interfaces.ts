// Each job through each interface, beside its peer, on one thread: interfaces.ts SHARED_FOLDER [INPUT_NAME...]
import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { execute } from "../notebooks/execute.ts";
import { nltkEnvironment } from "../words/nltk.ts";
import { printHeader, printRow } from "./table.ts";
import { bytesOf, growPages, pagesIn } from "./whole/inputs.ts";
import { cli, type Cost, inCheckout, inSeconds, measure, script } from "./whole/measure.ts";

const [shared, ...chosen] = Deno.args;
const PYTHON = await nltkEnvironment();
const scratch = Deno.makeTempDirSync();
const output = join(scratch, "out.jsonl");
const EXPORT = `.export(${JSON.stringify(output)})`;
const WALK = ["extract", "dedupe", "dropRepeats", "tokenize", "dropStopwords", "lemmatize", "stem"];
const recipe = join(scratch, "walk.json");
Deno.writeTextFileSync(recipe, JSON.stringify({ version: 1, steps: WALK.map((step) => ({ step })) }));

/** A job that runs a recipe, beside the Python lesson's walk. */
function walk(name: string, file: string): { name: string; code: string; command: string[]; peer: string } {
  return {
    name,
    code: `.withRecipe(${JSON.stringify(file)})${EXPORT}`,
    command: ["clean", "--recipe", file],
    peer: "walk",
  };
}

const JOBS = [
  { name: "extract", code: `.extract()${EXPORT}`, command: ["extract"], peer: "readability" },
  { name: "clean", code: `.extract().dedupe().dropRepeats()${EXPORT}`, command: ["clean"], peer: "readability" },
  { name: "ngrams", code: ".extract().ngrams(15).head(10).rows()", command: ["ngrams"], peer: "ngrams" },
  walk("lesson walk", inCheckout("data/recipes/python-lesson.json")),
  walk("full walk", recipe),
];

const multilingual = resolve(shared, "pages", "multilingual", "html");
const INPUTS: Record<string, () => string> = {
  "one page": () => pagesIn(multilingual)[0],
  "multilingual": () => multilingual,
  "PostgreSQL manual": () => "/usr/share/doc/postgresql-doc-15/html",
  "Chinese handbook": () => "/usr/share/doc/debian-handbook/html/zh-CN",
  "a gigabyte": () => {
    growPages(pagesIn(multilingual), join(scratch, "gigabyte"), 1e9);
    return join(scratch, "gigabyte");
  },
};

/** The slow peers get about this many pages, spread over the input. */
const SAMPLE_PAGES = 120;

/** A peer's seconds on all the pages: its time on one, plus its time on a sample, scaled by bytes. */
async function peerSeconds(peer: string, pages: readonly string[], sizes: readonly number[]): Promise<number> {
  const on = async (some: readonly string[]): Promise<number> => {
    const program = [Deno.execPath(), "run", "-A", inCheckout("tools/bench/whole/peer.ts")];
    return (await measure([...program, peer, PYTHON.python, PYTHON.data, ...some])).seconds;
  };
  const first = await on(pages.slice(0, 1));
  if (pages.length === 1) return first;
  const every = Math.ceil(pages.length / SAMPLE_PAGES);
  const sampled = <T>(items: readonly T[]): T[] => items.filter((_, index) => index % every === 0);
  const [all, some] = [sizes, sampled(sizes)].map((bytes) => bytes.reduce((sum, size) => sum + size));
  return first + (await on(sampled(pages)) - first) * all / some;
}

/** The seconds that a cell takes in a fresh kernel, once winnow is imported. */
async function cellSeconds(code: string): Promise<number> {
  const sources = [
    'import { readPages } from "winnow";',
    `const start = performance.now(); ${code}; performance.now() - start`,
  ];
  const cells = await execute(sources.map((source) => ({ cell_type: "code", source })), inCheckout("notebooks"));
  return Number(cells[1].outputs!.at(-1)!.data!["text/plain"]) / 1000;
}

printHeader("input", "job", "peer", "library", "notebook cell", "CLI", "CLI's peak memory");
try {
  for (const name of chosen.length > 0 ? chosen : Object.keys(INPUTS)) {
    const input = INPUTS[name]();
    if (!existsSync(input)) {
      printRow(name, `not installed: ${input}`);
      continue;
    }
    const pages = Deno.statSync(input).isFile ? [input] : pagesIn(input);
    const sizes = pages.map((page) => bytesOf(page).length);
    const peers = new Map<string, Promise<number>>();
    for (const job of JOBS) {
      const peer = await peers.getOrInsertComputed(job.peer, () => peerSeconds(job.peer, pages, sizes));
      const code = `await readPages(${JSON.stringify(input)}, { jobs: 1 })${job.code}`;
      // A dataset does not replace the table that the job before left.
      rmSync(output, { force: true });
      const command: Cost = await measure(cli(...job.command, input, "--jobs", "1", "-o", output));
      const times = [(await measure(script(code))).seconds, await cellSeconds(code), command.seconds];
      const cells = times.map((seconds) => `${inSeconds(seconds)} (${(peer / seconds).toFixed(1)}x)`);
      printRow(name, job.name, inSeconds(peer), ...cells, `${Math.round(command.peakMegabytes)} MB`);
    }
  }
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
