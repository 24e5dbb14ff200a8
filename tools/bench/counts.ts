// The counts beside NLTK and gensim, in values and in speed: deno run -A tools/bench/counts.ts SHARED_FOLDER
import process from "node:process";
import { readPages } from "winnow";
import { nltkEnvironment, runPython } from "../words/nltk.ts";
import { textsOf } from "./words_speed.ts";

/** A key, and the figures that both sides must agree on. */
type Figures = [key: string, ...figures: number[]];

const [shared] = Deno.args;
if (!shared) throw new Error("Usage: counts.ts SHARED_FOLDER");
const environment = await nltkEnvironment();
const pages = textsOf({ shared, data: environment.data }).map((text, id) => ({ id, text, side: id % 2 }));
const words = readPages(pages, { jobs: 1, memory: 2000 }).tokenize({ language: "en" });
// Both sides start from these tokens, which the funnel leaves in the cache.
await words.funnel().rows();
// As lines, since ten million strings would leave garbage for the first table to pay for.
const lines: string[][] = [];
let total = 0;
for await (const { tokens = [] } of words) {
  lines.push(tokens.map((sentence) => sentence.join("\t")));
  total += tokens.flat().length;
}

async function tfidfFigures(): Promise<Figures[]> {
  const documents = Map.groupBy(await words.tfidf().rows(), ({ id }) => id);
  return [...documents].flatMap(([id, rows]) => rows.map(({ tfidf }, rank): Figures => [`${id} ${rank}`, tfidf]));
}

const jobs: [name: string, peer: string, job: string, ours: () => Promise<Figures[]>][] = [
  [
    "vocabulary",
    "NLTK `FreqDist`",
    "frequencies",
    async () => (await words.vocabulary().rows()).map((row) => [row.word, row.count]),
  ],
  [
    "vocabulary",
    "gensim `Dictionary`",
    "dictionary",
    async () => (await words.vocabulary().rows()).map((row) => [row.word, row.count, row.documents]),
  ],
  [
    "collocations",
    "NLTK `BigramCollocationFinder`",
    "collocations",
    async () => (await words.collocations().rows()).map((row) => [row.collocation, row.pmi, row.logLikelihood]),
  ],
  ["tfidf", "gensim `TfidfModel`", "tfidf", tfidfFigures],
  [
    "keyness",
    "NLTK `likelihood_ratio`",
    "keyness",
    async () =>
      (await words.keyness({ by: "side", target: "0", minDocuments: 1 }).rows()).map((
        row,
      ) => [row.word, row.logLikelihood]),
  ],
  [
    "concordance",
    "NLTK `ConcordanceIndex`",
    "concordance",
    async () => [["lines", (await words.concordance("harbour").rows()).length]],
  ],
];

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function equalRows(ours: readonly Figures[], theirs: readonly Figures[]): number {
  const expected = new Map(theirs.map(([key, ...figures]) => [key, figures]));
  const isNear = (figure: number, other = NaN): boolean =>
    Math.abs(figure - other) <= 1e-6 * Math.max(1, Math.abs(other));
  return ours.filter(([key, ...figures]) => figures.every((figure, at) => isNear(figure, expected.get(key)?.[at])))
    .length;
}

// Before the peers' rows fill the heap.
const results = [];
for (const [name, peer, job, ours] of jobs) {
  const start = cpuSeconds();
  results.push({ name, peer, job, rows: await ours(), seconds: cpuSeconds() - start });
}
const peers = await runPython<Record<string, { seconds: number; rows: Figures[] }>>(
  environment,
  new URL("counts.py", import.meta.url),
  [],
  lines.splice(0),
);

console.log(`${total.toLocaleString("en")} tokens in ${pages.length.toLocaleString("en")} documents\n`);
console.log("| table | peer | rows with equal values | winnow, s | peer, s | ratio |\n|---|---|--:|--:|--:|--:|");
for (const { name, peer, job, rows, seconds } of results) {
  const theirs = peers[job];
  const equal = [equalRows(rows, theirs.rows), Math.max(rows.length, theirs.rows.length)]
    .map((count) => count.toLocaleString("en")).join(" of ");
  const times = [seconds.toFixed(2), theirs.seconds.toFixed(2), `${(theirs.seconds / seconds).toFixed(1)}x`];
  console.log(`| ${[`\`${name}\``, peer, equal, ...times].join(" | ")} |`);
}
