import assert from "node:assert/strict";
import { readPages } from "winnow";
import { scan } from "../../lib/extract/scan/scan.ts";
import { learnTemplate } from "../../lib/extract/site/template.ts";
import { dice, SAMPLE_PAGES } from "../support.ts";

const WORDS = ("the tide mill wheel turns when a gate of oak opens and flour falls from stone to sack while " +
  "barges wait in the creek for an ebb that leaves mud under every hull").split(" ");

function sentence(roll) {
  const words = Array.from({ length: 18 }, () => WORDS[roll(WORDS.length)]).join(" ");
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}

const APPEAL =
  "Our workshop has mended mills along this coast for forty years, and we would be glad to look at yours, " +
  "whatever its age or its state. We travel at no charge, and we answer every letter within the week.";
const OPTION = "With this option the command says nothing unless it fails, which suits a script that runs at night.";

/** A page of a manual. Only its site can tell that the appeal, in a box with no telling name, is not content. */
function manualPage(number) {
  const roll = dice(number + 1), name = `${WORDS[number]}-${WORDS[number + 7]}`;
  const html = `<!DOCTYPE html><title>${name} - Mill Manual</title>
    <div class="k1"><a href="/">Mill Manual</a> <a href="/all">All commands</a></div>
    <div class="k2"><div class="k3" id="${name}"><h1>${name}</h1><h2>Description</h2>
    <p>${sentence(roll)} ${sentence(roll)}</p><h2>Options</h2><dl><dt>--quiet<dd><p>${OPTION}</p></dl>
    <h2>Notes</h2><p>${sentence(roll)} ${sentence(roll)}</p></div><div class="k4"><p>${APPEAL}</p></div></div>`;
  return { id: `page${number}`, html };
}

const MANUAL = Array.from({ length: 12 }, (_, number) => manualPage(number));
const textsOf = async (pages, options) => (await readPages(pages).extract(options).toArray()).map((row) => row.text);
const passagesOf = async (corpus, id) => (await corpus.explain(id).story()).versions[0].passages;

Deno.test("a box that every page has goes, and headings and options that pages share stay", async () => {
  for (const text of await textsOf(MANUAL)) {
    assert.ok(!text.includes(APPEAL));
    for (const shared of ["Description", "Options", "--quiet", OPTION, "Notes"]) {
      assert.ok(text.includes(shared), shared);
    }
  }
});

Deno.test("a page alone, or with bySite off, gets the verdict of the page model", async () => {
  const [alone] = await textsOf(MANUAL.slice(0, 1));
  assert.ok(alone.includes(APPEAL));
  assert.equal((await textsOf(MANUAL, { bySite: false }))[0], alone);
});

Deno.test("pages of other sites are no evidence", async () => {
  const apart = MANUAL.map((page, number) => ({ ...page, url: `https://site${number}.example/` }));
  assert.deepEqual(await textsOf(apart), await textsOf(MANUAL, { bySite: false }));
});

Deno.test("an article that was saved three times, once with an edit, is not its site's template", async () => {
  const { html } = MANUAL[0], edited = html.replace("<h2>Notes", "<h2>Remarks");
  const copies = [html, html, edited].map((html, id) => ({ id: `copy${id}`, html }));
  assert.deepEqual(await textsOf(copies), await textsOf(copies, { bySite: false }));
});

Deno.test("the reason for a cut counts the site's pages, and each copy once", async () => {
  const corpus = readPages([...MANUAL, { ...MANUAL[3], id: "again" }]).extract();
  const { reason, detail } = (await passagesOf(corpus, "page0")).find(({ text }) => text === APPEAL);
  assert.equal(reason, "in the site's template");
  assert.equal(detail, "in this place on 12 of 12 pages, with the same text on 12");
});

Deno.test("keep and drop overrule the site", async () => {
  for (const text of await textsOf(MANUAL, { keep: ".k4", drop: "dl" })) {
    assert.ok(text.includes(APPEAL) && !text.includes(OPTION));
  }
});

Deno.test("the order of the pages changes nothing", async () => {
  assert.deepEqual((await textsOf(MANUAL.toReversed())).toReversed(), await textsOf(MANUAL));
});

Deno.test("a shop's products keep their prices, and the last cell of their tables", async () => {
  const rows = await readPages(`${SAMPLE_PAGES}/toolshed`).extract().toArray();
  for (const { id, text } of rows.filter(({ id }) => /-/.test(id))) assert.match(text, /£\d/, id);
  assert.match(rows.find(({ id }) => id === "waterstone.html").text, /205 x 75 mm/);
  assert.match(rows.find(({ id }) => id === "jack-plane.html").text, /Weight\t\d/);
});

Deno.test("the posts of a forum that is laid out with a table are paragraphs", async () => {
  for (const { id, text } of await readPages(`${SAMPLE_PAGES}/skywatch`).extract().toArray()) {
    assert.doesNotMatch(text, /^\t/m, id);
  }
});

Deno.test("an element has one place on all of a site's pages, whatever id a page gives it", () => {
  const pages = [...MANUAL, MANUAL[0]].map(({ html }) => scan(html)), template = learnTemplate(pages);
  assert.equal(template.distinct.length, MANUAL.length);
  const [first, second] = pages.map((page) => template.placesOf(page));
  assert.deepEqual(first, second);
  const boxes = [...pages[0].html.matchAll(/<div/g)].map(({ index }) =>
    first[pages[0].elements.tagStart.indexOf(index)]
  );
  assert.equal(new Set(boxes).size, 4);
});

Deno.test("reports that differ only in their numbers are each page's own text", async () => {
  const report = (day) =>
    `The gauge at the mill stood at ${40 + day} inches on day ${day}, which let the wheel run for ${day + 2} hours.`;
  const pages = [1, 2, 3, 4, 5, 6].map((day) => ({
    id: `day${day}`,
    html: `<nav><a href="/">Home</a></nav><main><h1>Day ${day}</h1><p>${report(day)}</p></main>`,
  }));
  (await textsOf(pages)).forEach((text, index) => assert.ok(text.includes(report(index + 1))));
});
