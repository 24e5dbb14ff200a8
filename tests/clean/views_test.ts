import assert from "node:assert/strict";
import { readPages } from "winnow";
import { parseLines, SAMPLE_PAGES, scratch } from "../support.ts";

const clean = readPages(SAMPLE_PAGES).extract().dedupe().dropRepeats();

Deno.test("funnel() starts with the share of the pages that was noise", async () => {
  const page = { html: '<p class="ad">Cheap boats</p><p>The ferry is late again today.</p>' };
  const shown = await readPages([page]).extract({ method: "all", drop: ".ad" }).funnel()
    [Symbol.for("Jupyter.display")]();
  assert.match(shown["text/plain"], /25\.0% of the words on the pages were noise/);
});

Deno.test("explain() gives the blocks that extraction dropped with their evidence, and each repeat with its pages", async () => {
  const { versions: [{ passages }] } = await clean.explain("gazette/harbour-fire.html").story();
  const { extract, dropRepeats } = Object.groupBy(passages, ({ step }) => step);
  assert.ok(extract.every(({ reason, detail }) => reason && /score 0\.\d\d|on \d+ of \d+ pages/.test(detail)));
  assert.ok(dropRepeats.every(({ detail }) => /^on \d+ of \d+ pages$/.test(detail)));
});

Deno.test("removed() exports every cut, and its words are those that the funnel loses", async () => {
  using folder = scratch();
  await clean.removed().export(folder.path("removed.jsonl"));
  const cuts = parseLines(Deno.readTextFileSync(folder.path("removed.jsonl")));
  const funnel = await clean.funnel().rows();
  assert.equal(cuts.reduce((sum, cut) => sum + cut.words, 0), funnel[0].wordsLeft - funnel.at(-1).wordsLeft);
  assert.ok(cuts.every(({ id, step, reason, text }) => id && step && reason && text));
});

Deno.test("diff() gives the rest of a line, where the other recipe removes only one of its sentences", async () => {
  const text = readPages([{ text: "Rain is due.\nThis site uses cookies. The ferry is late." }]);
  const byLine = text.dropLowQuality({ rules: [], policyLines: true });
  const rows = await byLine.diff(text.dropSentences("cookies")).rows();
  assert.deepEqual(rows.map(({ change, text, words }) => [change, text, words]), [[
    "removed",
    "The ferry is late.",
    4,
  ]]);
});
