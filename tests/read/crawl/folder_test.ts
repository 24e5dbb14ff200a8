import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { crawlInto } from "../../../lib/read/crawl/crawl.ts";
import { fileStem } from "../../../lib/read/crawl/folder_store.ts";
import { scratch } from "../../support.ts";
import { links, serve, typed } from "./sites.ts";

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.(html|txt)$/.test(name))
    .map((name) => name.split(/[\\/]/).slice(1).join("/")).sort();

Deno.test("a folder gets a file for every page, with its address and in UTF-8", async () => {
  await using site = await serve({
    "/": links("/a", "/A", "/a.html", "/a.html/b", "/a?page=2", "/ru", "/notes.txt"),
    "/ru": typed("text/html; charset=windows-1251", new Uint8Array([0xe4, 0xe0])),
    "/notes.txt": typed("text/plain", "Notes"),
    "*": "page",
  });
  using out = scratch();
  await crawlInto(site.url, out.path("site/"), { depth: 1, delay: 0 });
  const expected = "A~2.html a.html a_html/b.html a_page=2.html a~3.html index.html notes.txt ru.html";
  assert.deepEqual([filesIn(out.path("site")), out.names()], [expected.split(" "), ["site"]]);
  const russian = Deno.readTextFileSync(join(out.path("site"), site.url.slice(7).replace(":", "_"), "ru.html"));
  assert.ok(russian.endsWith(`)${site.url}/ru -->\nда`));
});

Deno.test("no URL names a file outside its folder, or one that a system forbids", () => {
  const stem = (path: string) => fileStem(new URL(`http://example.com${path}`));
  assert.equal(stem("/..%2F..%2Fnotes"), "example.com/_._.._notes");
  assert.equal(stem("/a%5C..%5Cb/con/.git/x%00?y=/../z"), "example.com/a_.._b/_con/_git/x__y=_.._z");
  assert.ok(new TextEncoder().encode(stem(`/${"語".repeat(500)}`)).length < 240);
});

Deno.test("a crawl replaces the folder of an earlier crawl, and never a file of the user's", async () => {
  await using site = await serve({ "*": "page" });
  using out = scratch();
  const crawl = (path: string) => crawlInto(site.url + path, out.path("site"), { delay: 0 });
  await crawl("/a");
  await crawl("/b");
  assert.deepEqual(filesIn(out.path("site")), ["b.html"]);
  Deno.writeTextFileSync(out.path("site/mine.md"), "Mine");
  await assert.rejects(crawl("/c"), /would replace ".*mine.md"/);
  assert.deepEqual(filesIn(out.path("site")), ["b.html"]);

  Deno.removeSync(out.path("site/mine.md"));
  Deno.writeTextFileSync(out.path(`site/${site.url.slice(7).replace(":", "_")}/b.html`), "Edited");
  await assert.rejects(crawl("/c"), /would replace ".*b.html".* changed since.*--overwrite/);
  await crawlInto(`${site.url}/c`, out.path("site"), { delay: 0, overwrite: true });
  assert.deepEqual(filesIn(out.path("site")), ["c.html"]);
});
