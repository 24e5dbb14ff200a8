import assert from "node:assert/strict";
import { readPages } from "winnow";

const PAGES = [
  { id: "a", site: "sea", text: "The ferry left the quay. The ferry sailed." },
  { id: "b", site: "sea", text: "Ferries sail." },
  { id: "c", site: "land", text: "The bus left. The bus stopped." },
];
const text = readPages(PAGES);

function near(actual: number, expected: number) {
  assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);
}

const columns = async (table, ...names) => (await table.rows()).map((row) => names.map((name) => row[name]));

Deno.test("the vocabulary ranks tokens by count, then by spelling", async () => {
  assert.deepEqual(await text.vocabulary({ minCount: 2 }).rows(), [
    { rank: 1, word: "the", count: 5, documents: 2, share: 5 / 16 },
    { rank: 2, word: "bus", count: 2, documents: 1, share: 2 / 16 },
    { rank: 3, word: "ferry", count: 2, documents: 1, share: 2 / 16 },
    { rank: 4, word: "left", count: 2, documents: 2, share: 2 / 16 },
  ]);
  const stems = text.tokenize().dropStopwords().stem().vocabulary({ by: "site", minCount: 2 });
  assert.deepEqual(await columns(stems, "site", "word", "count", "documents"), [
    ["sea", "ferri", 3, 2],
    ["sea", "sail", 2, 2],
    ["land", "bus", 2, 1],
  ]);
});

Deno.test("the growth curve counts different words after each token", async () => {
  const growth = readPages([{ text: "a b a" }, { text: "c b d" }]).vocabularyGrowth();
  assert.deepEqual(await columns(growth, "tokens", "vocabulary"), [[1, 1], [2, 2], [3, 2], [4, 3], [5, 3], [6, 4]]);
});

Deno.test("the vocabulary shrinks step by step, from words as written", async () => {
  assert.deepEqual(await text.tokenize().dropStopwords().stem().vocabularyFunnel().rows(), [
    { step: "read", words: 16, vocabulary: 10, change: 0 },
    { step: "tokenize", words: 16, vocabulary: 9, change: -1 },
    { step: "dropStopwords", words: 11, vocabulary: 8, change: -1 },
    { step: "stem", words: 11, vocabulary: 6, change: -2 },
  ]);
  assert.deepEqual(await columns(readPages(["<p>One two</p>"]).extract().vocabularyFunnel(), "step"), [["extract"]]);
});

Deno.test("collocations are scored by PMI and log-likelihood", async () => {
  const [bus, ferry, ...rest] = await text.collocations({ minCount: 2 }).rows();
  assert.deepEqual([bus.collocation, ferry.collocation, bus.count, rest], ["the bus", "the ferry", 2, []]);
  near(bus.pmi, Math.log2(2 * 16 / (5 * 2)));
  // The table is 2 and 3 after "the", and 0 and 11 after other words.
  const terms = [2 * Math.log(2 / (5 * 2 / 16)), 3 * Math.log(3 / (5 * 14 / 16)), 11 * Math.log(11 / (11 * 14 / 16))];
  near(bus.logLikelihood, 2 * (terms[0] + terms[1] + terms[2]));
});

Deno.test("a collocation crosses no sentence end, and no dropped word unless asked", async () => {
  const words = readPages([{ text: "Bread and butter. Jam now." }]).tokenize().dropStopwords({ add: ["now"] });
  assert.deepEqual(await words.collocations({ minCount: 1 }).rows(), []);
  assert.deepEqual(await columns(words.collocations({ minCount: 1, acrossGaps: true }), "collocation"), [[
    "bread butter",
  ]]);
});

Deno.test("TF-IDF weighs each document's words, or each group's, to unit length", async () => {
  const rows = (await text.tfidf({ top: Infinity }).rows()).filter(({ id }) => id === "c");
  const [rare, common] = [Math.log2(3), Math.log2(3 / 2)];
  const weights = [2 * rare, rare, 2 * common, common];
  assert.deepEqual(rows.map(({ word }) => word), ["bus", "stopped", "the", "left"]);
  rows.forEach(({ tfidf }, at) => near(tfidf, weights[at] / Math.hypot(...weights)));
  assert.deepEqual(await columns(text.tfidf({ by: "site", top: 1 }), "site", "word"), [["sea", "ferry"], [
    "land",
    "bus",
  ]]);
});

Deno.test("keyness is the same between two corpora, two groups, or a group and the rest", async () => {
  const [land, sea] = [readPages(PAGES.slice(2)), readPages(PAGES.slice(0, 2))];
  const rows = await land.keyness(sea, { minCount: 2, minDocuments: 1 }).rows();
  assert.deepEqual(rows.map(({ word, count, reference }) => [word, count, reference]), [
    ["bus", 2, 0],
    ["left", 1, 1],
    ["the", 2, 3],
    ["ferry", 0, 2],
  ]);
  near(rows[0].logRatio, Math.log2((2 / 6) / (0.5 / 10)));
  near(rows[0].logLikelihood, 2 * (2 * Math.log(2 / 0.75) + 4 * Math.log(4 / 5.25) + 10 * Math.log(10 / 8.75)));
  assert.ok(rows[3].logLikelihood < 0 && rows[3].logRatio < 0);
  const sides = { target: "land", comparedWith: "sea" };
  const grouped = rows.map(({ typicalOf, ...row }) => ({
    site: typicalOf === "this corpus" ? "land" : "sea",
    ...row,
    ...sides,
  }));
  assert.deepEqual(grouped.map(({ site }) => site), ["land", "land", "land", "sea"]);
  const options = { by: "site", minCount: 2, minDocuments: 1 };
  assert.deepEqual(await text.keyness({ ...options, target: "land", reference: "sea" }).rows(), grouped);
  assert.deepEqual((await text.keyness(options).rows()).slice(1), grouped.slice(0, 3));
});

Deno.test("a concordance finds whole words in any case, and a stem finds its forms", async () => {
  assert.deepEqual(await text.concordance("THE FERRY", { width: 9 }).rows(), [
    { id: "a", left: "", match: "The ferry", right: "left the" },
    { id: "a", left: "quay.", match: "The ferry", right: "sailed." },
  ]);
  const matches = async (corpus, pattern) => (await columns(corpus.concordance(pattern), "match")).flat();
  assert.deepEqual(await matches(text, "sail"), ["sail"]);
  assert.deepEqual(await matches(text, /sail\w*|x*/), ["sailed", "sail"]);
  assert.deepEqual(await matches(text.tokenize().stem(), "sail"), ["sailed", "sail"]);
  assert.deepEqual(await matches(text.tokenize().stem(), "sailing"), ["sailed", "sail"]);
  assert.deepEqual(await matches(readPages([{ text: "我们坐渡轮去。 C++ (a)" }]), "渡轮"), ["渡轮"]);
  assert.deepEqual(await matches(readPages([{ text: "C++ and C" }]), "c++"), ["C++"]);
});

Deno.test("lengths are in words, or in the tokens that are left", async () => {
  assert.deepEqual((await text.lengths({ by: "site" }).rows())[0], {
    site: "sea",
    id: "a",
    words: 8,
    sentences: 2,
    characters: 42,
  });
  assert.deepEqual(await columns(text.tokenize().dropStopwords().lengths(), "id", "words"), [["a", 5], ["c", 4], [
    "b",
    2,
  ]]);
});

Deno.test("every count has the size that it states and a plot, on any corpus", async () => {
  const odd = [{ text: "__proto__ constructor __proto__", site: "__proto__" }, { text: "", site: "x" }];
  for (const corpus of [readPages("data/pages").extract(), readPages(odd), readPages([])]) {
    for (const options of [{}, { by: "site" }]) {
      const tables = ["vocabulary", "vocabularyGrowth", "vocabularyFunnel", "collocations", "tfidf", "lengths"]
        .map((name) => corpus[name](options));
      for (const table of [...tables, corpus.keyness(text, options), corpus.concordance("the", options)]) {
        const rows = await table.rows();
        assert.equal(await table.size(), rows.length);
        assert.deepEqual(await table.head(7).rows(), rows.slice(0, 7));
        assert.ok(!rows.flatMap(Object.values).some((value) => typeof value === "number" && !Number.isFinite(value)));
        if (rows.length > 1) assert.ok((await table.plot().spec()).data.values.length > 0);
      }
    }
  }
});

Deno.test("a count that cannot work says what to type", async () => {
  await assert.rejects(text.vocabulary({ by: "stie" }).rows(), /no document has that field. Did you mean "site"\?/);
  await assert.rejects(text.keyness({}).rows(), /Give it another corpus, or groups/);
  await assert.rejects(text.keyness({ by: "site", target: "lands" }).rows(), /Did you mean "land"\?/);
  await assert.rejects(text.tokenize().stem().keyness(text).rows(), /only that one corpus has .stem\(\)/);
  await assert.rejects(async () => await readPages(["<p>Page</p>"]).vocabulary().rows(), /extract\(\)/);
});

Deno.test("a field to group by cannot hide behind a column of the same name", async () => {
  const ranked = readPages([{ text: "The ferry left.", rank: "captain" }]);
  await assert.rejects(ranked.vocabulary({ by: "rank" }).rows(), /"by" is "rank", and so is a column/);
});
