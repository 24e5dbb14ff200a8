import assert from "node:assert/strict";
import { readPages } from "winnow";
import { scratch } from "../support.ts";

const texts = async (corpus) => (await corpus.toArray()).map((row) => row.text);

Deno.test("a step gives a new corpus, and later changes to its options or its rows reach neither", async () => {
  const rows = [{ id: "a", text: "Ferry delayed. Buy now.", tags: ["sea"] }];
  const patterns = ["buy now"];
  const text = readPages(rows);
  const clean = text.dropSentences(patterns);
  patterns.push("ferry");
  rows[0].tags.push("changed");
  (await clean.toArray())[0].tags.push("changed too");
  assert.deepEqual(await clean.toArray(), [{ id: "a", text: "Ferry delayed.", tags: ["sea"] }]);
  assert.deepEqual(await texts(text), ["Ferry delayed. Buy now."]);
});

Deno.test("inputs that share an id are told apart, also from one that already has a number", async () => {
  const ids = ["a", "a", "a#2", "__proto__", "a", "__proto__"];
  const rows = await readPages(ids.map((id) => ({ id, text: "x" }))).toArray();
  assert.deepEqual(rows.map((row) => row.id), ["a", "a#2", "a#2#2", "__proto__", "a#3", "__proto__#2"]);
});

Deno.test("a file that changed is read again, by a corpus and by a table made earlier", async () => {
  using folder = scratch({ "a.html": "<p>Ferry delayed</p>" });
  const text = readPages(folder.path()).extract({ method: "all" });
  const counts = text.ngrams(2);
  assert.equal((await counts.rows())[0].ngram, "Ferry delayed");
  Deno.writeTextFileSync(folder.path("a.html"), "<p>Ferry sold</p>");
  assert.equal((await counts.rows())[0].ngram, "Ferry sold");
  Deno.writeTextFileSync(folder.path("b.html"), "<p>Bus late</p>");
  assert.deepEqual(await texts(text), ["Ferry sold", "Bus late"]);
});

Deno.test("editing a later step does not parse the pages again", async () => {
  using folder = scratch({ "a.html": "<p>Ferry delayed. Bus late.</p>" });
  const text = () => readPages(folder.path()).extract({ method: "all" });
  Deno.utimeSync(folder.path("a.html"), 1000, 1000);
  assert.deepEqual(await texts(text().dropSentences("ferry")), ["Bus late."]);
  // With its size and time unchanged, only a second parse could see this.
  Deno.writeTextFileSync(folder.path("a.html"), "<p>Other wording. Cab late.</p>");
  Deno.utimeSync(folder.path("a.html"), 1000, 1000);
  assert.deepEqual(await texts(text().dropSentences("bus")), ["Ferry delayed."]);
});

Deno.test("nothing after a user's function is cached", async () => {
  let wanted = "a";
  const chosen = readPages([{ id: "a", text: "One." }, { id: "b", text: "Two." }]).filter((row) => row.id === wanted)
    .dedupe();
  assert.deepEqual(await texts(chosen), ["One."]);
  wanted = "b";
  assert.deepEqual(await texts(chosen), ["Two."]);
});

Deno.test("a page on which a step fails is accounted for, and a step that fails on every page fails the run", async () => {
  const pages = readPages([{ id: "a", text: "One." }, { id: "b", text: "Two." }]);
  const partly = pages.filter((row) => row.id === "a" || row.missing.length > 0);
  assert.deepEqual(await texts(partly), ["One."]);
  const [failure] = await partly.removed().rows();
  assert.deepEqual([failure.id, failure.reason, failure.text], ["b", "failed", "Two."]);
  await assert.rejects(pages.filter((row) => row.missing.length > 0).toArray(), /filter\(\) failed on every page/);
});

Deno.test("a mistake gets a message that says what to type", async () => {
  const pages = readPages([{ id: "gazette/fire.html", html: "<p>Fire</p>" }]);
  const text = pages.extract();
  const mistakes = [
    [() => text.tokenize({ minLenght: 2 }), 'tokenize() has no option "minLenght". Did you mean "minLength"?'],
    [() => text.stem(), "stem() works on tokens, and this corpus has only text. Add .tokenize() before .stem()."],
    [() => text.tokenize().dropSentences("x"), /Move .dropSentences\(\) before .tokenize\(\)/],
    [() => pages.extract({ method: "densty" }), /Did you mean "density"\?/],
    [() => text.ngrams(0), 'In ngrams(), "n" must be at least 1, but is 0.'],
    [() => text.dropSentences("a", "b"), /Put a list in \[brackets\]/],
    [() => readPages("https://gazette.example/"), /use await crawl/],
    [() => readPages(Promise.resolve([])), /Put await before it/],
  ];
  for (const [call, message] of mistakes) assert.throws(call, { name: "UsageError", message });
  await assert.rejects(pages.dedupe().toArray(), /Add .extract\(\) before .dedupe\(\)/);
  await assert.rejects(pages.ngrams(2).rows(), /Add .extract\(\) before .ngrams\(\)/);
  await assert.rejects(text.explain("fire.html").story(), /The nearest is "gazette\/fire.html"/);
  await assert.rejects(text.ngrams(1, { by: "sight" }).rows(), /no document has that field/);
});

Deno.test("an input field whose name a word step takes is kept under another", async () => {
  const pages = readPages([{ id: "a", text: "Cats run.", tags: ["news"], tokens: 2 }]);
  assert.deepEqual(await pages.tokenize().tag().toArray(), [
    {
      id: "a",
      text: "Cats run.",
      tokens: [["cats", "run"]],
      tags: [["NNS", "VBP"]],
      source_tags: ["news"],
      source_tokens: 2,
    },
  ]);
  assert.deepEqual((await pages.tokenize().toArray())[0].tags, ["news"]);
});

Deno.test("a row whose id was a number is explained by that number", async () => {
  assert.equal((await readPages([{ id: 7, text: "Ferry sold." }]).explain(7).story()).id, "7");
});

Deno.test("an argument that would be ignored, or misread as a row, is refused by its call", async () => {
  const text = readPages([{ text: "Ferry sold." }]);
  assert.throws(() => text.removed({ step: "dedupe" }), /removed\(\) takes no arguments/);
  assert.throws(() => text.toArray(5), /toArray\(\) takes no arguments/);
  await assert.rejects(text.ngrams(1).export("a.csv", { format: "tsv" }), /takes only a path/);
  assert.throws(() => readPages(text), /not a corpus or a stream/);
  assert.throws(() => readPages([text, text]), /each corpus's \.toArray\(\)/);
  assert.throws(() => readPages(""), /an empty path/);
});

Deno.test("an input that is not read leaves its id to the page that is", async () => {
  using folder = scratch({
    "rows.jsonl": '{"id":"a","text":"Bus late.","x":' + "[".repeat(200) + "]".repeat(200) +
      '}\n{"id":"a","text":"Ferry late."}',
  });
  assert.deepEqual(await readPages(folder.path()).toArray(), [{ id: "a", text: "Ferry late." }]);
});
