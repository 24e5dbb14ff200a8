import assert from "node:assert/strict";
import { DOMParser } from "linkedom";
import { readPages } from "winnow";
import { extracted, PROSE } from "./extracted.ts";

const textOf = async (html, options) => (await extracted(html, options)).text;
const using = (html, reader, options) => textOf(html, { parser: DOMParser, using: reader, ...options });

Deno.test("select keeps the text inside its matches, once and in page order", async () => {
  const html = `<h1>Head</h1><div>Loose<p>One</p><p class=ad>Buy</p></div><p hidden>Unseen<p>Two`;
  assert.equal(await textOf(html, { select: "p", drop: ".ad" }), "One\nTwo");
  assert.equal(await textOf(html, { select: ["p", "div", "h1"] }), "Head\nLoose\nOne\nBuy\nTwo");
});

Deno.test("inline matches each get a line", async () => {
  assert.equal(await textOf(`<p>Was <b>£4</b>, now <b>£3</b><b>£2</b> only`, { select: "b" }), "£4\n£3\n£2");
});

Deno.test("dropping an inline element neither glues nor splits the words beside it", async () => {
  const html = `<p>Tides<sup>[1]</sup> turn <i>buy now</i> twice<i> ad </i>a <b>d<i>x</i>ay</b>.`;
  assert.equal(await textOf(html, { method: "all", drop: "sup, i" }), "Tides turn twice a day.");
  assert.equal(
    await textOf(html, { method: "all", drop: "sup, i", format: "markdown" }),
    "Tides turn twice a **day**.",
  );
});

Deno.test("dropping line numbers leaves code its indentation", async () => {
  const html = `<pre><i>1</i>if x:\n<i>2</i>    y()</pre>`;
  assert.equal(await textOf(html, { select: "pre", drop: "i" }), "if x:\n    y()");
});

Deno.test("selectors see the body and tbody that a browser adds", async () => {
  const html = `<table><tr><td>a<td>b<tr><td>c<td>d</table>`;
  assert.equal(await textOf(html, { select: "body > table > tbody > tr:last-child" }), "c\td");
  assert.equal(await textOf(html, { select: "tbody" }), "a\tb\nc\td");
  assert.equal(await textOf(html, { select: "body" }), "a\tb\nc\td");
});

Deno.test("drop alone narrows what the default method keeps, and says so", async () => {
  const html = `<nav><a href=/>Home</a></nav><article><p>${PROSE}<p class=note>Note. ${PROSE}</article>`;
  const corpus = readPages([{ id: "a", html }]).extract({ drop: ".note" });
  assert.equal((await corpus.toArray())[0].text, PROSE);
  const [{ passages }] = (await corpus.explain("a").story()).versions;
  assert.equal(passages.find(({ text }) => text.startsWith("Note")).reason, "inside a dropped element");
});

Deno.test("keep overrules the method, for just the text of its matches", async () => {
  const aside =
    `<aside><a href=/b>Buy</a> <b class=price>£4</b><p hidden>Sold out</p><p class=ad><a href=/c>Sale</a></aside>`;
  const html = `<nav><a href=/>Home</a></nav><article><p>${PROSE}</article>${aside}`;
  assert.equal(await textOf(html, { keep: ".price" }), `${PROSE}\n£4`);
  assert.equal(await textOf(html, { keep: "aside", drop: ".ad" }), `${PROSE}\nBuy £4`);
  assert.equal(await textOf(html, { keep: ".price", drop: "aside" }), `${PROSE}\n£4`);
});

Deno.test("the place that blocks gives selects that block and its like, and no others", async () => {
  const html = `<ul class="menu active"><li>Home<li>About</ul><div id=post-12 class=story><p>One<ul><li>Two</ul></div>
    <table><tr><td>Three</table><p>Four`;
  const rows = await readPages([{ id: "a", html }]).blocks("a", { method: "all" }).rows();
  assert.equal(rows[0].place, "ul.menu > li");
  const selected = await Promise.all(rows.map(({ place }) => textOf(html, { select: place })));
  assert.deepEqual(selected, ["Home\nAbout", "Home\nAbout", "One", "Two", "Three", "Four"]);
});

Deno.test("a selector that cannot be run stops the run and is named", async () => {
  await assert.rejects(async () => await textOf("<p>a", { select: "p:shiny" }), /"select".*shiny/);
});

const PAGE = `<html><body><h1>Tides</h1><div><p>High <b>water</b></p><p>Low</p></div>
<ol><li>Ebb</li><li>Flow</li></ol><table><tr><th>Port</th><th>Time</th></tr><tr><td>Hull</td><td>6</td></tr></table></body></html>`;

Deno.test("a function may return text, an element, a list, a promise or nothing", async () => {
  assert.equal(await using(PAGE, () => "a <b> & c\nd"), "a <b> & c\nd");
  assert.equal(await using(PAGE, (document) => document.querySelector("div")), "High water\nLow");
  assert.equal(await using(PAGE, (document) => Promise.resolve(document.querySelectorAll("h1, b"))), "Tides\nwater");
  assert.equal(
    await using(PAGE, (document) => ["Title:", document.querySelector("h1").firstChild, null]),
    "Title:\nTides",
  );
  assert.equal(await using(PAGE, (document) => document.querySelector("aside")), "");
});

Deno.test("an element returned with its ancestor appears once", async () => {
  assert.equal(await using(PAGE, (document) => document.querySelectorAll("div, p")), "High water\nLow");
});

Deno.test("returned items and rows stay a list and a table", async () => {
  const text = await using(PAGE, (document) => document.querySelectorAll("li, tr"), { format: "markdown" });
  assert.equal(text, "# Tides\n\n1. Ebb\n2. Flow\n\n| Port | Time |\n| --- | --- |\n| Hull | 6 |");
});

Deno.test("a function that throws or returns something else fails that page alone", async () => {
  const pages = ["throws", "number", "fine"].map((id) => ({ id, html: `<html><body><p>${id}</p></body></html>` }));
  const corpus = readPages(pages).extract({
    parser: DOMParser,
    using(document) {
      const text = document.querySelector("p").textContent;
      return text === "throws" ? document.querySelector("h1").textContent : text === "number" ? 7 : text;
    },
  });
  assert.deepEqual((await corpus.toArray()).map((row) => row.text), ["fine"]);
  assert.match((await corpus.explain("number").story()).dropped.detail, /must return text or elements, not 7/);
});

Deno.test("selectors count siblings from either end, by name or among those that match", async () => {
  const html = "<h2>A</h2><p class=x>B<p>C<h2>D</h2><p class=x>E";
  const cases = {
    "p:nth-child(odd)": "C\nE",
    "body > :nth-last-child(-n + 2)": "D\nE",
    "body > :nth-of-type(2)": "C\nD",
    "p:nth-last-of-type(3)": "B",
    ":nth-child(2 of .x)": "E",
  };
  for (const [select, text] of Object.entries(cases)) assert.equal(await textOf(html, { select }), text, select);
});

Deno.test("a huge list is numbered, and a selector that would compare all its pairs refuses only that page", async () => {
  const html = `<ul>${"<li>Item".repeat(30_000)}<li>Last`;
  assert.equal(await textOf(html, { select: "li:nth-child(30001)" }), "Last");
  const pages = readPages([html, "<h2>Head</h2><li>Item"], { jobs: 1 }).extract({ select: "h2 ~ li" });
  const failed = (await pages.removed().rows()).filter(({ reason }) => reason === "failed");
  assert.deepEqual(failed.map(({ id, detail }) => [id, detail]), [["1", "too large for the selector"]]);
});

Deno.test("a function may return the title, or the code inside a pre", async () => {
  const html = "<html><head><title>Tides</title></head><body><pre><code>if a:\n  b</code></pre></body></html>";
  assert.equal(await using(html, (page) => page.querySelectorAll("title, code")), "Tides\nif a:\n  b");
});

Deno.test("a wanted language may be given in three letters", async () => {
  assert.equal(await textOf("<html lang=en><p>Tides", { languages: "eng", method: "all" }), "Tides");
});

Deno.test("an item keeps its number, when the page sets it and when one before it is dropped", async () => {
  const html = "<ol><li value=5>Five<li class=ad>Six<li>Seven</ol>";
  assert.equal(await textOf(html, { format: "markdown", method: "all", drop: ".ad" }), "5. Five\n\n7) Seven");
});
