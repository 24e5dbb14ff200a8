import assert from "node:assert/strict";
import * as fc from "fast-check";
import { LimitError, LIMITS } from "../../lib/core/limits.ts";
import { attributesOf, blockText, sourceInside, tagName } from "../../lib/extract/scan/page.ts";
import { scan } from "../../lib/extract/scan/scan.ts";
import { Flag, Tag } from "../../lib/extract/scan/tags.ts";
import { browserWords, scannerWords } from "../../tools/parse5/compare.ts";

function blocksOf(html) {
  const page = scan(html);
  return Array.from({ length: page.blocks.count }, (_, block) => block)
    .filter((block) => !(page.blocks.flags[block] & Flag.hidden)).map((block) => blockText(page, block));
}

const tagsOf = (names) => names.split(" ").flatMap((name) => [`<${name}>`, `</${name}>`]);
// deno-fmt-ignore
const TEXT = ["one", "two ", " é", "&amp;", "&lt", "&#x61;", "&nosuch;", "& ", "< ", "<=", ">", "\n", "&nbsp;", "\xad"];
// deno-fmt-ignore
const NOISE = [
  "<!-- <p>x</p> -->", "<!-->", "<!--x--!>", "<?php x ?>", "</ x>", "</>", "<![CDATA[x]]>", "<script>a<b</script>",
  "<script><!--<script></script>x--></script>", "<style>p>a{}</style>", "<title>t</title>", "<img alt='a>b'>",
  '<span title="</p>" x=y/>', "<br>", "</br>", "<hr>", "<wbr>", "<svg><title>t</title><path/></svg>",
  "<svg><desc><p>d</p></desc></svg>", "<template><p>t</template>", "<BODY>", "</body>", "</html>", "<head>",
];
const soup = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((parts) =>
    `<!DOCTYPE html>${parts.join("")}`
  );
const SEEDED = { seed: 1, numRuns: 3000 };

Deno.test("tags left open, stray and misnested give the words that parse5 gives", async () => {
  const tags = tagsOf("p div ul li dl dd dt h1 h2 blockquote section pre span b i x-card td tr");
  await fc.assert(
    fc.property(soup([...TEXT, ...TEXT, ...NOISE, ...tags]), (html) => {
      assert.deepEqual(scannerWords(html), browserWords(html));
    }),
    SEEDED,
  );
});

Deno.test("broken tables, forms and links lose and double no character that parse5 gives", async () => {
  const tags = tagsOf("table tbody tr td th caption form a button p div li b font");
  const characters = (words) => [...words.join("")].sort().join("");
  await fc.assert(
    fc.property(soup([...TEXT, ...TEXT, ...NOISE, ...tags]), (html) => {
      assert.equal(characters(scannerWords(html)), characters(browserWords(html)));
    }),
    SEEDED,
  );
});

Deno.test("a hidden element ends where parse5 ends it", async () => {
  const tags = [
    ...tagsOf("p div ul li dd h1 h2 section span"),
    "<p hidden>",
    "<li hidden>",
    "<div style='display:none'>",
    "<h2 hidden>",
  ];
  await fc.assert(
    fc.property(soup([...TEXT, ...tags]), (html) => {
      assert.equal(scannerWords(html).join(""), browserWords(html).join(""));
    }),
    SEEDED,
  );
});

Deno.test("any scraps of markup give a sound tree, and blocks in order", async () => {
  const scraps = [
    ..."<>/!-=\"' &;#ax\n\0",
    ...NOISE,
    ...tagsOf("svg math pre table td select noscript script a p xmp"),
    "<p ",
    "<!--",
  ];
  await fc.assert(
    fc.property(soup(scraps), (html) => {
      const { elements, blocks, text } = scan(html);
      for (let element = 1; element < elements.count; element++) {
        const parent = elements.parent[element];
        assert.ok(parent < element && element < elements.end[element] && elements.end[element] <= elements.end[parent]);
      }
      for (let block = 0; block < blocks.count; block++) {
        assert.ok((blocks.end[block - 1] ?? -1) < blocks.start[block] && blocks.start[block] < blocks.end[block]);
        assert.match(text[blocks.end[block]], /\s/);
      }
    }),
    SEEDED,
  );
});

Deno.test("a line break stays in its block, and two end it", () => {
  assert.deepEqual(blocksOf("<div>Rain <br> on slate<br>\n<br>Sun</div>"), ["Rain\non slate", "Sun"]);
});

Deno.test("inline elements neither split a word nor join two", () => {
  assert.deepEqual(blocksOf("<p><span>O</span>nce <b>un</b><i>til</i> H<sub>2</sub>O so<!-- x -->ft&shy;ly<wbr>er"), [
    "Once until H2O softlyer",
  ]);
  assert.deepEqual(blocksOf("<a href=a>Maps</a><a href=b>Tides</a><button>go</button><button>stop</button>"), [
    "Maps Tides go stop",
  ]);
  assert.deepEqual(blocksOf("<code><span>get</span><span>Tide</span></code>"), ["getTide"]);
});

Deno.test("readings, drawings, options and hidden words are not text", () => {
  const html =
    `<p><ruby>港<rp>(<rt>みなと<rp>)</ruby>へ<svg><text>icon</text></svg><span hidden>x</span><select><option>a</select>`;
  assert.deepEqual(blocksOf(html), ["港へ"]);
});

Deno.test("XHTML's empty elements do not swallow the page", () => {
  for (
    const empty of [
      "<title/>",
      '<script src="a.js"/>',
      "<iframe/>",
      "<textarea/>",
      "<noscript><iframe src=x></noscript>",
    ]
  ) {
    assert.deepEqual(blocksOf(`<head>${empty}</head><p>Still here`), ["Still here"], empty);
  }
});

Deno.test("elements give their names, attributes and source on demand", () => {
  const page = scan(`<title>A &amp; B</title><Tide-Table DATA-port='St &quot;Ives' open open=no>`);
  assert.equal(page.elements.tag[1], Tag.title);
  assert.equal(sourceInside(page, 1), "A &amp; B");
  assert.equal(tagName(page, 2), "tide-table");
  assert.deepEqual([...attributesOf(page, 2)], [["data-port", 'St "Ives'], ["open", ""]]);
});

Deno.test("nesting is refused just past its limit", () => {
  assert.deepEqual(blocksOf("<div>".repeat(LIMITS.nesting) + "deep"), ["deep"]);
  assert.throws(() => scan("<div>".repeat(LIMITS.nesting + 1)), LimitError);
  assert.equal(blocksOf("<p>open".repeat(3 * LIMITS.nesting)).length, 3 * LIMITS.nesting);
});

Deno.test("a page of too many blocks is refused", () => {
  assert.equal(scan("<p>a".repeat(LIMITS.blocks)).blocks.count, LIMITS.blocks);
  assert.throws(() => scan("<p>a".repeat(LIMITS.blocks + 1)), LimitError);
});

Deno.test("code is verbatim, with a line for each block inside it", () => {
  assert.deepEqual(blocksOf("<pre>\n  if a:\r\n<div>\tb &lt; c</div></pre>"), ["  if a:\n\tb < c"]);
});

Deno.test("text and attributes in any script are read from bytes as from a string", () => {
  const html = "<p title='é海🌊'>é\u00a0海\u00ad 🌊</p>";
  for (const source of [html, new TextEncoder().encode(`\ufeff${html}`)]) {
    assert.deepEqual(blocksOf(source), ["é 海 🌊"]);
    assert.equal(attributesOf(scan(source), 1).get("title"), "é海🌊");
  }
});
