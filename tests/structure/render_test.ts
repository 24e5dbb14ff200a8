import assert from "node:assert/strict";
import { extracted } from "../extract/extracted.ts";

const written = async (html, format) =>
  (await extracted(html, { method: "all", format }, { url: "https://a.example/x/" })).text;
const markdown = (html) => written(html, "markdown");
const body = async (html) => /<body[^>]*>\n([^]*)\n<\/body>/.exec(await written(html, "html"))[1];

Deno.test("Markdown keeps headings, emphasis, links, quotes and line breaks", async () => {
  const html =
    `<h1>Tides</h1><h2>High <i>tide</i></h2><p>See <a href="../t (1)">the <b>table</b></a> or <code>a\`b</code>.<br>Soon.
    <blockquote><p>One<p>Two</blockquote>`;
  const link = String.raw`[the **table**](https://a.example/t%20\(1\))`;
  assert.equal(
    await markdown(html),
    `# Tides\n\n## High _tide_\n\nSee ${link} or \`\` a\`b \`\`.  \nSoon.\n\n> One\n>\n> Two`,
  );
});

Deno.test("lists keep their nesting and their numbers", async () => {
  const html = `<ol start=9><li>Nine<ul><li>Inner</ul><li>Ten<pre>a\n\n b</pre></ol>`;
  assert.equal(await markdown(html), "9. Nine\n   - Inner\n10. Ten\n\n    ```\n    a\n\n     b\n    ```");
  assert.match(await body(html), /^<ol start="9">\n<li>Nine<ul>\n<li>Inner<\/li>/);
});

Deno.test("code is verbatim, with its language, in a fence that it cannot close", async () => {
  const html = "<pre><code class='language-md'>```\n  *a* &lt;b&gt;\n```</code></pre>";
  assert.equal(await markdown(html), "````md\n```\n  *a* <b>\n```\n````");
  assert.equal(await body(html), '<pre><code class="language-md">```\n  *a* &lt;b&gt;\n```</code></pre>');
});

Deno.test("a table's cells stay in their columns, past empty cells and spans", async () => {
  const html = `<table><tr><th>A<th colspan=2>B<tr><td rowspan=2>1<td><td>x|y<tr><td>2<td>3</table>`;
  assert.equal(await markdown(html), "| A | B |  |\n| --- | --- | --- |\n| 1 |  | x\\|y |\n|  | 2 | 3 |");
  assert.match(await body(html), /<th colspan="2">B<\/th><\/tr>\n<tr><td rowspan="2">1<\/td><td><\/td>/);
});

Deno.test("a table with its headers down the side gets an empty header row", async () => {
  assert.equal(await markdown("<table><tr><th>Weight<td>2 kg</table>"), "|  |  |\n| --- | --- |\n| Weight | 2 kg |");
});

Deno.test("enormous spans, deep nesting and a link round many blocks do not blow the output up", async () => {
  const pages = [
    `<table>${"<tr><td colspan=999999 rowspan=999999>a<td>b".repeat(500)}`,
    "<blockquote><ul><li>a".repeat(1000),
    `<a href="/${"x".repeat(2000)}">${"<p>a</p>".repeat(1000)}`,
  ];
  for (const html of pages) assert.ok((await markdown(html)).length < 5 * html.length);
});

Deno.test("no script, handler, style or unsafe link reaches the output", async () => {
  const html =
    `<p onclick="steal()" style="color:red">a <a href=" jav&#9;ascript:steal()">b</a> <a href="data:text/html,x">c</a>
    <img src=x onerror=steal()><script>steal()</script>&lt;script&gt; <a href='https://b.example/"onclick="x'>d</a>`;
  assert.equal(await body(html), `<p>a b c &lt;script&gt; <a href="https://b.example/%22onclick=%22x">d</a></p>`);
  assert.equal(await markdown(html), `a b c \\<script> [d](https://b.example/%22onclick=%22x)`);
  const titled = await extracted("<p>a", { method: "all", format: "html" }, {
    title: "</title><script>",
    language: '"><i>',
  });
  assert.doesNotMatch(titled.text, /<script>|"><i>/);
});

Deno.test("a page with no address keeps its plain paths as links, and nothing that could turn into a scheme", async () => {
  const links = ["../a.html#b", "//b.example/c", "&amp;#106;avascript:x", "java script:x", "/\\c.example", "#top"];
  const html = links.map((href) => `<a href="${href}">x</a>`).join(" ");
  const { text } = await extracted(html, { method: "all", format: "markdown" });
  assert.equal(text, "[x](../a.html#b) [x](https://b.example/c) x x x x");
});
