import assert from "node:assert/strict";
import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { parquetWriteBuffer } from "hyparquet-writer";
import { readPages } from "winnow";
import { scratch } from "../support.ts";

const ROWS = [
  { id: "007", text: "The ferries were late. Don’t wait for the happy captain!", votes: 3, seen: true, code: "12" },
  { id: "1e5", text: "=Buses are running on time in the café's street.", votes: 0.5, seen: false, code: "[1]" },
];
const TARGETS = [["a.jsonl"], ["a.json"], ["a.csv"], ["a.tsv.gz"], ["a.parquet"], ["a/", "csv"], ["a/", "parquet"]];

Deno.test("an export reads back as the same corpus, with its tokens and tags, in every format of rows", async () => {
  const text = readPages(ROWS);
  for (const corpus of [text, text.sentences(), text.tokenize().tag().dropStopwords().stem()]) {
    for (const [name, format] of TARGETS) {
      using folder = scratch();
      await corpus.export(folder.path(name), { format });
      const back = readPages(folder.path(name));
      assert.deepEqual(await back.toArray(), await corpus.toArray(), name);
      assert.deepEqual(await back.vocabulary().rows(), await corpus.vocabulary().rows(), name);
      assert.deepEqual(await back.tfidf().rows(), await corpus.tfidf().rows(), name);
      for (const size of [1, 2]) {
        assert.deepEqual(await back.ngrams(size).rows(), await corpus.ngrams(size).rows(), name);
      }
    }
  }
});

Deno.test("a dataset of tokens can be cleaned and tokenized afresh", async () => {
  using folder = scratch();
  await readPages([{ text: "Write to ann@gazette.org now." }]).tokenize().tag().export(folder.path("a.jsonl"));
  const [again] = await readPages(folder.path("a.jsonl")).tokenize("simple").toArray();
  assert.deepEqual([again.tokens, again.tags], [[["write", "to", "ann", "gazette", "org", "now"]], undefined]);
  assert.doesNotMatch(JSON.stringify(await readPages(folder.path("a.jsonl")).redact().toArray()), /ann@/);
});

const column = (name, type, rest = {}) => ({ name, type, repetition_type: "OPTIONAL", ...rest });
const TYPED = [
  [[column("text", "BYTE_ARRAY", { converted_type: "UTF8" })], ["One", "Two"]],
  [[column("wide", "FIXED_LEN_BYTE_ARRAY", { converted_type: "DECIMAL", type_length: 16, precision: 38, scale: 0 })], [
    10n ** 37n + 1n,
    -5n,
  ]],
  [[column("price", "INT64", { converted_type: "DECIMAL", precision: 18, scale: 2 })], [950n, 123456789012345678n]],
  [[column("whole", "DOUBLE")], [1, 2]],
  [[column("odd", "DOUBLE")], [NaN, -Infinity]],
  [[column("small", "INT32", { converted_type: "INT_8" })], [-1, null]],
  [[column("day", "INT32", { converted_type: "DATE" })], [19807, -164]],
  [[column("time", "INT64", { converted_type: "TIMESTAMP_MICROS" })], [1711409400123456n, -1000n]],
  [[
    { name: "counts", repetition_type: "OPTIONAL", converted_type: "MAP", num_children: 1 },
    { name: "key_value", repetition_type: "REPEATED", num_children: 2 },
    column("key", "BYTE_ARRAY", { converted_type: "UTF8", repetition_type: "REQUIRED" }),
    column("value", "DOUBLE"),
  ], [{ ferry: 1 }, { bus: 2 }]],
];

function typedFile() {
  const schema = [{ name: "root", num_children: TYPED.length }, ...TYPED.flatMap(([elements]) => elements)];
  const columnData = TYPED.map(([[{ name }], data]) => ({ name, data }));
  return new Uint8Array(parquetWriteBuffer({ schema, columnData }));
}

const typesIn = (bytes) =>
  Object.fromEntries(
    parquetMetadata(bytes.buffer).schema.map((
      { name, type, converted_type, scale },
    ) => [name, [type, converted_type, scale]]),
  );

Deno.test("Parquet keeps its values and its types from reading to export", async () => {
  using folder = scratch({ "in.parquet": typedFile() });
  const corpus = readPages(folder.path("in.parquet"));
  const rows = await corpus.toArray();
  const valuesOf = (name) => rows.map((row) => row[name]);
  assert.deepEqual(valuesOf("wide"), [10n ** 37n + 1n, -5]);
  assert.deepEqual(valuesOf("price"), [9.5, "1234567890123456.78"]);
  assert.deepEqual(valuesOf("day"), ["2024-03-25", "1969-07-21"]);
  assert.deepEqual(valuesOf("time"), ["2024-03-25T23:30:00.123456Z", new Date(-1)]);

  for (const name of ["out.parquet", "out/"]) {
    const [file] = (await corpus.export(folder.path(name))).files;
    const { id: _id, ...types } = typesIn(Deno.readFileSync(file));
    assert.deepEqual(types, typesIn(typedFile()));
    assert.deepEqual(await readPages(file).toArray(), rows);
  }
});

Deno.test("a Parquet column that a step has changed takes the type of its new values", async () => {
  using folder = scratch({ "in.parquet": typedFile() });
  const changed = readPages(folder.path("in.parquet")).map((row) => ({
    ...row,
    small: 300,
    price: 0.125,
    day: "soon",
  }));
  await changed.export(folder.path("out.parquet"));
  const file = Deno.readFileSync(folder.path("out.parquet")).buffer;
  const [row] = await parquetReadObjects({ file, columns: ["small", "price", "day"] });
  assert.deepEqual(row, { small: 300n, price: 0.125, day: "soon" });
});

Deno.test("CoNLL-U reads back with its ids, tokens and tags", async () => {
  using folder = scratch();
  const corpus = readPages(ROWS).tokenize().tag().dropStopwords().lemmatize();
  await corpus.export(folder.path("a.conllu"));
  const wordsOf = async (corpus) => (await corpus.toArray()).map(({ id, tokens, tags }) => ({ id, tokens, tags }));
  assert.deepEqual(await wordsOf(readPages(folder.path("a.conllu"))), await wordsOf(corpus));
});

Deno.test("word steps on a dataset of tokens go by each text's language, as they would have before", async () => {
  const tokens = readPages([{ text: "Die Kinder spielen in den Häusern und auf den Straßen." }]).tokenize();
  const [row] = await readPages(await tokens.toArray()).dropStopwords().stem().toArray();
  assert.deepEqual(row.tokens, [["kind", "spiel", "haus", "strass"]]);
});

Deno.test("irregular lemmas that are read back keep their neighbours", async () => {
  const text = "Fire tore through the lofts. The collier that ran aground has lost cargo.";
  const lemmas = readPages([{ text }]).tokenize().dropStopwords().lemmatize();
  const pairs = (await readPages(await lemmas.toArray()).ngrams(2).rows()).map(({ ngram }) => ngram);
  assert.deepEqual(pairs.sort(), ["fire tear", "lose cargo", "run aground"]);
});
