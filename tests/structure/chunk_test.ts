import assert from "node:assert/strict";
import { readPages } from "winnow";
import { soup } from "./soup.ts";

const chunked = (html, size, format = "markdown") =>
  readPages([{ id: "guide", title: "Guide", html }]).extract({ method: "all", format }).chunk({ size }).toArray();
const textsOf = async (...args) => (await chunked(...args)).map((row) => row.text);

Deno.test("each section is a chunk, with its page and the headings above it", async () => {
  const html = "<h1>Guide</h1><p>Start.<h2>Boats</h2><h3>Oars</h3><p>Row.<h3>Sails</h3><p>Hoist.<h2>Knots</h2><p>Tie.";
  assert.deepEqual((await chunked(html, 1000)).map(({ page, headings, text }) => [page, headings, text]), [
    ["guide", ["Guide"], "# Guide\n\nStart."],
    ["guide", ["Guide", "Boats", "Oars"], "## Boats\n\n### Oars\n\nRow."],
    ["guide", ["Guide", "Boats", "Sails"], "### Sails\n\nHoist."],
    ["guide", ["Guide", "Knots"], "## Knots\n\nTie."],
  ]);
});

Deno.test("a long section is cut between blocks, then sentences, and its heading stays with its text", async () => {
  const html =
    "<h2>Tides</h2><p>The sea comes in. The sea goes <b>out. It does so</b> twice a day.<p>It is salty. It is wet.";
  assert.deepEqual(await textsOf(html, 34), [
    "## Tides\n\nThe sea comes in.",
    "The sea goes **out.**",
    "**It does so** twice a day.",
    "It is salty. It is wet.",
  ]);
});

Deno.test("the parts of a table repeat its header, and those of code its fence", async () => {
  const table = "<table><tr><th>Day<th>m<tr><td>Mon<td>1<tr><td>Tue<td>2<tr><td>Wed<td>3</table>";
  const header = "| Day | m |\n| --- | --- |\n";
  assert.deepEqual(await textsOf(table, 50), [`${header}| Mon | 1 |\n| Tue | 2 |`, `${header}| Wed | 3 |`]);
  assert.deepEqual(await textsOf(table, 20, "text"), ["Day\tm\nMon\t1\nTue\t2", "Day\tm\nWed\t3"]);
  const code = "<pre class='language-py'>if tide:\n    row()\n    bail()</pre>";
  assert.deepEqual(await textsOf(code, 30), ["```py\nif tide:\n    row()\n```", "```py\n    bail()\n```"]);
});

Deno.test("a chunk keeps its id when other sections change, and equal sections get different ids", async () => {
  const section = "<h2>Example</h2><p>Row the boat.";
  const before = await chunked(`<h2>Boats</h2><p>Old.${section}${section}`, 100);
  const after = await chunked(`<h2>News</h2><p>New.<h2>Boats</h2><p>Newer.${section}${section}`, 100);
  assert.deepEqual(after.slice(2).map((row) => row.id), before.slice(1).map((row) => row.id));
  assert.equal(new Set([...before, ...after].map((row) => row.id)).size, 5);
});

Deno.test("no chunk is over its size in any format, and no character is lost", async () => {
  const pages = readPages([...await soup(200, 3), {
    id: "long",
    html: `<p><a href="/${"x".repeat(99)}">${"海😀".repeat(99)}`,
  }]);
  for (const [format, size] of [["text", 20], ["markdown", 30], ["html", 60]]) {
    const whole = pages.extract({ method: "all", format });
    const chunks = Map.groupBy(await whole.chunk({ size }).toArray(), (row) => row.page);
    assert.ok([...chunks.values()].flat().every(({ text }) => text.length <= size && text.isWellFormed()));
    if (format !== "text") continue;
    for (const { id, text } of await whole.toArray()) {
      const joined = (chunks.get(id) ?? []).map((row) => row.text).join("");
      let at = 0;
      for (const character of text.replace(/\s/g, "")) assert.ok(at = joined.indexOf(character, at) + 1, text);
    }
  }
});

Deno.test("chunk is saved in a recipe, and a page without text is accounted for", async () => {
  const pages = readPages([{ id: "a", html: "<h2>One</h2><p>A.<h2>Two</h2><p>B." }, { id: "b", html: "<p> " }]);
  const chunks = pages.extract({ method: "all" }).chunk({ size: 100 });
  assert.deepEqual(chunks.recipe().steps.at(-1), { step: "chunk", options: { size: 100 } });
  assert.deepEqual(await pages.withRecipe(chunks.recipe()).toArray(), await chunks.toArray());
  const removed = (await chunks.removed().rows()).filter(({ step }) => step === "chunk");
  assert.deepEqual(removed.map(({ id, reason }) => [id, reason]), [["b", "no text"]]);
});
