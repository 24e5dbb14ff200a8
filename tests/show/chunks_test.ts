import assert from "node:assert/strict";
import { readPages } from "winnow";
import { printed } from "./outputs.ts";

const markdown = "# Ferry\n\nIt sails at noon.\n\n## Fares\n\nTwo pounds. Sign up now.\n\n## Dogs\n\nDogs go free.";
const text = readPages([{ id: "a", text: markdown }, { id: "empty", html: "<p>" }]).extract({ format: "text" });
const chunks = text.chunk();
const clean = chunks.dropSentences(["sign up"]).filter((row) => !row.text.includes("Dogs"));

Deno.test("a corpus of chunks and its funnel account for every page", async () => {
  assert.match(await printed(clean), /^Corpus of 2 chunks of 1 page, 8 words.*chunk removed 1 document: no text/s);
  const rows = await clean.funnel().rows();
  rows.slice(1).forEach((row, above) =>
    assert.equal(row.documentsLeft, rows[above].documentsLeft - row.documentsRemoved)
  );
});

Deno.test("explain() follows each chunk of a page, or the one that is named", async () => {
  const cutsOf = ({ versions }) =>
    versions.flatMap(({ passages }) => passages).filter(({ step }) => step).map((
      { step, text },
    ) => [step, text.trim()]);
  const page = await clean.explain("a").story();
  assert.deepEqual(cutsOf(page), [["dropSentences", "Sign up now."], ["filter", "Dogs\nDogs go free."]]);
  assert.deepEqual([page.dropped, page.steps.at(-1)], [undefined, { step: "filter", words: 8, chunks: 2 }]);

  const [, fares, dogs] = await chunks.toArray();
  assert.deepEqual(cutsOf(await clean.explain(fares.id).story()), [["dropSentences", "Sign up now."]]);
  assert.equal((await clean.explain(dogs.id).story()).dropped.step, "filter");
  assert.equal((await clean.explain("empty").story()).dropped.reason, "no text");
});

Deno.test("diff() finds what went from a page, whether either side is in chunks or not", async () => {
  for (const other of [text, chunks]) {
    const rows = (await clean.diff(other).rows()).filter(({ id }) => id === "a");
    assert.deepEqual(rows.map((row) => row.text), ["Dogs\nDogs go free.", "Sign up now."]);
  }
  assert.equal((await text.dropSentences(["sign up"]).chunk().diff(chunks).rows())[0].text, "Sign up now.");
});
