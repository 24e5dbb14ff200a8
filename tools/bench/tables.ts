// Tables, joins and changes beside pandas, on made-up rows: deno run -A tools/bench/tables.ts
import { join } from "node:path";
import process from "node:process";
import { readPages, readTable, tableOf } from "winnow";
import { pythonEnvironment } from "../../lib/core/python.ts";
import { runPython } from "../words/nltk.ts";
import { printHeader, printRow } from "./table.ts";

const environment = await pythonEnvironment("pandas", {
  conda: ["python=3.12", "pandas", "pyarrow"],
  pip: ["pandas", "pyarrow"],
});

/** Writes `count` books, labels for half of them, and two corpora that differ in one document of a hundred. */
async function writeInputs(folder: string, count: number): Promise<void> {
  const word = (seed: number): string => (Math.imul(seed, 2654435761) >>> 0).toString(36);
  const books = Array.from(
    { length: count },
    (_, at) => ({ id: `b${at}`, title: `The ${word(at)}`, price: at % 997 / 10 }),
  );
  for (const format of ["csv", "jsonl", "parquet"]) await tableOf(books).export(join(folder, `books.${format}`));
  const labels = books.filter((_, at) => at % 2).map(({ id }, at) => ({ id, shelf: `s${at % 20}` }));
  await tableOf(labels).export(join(folder, "labels.csv"));
  for (const [name, edit] of [["earlier", ""], ["now", " It was revised."]]) {
    const documents = books.slice(0, count / 10).map(({ id }, at) => {
      const sentences = Array.from({ length: 40 }, (_, line) => `The book tells of ${word(at + line)} at some length.`);
      return { id, text: sentences.join(" ") + (at % 100 ? "" : edit) };
    });
    await tableOf(documents).export(join(folder, `${name}.jsonl`));
  }
}

/** The better of two runs, in seconds of CPU. */
async function measure(job: () => Promise<number>): Promise<{ seconds: number; size: number }> {
  let [seconds, size] = [Infinity, 0];
  for (let run = 0; run < 2; run++) {
    const start = process.cpuUsage();
    size = await job();
    const { user, system } = process.cpuUsage(start);
    seconds = Math.min(seconds, (user + system) / 1e6);
  }
  return { seconds, size };
}

printHeader("job", "rows", "winnow, ms", "pandas, ms");
for (const count of [1_000, 200_000]) {
  const folder = await Deno.makeTempDir();
  await writeInputs(folder, count);
  const theirs = await runPython(environment, new URL("tables.py", import.meta.url), [folder]) as Record<
    string,
    { seconds: number; size: number }
  >;
  const table = (name: string) => readTable(join(folder, name));
  const corpus = (name: string) => readPages(join(folder, name), { jobs: 1, cache: false });
  const [books, labels] = [table("books.csv"), table("labels.csv")];
  await books.join(labels).size();
  const jobs: [name: string, rows: number, job: () => Promise<number>][] = [
    ["readTable, CSV", count, () => table("books.csv").size()],
    ["readTable, JSONL", count, () => table("books.jsonl").size()],
    ["readTable, Parquet", count, () => table("books.parquet").size()],
    [
      "filter, sortBy, select",
      count,
      () => books.filter((row) => Number(row.price) > 50).sortBy("title").select("id", "title").size(),
    ],
    ["Table.join", count, () => books.join(labels).size()],
    ["Corpus.join", count / 10, async () => (await corpus("now.jsonl").join(table("labels.csv")).toArray()).length],
    ["changes", count / 10, () => corpus("now.jsonl").changes(corpus("earlier.jsonl")).size()],
  ];
  for (const [name, rows, job] of jobs) {
    const ours = await measure(job);
    if (ours.size !== theirs[name].size) {
      throw new Error(`${name}: ${ours.size} rows, and pandas has ${theirs[name].size}`);
    }
    printRow(name, rows, ...[ours, theirs[name]].map(({ seconds }) => Math.round(seconds * 1e4) / 10));
  }
  await Deno.remove(folder, { recursive: true });
}
