import assert from "node:assert/strict";
import { readPages } from "winnow";
import { extracted, PROSE } from "./extracted.ts";

const HEADLINE = "Seal delays the morning ferry";

function page(
  {
    lang = "en",
    head = `<title>${HEADLINE} | The Courier</title>`,
    top = "",
    headline = HEADLINE,
    byline = "",
    foot = "",
  },
) {
  const menu = `<nav><a href="/">The Courier</a> <a href="/user/login">Log in</a> <a href="/team/">Our Team</a></nav>`;
  const heading = headline && `<h1>${headline}</h1>`;
  return `<html lang="${lang}"><head>${head}</head><body>${top}${menu}<article>${heading}${byline}<p>${PROSE}<p>${PROSE}</article>${foot}`;
}
const field = async (name, parts, given) => (await extracted(page(parts), {}, given))[name];
const linked = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;

Deno.test("the title is the headline, without the name of the site", async () => {
  for (const title of [`${HEADLINE} - The Courier`, `The Courier :: ${HEADLINE}`, `${HEADLINE} | News | The Courier`]) {
    assert.equal(await field("title", { head: `<title>${title}</title>` }), HEADLINE);
    assert.equal(await field("title", { head: `<title>${title}</title>`, headline: "" }), HEADLINE);
  }
});

Deno.test("a title keeps a dash of its own, and is not the logo's h1 or a drawing's title", async () => {
  const headline = "Hull - Gull Island ferry is back";
  assert.equal(await field("title", { head: `<title>${headline} - The Courier</title>`, headline }), headline);
  assert.equal(await field("title", { top: `<h1><a href="/">The Courier</a></h1>` }), HEADLINE);
  assert.equal(await field("title", { head: "", top: "<svg><title>Search icon</title></svg>" }), HEADLINE);
});

Deno.test("a short title stands alone, with its entities decoded", async () => {
  assert.equal((await extracted(`<title> Fish\n&amp; chips </title><p>${PROSE}`)).title, "Fish & chips");
  assert.equal((await extracted(`<h1>Tides</h1><p>${PROSE}`)).title, "Tides");
  assert.equal(
    (await extracted(`<title>海豹挡住了早班渡轮_本地新闻_海港日报</title><h1>海豹挡住了早班渡轮</h1>`)).title,
    "海豹挡住了早班渡轮",
  );
  assert.equal((await extracted(`<p>${PROSE}`)).title, undefined);
});

Deno.test("the author is the name alone, however the byline is written", async () => {
  const bylines = [
    ["en", `<p>By Ann Lee</p>`],
    [
      "en",
      `<div class="byline">By <a href="/staff/ann">Ann Lee</a> <span>9 March 2021</span> <span>3 min read</span></div>`,
    ],
    ["en", `<p>Posted on March 9, 2021 by Ann Lee | 4 comments</p>`],
    ["en", `<p>Written by</p><p>Ann Lee</p>`],
    ["en", `<p class="byline">By Ann Lee, Transport Correspondent</p>`],
    ["en", `<p><a rel="author" href="/ann">Ann Lee</a></p><p>Photo by Bo Chen</p>`],
    ["en", `<span itemprop="author"><span itemprop="name">Ann Lee</span></span>`],
    ["de", `<p>Von Ann Lee am 09.03.2021</p>`],
    ["fr", `<p>Par Ann Lee le 9 mars 2021</p>`],
  ];
  for (const [lang, byline] of bylines) assert.equal(await field("author", { lang, byline }), "Ann Lee", byline);
  assert.equal(await field("author", { byline: "<p>By Ann Lee and Bo van Dijk</p>" }), "Ann Lee and Bo van Dijk");
});

Deno.test("a declared author is read from meta tags and from JSON-LD, through its references", async () => {
  assert.equal(await field("author", { head: `<meta name="Author" content="Ann Lee">` }), "Ann Lee");
  const graph = [{ "@type": "Article", author: [{ "@id": "#a" }, "Bo Chen"] }, { "@id": "#a", name: "Ann Lee" }];
  assert.equal(await field("author", { head: linked({ "@graph": graph }) }), "Ann Lee, Bo Chen");
});

Deno.test("an address, a placeholder, a photographer or a menu is no author", async () => {
  const pages = [
    {},
    { head: `<meta property="article:author" content="https://social.example/ann">` },
    { head: `<meta name="author" content="admin">` },
    { byline: "<p>Photo by Bo Chen</p>" },
    { byline: "<p>By noon the seal had moved</p>" },
    { byline: "<p>Door Locks</p>" },
    { byline: "<table><tr><th>Started by<th>Replies</table>" },
    { foot: "<footer>Powered by Quillpress</footer>" },
  ];
  for (const parts of pages) assert.equal(await field("author", parts), undefined, JSON.stringify(parts));
});

Deno.test("a date is read in many spellings and languages", async () => {
  const spellings = {
    en: [
      "March 9, 2021",
      "9th of March 2021",
      "Tue, 09 MAR 2021 10:00",
      "Mar. 9th, 2021",
      "09-Mar-2021",
      "Mar 9 '21",
      "2021/3/9",
      "9. März 2021",
    ],
    "en-US": ["3/9/2021", "03/09/21"],
    "en-GB": ["9/3/2021"],
    de: ["9.3.2021", "09.03.21", "9. Mär. 2021"],
    fr: ["le 9 mars 2021", "09/03/2021"],
    es: ["9 de marzo de 2021"],
    pl: ["9 marca 2021"],
    ru: ["9 марта 2021 г."],
    fi: ["9. maaliskuuta 2021"],
    hu: ["2021. március 9."],
    tr: ["9 Mart 2021"],
    ja: ["2021年3月9日", "２０２１年３月９日"],
    ko: ["2021년 3월 9일"],
    ar: ["٩ مارس ٢٠٢١"],
    hi: ["९ मार्च २०२१"],
  };
  for (const [lang, texts] of Object.entries(spellings)) {
    for (const text of texts) assert.equal(await field("date", { lang, byline: `<p>${text}</p>` }), "2021-03-09", text);
  }
});

Deno.test("the date is that of publication, on the publisher's calendar", async () => {
  const meta = (name, value) => `<meta property="article:${name}_time" content="${value}">`;
  const pages = [
    { head: meta("modified", "2023-01-01") + meta("published", "2021-03-09T23:40:00-07:00") },
    { head: meta("published", "2021-03-10T02:00:00Z"), byline: "<p>March 9, 2021</p>" },
    {
      head: linked([{ "@type": "WebPage", dateModified: "2023-01-01" }, {
        "@type": "BlogPosting",
        datePublished: "2021-03-09",
      }]),
    },
    {
      head: `<script type="application/ld+json">{"author": broken</script>`,
      byline: `<time datetime="2021-03-09">Tuesday</time>`,
    },
    { byline: "<p>Updated 1 January 2023. Published 9 March 2021</p>" },
    { byline: "<p>Joined: 4 May 2012</p><p>Posted: 9 March 2021</p>" },
    { head: `<link rel="canonical" href="https://courier.example/2021/03/09/seal">` },
  ];
  for (const parts of pages) assert.equal(await field("date", parts), "2021-03-09", JSON.stringify(parts));
});

Deno.test("a date in doubt is left out", async () => {
  const feed = ["9 March", "2 March", "7 February"].map((day) => `<p><a href="/a">A story</a> ${day} 2021</p>`).join(
    "",
  );
  const pages = [
    { foot: "<footer>© 2021 The Courier</footer>" },
    { byline: "<p>03/09/2021</p>" },
    { byline: "<p>30 February 2021</p>" },
    { byline: "<p>Version 1.2.10</p>" },
    { byline: "<p>The old pier was closed on 9 March 2021 after a storm.</p>" },
    { byline: feed },
    { head: `<meta property="article:modified_time" content="2021-03-09">` },
    { head: `<meta name="date" content="1970-01-01T00:00:00Z">` },
  ];
  for (const parts of pages) assert.equal(await field("date", parts), undefined, JSON.stringify(parts));
});

Deno.test("the language is the declared one, as a two-letter code", async () => {
  assert.equal(await field("language", { lang: "pt_BR" }), "pt");
  assert.equal(await field("language", { lang: "", head: `<meta http-equiv="Content-Language" content="ger">` }), "de");
  assert.equal(await field("language", { lang: "{{ lang }}" }), undefined);
});

Deno.test("the canonical address is made whole, and holds no password", async () => {
  const head = `<link rel="canonical" href="../b?x=1&amp;y=2">`;
  assert.equal(
    await field("canonical", { head }, { url: "https://me:secret@a.example/x/y" }),
    "https://a.example/b?x=1&y=2",
  );
  assert.equal(await field("canonical", { head }), undefined);
});

Deno.test("a title is not cut at a > or a colon of its own, and has no permalink's sign", async () => {
  for (const title of ["Matrix< T > Class Reference", "Why 0.1 + 0.2 > 0.3", "Tides: a primer (second edition)"]) {
    assert.equal(await field("title", { head: `<title>${title}</title>`, headline: "" }), title);
  }
  assert.equal(await field("title", { head: `<title>${HEADLINE} > The Courier</title>`, headline: "" }), HEADLINE);
  for (const sign of [`<a href="#top">¶</a>`, `<a class="headerlink" href="#top">\uf0c1</a>`, "<span> #</span>"]) {
    assert.equal(await field("title", { headline: HEADLINE + sign }), HEADLINE);
  }
});

Deno.test("a page with two authors gives both", async () => {
  const meta = (name, kind = "author") => `<meta name="${kind}" content="${name}">`;
  const link = (name) => `<a rel="author" href="/who">${name}</a>`;
  const [ann, bo] = ["Ann Lee", "Bo Chen"], and = "Ann Lee and Bo Chen", comma = "Ann Lee, Bo Chen";
  const pages = [
    [comma, { head: meta(ann) + meta(bo) }],
    [comma, { head: meta(ann, "citation_author") + meta(bo, "citation_author") }],
    [and, { head: meta(ann) + meta(bo), byline: `<p>By ${link(ann)} and ${link(bo)}</p>` }],
    [and, { head: meta(ann), byline: `<p>By ${and}</p>` }],
    [and, { head: meta(bo), byline: `<p>By ${and}</p>` }],
    [comma, { head: meta(ann), byline: `<p>By ${comma}</p>` }],
    [and, { byline: `<p>${link(ann)} and ${link(bo)}</p>` }],
    [comma, { byline: `<ul><li>${link(ann)}</li><li>${link(bo)}</li></ul>` }],
    [comma, {
      head: meta(ann) + linked({ "@type": "Article", author: [ann, bo] }),
      byline: `<p>${link(ann)} ${link(bo)}`,
    }],
  ];
  for (const [names, parts] of pages) assert.equal(await field("author", parts), names, JSON.stringify(parts));
});

Deno.test("an editor is not the author, and the label is no name", async () => {
  const credit = `<div class="byline"><span class="author-label">Edited By</span> <a class="author">Bo Chen</a></div>`;
  assert.equal(await field("author", { byline: credit }), undefined);
  assert.equal(await field("author", { byline: `${credit}<p>By Ann Lee</p>` }), "Ann Lee");
  assert.equal(await field("author", { byline: "<p>Written and edited by <a rel=author>Ann Lee</a></p>" }), "Ann Lee");
});

Deno.test("a reader's comment or review gives neither the author nor the date", async () => {
  const response = `<a class="author" href="/user/bo">Bo Chen</a> <time>4 May 2022</time><p>${PROSE} ${PROSE} ${PROSE}`;
  const review = { "@type": "Review", author: "Bo Chen", datePublished: "2022-05-04" };
  const pages = [
    { foot: `<ol class="comment-list"><li>${response}</ol>` },
    { foot: `<h3>1 Comment</h3><div>${response}</div>` },
    { byline: `<div id="customer-reviews">${response}</div>` },
    { foot: `<div itemprop="review"><meta itemprop="datePublished" content="2022-05-04"></div>` },
    { foot: "<p>Review Date: 2022-05-04</p>" },
    { head: linked([{ "@type": "Product", name: "Oar" }, review]) },
  ];
  for (const parts of pages) {
    const { author, date } = await extracted(page(parts));
    assert.deepEqual([author, date], [undefined, undefined], JSON.stringify(parts));
  }
  assert.equal(await field("author", { head: linked(review) }), "Bo Chen");
  assert.equal(await field("author", { byline: `<div class="comment">${response}</div>` }), "Bo Chen");
});

Deno.test("a date before 1980 is kept", async () => {
  const pages = [
    { head: `<meta property="article:published_time" content="1969-07-21T02:56:00Z">` },
    { head: linked({ "@type": "NewsArticle", datePublished: "1969-07-21" }) },
    { byline: `<time datetime="1969-07-21">Monday</time>` },
    { byline: "<p>Published July 21, 1969</p>" },
    { byline: "<p>By Ann Lee, July 21, 1969</p>" },
    { byline: "<p>July 21, 1969</p>" },
  ];
  for (const parts of pages) assert.equal(await field("date", parts), "1969-07-21", JSON.stringify(parts));
});

Deno.test("base gives the address where nothing else does", async () => {
  const head = `<base href="https://shop.example/product/17">`;
  assert.equal(await field("canonical", { head }), "https://shop.example/product/17");
  assert.equal(await field("site", { head }), "shop.example");
  assert.equal(
    await field("canonical", { head: `${head}<link rel=canonical href=18>` }),
    "https://shop.example/product/18",
  );
  assert.equal(await field("canonical", { head }, { url: "https://shop.example/oar" }), undefined);
  assert.equal(await field("canonical", { head: `<base href="https://shop.example/">` }), undefined);
});

const TOPICS = ["Oars", "Knots", "Tide tables", "Night sailing", "Anchors", "Fog"];

/** One field of each page of a site. `parts` gives what a topic's page has in its head, masthead, top and foot. */
async function onSite(name, parts) {
  const pages = TOPICS.map((topic, index) => {
    const { head = "", masthead = "", top = `<h1>${topic}</h1>`, foot = "" } = parts(topic, index);
    const menu = `<nav class="menu"><a href="a.html">Contents</a> <a href="b.html">Index</a></nav>`;
    const body = `<p>${PROSE.replaceAll("ferry", topic)}</p><p>${topic} matter. ${PROSE}</p>`;
    const html = `<head>${head}</head><div class="bar">${masthead}</div>${menu}<div class="text">${top}${body}</div>`;
    return { id: topic, html: `${html}<div class="foot">${foot}</div>` };
  });
  return (await readPages(pages).extract().toArray()).map((row) => row[name]);
}

Deno.test("the site's name is never the title of a book's pages", async () => {
  const book = "The Complete Book of Small Boats", masthead = `<h1 class="book">${book}</h1>`;
  const designs = [
    (topic) => ({ head: `<title>${topic} - ${book}</title>`, masthead }),
    (topic) => ({ head: `<title>${book} | ${topic}</title>`, masthead, top: `<h2>${topic}</h2>` }),
    (topic) => ({ head: `<title>${book}</title>`, masthead, top: `<h3>${topic}</h3>` }),
    (topic) => ({ head: `<title>${book}: ${topic}</title>`, masthead, top: "" }),
    (topic) => ({ head: `<title>${topic} (${book})</title>`, top: "<h2>Synopsis</h2>" }),
  ];
  for (const design of designs) assert.deepEqual(await onSite("title", design), TOPICS, String(design));
});

Deno.test("a date on every page is the site's, unless it is each page's byline", async () => {
  const none = TOPICS.map(() => undefined), days = TOPICS.map((_, index) => `2021-03-1${index}`);
  assert.deepEqual(await onSite("date", () => ({ foot: "Last updated on 4 May 2022" })), none);
  assert.deepEqual(await onSite("date", () => ({ head: `<meta name="date" content="2022-05-04">` })), none);
  assert.deepEqual(await onSite("date", (_, index) => ({ masthead: "Wednesday 4 May 2022", foot: days[index] })), days);
  const sameDay = await onSite("date", (topic) => ({ top: `<h1>${topic}</h1><p>4 May 2022</p>` }));
  assert.deepEqual(sameDay, TOPICS.map(() => "2022-05-04"));
});

Deno.test("a byline beats a name that every page declares, and a site's only author stays", async () => {
  const names = ["Ann Lee", "Bo Chen", "Cy Okafor", "Di Novak", "Ed Brandt", "Flo Marsh"];
  const head = `<meta name="author" content="Harbour Press">`;
  const signed = (topic, index) => ({ head, top: `<h1>${topic}</h1><p class="who">By ${names[index]}</p>` });
  assert.deepEqual(await onSite("author", signed), names);
  assert.deepEqual(await onSite("author", (topic) => signed(topic, 0)), TOPICS.map(() => "Ann Lee"));
});

Deno.test("a base that several pages share is no page's address", async () => {
  const addresses = await onSite("canonical", () => ({ head: `<base href="https://boats.example/book/">` }));
  assert.deepEqual(addresses, TOPICS.map(() => undefined));
});

Deno.test("articles that declare the same time of publication all keep it", async () => {
  const head = `<meta property="article:published_time" content="1969-07-20T20:17:00Z">`;
  assert.deepEqual(await onSite("date", () => ({ head })), TOPICS.map(() => "1969-07-20"));
});
