import assert from "node:assert/strict";
import { mock } from "node:test";
import { readPages } from "winnow";
import { learnWrapper, Wrapper } from "winnow/records";
import { parseLines, scratch, winnow } from "../support.ts";
import { pagesOf, SHOPS } from "./shops.ts";

const textOf = async (table) => (await table[Symbol.for("Jupyter.display")]())["text/plain"];
const WORDS = { shape: "words", length: [10, 300], present: 1 };
const byRule = (fields) =>
  new Wrapper({
    version: 1,
    rules: [{ steps: [] }],
    fields: Object.fromEntries(
      Object.entries(fields).map(([name, selectors]) => [name, {
        rules: [selectors].flat().map((css) => ({ steps: [{ css }], weight: 1 })),
        expect: WORDS,
      }]),
    ),
  });

for (const shop of Object.keys(SHOPS)) {
  Deno.test(`a title from the recommendations gets a warning, and every row is suspect: ${shop}`, async () => {
    const { books: [book], pages } = pagesOf(shop, 8);
    const warn = mock.method(console, "warn", () => {});
    const wrapper = await learnWrapper({ page: pages[0], records: { title: book.others[0].title, isbn: book.isbn } })
      .finally(() => warn.mock.restore());
    assert.match(warn.mock.calls[0].arguments[0], /title is from a box about something else/);
    for (const { suspect } of await wrapper.apply(pages).rows()) assert.match(suspect, /title is from a box/);
  });
}

Deno.test("a rule that takes only the first paragraph or the first author is doubted just where there are more", async () => {
  const { books, pages } = pagesOf("named parts", 19);
  const rows = await byRule({ author: ".byline a", description: ".copy p" }).apply(pages).rows();
  for (const [name, fact] of [["author", "authors"], ["description", "description"]]) {
    assert.deepEqual(
      rows.map(({ suspect = "" }) => suspect.includes(`${name} is only a part`)),
      books.map((book) => book[fact].length > 1),
    );
  }
});

Deno.test("an example that takes the first of several authors means it, and raises no doubt", async () => {
  const { books, pages } = pagesOf("named parts", 19);
  const at = books.findIndex(({ authors }) => authors.length > 1);
  const wrapper = await learnWrapper({
    page: pages[at],
    records: { title: books[at].title, first: books[at].authors[0] },
  });
  const rows = await wrapper.apply(pages).rows();
  assert.deepEqual(rows, books.map(({ title, authors }, id) => ({ id: String(id), title, first: authors[0] })));
});

Deno.test("the pages that a wrapper is applied to show which passage is the template's, in any order", async () => {
  const stock = "We have no description of this item yet, but our staff are working on one.";
  const pages = Array.from({ length: 30 }, (_, n) => ({
    id: `p${n}`,
    html: `<h1>Item ${n}</h1><div class="about">${
      n % 5 ? `Item ${n} is ${"well made and ".repeat(5)}cheap.` : stock
    }</div>`,
  }));
  for (const order of [pages, pages.toReversed()]) {
    const rows = await byRule({ about: ".about" }).apply(order).rows();
    assert.deepEqual(
      rows.map(({ suspect }) => suspect),
      rows.map(({ about }) => about === stock ? "about is the same text as on many other pages" : undefined),
    );
  }
});

Deno.test("misfits are summed up by cause with a few ids, and the reason is exported", async () => {
  const pages = Array.from({ length: 400 }, (_, n) => ({
    id: `p${n}`,
    html: n < 20 ? "<p>Not found</p>" : `<h1>The item ${n}</h1>${n < 23 ? "<b>Birk and Sons</b>" : ""}`,
  }));
  const table = byRule({ name: "h1", maker: "b" }).apply(pages);
  const text = await textOf(table);
  assert.match(text, /380 records from 400 pages, 377 of them suspect/);
  assert.match(text, /377 pages: no maker \(p23, p24, p25, …\)\.\s+20 pages: no records \(p0, p1, p2, …\)/);
  using folder = scratch();
  await table.export(folder.path("out.csv"));
  const lines = folder.read("out.csv").split(/\r?\n/);
  assert.deepEqual([lines[0], lines[1], lines[4]], [
    "id,name,maker,suspect",
    "p20,The item 20,Birk and Sons,",
    "p23,The item 23,,no maker",
  ]);
});

Deno.test("a field named suspect keeps its value", async () => {
  const wrapper = byRule({ suspect: "h1", motive: "b" }), page = { id: "a", html: "<h1>Colonel Mustard</h1>" };
  for (const rows of [wrapper.apply(page).rows(), readPages(page).withRecipe(wrapper.recipe()).toArray()]) {
    assert.deepEqual(await rows, [{ id: "a", suspect: "Colonel Mustard", motive: null }]);
  }
});

Deno.test("one error names every value that is not on its page, and suggests only what is near", async () => {
  const { books, pages } = pagesOf("named parts", 2);
  const examples = [
    { page: pages[0], records: { title: books[0].title, author: "Paul Kemt", colour: "Ultramarine blue" } },
    { page: pages[1], records: { isbn: "0-19-853453-1" } },
  ];
  await assert.rejects(learnWrapper(examples), {
    message: [
      'The author "Paul Kemt" is not on the page 0. The nearest text is "Paul Kent".',
      'The colour "Ultramarine blue" is not on the page 0. Nothing there is like it.',
      'The isbn "0-19-853453-1" is not on the page 1. Nothing there is like it.',
    ].join("\n"),
  });
});

Deno.test("a wrapper gives the same rows as a table, as a recipe on workers, and through winnow clean", async () => {
  const { books, pages } = pagesOf("named parts", 30);
  const detail = { title: books[0].title, text: books[0].description[0], author: books[0].authors };
  const list = books[0].others.map(({ title, price }) => ({ title, price }));
  using folder = scratch(Object.fromEntries(pages.map(({ id, html }) => [`site/${id}.html`, html])));
  for (const [name, records] of Object.entries({ detail, list })) {
    const wrapper = await learnWrapper({ page: pages[0], records });
    const rows = await wrapper.apply(folder.path("site")).rows();
    assert.equal(rows.length, 30 * [records].flat().length);
    assert.deepEqual(
      await readPages(folder.path("site"), { jobs: 2, cache: false }).withRecipe(wrapper.recipe()).toArray(),
      rows,
    );
    Deno.writeTextFileSync(folder.path(`${name}.json`), JSON.stringify(wrapper.recipe()));
    assert.deepEqual(
      parseLines((await winnow(["clean", folder.path("site"), "--recipe", folder.path(`${name}.json`)])).stdout),
      rows,
    );
  }
});

Deno.test("a corpus of records can be redacted, and shows its fields", async () => {
  const page = { id: "a", html: "<h1>Ann Vance</h1><b>ann@harbour.org</b>" };
  const records = readPages(page).withRecipe(byRule({ name: "h1", contact: "b" }).recipe());
  assert.doesNotMatch(JSON.stringify(await records.redact().toArray()), /ann@/);
  assert.match(await textOf(records), /contact[^]*Ann Vance/);
});
