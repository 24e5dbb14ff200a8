import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { parseHTML } from "linkedom";
import { LIMITS, readPages } from "winnow";
import { fatesIn, fatesOf, page, rowsOf } from "./files.ts";
import { run, scratch } from "../support.ts";

Deno.test("a folder is read in order of path, and whatever is left out has its reason", async () => {
  using folder = scratch({
    "b/z.HTM": page("z"),
    "b.html": page("b"),
    "a.html.gz": gzipSync(page("a")),
    "notes.txt": "A note.",
    "logo.png": "\x89PNG",
    ".git/config": "",
    "robots.txt": "User-agent: *",
    "package.json": '{\n  "name": "site"\n}',
  });
  assert.deepEqual(await fatesOf(folder.path()), [
    ".git skipped: hidden",
    "a.html.gz",
    "b.html",
    "b/z.HTM",
    "logo.png skipped: .png is not a format that winnow reads",
    "notes.txt",
    'package.json skipped: no column of text or HTML among "name"; name one, as in { columns: { text: "…" } } or --column text=…',
    "robots.txt skipped: rules for crawlers",
  ]);
});

Deno.test("inputs come in the order given, each file once, and a glob names files from its fixed part", async () => {
  using folder = scratch({ "x/a.html": page("a"), "x/y/b.html": page("b"), "x/c.txt": "c", "[z].html": page("z") });
  const rows = await readPages(["[z].html", "x/**/*.html", "x/a.html"].map(folder.path)).toArray();
  assert.deepEqual(rows.map(({ id }) => id), ["[z].html", "a.html", "y/b.html"]);
});

Deno.test("a wrong path is answered with the likely one", () => {
  assert.throws(() => readPages("data/pagse"), /There is no "data\/pagse" in the working .* mean "data\/pages"\?/);
  assert.throws(() => readPages("../data/pages"), /Did you mean "data\/pages"\?/);
  assert.throws(() => readPages("data/Pages/*.html"), /Did you mean "data\/pages\/\*.html"\?/);
  assert.throws(() => readPages("data/pages/*.html"), /No file matches .* Did you mean "data\/pages\/\*\*\/\*.html"\?/);
});

Deno.test("link loops end, a link to elsewhere is followed, and a dead link is named", async () => {
  using folder = scratch({ "in/sub/a.html": page("a"), "else/b.html": page("b"), "private.html": page("p") });
  Deno.symlinkSync("..", folder.path("in/sub/up"), { type: "dir" });
  Deno.symlinkSync("..", folder.path("in/parent"), { type: "dir" });
  Deno.symlinkSync("sub", folder.path("in/alias"), { type: "dir" });
  Deno.symlinkSync("../else", folder.path("in/more"), { type: "dir" });
  Deno.symlinkSync("self.html", folder.path("in/self.html"), { type: "file" });
  const fates = await fatesOf(folder.path("in"));
  assert.deepEqual(fates.map((fate) => fate.split(":")[0]), ["more/b.html", "self.html failed", "sub/a.html"]);
  assert.ok((await fatesOf(folder.path("in/**/*.html"))).includes("sub/a.html"));
});

Deno.test("a wget mirror gives its pages whatever their names, each with its site", async () => {
  using folder = scratch({
    "www.example.org/story.php?id=7": page("seven"),
    "www.example.org/about": page("about"),
    "www.example.org/about.orig": page("about"),
    "www.example.org/feed": '<?xml version="1.0"?><rss><html></html></rss>',
    "www.example.org/search?q=a.json": page("found"),
    "news.example.co.uk/index.html": page("home"),
    "pages.old/a.html": page("old"),
  });
  assert.deepEqual((await readPages(folder.path()).toArray()).map(({ id, site }) => [id, site]), [
    ["news.example.co.uk/index.html", "news.example.co.uk"],
    ["pages.old/a.html", undefined],
    ["www.example.org/about", "www.example.org"],
    ["www.example.org/search?q=a.json", "www.example.org"],
    ["www.example.org/story.php?id=7", "www.example.org"],
  ]);
  assert.equal((await readPages(folder.path("www.example.org")).toArray())[0].site, "www.example.org");
});

Deno.test("a page that a browser saved keeps its address, and its frames are not pages", async () => {
  using folder = scratch({
    "Fire.html": "<!DOCTYPE html>\n<!-- saved from url=(0026)https://gazette.example/f -->\n<p>Fire</p>",
    "Fire_files/advert.html": page("Buy"),
    "old_files/kept.html": page("Kept"),
  });
  assert.deepEqual((await readPages(folder.path()).toArray()).map(({ id, url, site }) => [id, url, site]), [
    ["Fire.html", "https://gazette.example/f", "gazette.example"],
    ["old_files/kept.html", undefined, undefined],
  ]);
});

Deno.test("a page saved as a single file is read from its first part", async () => {
  const saved = [
    'From: <Saved by Blink>\r\nContent-Type: multipart/related;\r\n\ttype="text/html";\r\n\tboundary="--B--"\r\n\r\n',
    "----B--\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n" +
    'Content-Location: https://larder.example/a\r\n\r\n<p class=3D"a">Caf=C3=A9 op=\r\nens</p>',
    "----B--\r\nContent-Type: text/css\r\n\r\np {}\r\n----B----\r\n",
  ].join("\r\n");
  const [{ html, url }] = await rowsOf("a.mhtml", saved);
  assert.deepEqual([html, url], ['<p class="a">Café opens</p>', "https://larder.example/a"]);
  assert.deepEqual(await fatesIn("a.mhtml", saved.slice(0, 230)), ["a.mhtml failed: cut off"]);
});

Deno.test("empty, binary, cut-off and oversized pages fail by name, and the others are read", async () => {
  const mebibyte = gzipSync(Buffer.alloc(2 ** 20, "a"));
  using folder = scratch({
    "binary.html": Uint8Array.from({ length: 2000 }, (_, at) => at * 7),
    "bomb.html.gz": Buffer.concat(Array(2000).fill(mebibyte)),
    "cut.html.gz": gzipSync(page("cut")).subarray(0, 30),
    "empty.html": "",
    "huge.html": "",
    "renamed.html": gzipSync(page("packed")),
    "wide.html": Buffer.from(`\ufeff${page("wide")}`, "utf16le"),
  });
  Deno.truncateSync(folder.path("huge.html"), LIMITS.pageBytes + 1);
  assert.deepEqual(await fatesOf(folder.path()), [
    "binary.html failed: binary data, not a page",
    "bomb.html.gz failed: over the limit of 32 MiB",
    "cut.html.gz failed: cut off",
    "empty.html failed: empty",
    "huge.html failed: over the limit of 32 MiB",
    "renamed.html",
    "wide.html",
  ]);
});

Deno.test("a text file is one document, or one for each paragraph or line", async () => {
  const texts = async (content, options?) =>
    (await rowsOf("a.txt", content, options)).map(({ id, text }) => [id, text]);
  const text = "One.\r\nTwo.\r\n \r\nCafé.\r\n";
  assert.deepEqual(await texts(text), [["a.txt", "One.\nTwo.\n \nCafé."]]);
  assert.deepEqual(await texts(text, { unit: "paragraph" }), [["a.txt:1", "One.\nTwo."], ["a.txt:4", "Café."]]);
  assert.deepEqual(await texts(Buffer.from(`\ufeff${text}`, "utf16le"), { unit: "line" }), [
    ["a.txt:1", "One."],
    ["a.txt:2", "Two."],
    ["a.txt:4", "Café."],
  ]);
  const legacy = Buffer.from("Café.", "latin1");
  assert.deepEqual(await texts(legacy, { encoding: "windows-1252" }), [["a.txt", "Café."]]);
  assert.match((await fatesIn("a.txt", legacy))[0], /failed: not valid UTF-8; name its encoding/);
});

Deno.test("strings, bytes, rows and DOM documents are read from memory", async () => {
  const { document } = parseHTML("<html><body><p>From a DOM.</p></body></html>");
  const inputs = ["<p>Markup.</p>", "Use the <p> tag.\nOnce.", Buffer.from("<p>Bytes.</p>"), { text: "<b>" }, document];
  const rows = await readPages(inputs).extract({ method: "all" }).toArray();
  assert.deepEqual(rows.map(({ id, text }) => [id, text]), [
    ["1", "Markup."],
    ["2", "Use the <p> tag.\nOnce."],
    ["3", "Bytes."],
    ["4", "<b>"],
    ["5", "From a DOM."],
  ]);
});

Deno.test("a glob may lie below a folder whose name looks like one", async () => {
  using folder = scratch({ "[old]/a.html": "<p>Ferry late.</p>" });
  assert.deepEqual((await readPages(folder.path("[old]/*.html")).toArray()).map(({ id }) => id), ["a.html"]);
});

Deno.test("a mirror's page is read though it is named like a table or an archive", async () => {
  const names = ["Data.csv", "File:A.zip", "Node.json", "Wheel.parquet"].map((name) => `wiki.example/${name}`);
  using folder = scratch(Object.fromEntries(names.map((name) => [name, page(name)])));
  assert.deepEqual(
    (await readPages(folder.path()).toArray()).map(({ html, site }) => [html, site]),
    names.map((name) => [page(name), "wiki.example"]),
  );
});

Deno.test("the frames of a saved page are skipped in each browser's language", async () => {
  using folder = scratch({ "X.htm": page("x"), "X.files/a.html": page("a"), "X_файлы/b.html": page("b") });
  assert.deepEqual((await readPages(folder.path()).toArray()).map(({ id }) => id), ["X.htm"]);
});

Deno.test("a file whose name is in Latin-1 is read", { ignore: Deno.build.os !== "linux" }, async () => {
  using folder = scratch({ "a.html": page("a") });
  await run("sh", ["-c", `echo '<p>Open</p>' > "$(printf 'caf\\351.html')"`], { cwd: folder.path() });
  const rows = await readPages(folder.path()).extract({ method: "all" }).toArray();
  assert.deepEqual(rows.map(({ id, text }) => [id, text]), [["a.html", "a"], ["café.html", "Open"]]);
});

Deno.test(
  "a folder whose name is in Latin-1 is named, and its tar is read",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    using folder = scratch({ "site/a.html": page("a") });
    const script = `d="site/$(printf 'caf\\351')"; mkdir "$d"; echo '<p>Open</p>' > "$d/b.html"; tar cf site.tar site`;
    await run("sh", ["-c", script], { cwd: folder.path() });
    assert.match((await fatesOf(folder.path("site")))[1], /^café failed: .*with tar/);
    assert.deepEqual((await fatesOf(folder.path("site.tar"))).sort(), ["site/a.html", "site/café/b.html"]);
  },
);

Deno.test("a mirror's page is read under the name of a text or a saved page, and Markdown with tags is not", async () => {
  using folder = scratch({
    "A.mht": page("a"),
    "B.txt": `<!-- Mirrored -->\n${page("b")}`,
    "C.md": Buffer.from(`<!doctype html><meta charset="latin1"><p>café`, "latin1"),
    "D.md": "<div>Logo</div>\n\nPut it in the `<body>` of the page.",
  });
  const rows = await readPages(folder.path()).extract({ method: "all" }).toArray();
  assert.deepEqual(rows.slice(0, 3).map(({ text }) => text), ["a", "b", "café"]);
  assert.match(rows[3].text, /`<body>`/);
});
