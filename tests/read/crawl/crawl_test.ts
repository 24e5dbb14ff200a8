import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { crawl } from "winnow";
import { crawlInto } from "../../../lib/read/crawl/crawl.ts";
import { readUrlList } from "../../../lib/read/crawl/url_list.ts";
import { scratch } from "../../support.ts";
import { crawled, links, moved, serve, typed } from "./sites.ts";

Deno.test("a crawl fetches only the URLs given, unless it has a depth", async () => {
  await using site = await serve({ "/": links("/a"), "/a": links("/b"), "/b": links("/c"), "/c": "end" });
  assert.deepEqual((await crawled(site.url)).paths, ["/"]);
  assert.deepEqual((await crawled(site.url, { depth: 2 })).paths, ["/", "/a", "/b"]);
  assert.deepEqual((await crawled(site.url, { depth: Infinity })).paths, ["/", "/a", "/b", "/c"]);
});

Deno.test("a page is fetched once, however its links are spelt", async () => {
  const spellings = links("/a", "a#top", "./%61", "/x/../a", "/old", "/", "mailto:a@example.com", "javascript:go()");
  await using site = await serve({ "/": spellings, "/a": links("/"), "/old": moved("/a") });
  assert.deepEqual((await crawled(site.url, { depth: 5, sitemaps: false })).paths, ["/", "/a"]);
  assert.deepEqual(site.paths(), ["/robots.txt", "/", "/a", "/old"]);
});

Deno.test("links are read as a browser reads them, and nofollow is honoured", async () => {
  await using site = await serve({
    "/": `<base href="/docs/"><link rel="next" href="2"><a href="a?x=1&amp;y=2">a</a><iframe src="frame"></iframe>
      <a rel="nofollow" href="no">no</a><!-- <a href="comment"> --><script>"<a href='script'>"</script>`,
    "/docs/2": `<meta name="ROBOTS" content="index, nofollow">${links("/no")}`,
    "/docs/frame": typed("text/html", links("/no"), { "x-robots-tag": "none" }),
    "/docs/a?x=1&y=2": `<meta http-equiv="refresh" content="0; URL='/café'">`,
    "*": "page",
  });
  assert.deepEqual((await crawled(site.url, { depth: 3 })).paths, ["/", "/caf%C3%A9", "/docs/2", "/docs/frame"]);
});

Deno.test("links stay on the hosts given, but a given URL is followed to where it moved", async () => {
  await using other = await serve({ "/new": links("/more"), "*": "elsewhere" });
  await using site = await serve({
    "/": links(`${other.url}/linked`, "/out"),
    "/out": moved(`${other.url}/ad`),
    "/old": moved(`${other.url}/new`),
  });
  const { paths, skipped } = await crawled([site.url, `${site.url}/old`], { depth: 3 });
  assert.deepEqual(paths, ["/", "/new"]);
  assert.deepEqual(skipped, { "/out": "redirects to another host" });
  assert.deepEqual(other.paths(), ["/robots.txt", "/new"]);
});

Deno.test("the pages reached do not depend on which host is faster", async () => {
  const reached = Promise.withResolvers<void>();
  await using fast = await serve({
    "/": links("/a"),
    "/a": links("/b"),
    "/b": (response) => response.end(links("/c"), reached.resolve),
    "/c": "end",
  });
  const late = links(`${fast.url}/b`);
  await using slow = await serve({ "/": (response) => reached.promise.then(() => response.end(late)) });
  assert.deepEqual((await crawled([fast.url, slow.url], { depth: 2 })).paths, ["/", "/", "/a", "/b", "/c"]);
});

Deno.test("patterns and maxPages limit a crawl, and what is left is counted", async () => {
  await using site = await serve({ "/": links("/news/1", "/news/2", "/news/2?print", "/shop/1"), "*": "page" });
  const filtered = await crawled(site.url, { depth: 1, include: /\/news\//g, exclude: "?print" });
  assert.deepEqual(filtered.paths, ["/", "/news/1", "/news/2"]);
  const { paths, summary } = await crawled(site.url, { depth: 1, maxPages: 2 });
  assert.deepEqual([paths, summary.unvisited], [["/", "/news/1"], 3]);
});

Deno.test("a WARC holds each page decoded, with its charset and without its cookies", async () => {
  const headers = { "content-encoding": "gzip", "set-cookie": "session=secret" };
  await using site = await serve({
    "/": typed("text/html; charset=utf-8", gzipSync(`<p>Grüße${links("/logo.png", "/gone")}`), headers),
    "/logo.png": typed("image/png", "PNG"),
  });
  const { pages: [page], skipped, failed } = await crawled(site.url, { depth: 1 });
  assert.match(page.body, /^<p>Grüße/);
  assert.equal(page.headers.get("content-type"), "text/html; charset=utf-8");
  assert.deepEqual([page.headers.has("content-encoding"), page.headers.has("set-cookie")], [false, false]);
  assert.deepEqual([skipped, failed], [{ "/logo.png": "not a page: image/png" }, { "/gone": "HTTP 404" }]);
});

Deno.test("credentials reach only the origin that they were given for, and are not stored", async () => {
  await using other = await serve({ "*": "elsewhere" });
  await using site = await serve({ "/": links("/in"), "/in": "private", "/out": moved(other.url) });
  const login = site.url.replace("//", "//ann:s%40fe@");
  const { pages } = await crawled([login, `${site.url}/out`], { depth: 1, headers: { Cookie: "id=1" } });
  const sent = ({ requests }: typeof site) =>
    new Set(requests.map(({ headers: h }) => `${h.authorization} ${h.cookie}`));
  assert.deepEqual(sent(site), new Set([`Basic ${btoa("ann:s@fe")} id=1`]));
  assert.deepEqual(sent(other), new Set(["undefined undefined"]));
  assert.deepEqual(pages.map(({ url }) => url).sort(), [`${site.url}/`, `${site.url}/in`, `${other.url}/`].sort());
  await assert.rejects(crawled([site.url, other.url], { headers: { Cookie: "id=1" } }), /one host at a time/);
});

Deno.test("a mistake in the call is named before anything is fetched", async () => {
  await using site = await serve({});
  using out = scratch();
  const warc = out.path("pages.warc");
  await assert.rejects(crawlInto(site.url.slice(7), warc), /Did you mean "https:\/\/127.0.0.1/);
  await assert.rejects(crawlInto("file:///notes.html", warc), /not an http or https URL/);
  await assert.rejects(crawlInto([], warc), /no URL to crawl/);
  await assert.rejects(crawlInto(site.url, warc, { dept: 1 } as never), /Did you mean "depth"/);
  await assert.rejects(crawlInto(site.url, warc, { headers: { a: "1\r\nb: 2" } }), /one line of ASCII/);
  await assert.rejects(crawlInto(site.url, out.path("pages.jsonl")), /writes a .warc.gz, a .warc or a folder/);
  assert.deepEqual([site.requests, out.names()], [[], []]);
});

Deno.test("crawl gives the same corpus from a WARC and from a folder", async () => {
  const headers = { "content-encoding": "gzip" };
  const page = typed("text/html; charset=windows-1251", gzipSync(new Uint8Array([60, 112, 62, 0xe4, 0xe0])), headers);
  await using site = await serve({ "/?page=1": page });
  using out = scratch();
  for (const output of [out.path("pages.warc.gz"), out.path("pages")]) {
    const rows = await (await crawl(`${site.url}/?page=1`, { output, delay: 0 })).extract().toArray();
    assert.deepEqual(rows.map(({ url, text }) => [url, text]), [[`${site.url}/?page=1`, "да"]]);
  }
});

Deno.test("a list of URLs is read however it was saved, and a line that holds more than a URL is named", async () => {
  using folder = scratch({
    "typed.txt": "# News\nhttps://a.example/1,2\u200b  # kept\n\n\u00a0https://b.example/#top",
    "column.csv": '\ufeffURL\r\n"https://a.example/1,2"\r\nhttps://b.example/#top\r\n',
    "two.tsv": "https://a.example/\nhttps://b.example/\tTitle\n",
  });
  for (const name of ["typed.txt", "column.csv"]) {
    assert.deepEqual(await readUrlList(folder.path(name)), ["https://a.example/1,2", "https://b.example/#top"]);
  }
  await assert.rejects(readUrlList(folder.path("two.tsv")), /two.tsv:2 must hold one http or https URL/);
});

Deno.test("a second column is never taken for a part of the address", async () => {
  const read = async (text: string) => {
    using folder = scratch({ "urls.csv": text });
    return await readUrlList(folder.path("urls.csv"));
  };
  for (
    const line of [
      "https://a.example/,Home",
      "https://a.example/a;About",
      "https://a.example,home",
      "https://a.example/a.html,7",
    ]
  ) {
    await assert.rejects(read(`https://b.example/\n${line}\n`), /urls.csv:2 must hold one/, line);
  }
  const whole = [
    "https://a.example/Paris,_Texas",
    "https://a.example/?tags=red,blue",
    "https://a.example/;id=1",
    "https://a.example/",
  ];
  assert.deepEqual(await read(whole.join("\n")), whole);
  for (
    const table of [
      'Title,URL\n"Home, sweet",https://a.example/\n,\n',
      "url;title\nhttps://a.example/;Home\n",
      "url\ttitle\nhttps://a.example/\tA b\n",
    ]
  ) {
    assert.deepEqual(await read(table), ["https://a.example/"]);
  }
});
