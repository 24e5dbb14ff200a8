// What a thousand pages cost, and what Spark would shuffle for them: shuffle.ts SHARED_FOLDER
import { resolve } from "node:path";
import process from "node:process";
import { Corpus, readPages } from "winnow";
import { type Stored, valueOf } from "../../lib/run/batch.ts";
import { roundsOf } from "../../lib/run/call.ts";
import { hold, holdInput } from "../../lib/run/pipeline.ts";
import { Run } from "../../lib/run/plan.ts";
import { type Answers, collectKeys, mergeKeys } from "../../lib/run/rounds.ts";
import { printHeader, printRow } from "./table.ts";
import { pagesIn } from "./whole/inputs.ts";

const files = pagesIn(resolve(Deno.args[0], "pages", "mixed", "html"));
const perThousand = (figure: number): string => (figure * 1000 / files.length).toFixed(2);
const steps = [
  (pages: Corpus) => pages.extract(),
  (text: Corpus) => text.dedupe(),
  (text: Corpus) => text.dropRepeats(),
];

printHeader("for 1,000 pages", "CPU seconds", "MB held", "MB of keys", "rounds");
let corpus = readPages(files, { jobs: 1 });
for (const step of steps) {
  const plan = Corpus.planOf(corpus = step(corpus));
  using run = new Run(plan);
  const before = process.cpuUsage();
  await hold(plan, run);
  const { user, system } = process.cpuUsage(before);

  const call = plan.calls.at(-1)!;
  const { batches, store } = await holdInput(plan, run);
  const listOf = <T>(stored: (Stored<T[]> | undefined)[]): T[] => stored.flatMap((each) => each ? valueOf(each) : []);
  const input = { documents: listOf(batches.map((b) => b.documents)), studies: listOf(batches.map((b) => b.studies)) };
  let keyBytes = 0;
  for (let round = 0, answers: Answers | undefined; round < roundsOf(call); round++) {
    const { records, receipt } = await collectKeys({ ...input, call, round, answers, buckets: 1 });
    answers = { ...mergeKeys({ call, round, records }), receipt };
    keyBytes += records.byteLength + receipt.length;
  }
  const figures = [user + system, store.length, keyBytes].map((figure) => perThousand(figure / 1e6));
  printRow(`\`${call.step}\``, ...figures, String(roundsOf(call)));
}
