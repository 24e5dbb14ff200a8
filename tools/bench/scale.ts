// Cores, memory and growth, which need 12 GB of temporary space: scale.ts SHARED_FOLDER [html|text]
import { join, resolve } from "node:path";
import { printHeader, printRow } from "./table.ts";
import { growPages, growText, pagesIn } from "./whole/inputs.ts";
import { cli, inSeconds, measure } from "./whole/measure.ts";

const [shared, only] = Deno.args;
const [multilingual, mixed] = ["multilingual", "mixed"].map((set) => resolve(shared, "pages", set, "html"));
const scratch = Deno.makeTempDirSync();

async function row(input: string, path: string, command: string, jobs?: number): Promise<void> {
  const threads = jobs ? ["--jobs", String(jobs)] : [];
  const cost = await measure(cli(command, path, ...threads, "-o", join(scratch, "out", "rows.jsonl")));
  Deno.removeSync(join(scratch, "out"), { recursive: true });
  const job = `\`${[command, ...threads].join(" ")}\``;
  printRow(input, job, inSeconds(cost.seconds), inSeconds(cost.cpuSeconds), `${Math.round(cost.peakMegabytes)} MB`);
}

async function html(): Promise<void> {
  await row("`pages/mixed`, 1,313 pages", mixed, "clean");
  for (const gigabytes of [1, 10]) {
    const folder = join(scratch, "pages");
    growPages(pagesIn(multilingual), folder, gigabytes * 1e9);
    const name = `${gigabytes} GB of HTML, ${pagesIn(folder).length.toLocaleString("en")} pages`;
    for (const jobs of [1, undefined]) await row(name, folder, "clean", jobs);
    if (gigabytes === 1) await twoAtOnce(name, folder);
    Deno.removeSync(folder, { recursive: true });
  }
}

/** What two cores give with nothing shared, which is the most that threads could get from them. */
async function twoAtOnce(input: string, path: string): Promise<void> {
  const costs = await Promise.all(
    ["a.jsonl", "b.jsonl"].map((name) => measure(cli("clean", path, "--jobs", "1", "-o", join(scratch, name)))),
  );
  printRow(
    input,
    "two of `clean --jobs 1` at once",
    inSeconds(Math.max(...costs.map(({ seconds }) => seconds))),
    "",
    "",
  );
}

async function text(): Promise<void> {
  for (const megabytes of [100, 1000]) {
    const file = join(scratch, `${megabytes}.jsonl`);
    await growText(mixed, file, megabytes * 1e6);
    for (const jobs of [1, undefined]) await row(`${megabytes.toLocaleString("en")} MB of text`, file, "ngrams", jobs);
    Deno.removeSync(file);
  }
}

printHeader("input", "job", "time", "CPU time", "peak memory");
try {
  for (const part of [html, text]) if (!only || only === part.name) await part();
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
