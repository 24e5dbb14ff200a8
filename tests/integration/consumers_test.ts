import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { WARCParser } from "warcio";
import { crawl, readPages } from "winnow";
import { findProgram, pythonEnvironment } from "../../lib/core/python.ts";
import { runPython } from "../../tools/words/nltk.ts";
import { page } from "../read/files.ts";
import { scratch } from "../support.ts";

const PACKAGES = {
  conda: ["python=3.12", "pip", "pandas", "pyarrow", "python-duckdb", "datasets", "gensim", "nltk", "conllu"],
  pip: ["pandas", "pyarrow", "duckdb", "datasets", "gensim", "nltk", "conllu"],
};

// Each column holds only text that a loader might take for a number, a date, a truth value or nothing.
const LOOKALIKES = [
  { id: "007", text: "NA", title: "true", date: "2024-03-05", code: "01" },
  { id: "1e5", text: "null", title: "False", date: "1999-12-31", code: null },
];

Deno.test("each export opens in the programs that it is meant for", async (test) => {
  using folder = scratch();
  const awkward = [
    { id: "odd", text: 'Tabs\there, "quotes"; and 渡轮 😀.\nA second line.', rare: 1 },
    { id: "stop words", text: "The." },
  ];
  for (const format of ["csv", "tsv", "jsonl", "parquet"] as const) {
    await readPages(LOOKALIKES).export(folder.path(`lookalikes-${format}/`), { format });
  }
  const pages = await readPages("data/pages").extract().toArray();
  const text = readPages([...pages, ...awkward]).split({ test: 0.3 });
  const words = text.tokenize().tag().dropStopwords();
  for (const name of ["jsonl.gz", "json", "parquet", "csv", "tsv", "txt", "conllu", "mm"]) {
    await words.export(folder.path(`words.${name}`));
  }
  for (const format of ["parquet", "jsonl.gz", "csv", "tsv"] as const) {
    await words.export(folder.path(`set-${format}/`), { format, shardBytes: 30_000 });
  }
  for (const format of ["text", "markdown"] as const) await text.export(folder.path(`set-${format}`), { format });
  await readPages([
    {
      id: "a",
      text: "",
      unsigned: 2n ** 64n - 1n,
      signed: -(2n ** 63n),
      score: 1,
      nested: { list: [[1], []] },
      odd: 1,
      seen: new Date("2024-03-05T10:00Z"),
    },
    { id: "b", text: "", unsigned: 1, score: 0.5, nested: { flag: true }, odd: "x", bytes: Uint8Array.of(255) },
  ]).export(folder.path("types.parquet"));

  const environment = await pythonEnvironment("consumers", PACKAGES);
  const found = await runPython(environment, new URL("consumers.py", import.meta.url), [folder.path()]);
  const rows = await words.toArray();
  // In CSV, a text that a spreadsheet might run has an apostrophe before it.
  const essence = (
    { id, text, title, tokens },
  ) => [
    id,
    text.replace(/^'(?=[\t=+@-])/, ""),
    title ?? null,
    typeof tokens === "string" ? JSON.parse(tokens) : tokens,
  ];
  const sentences = rows.flatMap(({ tokens }) => tokens);

  for (const [name, theirs] of Object.entries(found.rows)) {
    await test.step(name, () => assert.deepEqual(theirs.map(essence), rows.map(essence)));
  }
  for (const [format, splits] of Object.entries(found.folders)) {
    await test.step(`datasets, a folder of ${format}`, () => {
      assert.deepEqual(Object.keys(splits), ["train", "test"]);
      for (const [name, theirs] of Object.entries(splits)) {
        const ours = rows.filter(({ split }) => split === name);
        if ("id" in theirs[0]) assert.deepEqual(theirs.map(essence), ours.map(essence));
        else {
          const files = globSync(folder.path(`set-${format}/data/${name}/**/*.{txt,md}`));
          assert.equal(files.length, ours.length);
          assert.deepEqual(
            theirs.map(({ text }) => text).sort(),
            files.map((file) => Deno.readTextFileSync(file)).sort(),
          );
        }
      }
    });
  }
  for (const [format, theirs] of Object.entries(found.lookalikes)) {
    await test.step(`datasets, text that looks like other values in ${format}`, () =>
      // Its loader of JSON has no setting that stops it from giving a day a time.
      assert.deepEqual(
        theirs.map((row) => format === "jsonl" ? { ...row, date: row.date.slice(0, 10) } : row),
        LOOKALIKES,
      ));
  }
  await test.step("pyarrow, every type", () => {
    assert.deepEqual(found.types, {
      id: ["'a'", "'b'"],
      text: ["''", "''"],
      unsigned: ["18446744073709551615", "1"],
      signed: ["-9223372036854775808", "None"],
      score: ["1.0", "0.5"],
      nested: ["{'list': [[1], []], 'flag': None}", "{'list': None, 'flag': True}"],
      odd: ["'1'", "'x'"],
      seen: ["2024-03-05 10:00:00+00:00", "None"],
      bytes: ["None", "b'\\xff'"],
    });
  });
  await test.step("gensim, LineSentence", () => assert.deepEqual(found.sentences, sentences));
  await test.step("conllu", () =>
    assert.deepEqual(found.conllu.map((forms) => forms.length), sentences.map((words) => words.length)));
  await test.step("gensim, MmCorpus, and SciPy", () => {
    const bagOf = (tokens) =>
      Object.fromEntries([...Map.groupBy(tokens.flat(), String)].map(([word, all]) => [word, all.length]));
    assert.deepEqual(found.matrix, Object.fromEntries(rows.map(({ id, tokens }) => [id, bagOf(tokens)])));
    assert.equal(found.matrixSum, sentences.flat().length);
  });
  await test.step("what pandas and DuckDB write is read exactly", async () => {
    for (
      const name of ["-snappy", "-gzip", "-zstd", "-brotli", "-lz4", "-duckdb"].map((codec) => `${codec}.parquet`)
        .concat(".jsonl")
    ) {
      assert.deepEqual(await readPages(folder.path(`theirs${name}`)).toArray(), [
        { id: "a", text: 'Café, "one"', hash: 2n ** 62n + 1n },
        { id: "b", text: "Two\nlines", hash: 7 },
      ], name);
    }
  });
});

const LINKS = ["chunked", "packed", "legacy.php?id=7", "moved", "gone", "logo.png"];
const HOME = page(`Home ${LINKS.map((link) => `<a href="/${link}"></a>`).join("")}`);

function serveSite() {
  const headers = { "content-type": "text/html" };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const pieces = page("Chunked").split(/(?=<)/).map((piece) => new TextEncoder().encode(piece));
    const legacy = Uint8Array.from(page("\xcf\xf0\xe8\xe2\xe5\xf2"), (letter) => letter.charCodeAt(0));
    return {
      "/": new Response(HOME, { headers }),
      "/chunked": new Response(ReadableStream.from(pieces), { headers }),
      "/packed": new Response(gzipSync(page("Packed")), { headers: { ...headers, "content-encoding": "gzip" } }),
      "/legacy.php": new Response(legacy, { headers: { "content-type": "text/html; charset=windows-1251" } }),
      "/moved": Response.redirect(new URL("/gone", url)),
      "/logo.png": new Response(new Uint8Array(99), { headers: { "content-type": "image/png" } }),
    }[new URL(url).pathname] ?? new Response(page("Not found"), { status: 404, headers });
  });
  return Object.assign(server, { url: `http://127.0.0.1:${server.addr.port}/` });
}

const PAGES = [["", HOME], ["chunked", page("Chunked")], ["packed", page("Packed")], [
  "legacy.php?id=7",
  page("Привет"),
]];

Deno.test("the WARC and the mirror that wget writes are read", { ignore: !findProgram(["wget"]) }, async () => {
  await using site = serveSite();
  using folder = scratch();
  const args = ["--no-config", "--no-proxy", "--no-hsts", "--quiet", "--mirror", "--warc-file=site", site.url];
  await new Deno.Command("wget", { args, cwd: folder.path() }).output();

  const archived = await readPages(folder.path("site.warc.gz")).toArray();
  assert.deepEqual(archived.map(({ url, html }) => [url, html]), PAGES.map(([path, html]) => [site.url + path, html]));
  const mirrored = await readPages(folder.path("127.0.0.1*")).toArray();
  assert.deepEqual(mirrored.map(({ id, site }) => [id.split("/")[1], site]), [
    ["chunked", "127.0.0.1"],
    ["index.html", "127.0.0.1"],
    ["legacy.php?id=7", "127.0.0.1"],
    ["packed", "127.0.0.1"],
  ]);
});

Deno.test("warcio reads the WARC that a crawl writes", async () => {
  await using site = serveSite();
  using folder = scratch();
  await crawl(site.url, { output: folder.path("site.warc.gz"), depth: 1, delay: 0 });
  const found = [];
  for await (const record of new WARCParser([Deno.readFileSync(folder.path("site.warc.gz"))])) {
    if (record.warcType !== "response") continue;
    const charset = /charset=(.+)/.exec(record.httpHeaders.headers.get("content-type"))?.[1];
    found.push([record.warcTargetURI, new TextDecoder(charset).decode(await record.readFully(true))]);
  }
  assert.deepEqual(found.sort(), PAGES.map(([path, html]) => [site.url + path, html]).sort());
});
