// Every benchmark, or those named: deno task bench SHARED_FOLDER [TOPIC...]
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { didYouMean } from "../../lib/core/errors.ts";

const TOPICS = [
  "release",
  "interfaces",
  "scale",
  "shuffle",
  "extraction",
  "cleaning",
  "words",
  "counts",
  "findings",
  "tables",
  "manuals",
  "reading",
  "crawl",
  "records",
];

const [shared, ...chosen] = Deno.args;
if (!shared) throw new Error("Name the folder of real pages: deno task bench SHARED_FOLDER [TOPIC...]");
const unknown = chosen.find((topic) => !TOPICS.includes(topic));
if (unknown) throw new Error(`There is no benchmark "${unknown}".${didYouMean(unknown, TOPICS)}`);
// Fails at once if the folder is wrong, and not after the first install.
readdirSync(`${shared}/pages`);

for (const topic of chosen.length > 0 ? chosen : TOPICS) {
  console.log(`\n## ${topic}\n`);
  const args = ["run", "-A", fileURLToPath(new URL(`${topic}.ts`, import.meta.url)), shared];
  if (!(await new Deno.Command(Deno.execPath(), { args }).spawn().status).success) Deno.exitCode = 1;
}
