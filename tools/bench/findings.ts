// Topics, neighbours and trends beside scikit-learn, on one thread, on NLTK's labelled corpora: findings.ts
import { dirname, join } from "node:path";
import { pythonEnvironment } from "../../lib/core/python.ts";
import { execute } from "../notebooks/execute.ts";
import { runPython } from "../words/nltk.ts";
import { printHeader, printRow } from "./table.ts";
import { inCheckout, inSeconds, output, script } from "./whole/measure.ts";

interface Labelled {
  text: string;
  label: string;
}

/** The seconds of a job without its imports, and each document's topic. */
interface Result {
  seconds: number;
  topics: number[];
  megabytes?: number;
}

const environment = await pythonEnvironment("scikit-learn", { conda: ["python=3.12", "scikit-learn", "nltk_data"] });
const corpora = join(dirname(dirname(environment.python)), "lib", "nltk_data", "corpora");

/** A corpus's documents that have one category, of its `most` largest categories. */
function labelled(corpus: string, most: number): Labelled[] {
  const read = (name: string): string =>
    new TextDecoder("latin1").decode(Deno.readFileSync(join(corpora, corpus, name)));
  const lines = read("cats.txt").trim().split("\n").map((line) => line.trim().split(" "));
  const groups = Map.groupBy(lines.filter((line) => line.length === 2), ([, label]) => label);
  return [...groups.values()].sort((a, b) => b.length - a.length).slice(0, most).flat().map(([name, label]) => ({
    // Brown's words carry their tags.
    text: corpus === "brown" ? read(name).replace(/\/\S+/g, "") : read(name),
    label,
  }));
}

/** `count` documents, each the halves of two of one category. */
function grown(documents: readonly Labelled[], count: number): Labelled[] {
  const byLabel = Map.groupBy(documents, ({ label }) => label);
  return Array.from({ length: count }, (_, number) => {
    const { text, label } = documents[number % documents.length];
    const others = byLabel.get(label)!;
    const other = others[(number * 7919 + Math.floor(number / documents.length)) % others.length].text;
    return { text: `${text.slice(0, text.length / 2)} ${other.slice(other.length / 2)}`, label };
  });
}

/** Normalised mutual information: 1 where the topics are the categories, and 0 where they say nothing of them. */
function agreement(documents: readonly Labelled[], topics: readonly number[]): string {
  if (topics.length === 0) return "";
  const entropy = (keyOf: (document: Labelled, at: number) => unknown): number =>
    Map.groupBy(documents, keyOf).values().map(({ length }) => length / documents.length)
      .reduce((sum, share) => sum - share * Math.log(share), 0);
  const apart = entropy(({ label }) => label) + entropy((_, at) => topics[at]);
  return (2 - 2 * entropy(({ label }, at) => `${label} ${topics[at]}`) / apart).toFixed(3);
}

const reuters = labelled("reuters", 20);
const INPUTS: [string, Labelled[]][] = [
  ["Brown", labelled("brown", 15)],
  ["Reuters", labelled("reuters", 8)],
  ["Reuters", reuters],
  ["Reuters, recombined", grown(reuters, 100_000)],
];
const file = Deno.makeTempFileSync({ suffix: ".jsonl" });

printHeader("job", "input", "peer", "script", "notebook cell", "memory", "agreement", "peer's");
for (const [name, documents] of INPUTS) {
  const k = new Set(documents.map(({ label }) => label)).size;
  const rows = documents.map(({ text }, id) =>
    JSON.stringify({ id, text, date: `${1980 + id % 5}-0${1 + id % 9}-01` })
  );
  Deno.writeTextFileSync(file, rows.join("\n"));
  const jobs = {
    topics: `topics(${k}, { per: "document" })`,
    ...k !== 8 && { similar: "similar(0).head(10)", trend: 'trend(["oil", "trade"])' },
  };
  for (const [job, call] of Object.entries(jobs)) {
    const code = `const start = performance.now();
      const rows = await readPages(${JSON.stringify(file)}, { jobs: 1 }).${call}.rows();
      const [seconds, megabytes] = [(performance.now() - start) / 1000, process.resourceUsage().maxRSS >> 10];
      console.log(JSON.stringify({ seconds, megabytes, topics: rows.flatMap((row) => "topic" in row ? row.topic : []) }));`;
    const peer = await runPython<Result>(environment, new URL("findings.py", import.meta.url), [job, file, `${k}`]);
    const ours: Result = JSON.parse(await output(script(code)));
    const sources = ['import { readPages } from "winnow";', code];
    const [, cell] = await execute(sources.map((source) => ({ cell_type: "code", source })), inCheckout("notebooks"));
    const inCell: Result = JSON.parse(cell.outputs!.flatMap(({ text }) => text ?? []).join(""));
    const times = [ours, inCell].map(({ seconds }) =>
      `${inSeconds(seconds)} (${(peer.seconds / seconds).toFixed(1)}x)`
    );
    const scores = [ours, peer].map(({ topics }) => agreement(documents, topics));
    const input = `${name}: ${documents.length.toLocaleString("en")} in ${k} categories`;
    printRow(`\`${job}\``, input, inSeconds(peer.seconds), ...times, `${ours.megabytes} MB`, ...scores);
  }
}
Deno.removeSync(file);
