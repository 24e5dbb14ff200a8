import assert from "node:assert/strict";
import { extracted, PROSE } from "./extracted.ts";
import { CODE, CODE_BLOCKS, DISPLAYED_FORMULAS, FOOTNOTES, INLINE_FORMULAS, WITH_NOTES } from "./markup_cases.ts";

const textOf = async (html, options) => (await extracted(html, { method: "all", ...options })).text;
const markdownOf = (html, options) => textOf(html, { format: "markdown", ...options });
const framed = (article, more = "") =>
  `<body><nav><a href=/>Home</a> <a href=/a>About</a></nav><main>${article}</main><footer><a href=/t>Terms</a></footer>${more}`;

/** The Markdown that the default method gives for some markup at the end of an article. */
async function inArticle(html) {
  const article = `<article><p>First. ${PROSE}</p><p>Second. ${PROSE}</p>${html}</article>`;
  const { text } = await extracted(framed(article), { format: "markdown" });
  return text.split(`${PROSE}\n\n`).at(-1).replace(/ +$/gm, "");
}

Deno.test("a formula in a sentence is written once, as LaTeX between dollar signs", async () => {
  for (const [name, [html, tex]] of Object.entries(INLINE_FORMULAS)) {
    assert.equal(await markdownOf(`<p>Take ${html} here.`), `Take $${tex}$ here.`, name);
    assert.equal(await textOf(`<p>Take ${html} here.`), `Take $${tex}$ here.`, name);
  }
});

Deno.test("a displayed formula is a block of its own, and stays with its article", async () => {
  for (const [name, html] of Object.entries(DISPLAYED_FORMULAS)) assert.equal(await inArticle(html), "$$a_1^2$$", name);
});

Deno.test("prices, code, paths and subjects are not formulas", async () => {
  const html = String
    .raw`<p>From $5 to $10, <code>$a_{1}$</code> <span class=math>Algebra</span><img alt="C:\users\me">`;
  assert.equal(await markdownOf(html), "From \\$5 to \\$10, `$a_{1}$` Algebra");
});

Deno.test("code keeps its lines and its language, and loses its numbers and buttons", async () => {
  for (const [name, html] of Object.entries(CODE_BLOCKS)) {
    assert.equal(await inArticle(html), `\`\`\`python\n${CODE}\n\`\`\``, name);
  }
});

Deno.test("numbers and names that belong to the code stay in it", async () => {
  const number = (n) => `<span class="mi">${n}</span> apples\n`;
  assert.equal(await textOf(`<pre>${[1, 2, 3].map(number).join("")}</pre>`), "1 apples\n2 apples\n3 apples");
  assert.equal(await textOf(`<pre><span class="id name_copy">copy</span>(a)</pre>`), "copy(a)");
  assert.equal(await textOf("<div><dl><dt>raw<dd><pre>a</pre></dl></div>"), "raw\na");
});

Deno.test("prose in a box called highlight, and inline code wrapped in the source, are not blocks of code", async () => {
  const html = `<div class="highlight"><p>Big\n  news</div><p>Call <code class="code">a\n b</code> now.`;
  assert.equal(await markdownOf(html), "Big news\n\nCall `a b` now.");
});

Deno.test("a footnote is a marker and its text, wherever the page has it", async () => {
  for (const [name, html] of Object.entries(FOOTNOTES)) assert.equal(await inArticle(html), WITH_NOTES, name);
});

Deno.test("a note may be cited twice, and have further paragraphs", async () => {
  const html = `<p>A<sup><a href=#a>1</a></sup> and B [<a href=#a>1</a>, <a href=#b>2</a>].</p>
    <p id=a>1. First.<p>More.<p id=b>2. Second.<p>Thanks.`;
  const notes = "[^1]: First.\n\n    More.\n\n[^2]: Second.";
  assert.equal(await markdownOf(html), `A[^1] and B [^1], [^2].\n\n${notes}\n\nThanks.`);
  assert.equal(await textOf(html), "A[1] and B [1], [2].\n[1] First.\nMore.\n[2] Second.\nThanks.");
});

Deno.test("a note in the margin may come before its marker", async () => {
  assert.equal(
    await markdownOf("<aside id=n>Or 1959.</aside><p>In 1958<sup><a href=#n>1</a></sup>."),
    "[^1]: Or 1959.\n\nIn 1958[^1].",
  );
});

Deno.test("a marker whose note is on another page joins no number", async () => {
  assert.equal(await textOf("<p>In 1958<sup><a href=/notes#a>1</a></sup> it rained."), "In 1958[1] it rained.");
});

Deno.test("an exponent stays visible, even on a page with notes", async () => {
  assert.equal(
    await textOf(
      "<p>10<sup>8</sup> l, 2<sup>n+1</sup>, 5 m<sup>1</sup> on the 2<sup>nd</sup>, 101<sub>2</sub><p><sup>1</sup> Note",
    ),
    "10^8 l, 2^(n+1), 5 m^1 on the 2nd, 101_2\n^1 Note",
  );
});

Deno.test("headings lose their permalinks, and links their hints and icons", async () => {
  const headings =
    `<h2>One<a href=#a>¶</a></h2><h2><a href=#b>#</a> C#</h2><h2><a href=#c>Three</a> <a class=anchor href=#c>Permalink</a></h2>`;
  assert.equal(await textOf(headings), "One\nC#\nThree");
  const link = `<a href=/g>the guide<span class=tw-sr-only> (new tab)</span><i class=material-icons>launch</i></a>`;
  assert.equal(
    await textOf(`<p>Read ${link}. <span class="sr-only md:not-sr-only">Now.</span>`),
    "Read the guide. Now.",
  );
});

Deno.test("a fraction keeps the slash that only screen readers get", async () => {
  assert.equal(await textOf("<p><span>37</span><span class=sr-only>/</span><span>80</span>"), "37/80");
});

Deno.test("a warning in a box or an aside stays, set apart", async () => {
  for (
    const box of [
      `<div class="admonition warning"><p class="admonition-title">Warning</p><p>The tank is very deep.</p></div>`,
      `<aside><p>Warning</p><p>The tank is very deep.</p></aside>`,
      `<div class="admonitionblock"><table><tr><td>Warning<td>The tank is very deep.</table></div>`,
    ]
  ) assert.equal(await inArticle(box), "> Warning\n>\n> The tank is very deep.");
});

Deno.test("cells keep their columns in text, under and beside spans", async () => {
  const html =
    "<table><tr><th>A<th>B<th>C<tr><td rowspan=2>a<td colspan=2>b<tr><td>c<td>d<tr><td colspan=2>e<td>f</table>";
  assert.equal(await textOf(html), "A\tB\tC\na\tb\n\tc\td\ne\t\tf");
});

Deno.test("a table that lays out the page is not written as rows", async () => {
  const html = "<table><tr><td>Menu<td><h1>Title</h1><p>One<p>Two<p>Three</table>";
  assert.equal(await textOf(html), "Menu\nTitle\nOne\nTwo\nThree");
});

Deno.test("a list straight inside a list nests under the item before", async () => {
  assert.equal(await markdownOf("<ol><li>a</li><ul><li>b</ul><li>c</ol>"), "1. a\n   - b\n2. c");
});

Deno.test("an image has its real address, and comes only when asked for", async () => {
  for (
    const image of [
      `<img src="data:image/gif;base64,R0" data-src="/tank.jpg" alt="Tank">`,
      `<img src="/grey.gif" alt="Tank"><noscript><img src="/tank.jpg" alt="Tank"></noscript>`,
      `<picture><source srcset="/small.jpg 400w, /tank.jpg 800w"><img src="/placeholder.png" alt="Tank"></picture>`,
      `<img src="/tank.jpg" alt="Tank"><img src="/count.gif" width=1 height=1>`,
    ]
  ) {
    const html = `<p>Before</p><figure>${image}</figure><p>After`;
    assert.equal(await markdownOf(html, { images: true }), "Before\n\n![Tank](/tank.jpg)\n\nAfter");
    assert.equal(await markdownOf(html), "Before\n\nAfter");
  }
});

Deno.test("a shadow root is shown, and a plain template is not", async () => {
  assert.equal(
    await textOf("<x-a><template shadowrootmode=open><p>In</template></x-a><template><p>Out</template>"),
    "In",
  );
});

Deno.test("an empty shell gives the article in its JSON, and a full page does not", async () => {
  const [first, second] = [`One. ${PROSE}`, `Two. ${PROSE}`], body = `<p>${first}</p><p>${second}</p>`;
  const nodes = [first, second].map((text) => ({ type: "paragraph", children: [{ text }] }));
  for (
    const script of [
      `<script type="application/ld+json">//<![CDATA[\n${
        JSON.stringify([{ articleBody: `${first}\n${second}` }])
      }\n//]]></script>`,
      `<script type="application/json">${
        JSON.stringify({ props: { legal: { text: body + body }, post: { body } } })
      }</script>`,
      `<script>window.__INITIAL_STATE__ = ${JSON.stringify({ story: { content: nodes } })};</script>`,
    ]
  ) {
    assert.equal((await extracted(framed("<div id=app></div>", script))).text, `${first}\n${second}`);
    assert.doesNotMatch((await extracted(framed(`<p>${PROSE} ${PROSE}`, script))).text, /Two\./);
  }
});
