import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { readPages } from "winnow";
import { writeAtomically } from "../../lib/write/atomic.ts";
import { page } from "../read/files.ts";
import { scratch } from "../support.ts";

const PAGES = { "in/a.html": page("The ferry sailed."), "in/b.html": page("The bus left.") };
const ROWS = Array.from({ length: 200 }, (_, at) => ({ id: `${at}`, text: `Story ${at}.`, site: `s${at % 20}` }));

/** The checksum of each file below a folder. */
function contents(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sum = (path: string) => createHash("sha256").update(Deno.readFileSync(path)).digest("hex");
  const paths = files.map(({ parentPath, name }) => join(parentPath, name)).sort();
  return Object.fromEntries(paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), sum(path)]));
}

Deno.test("exporting among the input, again and again, gives the same bytes", async () => {
  const outputs = [
    ...["o.jsonl.gz", "o.parquet", "o.csv", "o.txt", "o.conllu", "o.mm", "sub/o.jsonl", "set/", "./"].map((
      name,
    ) => [name]),
    ["texts/", { format: "text" }],
  ];
  for (const [name, options] of outputs) {
    using folder = scratch(PAGES);
    const run = () =>
      readPages(folder.path("in"), { cache: false }).extract().tokenize().export(folder.path(`in/${name}`), options);
    await run();
    const first = contents(folder.path());
    assert.equal((await run()).rows, 2, name);
    assert.deepEqual(contents(folder.path()), first, name);
  }
});

Deno.test("a table or an unfinished crawl among the pages is not read as pages", async () => {
  using folder = scratch({ ...PAGES, "in/more.part/c.html": page("Half.") });
  const pages = readPages(folder.path("in")).extract();
  await pages.concordance("the").export(folder.path("in/lines.csv"));
  await pages.blocks("a.html").export(folder.path("in/blocks.jsonl"));
  assert.deepEqual((await pages.toArray()).map(({ id }) => id), ["a.html", "b.html"]);
});

Deno.test("an export is input like any other, away from the pages that it came from", async () => {
  using folder = scratch({ ...PAGES, "out/c.html": page("Other.") });
  const text = readPages(folder.path("in")).extract();
  await text.export(folder.path("out/a.jsonl"));
  await text.export(folder.path("set"));
  const ids = async (path) => (await readPages(folder.path(path)).toArray()).map(({ id }) => id);
  assert.deepEqual(await ids("out"), ["a.html", "b.html", "c.html"]);
  assert.deepEqual(await ids("set"), ["a.html", "b.html"]);
});

Deno.test("a plot replaces its earlier self among the inputs, but no file of the site", async () => {
  using folder = scratch({ "a.html": "<p>The ferry left.</p>", "logo.svg": "<svg/>" });
  const plot = readPages(folder.path()).extract().vocabulary().plot();
  await assert.rejects(plot.save(folder.path("logo.svg")), /would replace the input/);
  for (let run = 0; run < 2; run++) await plot.save(folder.path("words.svg"));
  assert.equal(folder.read("logo.svg"), "<svg/>");
  assert.match(folder.read("words.svg"), /^<svg xmlns/);
});

Deno.test("an export never replaces its input, under any name", async () => {
  using folder = scratch({ "in/a.jsonl": '{"text":"Kept."}\n' });
  Deno.symlinkSync("in", folder.path("link"), { type: "dir" });
  await readPages(ROWS).export(folder.path("set"));
  const before = contents(folder.path());
  const corpus = readPages(folder.path("in"));
  for (const path of ["in/a.jsonl", "link/a.jsonl", "in/../in/a.jsonl"]) {
    await assert.rejects(corpus.export(`${folder.path()}/${path}`), /would replace the input/);
    await assert.rejects(corpus.ngrams(1).export(`${folder.path()}/${path}`), /would replace the input/);
  }
  await assert.rejects(readPages(folder.path("set")).export(folder.path("set")), /would replace the input/);
  assert.deepEqual(contents(folder.path()), before);
});

Deno.test("a folder export replaces an earlier one, and nothing else", async () => {
  using folder = scratch({ "set/notes.md": "Mine.", "project/README.md": "Mine." });
  await readPages(ROWS).export(folder.path("set"), { shardBytes: 1000 });
  await readPages(ROWS).export(folder.path("set"));
  const names = ["README.md", "SHA256SUMS", "data/train-00000-of-00001.parquet", "notes.md", "recipe.json"];
  assert.deepEqual(Object.keys(contents(folder.path("set"))), names);
  await assert.rejects(readPages(ROWS).export(folder.path("project")), /README.md", which no export wrote/);
  Deno.writeTextFileSync(folder.path("set/data/labels.csv"), "Mine.");
  await assert.rejects(readPages(ROWS).export(folder.path("set")), /labels.csv", which no export wrote/);
});

Deno.test("splits hold every document once, in shards, and keep a site together", async () => {
  using folder = scratch();
  const options = { shardBytes: 500, format: "jsonl.gz" } as const;
  const corpus = readPages(ROWS).split({ test: 0.25 });
  await corpus.export(folder.path(), options);
  const [train, test] = await Promise.all(
    ["train", "test"].map((split) => readPages(folder.path(`data/${split}-*`)).toArray()),
  );
  assert.deepEqual([...train, ...test].sort((a, b) => +a.id - +b.id), await corpus.toArray());
  assert.deepEqual([train.length, test.length], [150, 50]);
  assert.ok(new Set(train.map(({ site }) => site)).isDisjointFrom(new Set(test.map(({ site }) => site))));
  const files = Object.entries(contents(folder.path())).filter(([name]) => name.startsWith("data/"));
  assert.ok(files.length > 4);
  for (const [name, sum] of files) assert.ok(folder.read("SHA256SUMS").includes(`${sum}  ${name}\n`));
});

Deno.test("every id gets a file of its own, inside the folder", async () => {
  const ids = ["../../up", "/etc/x", "C:\\x", "..", "a", "A", "a.html", "a.txt/b", "a/b", "nul", "__proto__", "x\0y"];
  ids.push(
    "é".repeat(300),
    "語".repeat(300),
    "𠀀".repeat(300),
    "a/".repeat(3000),
    "https://a.example/?q=1",
    "https://a.example/",
  );
  using folder = scratch();
  const { files } = await readPages(ids.map((id, at) => ({ id, text: `${at}`, split: id }))).export(
    folder.path("a/b/out"),
    {
      format: "text",
    },
  );
  assert.deepEqual(
    files.slice(0, ids.length).map((file) => Deno.readTextFileSync(file)),
    ids.map((_, at) => `${at}\n`),
  );
  const names = Object.keys(contents(folder.path()));
  assert.equal(new Set(names.map((name) => name.toLowerCase())).size, ids.length + 3);
  assert.deepEqual(names.filter((name) => !name.startsWith("a/b/out/")), []);
});

Deno.test("a recipe that holds a function still exports", async () => {
  using folder = scratch();
  assert.equal((await readPages(ROWS).filter(({ id }) => id === "7").export(folder.path("a.jsonl"))).rows, 1);
  assert.match(folder.read("a.jsonl.recipe.json"), /"filter"/);
});

Deno.test("a write that fails midway leaves the earlier file, and nothing else", async () => {
  using folder = scratch({ "a.txt": "Earlier." });
  function* pieces() {
    yield new Uint8Array(10);
    throw new Error("Stopped.");
  }
  await assert.rejects(writeAtomically(folder.path("a.txt"), pieces()), /Stopped/);
  assert.deepEqual([readdirSync(folder.path()), folder.read("a.txt")], [["a.txt"], "Earlier."]);
});

Deno.test("two writes to one path leave one whole file", async () => {
  using folder = scratch();
  const pieces = (letter: string) => Array.from({ length: 3 }, () => letter.repeat(300_000));
  await Promise.all(["a", "b"].map((letter) => writeAtomically(folder.path("a.txt"), pieces(letter))));
  assert.deepEqual([new Set(folder.read("a.txt")).size, folder.read("a.txt").length], [1, 900_000]);
});

Deno.test(
  "a write goes through a link, and keeps a private file private",
  { ignore: Deno.build.os === "windows" },
  async () => {
    using folder = scratch({ "real.txt": "Earlier." });
    Deno.chmodSync(folder.path("real.txt"), 0o600);
    Deno.symlinkSync("real.txt", folder.path("link.txt"));
    await writeAtomically(folder.path("link.txt"), "Later.");
    assert.deepEqual([folder.read("real.txt"), Deno.statSync(folder.path("real.txt")).mode & 0o777], ["Later.", 0o600]);
  },
);
