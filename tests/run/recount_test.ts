import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readPages } from "winnow";

const word = fc.constantFrom("ferry", "Ferry", "bus", "quay", "tide", "gull", "rope", "net");
const sentence = fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => `The ${words.join(" ")}.`);
const text = fc.array(sentence, { minLength: 1, maxLength: 4 }).map((sentences) => sentences.join(" "));

Deno.test("counting again after a filter is edited gives the rows of a first count, in their order", async () => {
  const edits = [
    (corpus) => corpus.dropSentences("gull rope"),
    (corpus) => corpus.dropSentences(["tide tide", "net bus"]),
    // This one puts words in, and so makes n-grams that other pages may have.
    (corpus) => corpus.redact({ replacement: "ferry bus" }),
  ];
  const pagesOf = fc.array(text, { minLength: 6, maxLength: 12 }).map((texts) =>
    [...texts, "The ann@harbour.org quay tide."].map((text, number) => ({ id: `p${number}`, text }))
  );
  const property = fc.asyncProperty(pagesOf, fc.integer({ min: 1, max: 3 }), async (pages, minCount) => {
    const cached = readPages(pages).normalize();
    await cached.ngrams(3).size();
    for (const edit of edits) {
      const [again, first] = [cached, readPages(pages, { cache: false }).normalize()]
        .map((corpus) => edit(corpus).ngrams(3, { minCount }));
      assert.equal(await again.size(), await first.size());
      assert.deepEqual(await again.head(4).rows(), await first.head(4).rows());
      assert.deepEqual(await again.rows(), await first.rows());
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
