import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { ByteWriter, parquetWriteBuffer, ParquetWriter, schemaFromColumnData } from "hyparquet-writer";
import { LIMITS, readPages } from "winnow";
import { scratch, winnow } from "../support.ts";
import { bytes, fatesIn, rowsOf } from "./files.ts";

const ROWS = [{ id: "a", text: "One, two." }, { id: "b", text: 'He said "three";\nfour ]}.' }];
const [A, B] = ROWS.map((row) => JSON.stringify(row));

Deno.test("JSON gives the same rows in each layout that tools write", async () => {
  const layouts = {
    "lines.jsonl": `${A}\n${B}\n`,
    "windows.jsonl": `\ufeff${A}\r\n\r\n${B}`,
    "powershell.jsonl": Buffer.from(`\ufeff${A}\r\n${B}\r\n`, "utf16le"),
    "members.jl.gz": bytes(gzipSync(`${A}\n`), gzipSync(`${B}\n`)),
    "lines.json": `${A}\n${B}\n`,
    "scrapy.json": `[\n${A},\n${B}\n]`,
    "appended.json": `[\n${A}\n][\n${B}\n]`,
    "jq.jsonl": ROWS.map((row) => JSON.stringify(row, null, 2)).join("\n"),
    "wrapped.json": JSON.stringify({ count: 2, items: ROWS }, null, 2),
    "part-00000": `${A}\n${B}\n`,
  };
  for (const [name, content] of Object.entries(layouts)) assert.deepEqual(await rowsOf(name, content), ROWS, name);
});

Deno.test("a broken line is named, and costs no other", async () => {
  const long = `{"text":"${"a".repeat(LIMITS.lineBytes)}"}`;
  const deep = `{"text":"x","deep":${"[".repeat(5000)}${"]".repeat(5000)}}`;
  assert.deepEqual(await fatesIn("a.jsonl", ['{"id": "x",', A, "7", '{"text":null}', long, deep, B].join("\n")), [
    "a.jsonl:1 failed: not valid JSON",
    "a",
    "a.jsonl:3 failed: not a row with named fields, nor a string",
    'a.jsonl:4 failed: "text" is empty',
    "a.jsonl:5 failed: over the limit of 64 MiB",
    "a.jsonl:6 failed: fields nested over 100 deep",
    "b",
  ]);
});

Deno.test("a cut-off array or gzip gives its whole rows, and says where it broke", async () => {
  assert.deepEqual(await fatesIn("a.json", `[${A},${B.slice(0, 20)}`), ["a", "a.json failed: cut off after record 1"]);
  const packed = bytes(gzipSync(`${A}\n`), gzipSync(`${B}\n`).subarray(0, 25));
  assert.deepEqual(await fatesIn("a.jsonl.gz", packed), ["a", "a.jsonl.gz failed: cut off after record 1"]);
});

Deno.test("a row's other fields are kept exactly", async () => {
  const [row] = await rowsOf(
    "a.jsonl",
    '{"id":9007199254740993,"text":"NaN","hash":18446744073709551615,"in":{"a":[-9007199254740993,1.5]},' +
      '"gap":NaN,"__proto__":{"x":1}}',
  );
  assert.deepEqual(Object.entries(row), [
    ["id", "9007199254740993"],
    ["text", "NaN"],
    ["hash", 18446744073709551615n],
    ["in", { a: [-9007199254740993n, 1.5] }],
    ["gap", null],
    ["__proto__", { x: 1 }],
  ]);
});

Deno.test("Scrapy's items are read without options", async () => {
  const item = { url: "https://Shop.example/a", title: ["Plane"], body: ["<p>One.</p>", "<p>Two.</p>"], price: ["9"] };
  assert.deepEqual(await rowsOf("items.jl", JSON.stringify(item)), [{
    id: "https://Shop.example/a",
    url: "https://Shop.example/a",
    site: "shop.example",
    title: "Plane",
    html: "<p>One.</p>\n<p>Two.</p>",
    text: "",
    price: ["9"],
  }]);
});

Deno.test("columns are named by option, and one that loses its name keeps its value", async () => {
  const row = { id: 1, key: "k", article: "Long.", text: "Short.", html: "<p>Raw.</p>" };
  assert.deepEqual(await readPages([row], { columns: { id: "key", text: "Article" } }).toArray(), [
    { id: "k", text: "Long.", html: "<p>Raw.</p>", source_id: 1, source_text: "Short." },
  ]);
  await assert.rejects(
    readPages([row], { columns: { text: "story" } }).toArray(),
    /among "id", "key".*none is "story"/,
  );
});

Deno.test("dates and languages take their standard form, unless they are ambiguous", async () => {
  const field = async (name, values) =>
    (await readPages(values.map((value) => ({ text: "x", [name]: value }))).toArray()).map((row) => row[name]);
  const spellings = [
    "2024-03-25T23:30:00-05:00",
    "2024/3/25",
    "25.03.2024",
    "3/25/2024",
    "25 Mar 2024",
    "March 25, 2024",
  ];
  assert.deepEqual(new Set(await field("date", spellings)), new Set(["2024-03-25"]));
  const unclear = ["03/04/2024", "2024-02-30", "yesterday", "31 February 2024"];
  assert.deepEqual(await field("date", unclear), unclear);
  assert.deepEqual(await field("language", ["en-GB", "DE", "fra", "Welsh"]), ["en", "de", "fr", "Welsh"]);
});

Deno.test("a table gives the same rows however it was saved", async () => {
  const table = (between, end = "\n") =>
    ["id|text", 'a|"One, two."', 'b|"He said ""three"";\nfour ]}."'].join(end).replaceAll("|", between);
  const layouts = {
    "plain.csv": table(","),
    "excel.csv": `\ufeffsep=;\r\n${table(";", "\r\n")}\r\n;\r\n`,
    "titled.csv": `Text\n"Crawl, March",\n\n${table(",").replace("id,text", " ID , Text ")}\n\n`,
    "mac.csv": table(",", "\r"),
    "typed.csv": table(", "),
    "tabs.csv": table("\t"),
    "gaps.tsv": `${table("\t").replace("\nb", "\n\n \nb")}\n\n`,
    "unicode.tsv": Buffer.from(`\ufeff${table("\t", "\r\n")}`, "utf16le"),
    "joined.csv.gz": gzipSync(table(",").replace("\nb", "\nid,text\nb")),
  };
  for (const [name, content] of Object.entries(layouts)) assert.deepEqual(await rowsOf(name, content), ROWS, name);
});

Deno.test("a table's broken rows are named, and its cells are not lost", async () => {
  const table = bytes("id,text\na,One\nb,Two,three\nc,Caf", Uint8Array.of(0xe9), '\nd,Four\ne,"Five');
  assert.deepEqual((await fatesIn("a.csv", table)).map((fate) => fate.split(";")[0]), [
    "a",
    "a.csv:2 failed: more cells than the header",
    "a.csv:3 failed: not valid UTF-8",
    "d",
    "a.csv failed: cut off, or a quote is not closed, after record 4",
  ]);
  assert.deepEqual(await rowsOf("a.csv", ",text,tag,tag\n007,One,x,y"), [
    { id: "a.csv:1", text: "One", column_1: "007", tag: "x", tag_4: "y" },
  ]);
});

Deno.test("Parquet is read across row groups, with pages as bytes in their own charset", async () => {
  const pages = ["<meta charset=latin1><p>Café</p>", "<p>Two</p>", "<p>Three</p>"];
  const file = new Uint8Array(parquetWriteBuffer({
    rowGroupSize: 2,
    columnData: [
      { name: "html", data: pages.map((page) => new Uint8Array(Buffer.from(page, "latin1"))), type: "BYTE_ARRAY" },
      { name: "size", data: [1n, null, 2n ** 62n], type: "INT64" },
    ],
  }));
  const rows = await rowsOf("a.parquet", file);
  assert.deepEqual(rows.map(({ html }) => html), pages);
  assert.deepEqual(rows.map(({ size }) => size), [1, null, 2n ** 62n]);
  assert.match((await fatesIn("a.parquet", file.subarray(0, -9)))[0], /^a.parquet failed: cut off/);
});

Deno.test("a Parquet row group that is damaged or too large costs only its own rows", async () => {
  const columnData = [{ name: "text", data: ["One", "Two", "Three"] }];
  const damaged = Buffer.from(parquetWriteBuffer({ rowGroupSize: 2, columnData })).fill(255, 4, 20);
  const [lost, kept] = await fatesIn("a.parquet", damaged);
  assert.match(lost, /^a.parquet:1-2 failed: a damaged row group/);
  assert.equal(kept, "a.parquet:3");

  const writer = new ByteWriter();
  const file = new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData }) });
  file.write({ columnData, rowGroupSize: 2 });
  file.row_groups[0].columns[0].meta_data.total_uncompressed_size = BigInt(LIMITS.rowGroupBytes + 1);
  file.finish();
  assert.deepEqual(await fatesIn("a.parquet", writer.getBytes()), [
    "a.parquet:1-2 failed: a row group over the limit of 1024 MiB; write the file again with a smaller row_group_size",
    "a.parquet:3",
  ]);
});

Deno.test("a broken first line of JSONL costs only that line", async () => {
  for (const first of ["[INFO] started\n", '{"id":1,\r\n', '{"id":1,\n\n']) {
    assert.deepEqual(await fatesIn("a.jsonl", `${first}${A}\n${B}\n`), ["a.jsonl:1 failed: not valid JSON", "a", "b"]);
  }
});

Deno.test("JSON may be pandas' columns, a list that is not indented, or lines that end in commas", async () => {
  const columns = JSON.stringify({ id: { 0: "a", 1: "b" }, text: { 0: ROWS[0].text, 1: ROWS[1].text } });
  for (const json of [columns, `{"items": [\n${A},\n${B}\n]}`, `${A},\n${B},\n`]) {
    assert.deepEqual(await rowsOf("a.json", json), ROWS);
  }
});

Deno.test("in TSV without quoting, a text that opens with a quote does not take in the next rows", async () => {
  const texts = async (tsv) => (await rowsOf("a.tsv", `id\ttext\n${tsv}`)).map(({ text }) => text);
  assert.deepEqual(await texts('1\t"Wait\n2\tNo\n3\tSay "yes" now\n'), ['"Wait', "No", 'Say "yes" now']);
  assert.deepEqual(await texts('1\t"""Wait\n2\tNo"\n'), ['"Wait\n2\tNo']);
});

Deno.test("a misspelt column and a short row are named", async () => {
  assert.deepEqual(await fatesIn("a.csv", "key,text\n1,One\n", { columns: { id: "kee" } }), [
    'a.csv failed: no column is named "kee". Did you mean "key"?',
  ]);
  assert.deepEqual(await fatesIn("a.csv", "id,text\n1\n"), ["a.csv:1 failed: fewer cells than the header"]);
});

Deno.test("an address without a scheme still gives its site", async () => {
  const rows = await readPages(["Gazette.example/a", "pages/a.html"].map((url) => ({ url, text: "One" }))).toArray();
  assert.deepEqual(rows.map(({ site }) => site), ["gazette.example", undefined]);
});

Deno.test("a row's own date and language are never lost to their standard form", async () => {
  const read = async (name, value) => {
    const [{ id: _id, text: _text, ...rest }] = await readPages([{ text: "x", [name]: value }]).toArray();
    return rest;
  };
  for (const language of ["Old English", "Go", "Lua", "PHP", "C++", "N/A", "not known", "old"]) {
    assert.deepEqual(await read("language", language), { language });
  }
  assert.deepEqual(await read("language", "pt-BR"), { language: "pt", source_language: "pt-BR" });
  for (const date of ["March 2024", "1-5 March 2024"]) assert.deepEqual(await read("date", date), { date });
  assert.deepEqual(await read("date", "2024-03-25 23:30"), { date: "2024-03-25", source_date: "2024-03-25 23:30" });
  for (const date of ["1969-07-21", "21 July 1969", "19690721"]) {
    assert.deepEqual(await read("date", date), { date: "1969-07-21" });
  }
});

Deno.test("a page may be dated before 1980, but not at the start of Unix time", async () => {
  const dateOf = async (time) => {
    const html = `<meta property="article:published_time" content="${time}"><p>Men walk on the Moon.</p>`;
    return (await readPages([{ html }]).extract().toArray())[0].date;
  };
  assert.equal(await dateOf("1969-07-21T05:00:00Z"), "1969-07-21");
  assert.equal(await dateOf("1970-01-01T00:00:00Z"), undefined);
});

Deno.test("a row of data that holds the word text is not taken for the header", async () => {
  const tables = [
    "id,type,message\n1,photo,Look\n2,text,Late\n3,text,Early\n",
    "id,type,message\na,body,Look\nb,photo,Late\n",
    'id,type,message\n\n1,text,"Look\ntext\nhere"\n',
  ];
  for (const table of tables) {
    assert.match((await fatesIn("a.csv", table)).join(), /^a.csv skipped: no column .* among "id", "type", "message";/);
  }
  for (const title of ["Crawl, March", "Year,2024", "Source,Gazette\n"]) {
    assert.deepEqual(await fatesIn("a.csv", `${title}\nid,text\na,One\n`), ["a"]);
  }
});

Deno.test("a stray quote that takes in rows is warned of, with its line, and prose is not", async () => {
  const warningsOf = async (table) => {
    using folder = scratch({ "a.csv": table });
    return (await winnow(["extract", folder.path("a.csv")])).stderr.match(/line \d+: a quote .*? rows/g);
  };
  assert.deepEqual(await warningsOf('id,text\n1,"Fine\nso far"\n2,"Great phone\n3,Third\n4,It is 6"\n5,Fifth\n'), [
    "line 4: a quote opens a cell that holds 2 lines shaped like whole rows",
  ]);
  assert.equal(await warningsOf('id,text\n1,"Dear Ann,\nSadly, the ferry was late.\nYours, Bo"\n'), null);
});

Deno.test("a line break after the end of gzip costs no row, and a cut is still named", async () => {
  for (const packed of [gzipSync(`${A}\n${B}\n`), bytes(gzipSync(`${A}\n`), gzipSync(`${B}\n`))]) {
    for (const end of ["\n", "\r\n"]) assert.deepEqual(await fatesIn("a.jsonl.gz", bytes(packed, end)), ["a", "b"]);
    assert.match((await fatesIn("a.jsonl.gz", bytes(packed.subarray(0, -20), "\n"))).at(-1), /^a.jsonl.gz failed/);
  }
});
