import assert from "node:assert/strict";
import { readPages } from "winnow";

const corpus = readPages([{ text: "The ferry sank." }]);
const table = corpus.ngrams(1);

Deno.test("what an object lacks is undefined, so no test of it passes by mistake", () => {
  assert.deepEqual([corpus.size, corpus.count, corpus.ngram, table.toArray], Array(4).fill(undefined));
});

Deno.test("console.log and show(20) say what to type", async () => {
  assert.equal(Deno.inspect(table.plot()), "Plot (to see it, await its .show())");
  await assert.rejects(table.show(20), /\.head\(20\)\.show\(\)/);
});
