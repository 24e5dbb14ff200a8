import assert from "node:assert/strict";
import { readPages } from "winnow";
import { PROSE } from "./extracted.ts";

const html = `<p><a href="/">Home page</a></p><div><p>${PROSE}</p></div>`;
const WORDS = PROSE.split(" ").length;
const pages = readPages([{ id: "a", html, right: PROSE }, { id: "b", html: "<p><a href=/>Only links</a>" }]);
const methods = ["all", "density"];
const rounded = (value) => Number(value.toFixed(3));

Deno.test("methods are scored on the pages whose right text is given, the best first", async () => {
  const all = { precision: rounded(WORDS / (WORDS + 2)), recall: 1, f1: rounded(WORDS / (WORDS + 1)), worst: "a" };
  const expected = [
    { method: "density", words: WORDS, empty: 1, precision: 1, recall: 1, f1: 1, worst: "" },
    { method: "all", words: WORDS + 4, empty: 0, ...all },
  ];
  assert.deepEqual(await pages.compareExtractors({ methods, truth: { a: PROSE.toUpperCase() } }).rows(), expected);
  assert.deepEqual(await pages.extract().compareExtractors({ methods, truth: "right" }).rows(), expected);
});

Deno.test("without the right text, methods are compared with the first", async () => {
  const [first, second] = await pages.compareExtractors({ methods }).rows();
  assert.deepEqual([first.agreement, second.agreement, second.worst], [1, rounded(WORDS / (WORDS + 1) / 2), "b"]);
});

Deno.test("on one page, each method's text is shown", async () => {
  const rows = await pages.compareExtractors({ methods, id: "a" }).rows();
  assert.deepEqual(rows.map((row) => row.text), [`Home page\n${PROSE}`, PROSE]);
});

Deno.test("a comparison that would score nothing says why", async () => {
  await assert.rejects(pages.compareExtractors({ truth: { c: "" } }).rows(), /"truth" has the id "c"/);
  await assert.rejects(pages.compareExtractors({ truth: "wrong" }).rows(), /none of the pages/);
  await assert.rejects(readPages([{ id: "a", text: "Hi" }]).compareExtractors().rows(), /needs HTML pages/);
});

Deno.test("blocks lists each block of a page with its density and its fate", async () => {
  const density = rounded(PROSE.length / (PROSE.length + 40));
  assert.deepEqual(await pages.blocks("a", { method: "density" }).rows(), [
    {
      block: 1,
      tag: "p",
      place: "body > p",
      text: "Home page",
      links: 1,
      density: 0,
      score: 0,
      kept: false,
      reason: "text density under 0.25",
    },
    {
      block: 2,
      tag: "p",
      place: "body > div > p",
      text: PROSE,
      links: 0,
      density,
      score: density,
      kept: true,
      reason: "",
    },
  ]);
});

Deno.test("blocks suggests the id that was meant", async () => {
  await assert.rejects(readPages("data/pages").blocks("harbour-fire").rows(), /mean "gazette\/harbour-fire.html"/);
});

Deno.test("a block's density does not depend on how many bytes its letters take", async () => {
  const densityOf = async (word) => {
    const pages = readPages([{ id: "a", html: `<p>${`${word} `.repeat(60)}</p>` }]);
    return (await pages.blocks("a", { method: "density" }).rows())[0].density;
  };
  assert.deepEqual([await densityOf("мост"), await densityOf("東京大橋")], Array(2).fill(await densityOf("pier")));
});
