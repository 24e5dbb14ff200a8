import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execute } from "../../tools/notebooks/execute.ts";
import { madeUpRows, parseLines, ROOT, run, SAMPLE_PAGES, scratch, toLines, winnow } from "../support.ts";

const SCRIPT = `
import { readPages, type Row } from "winnow";
import { learnWrapper } from "winnow/records";
const words = readPages("workspace/data/pages", { jobs: 2 }).extract().dedupe().tokenize().lemmatize();
const rows: Row[] = await words.toArray();
// @ts-expect-error The options are typed.
const wrong = () => words.ngrams("two");
await words.ngrams(2).plot().save("plot.png");
console.log(rows.length > 0, typeof learnWrapper, typeof wrong);
`;

async function succeed(program, args, cwd) {
  const { code, stdout, stderr } = await run(program, args, { cwd });
  assert.equal(code, 0, `${program} ${args.join(" ")}\n${stdout}\n${stderr}`);
  return stdout;
}

async function assertInstalls(source) {
  using folder = scratch({ "package.json": "{}", "script.ts": SCRIPT, "rows.jsonl": toLines(madeUpRows(20, 1)) });
  const cwd = folder.path();
  await succeed("npm", ["install", "--no-audit", source], cwd);
  const installed = folder.path(join("node_modules", ".bin", "winnow"));

  const job = ["clean", SAMPLE_PAGES, "rows.jsonl", "--jobs", "2"];
  assert.deepEqual(parseLines(await succeed(installed, job, cwd)), parseLines((await winnow(job, { cwd })).stdout));
  await succeed(installed, ["report", SAMPLE_PAGES, "-o", "report.html"], cwd);

  await succeed(installed, ["init", "workspace"], cwd);
  assert.equal(await succeed(Deno.execPath(), ["run", "-A", "--check", "script.ts"], cwd), "true function function\n");
  assert.ok(existsSync(folder.path("plot.png")));

  const underNode = await run("node", ["--input-type=module", "-e", 'import { readPages } from "winnow";'], { cwd });
  assert.match(underNode.stderr, /Error: winnow needs Deno 2\.9 or later/);

  const lessons = folder.path(join("workspace", "notebooks"));
  const [walk] = globSync("01-*.ipynb", { cwd: lessons });
  const cells = await execute(JSON.parse(Deno.readTextFileSync(join(lessons, walk))).cells, lessons);
  const outputs = cells.flatMap((cell) => cell.outputs ?? []);
  assert.deepEqual(outputs.filter((output) => output.output_type === "error"), []);
  assert.ok(outputs.some((output) => output.data?.["image/svg+xml"]));
}

Deno.test("the packed tarball installs, and works in a script, a notebook and the CLI", async () => {
  using folder = scratch();
  await succeed("npm", ["pack", "--pack-destination", folder.path()], ROOT);
  await assertInstalls(folder.path([...Deno.readDirSync(folder.path())][0].name));
});

Deno.test("a git URL installs, and works in a script, a notebook and the CLI", async () => {
  await assertInstalls(`git+${pathToFileURL(ROOT)}`);
});
