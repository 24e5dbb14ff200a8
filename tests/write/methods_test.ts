import assert from "node:assert/strict";
import { readPages } from "winnow";
import { describeSteps } from "../../lib/write/methods.ts";
import { scratch } from "../support.ts";

const ROWS = ["The ferry sailed. It was late.", "The ferry sailed. It was late.", "The bus left."]
  .map((text, id) => ({ id: `${id}`, text, language: "en" }));

const methodsIn = (card) => /## Methods\n\n([^]*?)\n\n## /.exec(card)[1].split("\n\n");

Deno.test("the card's methods give the steps, their defaults, the word tools and the totals", async () => {
  using folder = scratch();
  await readPages(ROWS).dedupe().tokenize().dropStopwords({ add: "bus" }).stem().export(folder.path("a.jsonl"));
  const [methods, ...more] = methodsIn(folder.read("a.jsonl.card.md"));
  assert.deepEqual(more, []);
  const parts = [
    /winnow \d+\.\d+\.\d+ from 3 documents\./,
    /near copies .* \(dedupe: similarity 0\.9\), which left 2 documents\./,
    /stopword \d+\.\d+.*add "bus"/,
    /Snowball.*\d+\.\d+.* for English/,
    // "ferry sailed", "late" and "left" stay, of 3 + 3 + 3 words.
    /It holds 2 documents, with 3 sentences and 4 tokens, of 9 before any were dropped\.$/,
  ];
  for (const part of parts) assert.match(methods, part);
});

Deno.test("a dataset that is read back and cleaned further keeps its history, redacted if it is", async () => {
  using folder = scratch();
  await readPages(ROWS).dropSentences(["ann_lee@harbour.org", "<b>*"]).export(folder.path("first"));
  await readPages(folder.path("first")).dedupe().export(folder.path("second.csv"));
  await readPages(folder.path("second.csv")).redact().export(folder.path("third.jsonl"));
  const [second, third] = ["second.csv", "third.jsonl"].map((name) => methodsIn(folder.read(`${name}.card.md`)));
  assert.equal(second[0], methodsIn(folder.read("first/README.md"))[0]);
  assert.deepEqual(third.map((text) => /"(.*?)"/.exec(text)[1]), ["first", "second.csv", "third.jsonl"]);
  assert.match(second[0], /harbour\.org/);
  assert.doesNotMatch(folder.read("third.jsonl.card.md"), /ann|harbour\.org/);
});

Deno.test("the history of a dataset of winnow 0.1 comes from its recipe", async () => {
  using folder = scratch(JSON.parse(Deno.readTextFileSync(new URL("datasets_v1.json", import.meta.url))));
  await readPages(folder.path("a.jsonl")).normalize().export(folder.path("b.jsonl"));
  assert.match(
    methodsIn(folder.read("b.jsonl.card.md"))[0],
    /"a.jsonl" was made with winnow 0\.1\.0\. .*\(dedupe\)\.$/,
  );
});

Deno.test("a step with no sentence of its own is named, with its options", () => {
  assert.deepEqual(describeSteps([{ step: "dropShort", options: { minWords: 50 } }]), [
    "A further step was applied (dropShort: min words 50).",
  ]);
});

Deno.test("the methods give one sentence to what a step passed over, and no total that they cannot know", async () => {
  using folder = scratch();
  const rows = [
    { text: "The ferry was late for the third time in a week." },
    { text: "Die Fähre kam zum dritten Mal in einer Woche zu spät." },
    { text: "Le bac est arrivé en retard pour la troisième fois cette semaine." },
  ];
  await readPages(rows).tokenize().dropStopwords().tag().export(folder.path("a.jsonl"));
  await readPages(folder.path("a.jsonl")).stem().export(folder.path("b.jsonl"));
  const [first, second] = folder.read("b.jsonl.card.md").split("\n").filter((line) => line.startsWith("The dataset"));
  assert.match(
    first,
    /It passed over 2 documents: 1 not English \(de\), 1 not English \(fr\)\. It holds .* of 34 before/,
  );
  assert.doesNotMatch(second, /before any were dropped/);
});
