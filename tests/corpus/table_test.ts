import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { readPages, readTable, tableOf } from "winnow";
import { scratch } from "../support.ts";

const BOOKS = [
  { title: "Zebras", isbn: "007", price: 9.5, year: "10", tags: ["a", "b"], suspect: false },
  { title: "émigrés", isbn: "1e5", price: null, year: "9", tags: [], suspect: true },
  { title: '=Apples, "red"', isbn: "12", price: 20, year: "10", tags: ["c"], suspect: false },
];
const books = tableOf(BOOKS);
const isbns = async (table) => (await table.rows()).map(({ isbn }) => isbn);

Deno.test("every table that is exported reads back with its values", async () => {
  using folder = scratch();
  const words = readPages([{ text: "The ferry sailed at 7. True, the bus left." }]).vocabulary();
  for (const name of ["a.csv", "a.tsv", "a.json", "a.jsonl.gz", "a.parquet"]) {
    const read = readTable((await books.export(folder.path(name)), folder.path(name)));
    assert.deepEqual(await read.rows(), BOOKS, name);
    await assert.rejects(read.select("title").export(folder.path(name)), /would replace the input/);
    // The same table follows its file.
    await words.export(folder.path(name));
    assert.deepEqual(await read.rows(), await words.rows(), name);
    await books.head(0).export(folder.path(name));
    assert.deepEqual(await read.sortBy("title").rows(), [], name);
  }
});

Deno.test("filter, select and tail give new tables, and leave the first as it was", async () => {
  assert.deepEqual(await books.filter((row) => !row.suspect).select("isbn", "price").tail(1).rows(), [{
    isbn: "12",
    price: 20,
  }]);
  assert.deepEqual(await isbns(books.filter((row) => Promise.resolve(row.price > 10))), ["12"]);
  assert.deepEqual([await books.tail(0).size(), await books.tail(9).size()], [0, 3]);
  await books.filter((row) => row.title = "").rows();
  assert.deepEqual(await books.rows(), BOOKS);
  await assert.rejects(books.select("titel").rows(), /no column "titel". Did you mean "title"\?/);
});

Deno.test("sortBy is stable, puts missing values last, and sorts words and numerals as people do", async () => {
  assert.deepEqual(await isbns(books.sortBy("title")), ["12", "1e5", "007"]);
  assert.deepEqual(await isbns(books.sortBy("price")), ["007", "12", "1e5"]);
  assert.deepEqual(await isbns(books.sortBy("price", { descending: true })), ["12", "007", "1e5"]);
  assert.deepEqual(await isbns(books.sortBy("year")), ["1e5", "007", "12"]);
  assert.deepEqual(await isbns(books.sortBy(["year", "title"])), ["1e5", "12", "007"]);
  assert.deepEqual(await isbns(books.sortBy((row) => row.tags.length)), ["1e5", "12", "007"]);
  const hashes = tableOf([{ isbn: 2n ** 60n + 1n }, { isbn: 2n ** 60n }, { isbn: 3 }]);
  assert.deepEqual(await isbns(hashes.sortBy("isbn")), [3, 2n ** 60n, 2n ** 60n + 1n]);
});

Deno.test("join keeps every row and every column, and counts the rows with no match", async () => {
  const shops = tableOf([{ ISBN: 12, price: 1 }, { ISBN: " 12", price: 2 }, { ISBN: "7", price: 3 }]);
  const joined = books.select("isbn", "price").join(shops, { on: "isbn" });
  assert.deepEqual((await joined.rows()).map(Object.values), [["007", 9.5, null], ["1e5", null, null], ["12", 20, 1], [
    "12",
    20,
    2,
  ]]);
  const shown = (await joined[Symbol.for("Jupyter.display")]())["text/plain"];
  assert.match(shown, /2 of 3 rows found no match.* 3 rows, 1 went unused[^]*joined_price/);
});

Deno.test("the plot of a filtered table draws only its rows", async () => {
  using folder = scratch();
  const words = readPages([{ text: "ferry ferry harbour" }]).vocabulary();
  await words.filter(({ word }) => word === "harbour").plot().save(folder.path("a.svg"));
  assert.match(folder.read("a.svg"), /harbour/);
  assert.doesNotMatch(folder.read("a.svg"), /ferry/);
});

Deno.test("a space after most separators does not make the rows titles", async () => {
  using folder = scratch({ "a.csv": 'id, stance\na, for\nb,"for, mostly"\n' });
  assert.deepEqual(await readTable(folder.path("a.csv")).rows(), [{ id: "a", stance: "for" }, {
    id: "b",
    stance: "for, mostly",
  }]);
});

Deno.test("a table of one column keeps a value that is also the column's name", async () => {
  using folder = scratch();
  const rows = [{ word: "one" }, { word: "word" }];
  await tableOf(rows).export(folder.path("words.csv"));
  assert.deepEqual(await readTable(folder.path("words.csv")).rows(), rows);
});

Deno.test("between semicolons a comma is the decimal mark, and a point that may part thousands is not guessed at", async () => {
  using folder = scratch({ "a.csv": "price;sold;share\n1,5;1.200;0.125\n2;950;0.5\n" });
  assert.deepEqual(await readTable(folder.path("a.csv")).rows(), [
    { price: 1.5, sold: "1.200", share: 0.125 },
    { price: 2, sold: "950", share: 0.5 },
  ]);
});

Deno.test("a table is not exported over the recipe that made it, and a dataset may replay its own", async () => {
  using folder = scratch();
  const pages = readPages([{ text: "The ferry sailed." }]);
  await pages.tokenize().export(folder.path("a.jsonl"));
  const [path, saved] = [folder.path("a.jsonl.recipe.json"), folder.read("a.jsonl.recipe.json")];
  for (const recipe of [path, pathToFileURL(path)]) {
    const words = pages.withRecipe(recipe).dropStopwords().vocabulary();
    await assert.rejects(words.head().export(path), /would replace the input/);
  }
  assert.equal((await pages.withRecipe(path).export(folder.path("a.jsonl"))).rows, 1);
  assert.equal(folder.read("a.jsonl.recipe.json"), saved);
});
