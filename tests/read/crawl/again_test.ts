import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { readPages } from "winnow";
import { crawlInto } from "../../../lib/read/crawl/crawl.ts";
import { scratch, winnow } from "../../support.ts";
import { links, moved, pathOf, type Route, serve, status, typed } from "./sites.ts";

const OUTPUTS = ["pages.warc.gz", "pages.warc", "site"];
const OPTIONS = { depth: 2, delay: 0 };
const MONDAY = "Mon, 04 Jan 2021 10:00:00 GMT";

/** The last word of each saved page, by its path. */
async function saved(output: string) {
  const rows = await readPages(output).toArray();
  return Object.fromEntries(rows.map((row) => [pathOf(row), /\w+$/.exec(row.html.trim())?.[0]]));
}

/** A page that answers 304 to a request that names its version. */
const versioned = (body: string, name: "etag" | "last-modified", version: string): Route => (response) => {
  const asked = response.req.headers[name === "etag" ? "if-none-match" : "if-modified-since"];
  response.writeHead(asked === version ? 304 : 200, { [name]: version }).end(asked === version ? undefined : body);
};

for (const name of OUTPUTS) {
  Deno.test(`${name}: a page that fails keeps its earlier copy, and one that is gone does not`, async () => {
    await using site = await serve({
      "/": `${links("/denied", "/reset", "/404", "/410")} old`,
      "/denied": `${links("/behind")} old`,
      "*": "old",
    });
    using out = scratch();
    await crawlInto(site.url, out.path(name), OPTIONS);
    Object.assign(site.routes, { "/denied": status(403), "/404": status(404), "/410": status(410), "*": "new" });
    site.routes["/reset"] = (response) => response.destroy();
    const { code, stderr } = await winnow(["crawl", site.url, "--depth=2", "--delay=0", "-o", out.path(name)]);
    assert.deepEqual(await saved(out.path(name)), { "/": "old", "/denied": "old", "/reset": "old", "/behind": "new" });
    assert.match(stderr, /Saved 4 pages[^]*2 of 4 pages could not be fetched, and kept the earlier copy/);
    assert.equal(code, 0);
  });

  Deno.test(`${name}: an unchanged page costs a 304, and its links are still followed`, async () => {
    await using site = await serve({
      "/": versioned(`${links("/dated", "/edited")} home`, "etag", '"1"'),
      "/dated": versioned("dated", "last-modified", MONDAY),
      "/edited": versioned("old", "etag", 'W/"1"'),
    });
    using out = scratch();
    await crawlInto(site.url, out.path(name), OPTIONS);
    site.routes["/edited"] = versioned("new", "etag", 'W/"2"');
    assert.equal((await crawlInto(site.url, out.path(name), OPTIONS)).unchanged, 2);
    assert.equal((await crawlInto(site.url, out.path(name), OPTIONS)).unchanged, 3);
    assert.deepEqual(await saved(out.path(name)), { "/": "home", "/dated": "dated", "/edited": "new" });
  });
}

Deno.test("an unchanged page keeps its very record", async () => {
  await using site = await serve({ "/": versioned("home", "etag", '"1"') });
  using out = scratch();
  const record = async () => {
    await crawlInto(site.url, out.path("a.warc.gz"), OPTIONS);
    return gunzipSync(readFileSync(out.path("a.warc.gz"))).toString().split("WARC/1.1").at(-1);
  };
  assert.equal(await record(), await record());
});

Deno.test("the pages behind a sitemap or a redirect that fails are not lost", async () => {
  await using site = await serve({ "/": `${links("/short")} home`, "/short": moved("/long"), "*": "old" });
  site.routes["/sitemap.xml"] = typed("text/plain", `${site.url}/listed\n${site.url}/deleted`);
  for (const blocked of ["/sitemap.xml", "/short", "/"]) {
    using out = scratch();
    const routes = { ...site.routes };
    await crawlInto(site.url, out.path("a.warc"), OPTIONS);
    Object.assign(site.routes, {
      [blocked]: status(403),
      "/listed": status(403),
      "/deleted": status(404),
      "/long": "new",
    });
    await crawlInto(site.url, out.path("a.warc"), OPTIONS);
    assert.deepEqual(await saved(out.path("a.warc")), { "/": "home", "/long": "new", "/listed": "old" }, blocked);
    Object.assign(site.routes, routes, { "/listed": "old", "/deleted": "old", "/long": "old" });
  }
});

Deno.test("a crawl in which every page fails is an error, and the earlier output stands", async () => {
  await using site = await serve({ "/": "old" });
  using out = scratch();
  await crawlInto(site.url, out.path("a.warc"), OPTIONS);
  site.routes["/"] = status(403);
  await assert.rejects(
    crawlInto(site.url, out.path("a.warc"), OPTIONS),
    /No page was fetched.*earlier crawl.* is kept/,
  );
  assert.deepEqual([await saved(out.path("a.warc")), out.names()], [{ "/": "old" }, ["a.warc"]]);
});

Deno.test("a folder of winnow 0.1 keeps its pages too", async () => {
  await using site = await serve({ "/": links("/a", "/b.txt"), "*": status(403) });
  const host = site.url.slice(7).replace(":", "_");
  using out = scratch({
    [`site/${host}/a.html`]: `<!-- saved from url=(0024)${site.url}/a -->\nold`,
    [`site/${host}/b.txt`]: "old",
    "site/.crawled": `${host}/a.html\n${host}/b.txt`,
  });
  assert.equal((await crawlInto(site.url, out.path("site"), OPTIONS)).kept, 2);
  assert.deepEqual(readdirSync(out.path(`site/${host}`)).sort(), ["a.html", "b.txt", "index.html"]);
});

Deno.test("another program's archive is replaced only with overwrite", async () => {
  await using site = await serve({ "/": "new" });
  const theirs = "WARC/1.0\r\nWARC-Type: warcinfo\r\nContent-Length: 16\r\n\r\nsoftware: Wget\r\n\r\n\r\n";
  using out = scratch({ "a.warc": theirs });
  await assert.rejects(crawlInto(site.url, out.path("a.warc"), OPTIONS), /which no crawl wrote.*--overwrite/);
  assert.deepEqual([out.read("a.warc"), out.names()], [theirs, ["a.warc"]]);
  assert.equal((await crawlInto(site.url, out.path("a.warc"), { ...OPTIONS, overwrite: true })).saved, 1);
});

Deno.test("a page that now redirects to a wall keeps its copy, and one that has moved does not", async () => {
  await using site = await serve({
    "/": `${links("/a", "/b", "/c", "/d", "/e")} home`,
    "/a": `${links("/behind")} old`,
    "*": "old",
  });
  using out = scratch();
  await crawlInto(site.url, out.path("a.warc"), OPTIONS);
  Object.assign(site.routes, {
    ...{
      "/a": moved("/denied"),
      "/b": moved("/login"),
      "/c": moved("/new"),
      "/d": moved("/gone"),
      "/e": moved("/out"),
    },
    ...{ "/behind": moved("/denied"), "/denied": status(403), "/gone": status(404), "/new": "new" },
    "/robots.txt": "User-agent: *\nDisallow: /login",
  });
  assert.equal((await crawlInto(site.url, out.path("a.warc"), { ...OPTIONS, exclude: "/out" })).kept, 4);
  const kept = { "/a": "old", "/b": "old", "/e": "old", "/behind": "old" };
  assert.deepEqual(await saved(out.path("a.warc")), { "/": "home", "/new": "new", ...kept });
});

Deno.test("a bot check, an error or JSON that is sent as a success does not replace a page", async () => {
  const login = "<title>Sign in</title><p>Forgot your password?</p>";
  await using site = await serve({
    "/": `${links("/bot", "/error", "/json", "/login", "/article")} home`,
    "/login": `${login} old`,
    "*": "old",
  });
  using out = scratch();
  await crawlInto(site.url, out.path("a.warc"), OPTIONS);
  const prose = "The ferry left the harbour at dawn with forty people on board. ".repeat(15);
  Object.assign(site.routes, {
    "/bot": "<html><head>\n<title>Just a moment...</title><script>check()</script></head><body>new",
    "/error": "<h1>Error establishing a <b>database</b>\n connection</h1> new",
    "/json": typed("application/json", '{"error":"slow down"}'),
    "/login": `${login} new`,
    "/article": `<h1>Access denied</h1><p>${prose}</p> new`,
  });
  const { failed } = await crawlInto(site.url, out.path("a.warc"), OPTIONS);
  const kept = { "/bot": "old", "/error": "old", "/json": "old" };
  assert.deepEqual(await saved(out.path("a.warc")), { "/": "home", "/login": "new", "/article": "new", ...kept });
  assert.deepEqual(failed.map(({ reason }) => reason), [
    "bot check with HTTP 200",
    "error page with HTTP 200",
    "not a page: application/json",
  ]);
});
