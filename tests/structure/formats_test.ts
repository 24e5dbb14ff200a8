import assert from "node:assert/strict";
import MarkdownIt from "markdown-it";
import { readPages } from "winnow";
import { parseMarkdown } from "../../lib/structure/parse.ts";
import { render } from "../../lib/structure/render.ts";
import { DISPLAYED_FORMULAS, FOOTNOTES, INLINE_FORMULAS } from "../extract/markup_cases.ts";
import { dice } from "../support.ts";
import { soup } from "./soup.ts";

const STEPS = [
  (corpus) => corpus.dropSentences(["two starts"]),
  (corpus) => corpus.dropSentences([/word/]),
  (corpus) => corpus.dropRepeats(),
  (corpus) => corpus.dedupe(),
  (corpus) => corpus.redact(),
  (corpus) => corpus.normalize(),
  (corpus) => corpus.map((row) => row),
];

const untitled = (pages) => pages.map(() => ({ title: undefined }));
const textsOf = async (corpus) => (await corpus.toArray()).map((row) => row.text);
const shownBy = (pages) =>
  textsOf(readPages(pages.map((html) => ({ html: `<body>${html}` }))).extract({ method: "all" }));
const wordsOf = (text) => text.match(/\S+/g) ?? [];

Deno.test("after any recipe the three formats show the same words: none glued, split, lost or doubled", async () => {
  const reader = new MarkdownIt({ html: true });
  for (let seed = 0; seed < 12; seed++) {
    const roll = dice(seed);
    const recipe = Array.from({ length: roll(4) }, () => STEPS[roll(STEPS.length)]);
    const pages = await soup(120, seed);
    const written = (format) =>
      textsOf(
        untitled(recipe.reduce((corpus, step) => step(corpus), readPages(pages).extract({ method: "all", format }))),
      );
    const [plain, markdown, html] = [await written("text"), await written("markdown"), await written("html")];
    for (const shown of [await shownBy(markdown.map((text) => reader.render(text))), await shownBy(html)]) {
      plain.forEach((text, index) => assert.deepEqual(wordsOf(shown[index]), wordsOf(text), markdown[index]));
    }
  }
});

Deno.test("Markdown parses back to the same blocks", async () => {
  const pages = readPages(await soup(1000, 1));
  const written = (format) => untitled(pages.extract({ method: "all", format }));
  // HTML shows every block and container. Markdown has no spans or terms, and gives up a style inside a word.
  const blocksIn = (html) =>
    html.slice(html.indexOf("<body")).replace(/<\/?(?:a|em|strong|del|code)\b[^>]*>|<br>|<t[dh][^>]*><\/t[dh]>/g, "")
      .replace(/(<\/?t)[dh]\b[^>]*/g, "$1d").replace(/\s+/g, " ");
  const [markdown, html] = [await textsOf(written("markdown")), await textsOf(written("html"))];
  for (const [index, text] of markdown.entries()) {
    const again = render({ id: "", origin: "", ...await parseMarkdown(text) }, "html");
    assert.equal(blocksIn(again).replace(/<\/?p>| /g, ""), blocksIn(html[index]).replace(/<\/?p>| /g, ""), text);
  }
});

const PAGE = {
  id: "tides",
  url: "https://a.example/tides",
  title: "Tides",
  html: `<h2>High water</h2><p>It is <b>high at noon. Sign up now.</b> See <a href="/t">the table</a>.
    <pre class="language-sh">tide --quiet</pre><table><tr><th>Day<th>Height<tr><td>Monday<td>4 m</table>`,
};
const MARKDOWN = "# Tides\n\n## High water\n\nIt is **high at noon.** See [the table](https://a.example/t).\n\n" +
  "```sh\ntide --quiet\n```\n\n| Day | Height |\n| --- | --- |\n| Monday | 4 m |";
const cleaned = (format) => readPages([PAGE]).extract({ method: "all", format }).dropSentences(["sign up"]);

Deno.test("a cut leaves no stray markup, and Markdown opens with the title", async () => {
  assert.deepEqual(await textsOf(cleaned("markdown")), [MARKDOWN]);
});

Deno.test("counts are the same in every format", async () => {
  const expected = await cleaned("text").ngrams(1).rows();
  for (const format of ["markdown", "html"]) assert.deepEqual(await cleaned(format).ngrams(1).rows(), expected);
});

Deno.test("an export that is read again keeps its structure", async () => {
  const folder = await Deno.makeTempDir();
  for (const [name, options] of [["a.jsonl"], ["b.parquet"], ["c/", { format: "markdown" }]]) {
    await cleaned("markdown").export(`${folder}/${name}`, options);
    const again = readPages(`${folder}/${name}`);
    assert.deepEqual(await textsOf(again), [MARKDOWN]);
    assert.deepEqual(await textsOf(again.dropSentences(["at noon"])), [
      MARKDOWN.replace("It is **high at noon.** ", ""),
    ]);
  }
  await Deno.remove(folder, { recursive: true });
});

Deno.test("what map returns is parsed in the row's format, so later steps see only its words", async () => {
  for (const format of ["text", "markdown", "html"]) {
    const changed = cleaned(format).map(({ text }) => text.replaceAll("noon", "dusk").replaceAll("Monday", "Friday"));
    const counted = async (corpus) => (await corpus.ngrams(1, { minCount: 1 }).rows()).map((row) => row.ngram).sort();
    const before = (await counted(cleaned("text"))).join(" ").replace("noon", "dusk").replace("onday", "riday");
    assert.deepEqual(
      await counted(changed),
      before.replace(/m(?=riday)/, "f").replace(/M(?=riday)/, "F").split(" ").sort(),
    );
    const [{ headings }] = await changed.chunk().toArray();
    assert.deepEqual(headings, ["Tides", "High water"]);
  }
});

Deno.test("Markdown that no step changed leaves as it was written, and plain text is never taken for it", async () => {
  const texts = ["# Notes\n\n* one\n* two <!-- later -->\n\n$$\n- x\n$$", "2 * 3 is `six`\nand a_b is **not** bold"];
  const corpus = readPages(texts.map((text) => ({ text })));
  assert.deepEqual(await textsOf(corpus), texts);
  assert.deepEqual(await textsOf(corpus.dropSentences(["one", "six"])), [
    "# Notes\n\n- two\n\n$$- x$$",
    "and a_b is **not** bold",
  ]);
});

Deno.test("formulas, exponents, footnotes and prices are written so that Markdown reads them back", async () => {
  const text = "# Sums\n\nIt costs $5 or $6.[^1]\n\nSo $a_1 * b$ is 10^8, not \\$x\\$.\n\nDrop me.\n\n[^1]: In _1958_.";
  assert.deepEqual(await textsOf(readPages([{ text }]).dropSentences(["drop me"])), [text.replace("Drop me.\n\n", "")]);
});

Deno.test("a formula cannot carry a tag or a link into Markdown", async () => {
  const html = "<p>See <script type='math/tex'><img src=x onerror=steal()>[a](//b.example)</script> here.";
  const [text] = await textsOf(readPages([{ html }]).extract({ method: "all", format: "markdown" }));
  assert.doesNotMatch(new MarkdownIt({ html: true }).render(text), /<img|<a /);
});

Deno.test("pages with formulas and footnotes give Markdown that parses back to their text and to itself", async () => {
  const inline = Object.values(INLINE_FORMULAS).map(([html]) => `<p>It is ${html} at most.`);
  const pages = readPages(
    [...inline, ...Object.values(DISPLAYED_FORMULAS), ...Object.values(FOOTNOTES)].map((html) => ({ html })),
  );
  const written = (format) => textsOf(untitled(pages.extract({ method: "all", format })));
  const plain = await written("text");
  for (const [index, markdown] of (await written("markdown")).entries()) {
    const { text, structure } = await parseMarkdown(markdown);
    assert.equal(text.replaceAll(" ", ""), plain[index].replaceAll(" ", ""));
    assert.equal(
      render({ id: "", origin: "", text, structure: { ...structure, markdown: undefined } }, "markdown"),
      markdown,
    );
  }
});

Deno.test("plain text with dashes and brackets gains no backslash when it is cut", async () => {
  const text = "Bring [all] of:\n\n- oars\n- 2*3 ropes\n\nDrop me.";
  assert.deepEqual(await textsOf(readPages([{ text }]).dropSentences(["drop me"])), [text.replace("\n\nDrop me.", "")]);
});

Deno.test("a date without its day still has its year, and its month if it gives one", async () => {
  const pages = readPages(["1999", "1979-12", "2001-02-03"].map((date) => ({ text: "ferry", date })));
  const groups = async (by) => (await pages.ngrams(1, { by, minCount: 1 }).rows()).map((row) => row[by]).sort();
  assert.deepEqual(await groups("year"), ["1979", "1999", "2001"]);
  assert.deepEqual(await groups("month"), ["(none)", "1979-12", "2001-02"]);
});
