import assert from "node:assert/strict";
import { FORMAT_NAMES } from "../../lib/core/blocks.ts";
import { UsageError } from "../../lib/core/errors.ts";
import { rowOf } from "../../lib/core/row.ts";
import type { Revision } from "../../lib/core/step.ts";
import { blocksOf } from "../../lib/core/structure.ts";
import { type Extractor, extractorFor, type ExtractSettings } from "../../lib/extract/extractor.ts";
import { nameIn } from "../../lib/extract/metadata/names.ts";
import { METHOD_NAMES } from "../../lib/extract/methods.ts";
import { linkedData } from "../../lib/extract/scan/json.ts";
import { selector } from "../../lib/extract/selectors.ts";
import { readLinks } from "../../lib/read/crawl/links.ts";
import { tablesOf } from "../../lib/records/discover/tables.ts";
import { flatPage } from "../../lib/records/page/page.ts";
import { pageRegion } from "../../lib/records/page/region.ts";
import { tokensOf } from "../../lib/records/page/tokens.ts";
import { dayInValue, daysIn } from "../../lib/text/days.ts";
import { type Random, stretchOf, type Target } from "./fuzz.ts";

// deno-fmt-ignore
const HTML = [
  "<", ">", "</", "/>", '"', "'", "=", " ", "\n", "\0", "\ud800", "İ", "海", "&", "&#", "&#x110000;", "&amp", "<!--", "-->",
  "<![CDATA[", "<p>", "</p>", "<br>", "<div>", "</div>", "<b>", "</b>", "<code>`", "<a href=/a>", "</a>", "<h1>x", "<h2>x</h2>",
  "<ul><li>", "<li>x", "<ol start=-1>", "<blockquote>", "<pre>", "<table>", "<tr>", "<td>x", "<td colspan=999 rowspan=999>",
  "</table>", "<svg>", "<math>", "<select>", "<template>", "<noscript>", "<script>", "<title>", "<form>", "<div hidden>",
  "<__proto__ constructor=x>", "<time datetime=2021-02-30>", "<p>By Ann Lee", "<span class=author>Bo</span>", "9 March 2021 ",
  "<span class=katex>", "<mjx-container>", "<mfrac><mn>1</mn>", "<script type=math/tex>", "$", "\\(", "\\)", "<div class=highlight>",
  "<span class=line>", "<sup>1</sup>", "<sup><a href=#n>1</a></sup>", "<p id=n>", "<span class=sidenote>a note", "<img src=a.png>",
  "<p>Published ", " - ", " | ", "1.1.", "<meta name=date content=1>", "<html lang=zzz>", "<base href=//>",
  '<script type="application/ld+json">{"@graph":[null,{"@type":"Article","author":[[]],"headline":7}]}</script>',
];

/** The start of a page, what follows its headline, and a stretch from anywhere. */
export function excerptOf(page: string, random: Random): string {
  const headline = Math.max(0, page.indexOf("<h1"));
  const head = page.slice(0, page.lastIndexOf(">", Math.min(headline - 1, 800)) + 1);
  return head + page.slice(headline, headline + 3000) + stretchOf(page, 1500, random);
}

const VARIANTS: Partial<ExtractSettings>[] = [
  ...FORMAT_NAMES.flatMap((
    format,
  ): Partial<ExtractSettings>[] => [{ format }, { format, images: true }, { format, method: "all" }]),
  ...METHOD_NAMES.map((method) => ({ method })),
  { method: "all", select: ["p, td, a"], drop: ["b, [class]"], format: "markdown", requireHtml: true },
  { drop: ["div > span, li a"], keep: ["li"] },
];

const prepared = (options: Partial<ExtractSettings>): Promise<Extractor> =>
  extractorFor({ method: "auto", bySite: false, images: false, requireHtml: false, ...options });
const extractors = await Promise.all(VARIANTS.map(prepared));

async function checkExtraction(html: string, extractor: Extractor): Promise<void> {
  const studied = await extractor.study({ id: "page", origin: "", text: "", html });
  if (Array.isArray(studied)) return;
  const { document, trace } = extractor.finish(studied.document, studied.notes) as Revision;
  const { date, suspect, format } = document, text = String(rowOf(document).text), blocks = blocksOf(document);
  assert.ok(text !== "" || suspect, "an empty page is not flagged");
  assert.ok(date === undefined || isDay(date), "the date is no day");
  assert.ok(text.length < 2000 + 50 * html.length, "the output is out of proportion");
  for (const [index, { start, end, marks }] of blocks.entries()) {
    assert.ok(start >= (blocks[index - 1]?.end ?? 0) && end <= document.text.length, "blocks overlap");
    assert.ok(marks.every((mark) => mark.start >= start && mark.end <= end), "a mark leaves its block");
  }
  if (format === "html") {
    assert.doesNotMatch(text, /<(?:script|iframe|svg)|<[^<>"]* on\w+=|<a href="(?!https?:|mailto:)[^"/?#]*:/);
  }
  // Listing the cuts is the same in every format, and costs more than all the rest.
  if (format !== undefined) return;
  const traced = trace!(studied.document);
  assert.ok(traced.cuts.every(({ span, reason }) => reason && span!.end <= traced.text!.length), "a cut is unsound");
}

function isDay(day: string): boolean {
  return new Date(day).toISOString().startsWith(day);
}

const SELECTED = '<div id="a" class="b c"><p>One <b>two</b><ul><li>3<li lang="en">4</ul><table><tr><td>5</table></div>';

/** The parsers of HTML, and of what is found in it. */
export const PAGE_TARGETS: Record<string, Target> = {
  // The scanner, and after it every method and format, and the metadata.
  extract: {
    sample: excerptOf,
    splinters: HTML,
    check: (html, choice) => checkExtraction(html, extractors[choice % extractors.length]),
  },
  selectors: {
    sample: (page, random) => {
      const classes = Array.from(excerptOf(page, random).matchAll(/<(\w+) class="([a-z][\w-]*)/g));
      return [...classes.slice(0, 3).map(([, tag, name]) => `${tag}.${name}`), "#a > p b"].join(", ");
    },
    splinters: [
      " ",
      ",",
      ">",
      "+",
      "~",
      "*",
      "p",
      ".b",
      "[lang|=en]",
      ":not(",
      ":has(",
      ")",
      ":nth-child(2n)",
      "::x",
      "\\",
    ],
    async check(select) {
      if (!selector.safeParse(select).success) return;
      try {
        await checkExtraction(SELECTED, await prepared({ select: [select] }));
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
      }
    },
  },
  bylines: {
    sample: (page, random) => {
      const year = Math.max(0, page.slice(random(page.length)).search(/20[012]\d/));
      return `By Ann Lee, 9 March 2021 ${page.slice(Math.max(0, year - 60), year + 60)}`;
    },
    splinters: [
      "1",
      "31",
      "2021",
      "-",
      "/",
      ".",
      ". ",
      " ",
      ", ",
      "de ",
      "may",
      "März",
      "年",
      "٣",
      "İ",
      "'",
      "T00:00",
      "by ",
    ],
    check(text, choice) {
      const locale = ["", "en-US", "de", "pl", "zzz", "__proto__"][choice % 6];
      assert.ok(daysIn(text, locale).every(({ day, start, end }) => isDay(day) && start < end && end <= text.length));
      assert.ok(isDay(dayInValue(text, locale) ?? "2000-01-01"));
      assert.ok((nameIn(text, locale) ?? "").length <= text.length);
    },
  },
  records: {
    sample: excerptOf,
    splinters: HTML,
    check(html) {
      const page = flatPage(html);
      const isNested = page.elements.every(({ start, end, parent }) => start < end && end <= parent!.end);
      assert.ok(isNested, "an element ends after its parent");
      tokensOf(pageRegion(page));
      tablesOf(page);
      linkedData(page.scanned!);
    },
  },
  links: {
    sample: excerptOf,
    splinters: HTML,
    check(html) {
      const { links } = readLinks(html, new URL("https://a.example/b/"), "");
      assert.ok(links.every(({ protocol, password }) => /^https?:$/.test(protocol) && !password));
    },
  },
};
