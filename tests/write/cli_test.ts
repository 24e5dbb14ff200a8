import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readPages } from "winnow";
import { madeUpRows, parseLines, ROOT, run, scratch, toLines, winnow } from "../support.ts";

Deno.test("a folder takes the form of --as, or else of extract's --format", async () => {
  using folder = scratch({ "in/a.html": "<h1>Ferry</h1><p>It is <b>late</b>.</p>", "in/b.txt": "<b>Text</b>" });
  const extract = (...args) => winnow(["extract", "in", "--method", "all", ...args], { cwd: folder.path() });
  await extract("--format", "markdown", "-o", "notes/");
  assert.equal(folder.read("notes/data/train/a.md"), "# Ferry\n\nIt is **late**.\n");
  await extract("--format", "markdown", "--as", "jsonl", "-o", "rows");
  assert.deepEqual(readdirSync(folder.path("rows/data")), ["train-00000-of-00001.jsonl"]);
  await extract("--format", "html", "-o", "pages/");
  assert.match(folder.read("pages/data/train/a.html"), /<p>It is <strong>late<\/strong>\.<\/p>/);
  assert.match(folder.read("pages/data/train/b.html"), /&lt;b&gt;Text/);
  assert.match((await extract("--as", "csv")).stderr, /--as needs an output/);
});

const STORY = "The ferry to the islands sailed an hour late on Monday, because the harbour was still full of ice.";
const PAGE =
  `<title>Ferry late</title><nav><a href="/">Home</a> <b class="price">4 euros</b></nav><article><p>${STORY}</p>
  <h2>Times</h2><p>${STORY.replace("Monday", "Friday")} <img src="https://a.example/ice.jpg" alt="Ice"></p>
  <pre><code>sail --late</code></pre></article>`;

Deno.test("every way to ask for Markdown gives real Markdown, which opens with the title", async () => {
  const recipe = JSON.stringify({ version: 1, steps: [{ step: "extract" }, { step: "dedupe" }] });
  using folder = scratch({ "in/a.html": PAGE, "recipe.json": recipe });
  await readPages(folder.path("in")).extract().export(folder.path("notes"), { format: "markdown" });
  const note = folder.read("notes/data/train/a.md");
  assert.match(note, /^# Ferry late\n\nThe ferry[^!]*\n## Times\n[^!]*\n```\nsail --late\n```\n$/);
  const clean = (...args) => winnow(["clean", "in", ...args], { cwd: folder.path() });
  for (const [at, flags] of [["--as", "markdown"], ["--format", "markdown", "--recipe", "recipe.json"]].entries()) {
    await clean(...flags, "-o", `notes${at}`);
    assert.equal(folder.read(`notes${at}/data/train/a.md`), note);
  }
  assert.equal(JSON.parse((await clean("--format", "markdown")).stdout).text, note.trimEnd());
  assert.match((await clean("--format", "markdown", "--images")).stdout, /!\[Ice\]\(https:\/\/a.example\/ice.jpg\)/);
});

Deno.test("--keep and --no-by-site reach extract, and its recipe", async () => {
  using folder = scratch({ "in/a.html": PAGE });
  await winnow(["clean", "in", "--keep", ".price", "--no-by-site", "-o", "a.jsonl"], { cwd: folder.path() });
  assert.match(folder.read("a.jsonl"), /4 euros/);
  assert.deepEqual(JSON.parse(folder.read("a.jsonl.recipe.json")).steps[0].options, { keep: ".price", bySite: false });
});

Deno.test(
  "output that is redirected into the input's folder is not read",
  { ignore: Deno.build.os === "windows" },
  async () => {
    using folder = scratch({ "in/a.jsonl": toLines(madeUpRows(300, 1)) });
    for (const redirect of ["> in/out.jsonl", "| tee in/out.jsonl"]) {
      // The cap on the file's size ends a run that does read itself.
      const script = `ulimit -f 20000; "$0" run -A "$1" extract in ${redirect}`;
      await run("sh", ["-c", script, Deno.execPath(), join(ROOT, "lib", "cli", "launch.ts")], { cwd: folder.path() });
      assert.equal(parseLines(folder.read("in/out.jsonl")).length, 300);
      Deno.removeSync(folder.path("in/out.jsonl"));
    }
  },
);
