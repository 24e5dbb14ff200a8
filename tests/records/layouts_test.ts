// Each case is one habit of shops' markup. It is read with no example, and from one example that hides the habit.
import assert from "node:assert/strict";
import { mock } from "node:test";
import { findFields, learnWrapper } from "winnow/records";
import { bookAt } from "./shops.ts";

const BOOKS = Array.from({ length: 40 }, (_, number) => bookAt(number));

const pagesWith = (body) =>
  BOOKS.map((book, id) => ({
    id: String(id),
    html: `<title>${book.title} | Folio</title><div><h1>${book.title}</h1>${body(book, id)}</div>`,
  }));
const link = (name) => `<a href="/author/${name.replace(" ", "-")}">${name}</a>`;
const links = ({ authors }, separator) => authors.map(link).join(separator);
const paragraphs = ({ description }) => description.map((text) => `<p>${text}</p>`).join("");
const textOf = ({ description }) => description.join("\n") || null;

/** Checks that some column of `findFields` has each book's value. */
async function assertColumn(pages, valueOf) {
  const wrapper = await findFields(pages), rows = await wrapper.apply(pages).rows();
  const columns = Object.keys(rows[0]).map((name) => JSON.stringify(rows.map((row) => row[name])));
  assert.ok(columns.includes(JSON.stringify(BOOKS.map(valueOf))), String(wrapper));
}

/** Checks that the first page teaches each book's value, and that no value is doubted. */
async function assertLearned(pages, valueOf) {
  const wrapper = await learnWrapper({ page: pages[0], records: { title: BOOKS[0].title, value: valueOf(BOOKS[0]) } });
  const rows = await wrapper.apply(pages).rows();
  assert.deepEqual(rows.map(({ value }) => value), BOOKS.map(valueOf), String(wrapper));
  assert.deepEqual(rows.filter(({ value, suspect }) => value && suspect), []);
}

const BYLINES = {
  "a role before each name": (book) =>
    `<div class="by">${book.authors.map((name) => `By (author) ${link(name)}`).join(" , ")}</div>`,
  "a role after each name, in a list": ({ authors, edited }) =>
    `<ul class="people">${
      authors.map((name) => `<li>${link(name)} <i>${edited ? "Editor" : "Author"}</i></li>`).join("")
    }</ul>`,
  "a name to each line of a cell": (book) =>
    `<table><tr><td class="s">Author:</td><td class="s">${links(book, "<br>")}</td></tr></table>`,
  "links that have no address of their own": ({ authors }) =>
    `<div class="by"><span>By</span> ${
      authors.map((name) => `<a href="javascript:find()">${name}</a>`).join("; ")
    }</div>`,
  "a label that changes to Edited By": (book) =>
    `<span class="small">${book.edited ? "Edited By" : "By"}: ${
      links(book, ", ")
    }<br><a href="/press/1">${book.publisher}</a></span>`,
};
for (const [habit, body] of Object.entries(BYLINES)) {
  Deno.test(`every author is found: ${habit}`, async () => {
    await assertColumn(pagesWith(body), ({ authors }) => authors);
    await assertLearned(pagesWith(body), ({ authors }) => authors);
  });
}

Deno.test("authors as one text leave out the roles between them", async () => {
  await assertLearned(pagesWith(BYLINES["a role before each name"]), ({ authors }) => authors.join(", "));
});

const DESCRIPTIONS = {
  "a note of the shop's": (book) =>
    `<div class="copy">${
      paragraphs(book)
    }<p class="note">This summary may belong to another edition of the book.</p></div>`,
  "a link to the top": (book) => `<div class="copy">${paragraphs(book)}<p><a href="#top">Back to top</a></p></div>`,
  "a link on its last line": ({ description }) =>
    `<div class="copy">${description.join("<br><br>")}<a>show more</a></div>`,
  "a section that the example lacks": (book, id) =>
    `<div class="copy">${textOf(book) ? "<h3>Synopsis</h3>" : ""}${paragraphs(book)}${
      id % 2 && textOf(book) ? `<h3>Biography</h3><p>${book.authors[0]} lives by the sea.</p>` : ""
    }</div>`,
  "facts in the next paragraph": ({ description, publisher, isbn }) =>
    `${description.map((text) => `<p>${text}`).join("")}<p>Published by ${publisher}<br>ISBN ${isbn}`,
};
for (const [habit, body] of Object.entries(DESCRIPTIONS)) {
  Deno.test(`a description has all its paragraphs, and ends before ${habit}`, async () => {
    await assertColumn(pagesWith(body), textOf);
    await assertLearned(pagesWith(body), textOf);
  });
}

Deno.test("paragraphs that are divs are one description", async () => {
  const pages = pagesWith(({ description }) =>
    `<div class="copy">${description.map((text) => `<div>${text}</div>`).join("")}</div>`
  );
  await assertColumn(pages, textOf);
});

const PRICES = {
  "an old price that is struck out": ({ price }, id) =>
    `<div class="cost">${id % 3 ? "<del>$39.00</del> " : ""}<em>${price}</em></div>`,
  "a link to the e-book with its price": ({ price, ebook, isbn }) =>
    `<div><b>${price}</b></div>${ebook ? `<a href="/e/${isbn}"><i>E-book</i> <b>${ebook}</b></a>` : ""}`,
  "a list price above it on some pages": ({ price }, id) =>
    `<ul>${
      id % 3 ? `<li><span>$3${id % 10}.00</span> List price</li>` : ""
    }<li><strong>${price}</strong> Online price</li></ul>`,
  "the same label on other books": ({ price, others }) =>
    `<span class="cost">Our Price: ${price}</span></div><div>${
      others.map(({ id, title, price }) =>
        `<div><a href="/p/${id}">${title}</a><br><span class="cost">Our Price: ${price}</span></div>`
      ).join("")
    }`,
};
for (const [habit, body] of Object.entries(PRICES)) {
  Deno.test(`the price is the book's own, despite ${habit}`, async () => {
    await assertColumn(pagesWith(body), ({ price }) => price);
    await assertLearned(pagesWith(body), ({ price }) => price);
  });
}

Deno.test("words with no colon label a line and divide it, however many paragraphs come first", async () => {
  const pages = pagesWith((book) =>
    `${paragraphs(book)}<p>Published by ${book.publisher} in ${book.date}.<br>ISBN ${book.isbn}</p>`
  );
  for (const fact of ["publisher", "date", "isbn"]) await assertColumn(pages, (book) => book[fact]);
});

Deno.test("a remark that only some values have is left out of one column", async () => {
  const pages = pagesWith(({ publisher }, id) =>
    `<p><b>Publisher:</b> ${publisher}${id % 3 ? "" : "; 2nd edition"}</p>`
  );
  await assertColumn(pages, ({ publisher }) => publisher);
});

Deno.test("the title is the book's, though the logo is the h1 and opens the page's title", async () => {
  const pages = BOOKS.map(({ title, isbn }) => ({
    html:
      `<title>Folio Books: ${title}</title><h1><a href="/">Folio Books</a></h1><p>No. ${isbn}</p><span>${title}</span>`,
  }));
  const [first] = Object.entries((await findFields(pages)).extract(pages[3].html)[0]);
  assert.deepEqual(first, ["title", BOOKS[3].title]);
});

Deno.test("a ranked list of other books gives no column", async () => {
  const pages = pagesWith(({ isbn, others }) =>
    `<p>ISBN: ${isbn}</p></div><div><table>${
      others.map(({ id, title }, at) =>
        `<tr><td>${at + 1}.</td><td><a href="/b/${id}">${title}</a></td><td>$${id}</td></tr>`
      ).join("")
    }</table>`
  );
  assert.deepEqual(Object.keys((await findFields(pages)).toJSON().fields), ["title", "isbn"]);
});

Deno.test("a title that is a lone link to another book gets a warning, and its rows are suspect", async () => {
  const pages = pagesWith(({ isbn, others: [{ id, title }] }) =>
    `<p>ISBN: ${isbn}</p><b>Book of the day</b> <a href="/b/${id}">${title}</a>`
  );
  const warn = mock.method(console, "warn", () => {});
  const wrapper = await learnWrapper({
    page: pages[0],
    records: { title: BOOKS[0].others[0].title, isbn: BOOKS[0].isbn },
  })
    .finally(() => warn.mock.restore());
  assert.match(warn.mock.calls[0].arguments[0], /title is from a box about something else/);
  for (const { suspect } of await wrapper.apply(pages).rows()) assert.match(suspect, /title is from a box/);
});
