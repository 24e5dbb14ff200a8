import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { mock } from "node:test";
import { discoverRecords, learnWrapper, readJsonLd, readTables } from "winnow/records";
import { dice, SAMPLE_PAGES } from "../support.ts";

const wrapper = await learnWrapper([{
  page: join(SAMPLE_PAGES, "toolshed", "chisels.html"),
  records: [{ name: "Set of four bench chisels", price: "88.00" }, { name: "Heavy mortise chisel", price: "42.00" }],
}]);

/** A table's rows, and the warnings that working them out gave. */
async function withWarnings(table) {
  const warn = mock.method(console, "warn", () => {});
  const rows = await table.rows().finally(() => warn.mock.restore());
  return { rows, warnings: warn.mock.calls.map((call) => call.arguments[0]) };
}

Deno.test("a page past a limit is refused by name, and the others are read", async () => {
  const { rows, warnings } = await withWarnings(readTables([
    { id: "deep", html: "<div>".repeat(100_000) },
    { id: "spans", html: `<table>${"<tr><td colspan=1000000 rowspan=1000000>x".repeat(1_000)}` },
    { id: "fine", html: "<table><tr><td>1</table>" },
  ]));
  assert.deepEqual(rows, [{ id: "fine", table: 1, column1: "1" }]);
  assert.deepEqual(warnings, ["deep: nested over 4096 deep", "spans: a table's spans cover over 50 times its cells"]);
});

Deno.test("JSON-LD that is nested too deep to write is refused by name", async () => {
  const html = `<script type="application/ld+json">${'{"a":'.repeat(9_000)}1${"}".repeat(9_000)}</script>`;
  const { rows, warnings } = await withWarnings(readJsonLd([{ id: "deep", html }, { id: "bare", html: "<p>Hi" }]));
  assert.deepEqual([rows, warnings], [[], ["deep: JSON-LD nested over 100 deep"]]);
});

Deno.test("a run in which no page could be read fails", async () => {
  await assert.rejects(withWarnings(wrapper.apply([{ html: "<div>".repeat(100_000) }])), /failed on every page/);
});

Deno.test("mangled pages give rows of text or none, and never an error", async () => {
  const roll = dice(8);
  const originals = globSync("{toolshed,larder,gazette}/*.html", { cwd: SAMPLE_PAGES }).sort()
    .map((name) => Deno.readTextFileSync(join(SAMPLE_PAGES, name)));
  const scraps = [
    "<",
    '"',
    "<table>",
    "<td rowspan=0>",
    "</ul>",
    "<li>",
    "<pre>",
    "<!--",
    "\uFDD1",
    "&#xFDD3;",
    "\uD800",
  ];
  const pages = Array.from({ length: 80 }, () => {
    let html = originals[roll(originals.length)];
    for (let edits = 1 + roll(8); edits > 0; edits--) {
      const at = roll(html.length), from = roll(html.length);
      const scrap = roll(2) ? scraps[roll(scraps.length)] : html.slice(from, from + roll(300));
      html = html.slice(0, at) + scrap + html.slice(at + roll(200));
    }
    return { html };
  });
  for (const table of [readJsonLd(pages), discoverRecords(pages), discoverRecords(pages, { method: "iepad" })]) {
    assert.ok((await table.rows()).length > 0);
  }
  for (const table of [wrapper.apply(pages), readTables(pages)]) {
    // The characters that stand for tags within a page never reach its text.
    assert.match(JSON.stringify(await table.rows()), /^\[\{[^\uFDD0-\uFDD4]+$/);
  }
});
