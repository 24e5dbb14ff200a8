import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { crawlInto } from "../../../lib/read/crawl/crawl.ts";
import { scratch } from "../../support.ts";
import { inTurn, links, pathOf, readWarc, serve, status } from "./sites.ts";

const CLI = fileURLToPath(new URL("../../../lib/cli/main.ts", import.meta.url));
const PATHS = ["/", "/1", "/2", "/3", "/4"];
const OPTIONS = { depth: 1, delay: 0 };
const command = (
  url: string,
  output: string,
) => ["run", "-A", CLI, "crawl", url, "--depth=1", "--delay=0", "-o", output];

/** A site whose crawl was killed while it waited for /3. */
async function killedCrawl(output: string) {
  const site = await serve({ "/": links(...PATHS), "*": "page" });
  const child = new Deno.Command(Deno.execPath(), { args: command(site.url, output) }).spawn();
  site.routes["/3"] = inTurn(() => child.kill("SIGKILL"), "page");
  await child.status;
  site.requests.length = 0;
  return site;
}

Deno.test("after kill -9 the earlier WARC stands, and the same command loses and doubles no page", async () => {
  using out = scratch();
  const warc = out.path("pages.warc.gz");
  await using before = await serve({ "/": "earlier" });
  await crawlInto(before.url, warc, OPTIONS);
  await using site = await killedCrawl(warc);
  assert.deepEqual((await readWarc(warc)).map(({ body }) => body), ["earlier"]);
  await assert.rejects(crawlInto(site.url, warc, { depth: 2 }), /unfinished crawl with other URLs, depth or patterns/);

  appendFileSync(`${warc}.part`, "half a record");
  appendFileSync(`${warc}.state`, '{"url":"half an ent');
  const { stderr } = await new Deno.Command(Deno.execPath(), { args: command(site.url, warc) }).output();
  assert.match(new TextDecoder().decode(stderr), /Saved 5 pages to .*, 3 of them by an earlier run/);
  assert.deepEqual((await readWarc(warc)).map(pathOf), PATHS);
  assert.deepEqual([site.paths(), out.names()], [["/robots.txt", "/3", "/4"], ["pages.warc.gz"]]);
});

Deno.test("wherever the WARC and its state were cut off, resuming gives every page once", async () => {
  using out = scratch();
  const warc = out.path("pages.warc.gz");
  await using site = await killedCrawl(warc);
  const files = [`${warc}.part`, `${warc}.state`].map((path) => ({ path, bytes: readFileSync(path) }));
  const shares = [0, 0.3, 0.7, 0.99, 1];
  for (const kept of shares.flatMap((part) => shares.map((state) => [part, state]))) {
    files.forEach(({ path, bytes }, at) => Deno.writeFileSync(path, bytes.subarray(0, bytes.length * kept[at])));
    await crawlInto(site.url, warc, OPTIONS);
    assert.deepEqual((await readWarc(warc)).map(pathOf), PATHS, String(kept));
  }
});

Deno.test("a folder resumes too, without the file that was being written", async () => {
  using out = scratch();
  await using site = await killedCrawl(out.path("site"));
  const host = site.url.slice(7).replace(":", "_");
  Deno.writeTextFileSync(out.path(`site.part/${host}/half.html`), "<p>Ha");
  assert.equal((await crawlInto(site.url, out.path("site"), OPTIONS)).resumed, 3);
  assert.deepEqual(readdirSync(out.path(`site/${host}`)).sort(), [
    "1.html",
    "2.html",
    "3.html",
    "4.html",
    "index.html",
  ]);
});

Deno.test("a full disk stops the crawl with its cause, and the crawl resumes once there is room", {
  ignore: Deno.build.os === "windows",
}, async () => {
  await using site = await serve({ "/": links(...PATHS), "*": "page ".repeat(400_000) });
  using out = scratch();
  const warc = out.path("pages.warc");
  // A limit on file size fails a write part of the way through, as a full disk does.
  const limited = ["-c", 'trap "" XFSZ; ulimit -f 6000; exec "$@"', "sh", Deno.execPath(), ...command(site.url, warc)];
  const { success, stderr } = await new Deno.Command("sh", { args: limited }).output();
  assert.match(new TextDecoder().decode(stderr), /could not write .*pages.warc.*it resumes/);
  assert.deepEqual([success, out.names()], [false, ["pages.warc.part", "pages.warc.state"]]);
  assert.ok((await crawlInto(site.url, warc, OPTIONS)).resumed >= 2);
  assert.deepEqual((await readWarc(warc)).map(pathOf), PATHS);
});

Deno.test("a crawl that fetches nothing fails, and leaves the earlier output", async () => {
  await using site = await serve({ "/": status(410) });
  using out = scratch();
  Deno.writeTextFileSync(out.path("pages.warc"), "earlier");
  await assert.rejects(
    crawlInto(site.url, out.path("pages.warc"), { ...OPTIONS, overwrite: true }),
    /No page was fetched. 1 failed, HTTP 410/,
  );
  assert.deepEqual([Deno.readTextFileSync(out.path("pages.warc")), out.names()], ["earlier", ["pages.warc"]]);
});

Deno.test("two crawls cannot write one output", async () => {
  await using site = await serve({ "/": "page" });
  using out = scratch();
  const first = crawlInto(site.url, out.path("pages.warc"), OPTIONS);
  await assert.rejects(crawlInto(site.url, out.path("pages.warc"), OPTIONS), /Another crawl is using/);
  assert.equal((await first).saved, 1);
});

Deno.test("the state of version 1 resumes, and a newer one is refused", async () => {
  await using site = await serve({ "*": "page" });
  using out = scratch();
  const sample = Deno.readTextFileSync(new URL("state_v1.jsonl", import.meta.url))
    .replaceAll("http://site.test", site.url)
    .replace("DIGEST", createHash("sha256").update(`${site.url}/`).digest("hex"));
  Deno.mkdirSync(out.path("site.part/site.test"), { recursive: true });
  Deno.writeTextFileSync(out.path("site.part/site.test/index.html"), "home");

  Deno.writeTextFileSync(out.path("site.state"), sample.replace('"version":1', '"version":2'));
  await assert.rejects(crawlInto(site.url, out.path("site"), OPTIONS), /has version 2, and this winnow reads up to 1/);
  Deno.writeTextFileSync(out.path("site.state"), sample);
  const { saved, resumed, skipped } = await crawlInto(site.url, out.path("site"), OPTIONS);
  assert.deepEqual([saved, resumed, skipped.map(pathOf)], [3, 1, ["/logo.png"]]);
  assert.deepEqual(site.paths(), ["/robots.txt", "/busy", "/new"]);
});
