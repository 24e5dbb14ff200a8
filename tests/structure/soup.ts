import * as fc from "fast-check";

// deno-fmt-ignore
const TEXTS = [
  "word", "two words", "One ends. Two starts", " ", "海", "é", "*", "**", "_", "a_b", "`", "``", "#", "# ", "-", "- ", "+ ",
  "1. ", "1", ".", ")", "=", "---", "|", ":-", "[", "]", "(x)", "!", "\\", "~", "~~", "&lt;b&gt;", "&gt;", "&amp;", "amp;",
  "&amp;copy;", "$", "$5", '"', ":", "ann@mail.example", "<p>Sign up for our briefing today.</p>",
];
// deno-fmt-ignore
const TAGS = [
  "p", "div", "h2", "ul", "ol", "li", "blockquote", "pre", "b", "i", "s", "code", "span", "a href=/x", "table", "tr",
  "td", "th", "td colspan=2", "dt", "dd",
];
const piece = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(...TEXTS) },
  { weight: 4, arbitrary: fc.constantFrom(...TAGS, "br", "table><tr><td>x<td").map((tag) => `<${tag}>`) },
  { weight: 3, arbitrary: fc.constantFrom(...TAGS).map((tag) => `</${tag.split(" ")[0]}>`) },
);

/** Seeded pages of one site, whose tags nest at random and whose text looks like Markdown. */
export async function soup(count, seed) {
  const page = fc.array(piece, { maxLength: 30, size: "max" }).map((pieces) => `<body>${pieces.join("")}`);
  const pages = await Array.fromAsync(await fc.sample(page, { seed, numRuns: count }));
  return pages.map((html, id) => ({ id: String(id), html, url: `https://a.example/${id}` }));
}
