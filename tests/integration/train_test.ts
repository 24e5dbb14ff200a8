import assert from "node:assert/strict";
import { auto } from "../../lib/extract/auto/auto.ts";
import { readModel } from "../../lib/extract/auto/model.ts";
import { scan } from "../../lib/extract/scan/scan.ts";
import { blockText } from "../../lib/extract/scan/page.ts";
import { FEATURE_TABLES } from "../../lib/extract/site/model.ts";
import { dice, ROOT, run, scratch, toLines } from "../support.ts";

const roll = dice(1);
const WORDS = "tide mill wheel flour stone gate pond miller sack ebb creek barge".split(" ");
const sentence = () => `The ${Array.from({ length: 15 }, () => WORDS[roll(WORDS.length)]).join(" ")}.`;

/** A page whose owner wants the `verdict` and not the `preamble`, which nothing but the labels can tell. */
function labelled(number) {
  const text = sentence(), parts = [`<p class="verdict">${text}</p>`, `<p class="preamble">${sentence()}</p>`];
  const html = `<nav><a href="/">Home</a></nav><div>${(roll(2) ? parts : parts.reverse()).join("")}</div>`;
  return { html, truth: { id: number, url: `https://site${number}.example/`, text } };
}

const train = (...args) => run(Deno.execPath(), ["task", "--quiet", "train", ...args], { cwd: ROOT });

Deno.test("train learns a user's own labels, and prints their cross-validated score", async () => {
  const pages = Array.from({ length: 60 }, (_, number) => labelled(number));
  using folder = scratch({
    "mine/truth.jsonl": toLines(pages.map((page) => page.truth)),
    ...Object.fromEntries(pages.map(({ html, truth }) => [`mine/html/${truth.id}.html`, html])),
  });
  const { code, stdout, stderr } = await train(folder.path("mine"), "-o", folder.path("model.bin"));
  assert.equal(code, 0, stderr);
  assert.match(stdout, /\| mine \| 60 \| shingle F1 \|.* (0\.9\d+|1\.000) \| \S+ to \S+ \|/);

  const { html, truth } = labelled(60), page = scan(html);
  const { keep } = auto(page, readModel(folder.path("model.bin"), FEATURE_TABLES));
  assert.deepEqual([...keep.keys()].filter((block) => keep[block]).map((block) => blockText(page, block)), [
    truth.text,
  ]);
});

Deno.test("train names the line of the labels that it cannot use", async () => {
  const faults = [['{"id":"a","text":"x"}\n{"id":', /line 2/], ['{"id":"a"}', /needs "text"/], [
    '{"id":"b","text":""}',
    /no html\/b\.html/,
  ]];
  for (const [lines, message] of faults) {
    using folder = scratch({ "truth.jsonl": lines, "html/a.html": "<p>x" });
    const { code, stderr } = await train(folder.path(), "-o", folder.path("model.bin"));
    assert.equal(code, 1);
    assert.match(stderr, message);
  }
});
