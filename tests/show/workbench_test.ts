import assert from "node:assert/strict";
import { readPages, tableOf } from "winnow";
import { SAMPLE_PAGES } from "../support.ts";
import { bundleOf, printed } from "./outputs.ts";

const text = readPages(SAMPLE_PAGES).extract();
const NEWS = [
  { id: "a", text: "The ferry sank. Sign up now.\nWrite to Ann Lee at ann.lee@example.org today." },
  { id: "b", text: "The quay burnt down. Photo by Ann Lee." },
];

Deno.test("a corpus shows the words that each pattern removed, and names one that matched nothing", async () => {
  const shown = await printed(readPages(NEWS).dedupe().dropSentences(["sign up", /^photo/, "subscirbe"]));
  assert.match(shown, /dropSentences removed 7 words: matches \/\^photo\/ \(4\), matches "sign up" \(3\)\./);
  assert.match(shown, /In dropSentences\(\), "subscirbe" matched nothing/);
  assert.match(shown, /dedupe removed nothing/);
});

Deno.test("the funnel shows each of the user's steps, however many reasons extraction has", async () => {
  const funnel = text.dedupe().dropRepeats().dropSentences(["ferry"]).funnel();
  const steps = (await printed(funnel)).split("\n").map((line) => line.split(" ")[0]);
  assert.ok(steps.filter((step) => step === "extract").length <= 6);
  assert.deepEqual([...new Set(steps.slice(4, 30))].slice(0, 5), [
    "read",
    "extract",
    "dedupe",
    "dropRepeats",
    "dropSentences",
  ]);
});

Deno.test("each row of the funnel follows from the one above, also where a step puts words in", async () => {
  const corpus = readPages(NEWS).redact().map((row) => ({ ...row, text: `${row.text} The end.` })).tokenize();
  const rows = await corpus.funnel().rows();
  rows.slice(1).forEach((row, above) => {
    assert.equal(row.wordsLeft, rows[above].wordsLeft - row.wordsRemoved);
    assert.equal(row.documentsLeft, rows[above].documentsLeft - row.documentsRemoved);
  });
});

Deno.test("removed() shows cuts of every step", async () => {
  assert.match(await printed(text.dedupe().dropRepeats().removed()), /extract.*dedupe.*dropRepeats/s);
});

Deno.test("the plot of a table's head has that many bars, and they are its rows", async () => {
  const head = text.tokenize().collocations({ by: "site" }).head(5);
  const { data, title } = await head.plot().spec();
  assert.deepEqual(data.values.map(({ label }) => label), (await head.rows()).map((row) => row.collocation));
  assert.match(title.subtitle, /^5 of \d+ rows$/);
  const many = tableOf(Array.from({ length: 90 }, (_, n) => ({ name: `row ${n}`, n })));
  assert.equal((await many.head(60).plot().spec()).data.values.length, 60);
  assert.equal((await text.removed().head(3).plot().spec()).data.values.length, 3);
});

Deno.test("a plot of some of the sites says so", async () => {
  const pages = Array.from({ length: 12 }, (_, n) => ({ url: `https://site${n}.example/`, text: `Ferry ${n} sank.` }));
  const words = readPages(pages).tokenize();
  for (const view of ["vocabulary", "vocabularyGrowth", "vocabularyFunnel", "collocations", "keyness"]) {
    assert.equal((await words[view]({ by: "site" }).plot().spec()).title.subtitle, "8 of 12 sites", view);
  }
  const { title } = await words.ngrams(1, { by: "site" }).plot({ title: "Mine" }).spec();
  assert.deepEqual(title, { text: "Mine", subtitle: "8 of 12 sites" });
});

Deno.test("doubts() lists the suspect, the most cut, the dropped and the shortest pages, each with why", async () => {
  const pages = [
    ...NEWS,
    { id: "c", text: "A long and honest story of the harbour." },
    { id: "d", text: "Enable JavaScript.", suspect: "it asks for JavaScript" },
  ];
  const rows = await readPages(pages).dropSentences([/^photo/]).filter(({ id }) => id !== "c").doubts().rows();
  assert.deepEqual(rows.map(({ id, why }) => `${id} ${why}`), [
    "d suspect: it asks for JavaScript",
    "b cleaning took 4 of its 8 words",
    "c filter dropped its 8 words: rejected by filter",
    "a among the shortest",
  ]);
});

Deno.test("a recipe that drops every page gets a sentence, and its tables still show", async () => {
  const nothing = readPages(NEWS).dedupe().dropRepeats().filter(() => false);
  assert.match(await printed(nothing), /No document is left after filter\(\)\./);
  assert.match(await printed(nothing.doubts()), /The recipe drops every page\./);
  const ngrams = nothing.ngrams(15);
  const before = readPages(NEWS);
  for (const value of [nothing.funnel(), nothing.diff(before), ngrams, ngrams.plot({ before: before.ngrams(15) })]) {
    assert.doesNotMatch((await bundleOf(value))["text/plain"], /NaN|undefined/);
  }
});

Deno.test("the selector that explain() gives for a block overrules its fate", async () => {
  const id = "gazette/harbour-fire.html";
  const [{ passages }] = (await text.explain(id).story()).versions;
  const [menu, quote] = ["Weather", "“This harbour"].map((start) => passages.find((one) => one.text.startsWith(start)));
  assert.deepEqual([menu.step, quote.step], ["extract", undefined]);
  assert.ok((await printed(text.explain(id))).includes(quote.place));
  const rows = await readPages(SAMPLE_PAGES).extract({ keep: menu.place, drop: quote.place }).toArray();
  const overruled = rows.find((row) => row.id === id).text;
  assert.deepEqual([overruled.includes(menu.text), overruled.includes(quote.text)], [true, false]);
});

Deno.test("an explanation shows the content of a page with thousands of menu lines", async () => {
  const menu = Array.from({ length: 3000 }, (_, n) => `<li>Link ${n}`).join("");
  const html = `<ul>${menu}</ul><article><p>The ferry sank.</article><ul>${menu}</ul>`;
  const bundle = await bundleOf(readPages([{ id: "a", html }]).extract({ select: "article" }).explain("a"));
  assert.match(bundle["text/plain"], /^ {2}The ferry sank\./m);
  assert.match(bundle["text/html"].replace(/<details.*?<\/details>/g, ""), /The ferry sank\./);
  assert.match(bundle["text/html"], /extract removed 3,000 lines/);
});
