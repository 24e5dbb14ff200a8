// What a notebook does after its first run. It prints the seconds of each job as JSON, and runs in any release.
import { readPages } from "winnow";

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
const draw = (shown) => shown[Symbol.for("Jupyter.display")]();

const text = readPages(Deno.args[0], { jobs: 1 }).extract();
const rows = await text.toArray();
const patterns = [/sign up for/i, "all rights reserved", "cookie", /read \d+ more/, "newsletter", "subscribe"];
const redraws = [];
for (let count = 1; count <= patterns.length; count++) {
  redraws.push(await secondsOf(() => draw(text.dropSentences(patterns.slice(0, count)).ngrams(15))));
}
console.log(JSON.stringify({
  "add a pattern to a filter, and redraw `ngrams(15)`": redraws.slice(1).sort((a, b) => a - b)[2],
  "the first `funnel()`": await secondsOf(() => text.funnel().rows()),
  "the first `explain()`": await secondsOf(() => text.explain(rows.at(-1).id).story()),
  "`dropLowQuality()`": await secondsOf(() => text.dropLowQuality().toArray()),
}));
