import assert from "node:assert/strict";
import { readPages } from "winnow";
import { scratch, toLines, winnow } from "../support.ts";

const FIRST = [{ id: "a", text: "The ferry sailed." }, { id: "b", text: "The bus left." }];
const SECOND = [{ id: "a", text: "The ferry sank." }];
const REFUSAL = /would replace .* overwrite: true .* --overwrite/;

Deno.test("exporting again keeps every file that the user has edited, unless told to overwrite", async () => {
  const cases = [
    ["set/", { format: "markdown" }, ["data/train/a.md", "README.md", "recipe.json", "SHA256SUMS"]],
    ["set/", { format: "jsonl" }, ["data/train-00000-of-00001.jsonl"]],
    ["a.mm", {}, ["", ".card.md", ".recipe.json", ".vocab.txt", ".ids.txt"]],
  ];
  for (const [name, options, parts] of cases) {
    using folder = scratch();
    const write = (rows, more) => readPages(rows).tokenize().export(folder.path(name), { ...options, ...more });
    await write(SECOND);
    for (const part of parts) {
      await write(FIRST);
      // An edit that keeps the file's size, in its first line.
      const edited = `X${folder.read(name + part).slice(1)}`;
      Deno.writeTextFileSync(folder.path(name + part), edited);
      await assert.rejects(write(SECOND), REFUSAL, part);
      assert.equal(folder.read(name + part), edited);
      assert.equal((await write(SECOND, { overwrite: true })).rows, 1);
    }
  }
});

Deno.test("an edit made while the export runs is kept too", async () => {
  using folder = scratch();
  const path = folder.path("a.jsonl");
  await readPages(FIRST).export(path);
  const editing = readPages(SECOND).filter(() => (Deno.writeTextFileSync(path, "Mine."), true));
  await assert.rejects(editing.export(path), REFUSAL);
  assert.equal(folder.read("a.jsonl"), "Mine.");
});

Deno.test("a dataset replaces an empty file, and one whose own files were deleted", async () => {
  using folder = scratch({ "a.jsonl": "" });
  await readPages(FIRST).export(folder.path("a.jsonl"));
  Deno.removeSync(folder.path("a.jsonl"));
  await readPages(SECOND).export(folder.path("a.jsonl"));
  assert.equal(folder.read("a.jsonl"), toLines(SECOND));
});

Deno.test("clean with its output's name forgotten keeps the raw file, and --overwrite never takes an input", async () => {
  using folder = scratch({ "raw/1.jsonl": toLines(FIRST), "raw/2.jsonl": toLines(SECOND) });
  const clean = (...args) => winnow(["clean", "-o", "raw/1.jsonl", ...args], { cwd: folder.path() });
  const refused = await clean("raw/2.jsonl");
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, REFUSAL);
  assert.match((await clean("raw", "--overwrite")).stderr, /would replace the input/);
  assert.equal(folder.read("raw/1.jsonl"), toLines(FIRST));
  await clean("raw/2.jsonl", "--overwrite");
  assert.equal(folder.read("raw/1.jsonl"), toLines(SECOND));
});

Deno.test("datasets of winnow 0.1 open, and are replaced only as they were written", async () => {
  const files = JSON.parse(Deno.readTextFileSync(new URL("datasets_v1.json", import.meta.url)));
  for (const [name, card] of [["a.jsonl", "a.jsonl.card.md"], ["set", "set/README.md"]]) {
    using folder = scratch({ ...files, [card]: files[card].replace("## Files", "Licence: CC BY.\n\n## Files") });
    assert.deepEqual((await readPages(folder.path(name)).toArray()).map(({ text }) => text), FIRST.map((r) => r.text));
    await assert.rejects(readPages(SECOND).export(folder.path(name)), REFUSAL);
    Deno.writeTextFileSync(folder.path(card), files[card]);
    assert.equal((await readPages(SECOND).export(folder.path(name))).rows, 1);
  }
});

Deno.test("a table replaces any file, and takes a dataset's card away with it", async () => {
  using folder = scratch({ "b.csv": "Earlier." });
  const table = readPages(FIRST).ngrams(1);
  await table.export(folder.path("b.csv"));
  await readPages(FIRST).export(folder.path("a.csv"));
  await table.export(folder.path("a.csv"));
  assert.deepEqual([folder.names(), folder.read("a.csv")], [["a.csv", "b.csv"], folder.read("b.csv")]);

  await readPages(FIRST).export(folder.path("c.csv"));
  Deno.writeTextFileSync(folder.path("c.csv.card.md"), "My notes.", { append: true });
  await table.export(folder.path("c.csv"));
  assert.deepEqual(folder.names().slice(2), ["c.csv", "c.csv.card.md.old"]);
});
