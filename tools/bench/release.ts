// This checkout beside the first release, on one thread: release.ts SHARED_FOLDER
import { mkdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { printHeader, printRow } from "./table.ts";
import { bytesOf, pagesIn } from "./whole/inputs.ts";
import { inCheckout, inSeconds, measure, output } from "./whole/measure.ts";

const RELEASE = "11ecc30";
const MANUAL = "/usr/share/doc/postgresql-doc-15/html";

const [shared] = Deno.args;
const scratch = Deno.makeTempDirSync();
const checkouts = { release: join(scratch, "release"), now: inCheckout("") };
const [multilingual, mixed] = ["multilingual", "mixed"].map((set) => pagesIn(resolve(shared, "pages", set, "html")));

/** A folder of `count` of the pages, unpacked, which start again when they run out. */
function folderOf(name: string, pages: readonly string[], count: number = pages.length): string {
  const folder = join(scratch, name);
  mkdirSync(folder);
  for (let number = 0; number < count; number++) {
    const page = pages[number % pages.length];
    Deno.writeFileSync(join(folder, `${number}-${basename(page, ".gz")}`), bytesOf(page));
  }
  return folder;
}

function printTimes(job: string, input: string, release: number, now: number): void {
  printRow(job, input, inSeconds(release), inSeconds(now), `${(release / now).toFixed(1)}x`);
}

/** Times a command from start to exit. `newFlags` are those that the release lacks. */
async function command(name: string, about: string, input: string, newFlags: string[] = []): Promise<void> {
  const secondsIn = async (checkout: string, flags: string[]): Promise<number> => {
    const launcher = [Deno.execPath(), "run", "-A", join(checkout, "lib/cli/launch.ts")];
    const rows = join(Deno.makeTempDirSync({ dir: scratch }), "rows.jsonl");
    return (await measure([...launcher, name, input, ...flags, "--jobs", "1", "-o", rows])).seconds;
  };
  const job = `\`${["winnow", name, ...newFlags].join(" ")}\``;
  printTimes(job, about, await secondsIn(checkouts.release, []), await secondsIn(checkouts.now, newFlags));
}

/** Times each call of a notebook's loop, in a process that has run the cells before it. */
async function loop(about: string, input: string): Promise<void> {
  const program = Deno.readTextFileSync(new URL("whole/loop.js", import.meta.url));
  const timesIn = async (checkout: string): Promise<Record<string, number>> =>
    JSON.parse(await output([Deno.execPath(), "eval", "--config", join(checkout, "deno.json"), program, input]));
  const [release, now] = [await timesIn(checkouts.release), await timesIn(checkouts.now)];
  for (const job in now) printTimes(job, about, release[job], now[job]);
}

try {
  await output(["git", "clone", "--quiet", "--no-checkout", checkouts.now, checkouts.release]);
  await output(["git", "-C", checkouts.release, "checkout", "--quiet", RELEASE]);
  printHeader("job", "input", "0.1.0", "now", "speed-up");
  const few = folderOf("few", multilingual, 500);
  await command("extract", "4,000 `multilingual` pages", folderOf("many", multilingual, 4000), ["--no-by-site"]);
  await command("clean", "the 1,313 `mixed` pages", folderOf("mixed", mixed));
  await command("clean", "PostgreSQL's manual", MANUAL);
  await command("clean", "500 `multilingual` pages", few);
  await command("clean", "one page", pagesIn(few)[0]);
  await loop("2,000 pages", folderOf("loop", [...mixed, ...multilingual], 2000));
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
