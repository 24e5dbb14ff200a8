import assert from "node:assert/strict";
import { discoverRecords, findFields, learnWrapper, Wrapper } from "winnow/records";
import { scratch, winnow } from "../support.ts";
import { pagesOf, SHOPS } from "./shops.ts";

for (const shop of Object.keys(SHOPS)) {
  Deno.test(`each fact of a book has a column, and no column holds another book or a review: ${shop}`, async () => {
    const { books, pages } = pagesOf(shop, 150);
    const rows = await (await findFields(pages)).apply(pages).rows();
    const columns = Object.keys(rows[0]).map((name) => JSON.stringify(rows.map((row) => row[name])));
    assert.equal(Object.keys(rows[0])[1], "title");
    for (const fact of ["title", "authors", "price", "isbn", "publisher", "date", "description"]) {
      const values = books.map((book) => fact === "description" ? book[fact].join("\n") || null : book[fact]);
      assert.ok(columns.includes(JSON.stringify(values)), `no column is the ${fact}`);
    }
    for (const [at, { others, reviews }] of books.entries()) {
      const foreign = [...others.map(({ title }) => title), ...reviews.map(({ text }) => text)];
      assert.deepEqual(foreign.filter((text) => JSON.stringify(rows[at]).includes(text)), []);
    }
  });
}

Deno.test("fields are named by their labels, else by their markup, and the wrapper is plain JSON", async () => {
  const { books, pages } = pagesOf("named parts", 40);
  const wrapper = new Wrapper(JSON.parse(JSON.stringify(await findFields(pages))));
  const [{ title, author, price, isbn_13, published }] = wrapper.extract(pages[5].html);
  const book = books[5];
  assert.deepEqual([title, author, price, isbn_13, published], [
    book.title,
    book.authors,
    book.price,
    book.isbn,
    book.date,
  ]);
});

Deno.test("one example corrects one field, and the others stay", async () => {
  const { books, pages } = pagesOf("named parts", 30);
  const from = await findFields(pages);
  const corrected = await learnWrapper({ page: pages[0], records: { price: "9.99" } }, { from });
  assert.deepEqual(corrected.extract(pages[2].html), [{
    ...from.extract(pages[2].html)[0],
    price: books[2].price.slice(1),
  }]);
  const list = await learnWrapper({ page: pages[0], records: books[0].others.map(({ title }) => ({ title })) });
  await assert.rejects(
    learnWrapper({ page: pages[0], records: { price: "9.99" } }, { from: list }),
    /a whole page as one record/,
  );
});

Deno.test("a large site is learned from the same bounded sample in any order, and the wrapper says so", async () => {
  const { pages } = pagesOf("generated names", 1_000);
  const wrapper = await findFields(pages);
  assert.match(String(wrapper), /a seeded sample of 100 pages/);
  assert.deepEqual((await findFields(pages.toReversed())).toJSON(), wrapper.toJSON());
});

Deno.test("of eighty facts, fifty are kept", async () => {
  const pages = [1, 2, 3].map((page) => ({
    html: `<h1>Item ${page}</h1><dl>${
      Array.from({ length: 80 }, (_, n) => `<dt>Fact ${n}</dt><dd>${n * 7 + page}</dd>`).join("")
    }</dl>`,
  }));
  const names = Object.keys((await findFields(pages)).toJSON().fields);
  assert.deepEqual([names.length, ...names.slice(0, 2)], [50, "title", "fact_0"]);
});

Deno.test("a shop's list pages are passed over, and copies do not make their values template", async () => {
  const shop = await findFields("data/pages/toolshed");
  const [{ title, price, weight }] = await shop.apply("data/pages/toolshed/jack-plane.html").rows();
  assert.deepEqual([title, price, weight], ["No. 5 jack plane", "£129.00", "2.4 kg"]);
  const { pages } = pagesOf("named parts", 8);
  const copies = Array.from({ length: 90 }, (_, n) => ({ id: `copy ${n}`, html: pages[0].html }));
  assert.ok((await findFields([...pages, ...copies])).toJSON().fields.price);
});

Deno.test("one page, or pages with nothing to compare, is an error that says what to use", async () => {
  await assert.rejects(findFields({ html: "<h1>Bow saw</h1>" }), /at least two.*learnWrapper/);
  await assert.rejects(findFields([{ html: "<p>Saw</p>" }, { html: "<p>Saw</p><hr>" }]), /nothing that varies/);
});

Deno.test("discoverRecords points to findFields on detail pages, and not on lists", async () => {
  const { pages } = pagesOf("named parts", 5);
  const summaryOf = async (pages) => (await discoverRecords(pages)[Symbol.for("Jupyter.display")]())["text/plain"];
  assert.match(await summaryOf(pages), /findFields/);
  assert.doesNotMatch(
    await summaryOf(["saws", "planes"].map((name) => `data/pages/toolshed/${name}.html`)),
    /findFields/,
  );
});

Deno.test("records fields writes a wrapper that records apply reads, and never over a page", async () => {
  const { books, pages } = pagesOf("layout tables", 12);
  using folder = scratch(Object.fromEntries(pages.map(({ id, html }) => [`site/${id}.html`, html])));
  const records = (...args) => winnow(["records", ...args], { cwd: folder.path() });
  assert.match((await records("fields", "site", "-o", "wrapper.json")).stderr, /Learned from all 12 pages/);
  assert.equal(JSON.parse((await records("apply", "wrapper.json", "site/3.html")).stdout).isbn_13, books[3].isbn);
  assert.match((await records("fields", "site", "-o", "site/3.html")).stderr, /would replace the input/);
});

Deno.test("a field that two variants of the template mark up differently is one column", async () => {
  const pages = Array.from({ length: 20 }, (_, n) => ({
    html: `<title>Tool number ${n}</title>` +
      (n % 3
        ? `<div id="new"><h2>Tool number ${n}</h2><b class="cost">£${n}</b></div>`
        : `<table id="used"><tr><td><h2>Tool number ${n}</h2><p>Second-hand, for <b class="cost">£${n}</b></td></tr></table>`),
  }));
  const wrapper = await findFields(pages);
  assert.deepEqual(
    pages.flatMap(({ html }) => wrapper.extract(html)),
    pages.map((_, n) => ({ title: `Tool number ${n}`, cost: `£${n}` })),
  );
});
