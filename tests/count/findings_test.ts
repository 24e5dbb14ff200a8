import assert from "node:assert/strict";
import { readPages } from "winnow";

const SUBJECTS = {
  sea: ["ferry", "harbour", "tide", "quay", "lifeboat"],
  food: ["flour", "butter", "oven", "dough", "sugar"],
  sky: ["telescope", "saturn", "eclipse", "comet", "orbit"],
};
/** Six, four and three pages on the subjects. Each page leaves out one of its subject's words. */
const pages = [["sea", 6], ["food", 4], ["sky", 3]].flatMap(([subject, count]) =>
  Array.from({ length: count }, (_, number) => ({
    id: `${subject}${number}`,
    text: SUBJECTS[subject].filter((_, at) => at !== number % 5).map((word) => `The ${word} is there.`).join(" "),
  }))
);

Deno.test("topics are the subjects, the largest first, in any page order and without stop words", async () => {
  for (const order of [pages, pages.toReversed()]) {
    const rows = await readPages(order).topics(3, { top: 5 }).rows();
    assert.deepEqual(rows.map(({ words }) => words.toSorted()), Object.values(SUBJECTS).map((list) => list.toSorted()));
    assert.deepEqual(rows.map(({ topic, documents }) => [topic, documents]), [[1, 6], [2, 4], [3, 3]]);
    assert.deepEqual(rows.map(({ share }) => Math.round(share * 13)), [6, 4, 3]);
    assert.deepEqual(rows[2].typical.toSorted(), ["sky0", "sky1", "sky2"]);
  }
});

Deno.test("each document gets its main topic and that topic's weight, and an empty one gets none", async () => {
  const mixed = { id: "mixed", text: "The ferry, the harbour and the tide, and the flour." };
  const rows = await readPages([...pages, mixed, { id: "empty", text: "It is." }]).topics(3, { per: "document" })
    .rows();
  assert.deepEqual(rows.map(({ topic }) => topic), [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 1, null]);
  assert.ok(rows[0].weight > 0.95 && rows[13].weight > 0.6 && rows[13].weight < 0.8, JSON.stringify(rows[13]));
});

Deno.test("topics join back, so that a count can go by topic", async () => {
  const words = readPages(pages).tokenize().dropStopwords();
  const rows = await words.join(words.topics(3, { per: "document" }), { on: "id" }).vocabulary({ by: "topic" }).rows();
  assert.deepEqual(rows.filter(({ topic }) => topic == 2).map(({ word }) => word).sort(), SUBJECTS.food.toSorted());
});

Deno.test("more topics than documents is refused", async () => {
  await assert.rejects(readPages(pages).topics(20).rows(), /needs at least 20 documents.*has 13 documents/);
});

const notes = [
  { id: "a", text: "Ferries and buses." },
  { id: "b", text: "Ferries and buses." },
  { id: "c", text: "Ferries and trains." },
  { id: "d", text: "Cake and jam." },
];

Deno.test("similar ranks the other documents by cosine, with the words that they share", async () => {
  const rows = await readPages(notes).similar("a").rows();
  assert.deepEqual(rows.map(({ id, words }) => [id, words]), [["b", ["buses", "ferries"]], ["c", ["ferries"]]]);
  const [ferries, buses, trains] = [3, 2, 1].map((documents) => 1 + Math.log(5 / (1 + documents)));
  const cosine = ferries ** 2 / Math.hypot(ferries, buses) / Math.hypot(ferries, trains);
  assert.deepEqual(rows.map(({ similarity }) => similarity.toFixed(5)), ["1.00000", cosine.toFixed(5)]);
});

Deno.test("a text is compared after the corpus's own word steps", async () => {
  const stems = readPages(notes).tokenize().stem();
  const [best] = await stems.similar({ text: "The TRAIN, or a ferry?" }).rows();
  assert.deepEqual([best.id, best.words, best.similarity.toFixed(3)], ["c", ["train", "ferri"], "1.000"]);
  assert.deepEqual(await stems.similar({ text: "zebra" }).rows(), []);
  await assert.rejects(stems.similar("aa").rows(), /No document has the id "aa". The nearest is "a"/);
});

const dated = [
  { id: "a", date: "2023-11-30", text: "The ferry met the Ferry." },
  { id: "b", date: "2024-02-01", text: "A bus met a ferryman." },
  { id: "c", text: "No ferry." },
];

Deno.test("a trend has every period in order, the empty ones too, and the undated last", async () => {
  const table = readPages(dated).trend("ferry", { by: "month" });
  assert.deepEqual(
    (await table.rows()).map(({ month, count, documents, words, rate }) => [month, count, documents, words, rate]),
    [
      ["2023-11", 2, 1, 5, 400_000],
      ["2023-12", 0, 0, 0, null],
      ["2024-01", 0, 0, 0, null],
      ["2024-02", 0, 0, 5, 0],
      ["(none)", 1, 1, 2, 500_000],
    ],
  );
  assert.deepEqual((await table.plot().spec()).data.values.map(({ value }) => value), [400_000, null, null, 0]);
  const years = await readPages(dated).trend([/ferry\w*/, "bus"], { by: "year" }).rows();
  assert.deepEqual(years.filter(({ year }) => year === "2024").map(({ term, count }) => [term, count]), [
    ["/ferry\\w*/", 1],
    ["bus", 1],
  ]);
});

Deno.test("every count can go by year or by month", async () => {
  const text = readPages(dated.toReversed());
  const groupsOf = async (table, by) => [...new Set((await table.rows()).map((row) => row[by]))];
  assert.deepEqual(await groupsOf(text.vocabulary({ by: "year" }), "year"), ["2023", "2024", "(none)"]);
  for (const table of [text.ngrams(1, { by: "month" }), text.lengths({ by: "month" }), text.tfidf({ by: "month" })]) {
    assert.deepEqual((await groupsOf(table, "month")).sort(), ["(none)", "2023-11", "2024-02"]);
  }
});

Deno.test("keyness does not rank a word that one page repeats, and gives the documents of each side", async () => {
  const rows = await readPages([
    { site: "sea", text: "ferry zzyx zzyx zzyx zzyx zzyx zzyx" },
    { site: "sea", text: "ferry ferry" },
    { site: "land", text: "bus bus ferry" },
    { site: "land", text: "bus bus bus bus bus bus" },
  ]).keyness({ by: "site", target: "sea" }).rows();
  assert.deepEqual(
    rows.map((row) => [row.site, row.word, row.documents, row.referenceDocuments, row.target, row.comparedWith]),
    [
      ["sea", "ferry", 2, 1, "sea", "land"],
      ["land", "bus", 0, 2, "sea", "land"],
    ],
  );
});

Deno.test("a trend by year counts the rows that have only a year", async () => {
  const rows = await readPages([...dated, { id: "d", year: 2022, text: "Ferry." }]).trend("ferry", { by: "year" })
    .rows();
  assert.deepEqual(rows.map(({ year, count }) => [year, count]), [["2022", 1], ["2023", 2], ["2024", 0], [
    "(none)",
    1,
  ]]);
});
