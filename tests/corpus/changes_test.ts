import assert from "node:assert/strict";
import { readPages } from "winnow";
import { SAMPLE_PAGES, scratch } from "../support.ts";

Deno.test("changes lists what was added, changed and removed, with the sentences that differ", async () => {
  const earlier = readPages([{ id: "a", text: "It sailed. It was late." }, { id: "b", text: "Same." }, {
    id: "c",
    text: "Gone.",
  }]);
  const now = readPages([{ id: "d", text: "New." }, { id: "b", text: "Same." }, {
    id: "a",
    text: "It sailed. It was early.",
  }]);
  assert.deepEqual(await now.changes(earlier).rows(), [
    { id: "d", change: "added", added: ["New."], removed: [] },
    { id: "a", change: "changed", added: ["It was early."], removed: ["It was late."] },
    { id: "c", change: "removed", added: [], removed: ["Gone."] },
  ]);
  await assert.rejects(readPages(["<p>Page"]).changes(earlier).rows(), /Add .extract\(\)/);
});

Deno.test("after chunk(), only the chunks of the edited section are listed", async () => {
  const chunks = (fare) => {
    const html = `<h1>Ferry</h1><h2>Times</h2><p>It sails at noon.</p><h2>Fares</h2><p>It costs ${fare}.</p>`;
    return readPages([{ id: "a", html }]).extract({ method: "all" }).chunk();
  };
  assert.deepEqual((await chunks(5).changes(chunks(4)).rows()).map(({ id: _, ...row }) => row), [
    { change: "added", added: ["Fares", "It costs 5."], removed: [] },
    { change: "removed", added: [], removed: ["Fares", "It costs 4."] },
  ]);
});

Deno.test("a corpus has no changes since its own export, in any format", async () => {
  using folder = scratch();
  const [text, markdown, html] = ["text", "markdown", "html"].map((format) =>
    readPages(SAMPLE_PAGES).extract({ format })
  );
  for (const corpus of [text, markdown, html, markdown.chunk({ size: 300 }), text.chunk({ size: 300 })]) {
    for (const name of ["a.jsonl", "a.csv", "set"]) {
      await corpus.export(folder.path(name));
      assert.deepEqual(await corpus.changes(readPages(folder.path(name))).rows(), [], name);
    }
  }
  assert.deepEqual([await text.changes(markdown).size(), await markdown.changes(text).size()], [0, 0]);
});
