import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { statSync } from "node:fs";
import { readPages } from "winnow";
import { FeatureTable } from "../../lib/extract/auto/features/table.ts";
import { MODEL_FILE, readModel } from "../../lib/extract/auto/model.ts";
import { FEATURE_TABLES } from "../../lib/extract/site/model.ts";
import { SAMPLE_PAGES } from "../support.ts";
import { extracted, PROSE } from "./extracted.ts";
import { FRAMES, KINDS, TITLE } from "./hard_pages.ts";

function pageOf({ html, title = TITLE, before = "", between = "", after = "", wrap = (page) => page }, frame) {
  const framed = frame(`${html}<!--end-->`).replace(/<!--end-->(<\/article>|<\/div>)?/, `$1${between}`);
  return `<!DOCTYPE html><html><head><title>${title} | Site</title></head><body>${wrap(before + framed + after)}`;
}

function faultsOf(text, { has, verbatim = "" }) {
  const flat = text.replace(/\s+/g, " ");
  return [
    ...has.filter((passage) => flat.split(passage).length !== 2).map((passage) => `not once: ${passage}`),
    ...text.split("\n").filter((line) => line.includes("CLUTTER")).map((line) => `kept: ${line}`),
    ...text.includes(verbatim) ? [] : [`not verbatim: ${verbatim}`],
  ];
}

for (const [promise, variants] of Object.entries(KINDS)) {
  Deno.test(promise, async () => {
    const faults = [];
    for (const [index, variant] of variants.entries()) {
      for (const [name, frame] of Object.entries(FRAMES)) {
        const { text } = await extracted(pageOf(variant, frame));
        faults.push(...faultsOf(text, variant).map((fault) => `variant ${index} in ${name}, ${fault}`));
      }
    }
    assert.deepEqual(faults, []);
  });
}

Deno.test("a page is read in the charset that a browser would choose", async () => {
  const bytes = (head, text) => Buffer.from(`<head>${head}</head><h1>Note</h1><p>${PROSE} ${text}</p>`, "latin1");
  const pages = [
    [bytes("<meta charset=iso-8859-1>", "\x93\x805\x94"), "“€5”"],
    [bytes(`<script>${" ".repeat(3000)}</script><meta charset=windows-1250>`, "\xf8eka"), "řeka"],
    [bytes('<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=WINDOWS-1251">', "\xec\xee\xf1\xf2"), "мост"],
    [bytes("<meta charset=gb2312>", "\x96\x7c"), "東"],
    [Buffer.from(`\ufeff<meta charset=iso-8859-1><h1>Note</h1><p>${PROSE} Søren`, "utf16le"), "Søren"],
  ];
  for (const [html, ending] of pages) assert.equal((await extracted(html)).text.split(" ").at(-1), ending);
});

Deno.test("favor keeps a subset or a superset of the usual lines", async () => {
  const linesOf = async (favor) =>
    new Set(
      (await readPages(SAMPLE_PAGES).extract({ favor }).toArray()).flatMap(({ id, text }) =>
        text.split(/[\n\t]/).filter(Boolean).map((line) => `${id} ${line}`)
      ),
    );
  const [strict, usual, lenient] = [await linesOf("precision"), await linesOf(), await linesOf("recall")];
  assert.ok(strict.isSubsetOf(usual) && strict.size < usual.size);
  assert.ok(usual.isSubsetOf(lenient) && usual.size < lenient.size);
});

Deno.test("a shell that needs JavaScript and an index of links are suspect, and an article is not", async () => {
  const shell =
    `<div id="root"></div><noscript>You need to enable JavaScript to run this app.</noscript><script src="a.js"></script>`;
  assert.ok((await extracted(shell)).suspect);
  const links = Array.from(
    { length: 30 },
    (_, day) => `<li><a href="/${day}">Tides and weather for day ${day} of May</a>`,
  );
  for (const frame of Object.values(FRAMES)) {
    assert.ok((await extracted(frame(`<h1>Archive</h1><ul>${links.join("")}</ul>`))).suspect);
    assert.equal((await extracted(frame(`<h1>Late ferry</h1><p>${PROSE}</p>`))).suspect, undefined);
  }
});

Deno.test("the only text of a page is kept, however short", async () => {
  for (const html of ["<p>Fire</p>", "Fire", "<title>Note</title><div><b>Fire</b></div><p hidden>Water"]) {
    assert.equal((await extracted(html)).text, "Fire");
  }
});

Deno.test("a megabyte attribute and a word of ten megabytes are extracted like any other", async () => {
  const attribute = "a-b ".repeat(250_000), word = "x".repeat(10_000_000);
  const { text } = await extracted(`<h1>Ferry</h1><p class="${attribute}" id="${attribute}">${PROSE}</p>`);
  assert.ok(text.includes(PROSE));
  assert.ok((await extracted(`<p>${PROSE} ${word}.</p>`, { method: "density" })).text.includes(word));
  assert.ok((await extracted(`<h1>Ferry</h1><p>${PROSE} ${word}.</p>`, { favor: "recall" })).text.includes(word));
});

Deno.test("the model is under a megabyte", () => {
  assert.ok(statSync(MODEL_FILE).size < 1_000_000);
});

Deno.test("a model is refused, by name, when it needs a feature that is gone", () => {
  const page = new FeatureTable();
  page.declare(...FEATURE_TABLES.page.names.filter((name) => name !== "linkShare"));
  assert.throws(() => readModel(MODEL_FILE, { ...FEATURE_TABLES, page }), /lacks: linkShare\./);
});
