import assert from "node:assert/strict";
import { readPages } from "winnow";
import { extracted, PROSE } from "./extracted.ts";

const MENU = `<nav><ul><li><a href="/">Home</a><li><a href="/sport">Sport</a></ul></nav>`;

Deno.test("a saved page becomes its story, with what is known about it", async () => {
  const [{ text, ...fields }] = await readPages("data/pages/gazette/harbour-fire.html").extract().toArray();
  assert.match(text, /Fire tore through two wooden net lofts/);
  assert.doesNotMatch(text, /cookies|Most read|Advertise/);
  assert.deepEqual(fields, {
    id: "harbour-fire.html",
    canonical: "https://gazette.example/harbour-fire.html",
    site: "gazette.example",
    title: "Fire destroys two net lofts on the harbour",
    author: "Mara Quill",
    date: "2024-03-04",
    language: "en",
  });
});

Deno.test("text that is already extracted passes through, whatever finds the content", async () => {
  const row = { id: "a", text: "if a <b> c\n\n  *kept*", topic: "logic" };
  for (const options of [{}, { select: "p", requireHtml: true, languages: "de" }]) {
    assert.deepEqual(await readPages([row]).extract(options).toArray(), [row]);
  }
});

Deno.test("fields that the input gave win over the page's own", async () => {
  const html =
    `<html lang=en><title>Own</title><meta name=author content="Ann Own"><meta name=date content=2020-01-02>`;
  const given = { title: "Given", author: "Bo Given", date: "1999-12-31", language: "cy", site: "mine", shelf: 4 };
  const { title, author, date, language, site, shelf } = await extracted(html + PROSE, {}, given);
  assert.deepEqual({ title, author, date, language, site, shelf }, given);
});

Deno.test("the site is the URL's host, else the declared host, else absent", async () => {
  const declares = `<link rel=canonical href="https://Declared.example/a"><p>${PROSE}`;
  assert.equal((await extracted(declares, {}, { url: "http://served.example/b" })).site, "served.example");
  assert.equal((await extracted(declares)).site, "declared.example");
  assert.equal((await extracted(`<link rel=canonical href="javascript:alert(1)"><p>${PROSE}`)).site, undefined);
});

Deno.test("a page that yields nothing keeps its row and is flagged, by any method and in any format", async () => {
  for (const options of [{}, { method: "all" }, { method: "article" }, { select: "p" }, { format: "html" }]) {
    const row = await extracted(`<div id="app"></div><script src="app.js"></script>`, options);
    assert.equal(row.text, "");
    assert.match(row.suspect, /no text|JavaScript/);
  }
});

Deno.test("each dropped block is a cut with its reason and score", async () => {
  const corpus = readPages([{ id: "a", html: `${MENU}<div><p>${PROSE}</p></div>` }]).extract({ method: "density" });
  const [{ passages }] = (await corpus.explain("a").story()).versions;
  const fates = passages.filter(({ text }) => text.trim()).map(({ text, reason }) => [text, reason]);
  assert.deepEqual(fates, [["Home", "text density under 0.25"], ["Sport", "text density under 0.25"], [
    PROSE,
    undefined,
  ]]);
  assert.equal(passages[0].detail, "score 0.00");
});

Deno.test("requireHtml drops what is not HTML, with a reason", async () => {
  const pages = {
    fragment: "<p>Hello",
    warned: "Warning: no database\n<!DOCTYPE html><p>Hello",
    xhtml: `<?xml version="1.0"?><html><p>Hello</p></html>`,
    custom: "<my-card><p>Hello</p></my-card>",
    json: `{"body": "<html><p>Hello"}`,
    feed: `<?xml version="1.0"?><rss><title>Hello</title></rss>`,
    drawing: "<svg><title>Hello</title></svg>",
    pdf: "%PDF-1.7\n<</Type /Page>>",
    plain: "Hello",
  };
  const corpus = readPages(Object.entries(pages).map(([id, html]) => ({ id, html }))).extract({ requireHtml: true });
  assert.deepEqual((await corpus.toArray()).map((row) => row.id), ["fragment", "warned", "xhtml", "custom"]);
  assert.equal((await corpus.explain("json").story()).dropped.reason, "not HTML");
});

Deno.test("languages drops a page that declares another, and keeps one that declares none", async () => {
  const pages = ["en-GB", "DE", "fr", "deu", ""].map((tag) => ({
    id: `(${tag})`,
    html: `<html lang="${tag}">${PROSE}`,
  }));
  const rows = await readPages(pages).extract({ languages: ["en", "de-AT"] }).toArray();
  assert.deepEqual(rows.map((row) => row.id), ["(en-GB)", "(DE)", "(deu)", "()"]);
});

Deno.test("options that are misspelt or do not fit together are named by the call", () => {
  const refuses = (options, message) => assert.throws(() => readPages([]).extract(options), message);
  refuses({ method: "artcle" }, /Did you mean "article"/);
  refuses({ select: "p[" }, /"select.*must be a CSS selector/);
  refuses({ select: [] }, /nothing would stay/);
  refuses({ languages: "English" }, /language code/);
  refuses({ method: "density", favor: "recall" }, /"favor" needs method: "auto"/);
  refuses({ using: () => "" }, /needs a parser/);
  refuses({ parser: class {}, using: () => "", drop: "p" }, /leave out "drop"/);
});
