import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { readPages } from "winnow";
import { ROOT, run, scratch } from "../support.ts";

const STORIES = [
  "The ferry sank in the harbour on Monday morning.",
  "A fire destroyed two of the old net lofts.",
  "The council has voted to rebuild the burnt quay.",
  "Volunteers will keep the library open on Saturdays.",
  "Three kayakers were saved from the fog by the lifeboat.",
];
const pagesOf = (ending) => STORIES.map((story, n) => ({ id: `story-${n}`, text: `${story}\n${ending}` }));

async function reportOn(corpus) {
  using folder = scratch();
  await corpus.report(folder.path("report.html"));
  const source = Deno.readTextFileSync(folder.path("report.html"));
  const { document } = parseHTML(source);
  const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
  return { source, texts };
}

Deno.test("a report has the funnel, n-grams, repeats, duplicates, languages and explained pages", async () => {
  const pages = pagesOf("Please subscribe to our paper today.");
  const { texts } = await reportOn(readPages([...pages, { ...pages[0], id: "story-again" }]).dedupe().dropRepeats());
  assert.deepEqual(texts("h2"), ["Funnel", "N-grams", "Repeats", "Duplicates", "Languages", "Pages to check"]);
  assert.deepEqual(texts("dd").slice(0, 4), ["6", "5", "1", "0"]);
  assert.deepEqual(texts("#funnel th").slice(2, 4), ["documents removed", "words removed"]);
  assert.equal(texts("#repeats td")[0], "Please subscribe to our paper today.");
  assert.deepEqual(texts("#duplicates td").slice(0, 2), ["story-0", "story-again"]);
  assert.deepEqual(texts("#languages td"), ["English", "en", "5", "100.0%"]);
  assert.equal(texts("#pages-to-check del")[0], "Please subscribe to our paper today.");
});

Deno.test("a page's text stays text in a report, in its tables and its plots", async () => {
  const markup = `Read <img src=x onerror=alert(1)> and "</title></svg><script>alert(2)</script>" every day`;
  const { texts } = await reportOn(readPages(pagesOf(`${markup}\nPlease subscribe to our paper today.`)).dropRepeats());
  assert.deepEqual(texts("img, script"), []);
  assert.ok(texts("#repeats td").includes(markup));
  assert.equal(texts("#repeats .wide svg").length, 1);
});

Deno.test("a report gives away nothing that redact() took", async () => {
  const pages = readPages(pagesOf("Send your own news to edwin.tarn@gazette.example any day."));
  assert.match((await reportOn(pages.dropRepeats())).source, /edwin\.tarn/);
  assert.doesNotMatch((await reportOn(pages.dropRepeats().redact())).source, /edwin/);
});

Deno.test("a report's counts add up with failed files, which it names", async () => {
  const files = Object.fromEntries(STORIES.map((story, n) => [`${n}.txt`, story]));
  using folder = scratch({ ...files, "copy.txt": STORIES[0], "broken.html.gz": new Uint8Array([0x1f, 0x8b, 8, 0, 1]) });
  const { texts } = await reportOn(readPages(folder.path()).dedupe().redact());
  assert.deepEqual(texts("dt").slice(0, 4), ["pages given", "kept", "removed", "failed"]);
  assert.deepEqual(texts("dd").slice(0, 4), ["7", "5", "1", "1"]);
  assert.match(texts("#failures td")[0], /^broken\.html/);
});

Deno.test("a corpus with nothing left still has a report", async () => {
  const { source, texts } = await reportOn(readPages(pagesOf("")).filter(() => false));
  assert.deepEqual(texts("dd").slice(0, 2), ["5", "0"]);
  assert.doesNotMatch(source, /NaN|undefined/);
});

Deno.test("a report needs text, and a path for a web page", async () => {
  using folder = scratch();
  await assert.rejects(readPages([{ html: "<p>Hello" }]).report(folder.path("a.html")), /Add \.extract\(\)/);
  await assert.rejects(readPages([{ text: "Hello" }]).report(folder.path("a.pdf")), /ends in "\.html"/);
});

Deno.test("deno task start writes the dataset, the plot and the report, and says where", async () => {
  using folder = scratch();
  cpSync(join(ROOT, "data"), folder.path("data"), { recursive: true });
  const { stdout, stderr } = await run(Deno.execPath(), ["run", "-A", join(ROOT, "tools", "start.ts")], {
    cwd: folder.path(),
  });
  const paths = Array.from(stdout.matchAll(/^(?:Dataset|Plot|Report): +(.*)$/gm), ([, path]) => path);
  assert.deepEqual(paths.map((path) => existsSync(folder.path(path))), [true, true, true], stderr);
});
