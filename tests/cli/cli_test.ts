import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readPages } from "winnow";
import { permissionsFor } from "../../lib/cli/permissions.ts";
import { parseLines, SAMPLE_PAGES, scratch, winnow } from "../support.ts";

Deno.test("clean writes what the library gives, and the recipe beside it runs again to the same bytes", async () => {
  using folder = scratch();
  const first = await winnow(["clean", SAMPLE_PAGES, "-o", folder.path("out.jsonl")]);
  const written = Deno.readTextFileSync(folder.path("out.jsonl"));
  const rows = await readPages(SAMPLE_PAGES).extract().dedupe().dropRepeats().toArray();
  assert.deepEqual(parseLines(written), rows);
  const [, read, wrote, removed, failed] = /Read (\d+).*wrote (\d+).*removed (\d+), failed (\d+)/.exec(first.stderr)
    .map(Number);
  assert.deepEqual([wrote, read], [rows.length, wrote + removed + failed]);

  const recipe = [...Deno.readDirSync(folder.path())].find(({ name }) => name.includes("recipe")).name;
  assert.equal(
    (await winnow(["clean", SAMPLE_PAGES, "--recipe", folder.path(recipe), "--jobs", "2", "-o", "-"])).stdout,
    written,
  );
});

Deno.test("one unreadable page is named, and the rest go on", async () => {
  using folder = scratch({
    "a.html": "<p>Ferry late.</p>",
    "b.html.gz": new Uint8Array([31, 139, 8, 0]),
    "c.html": "<div>".repeat(100_000),
  });
  const { code, stdout, stderr } = await winnow(["extract", folder.path(), "--method", "all"]);
  assert.deepEqual([code, parseLines(stdout)], [0, [{ id: "a.html", text: "Ferry late." }]]);
  assert.match(stderr, /b\.html\.gz[^]*c\.html[^]*Read 3 inputs .* wrote 1 .* failed 2/);
});

Deno.test("a run in which nothing could be read fails, and leaves the earlier output", async () => {
  using folder = scratch({ "in/a.html": "", "out.jsonl": "earlier" });
  const { code, stderr } = await winnow(["clean", folder.path("in"), "-o", folder.path("out.jsonl"), "--overwrite"]);
  assert.equal(code, 1);
  assert.match(stderr, /No page could be read/);
  assert.equal(Deno.readTextFileSync(folder.path("out.jsonl")), "earlier");
});

Deno.test("a mistake gets one line and a non-zero exit", async () => {
  const mistakes = [
    [["extract", "no-such-folder"], /There is no "no-such-folder"/],
    [["clean", SAMPLE_PAGES, "--recipy", "x"], /unknown option '--recipy'.*--recipe/],
    [["ngrams", SAMPLE_PAGES, "-n", "many"], /whole number/],
    [["clean", SAMPLE_PAGES, "--recipe", "r.json", "-o", "./r.json"], /would replace the recipe/],
    [["extract", "-"], /not standard input/],
    [["clean", SAMPLE_PAGES, "--spark", "local"], /needs spark-submit.*pyspark/],
  ];
  for (const [args, message] of mistakes) {
    const { code, stdout, stderr } = await winnow(args, { env: { PATH: "", SPARK_HOME: "" } });
    assert.ok(code !== 0 && stdout === "", args.join(" "));
    assert.equal(stderr.trim().split("\n").length, 1, stderr);
    assert.match(stderr, message);
  }
});

Deno.test("ngrams lists the top phrases and saves the plot", async () => {
  using folder = scratch({ "in.jsonl": '{"text":"Sign up now. Sign up today."}\n' });
  for (const plot of ["plot.svg", "plot.png"].map(folder.path)) {
    const { stdout } = await winnow(["ngrams", folder.path("in.jsonl"), "-n", "2", "--top", "1", "--plot", plot]);
    assert.deepEqual(parseLines(stdout), [{ ngram: "Sign up", count: 2, documents: 1 }]);
    assert.ok(existsSync(plot));
  }
});

Deno.test("a report or a table that is saved among the pages is not read as one", async () => {
  using folder = scratch({ "a.html": "<p>The ferry is late again today.</p>" });
  await winnow(["report", folder.path(), "-o", folder.path("report.html")]);
  await readPages(folder.path()).extract().removed().export(folder.path("removed.csv"));
  assert.deepEqual((await readPages(folder.path()).toArray()).map(({ id }) => id), ["a.html"]);
});

Deno.test("--help names every command", async () => {
  const { code, stdout } = await winnow(["--help"]);
  assert.equal(code, 0);
  for (const name of ["extract", "clean", "ngrams", "report", "crawl", "records", "init", "lab"]) {
    assert.match(stdout, new RegExp(`\\n  ${name} `));
  }
});

Deno.test("a command that reads pages can neither reach the network nor start a program", () => {
  for (const command of ["extract", "clean", "ngrams", "report", "records"]) {
    assert.deepEqual(permissionsFor([command, "pages"]), ["read", "write", "env"]);
  }
});
