import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { Zip, ZipDeflate, ZipPassThrough, zipSync } from "fflate";
import { pack } from "tar-stream";
import { LIMITS } from "winnow";
import { bytes, fatesIn, page, record, response, rowsOf } from "./files.ts";

const HTML = "200 OK\r\nContent-Type: text/html";

Deno.test("a WARC gives its pages, and accounts for its other responses", async () => {
  const records = [
    record("warcinfo", "", "software: test"),
    record("request", "<http://a.example/1>", "GET /1 HTTP/1.1\r\n\r\n"),
    response("<http://a.example/1>", page("WARC/1.0\r\n\r\n")),
    response("http://a.example/robots.txt", "User-agent: *", "200 OK\r\nContent-Type: text/plain"),
    response("http://a.example/gone", page("Gone"), "404 Not Found\r\nContent-Type: text/html"),
    response("http://a.example/a.png", "\x89PNG", "200 OK\r\nContent-Type: image/png"),
    response("http://a.example/untyped", page("Untyped"), "200 OK\r\nBad Header: ünï"),
    record("revisit", "http://a.example/2", ""),
    record("resource", "http://a.example/3", page("Three"), "Content-Type: text/html\r\n"),
    record("resource", "urn:X-wpull:log", "log", "Content-Type: text/plain\r\n"),
    record("resource", "urn:text:http://a.example/3", "Three", "Content-Type: text/plain\r\n"),
    record("resource", "metadata://gnu.org/software/wget/warc/wget.log", "log", "Content-Type: text/plain\r\n"),
  ];
  const forms = [bytes(...records), gzipSync(bytes(...records)), bytes(...records.map((one) => gzipSync(one)))];
  for (const form of forms) {
    assert.deepEqual(await fatesIn("a.warc.gz", form), [
      "http://a.example/1",
      "http://a.example/robots.txt skipped: rules for crawlers",
      "http://a.example/gone skipped: HTTP status 404",
      "http://a.example/a.png skipped: image/png is not a page",
      "http://a.example/untyped",
      "http://a.example/2 skipped: a revisit, with no content of its own",
      "http://a.example/3",
    ]);
  }
});

Deno.test("a body is decoded as it was served, or left alone if the crawler decoded it", async () => {
  const html = page("Привет");
  const chunked = (body) =>
    bytes(
      "5;x=y\r\n",
      body.subarray(0, 5),
      `\r\n${(body.length - 5).toString(16)}\r\n`,
      body.subarray(5),
      "\r\n0\r\n\r\n",
    );
  const served = [
    [chunked(bytes(html)), "\r\nTransfer-Encoding: chunked"],
    [chunked(gzipSync(html)), "\r\ntransfer-encoding: Chunked\r\ncontent-encoding: gzip"],
    [bytes(gzipSync(html), "\n"), "\r\nContent-Encoding: gzip"],
    [bytes(gzipSync(html), "\r\n<!-- 0.2 s -->"), "\r\nContent-Encoding: gzip"],
    [deflateSync(html), "\r\nContent-Encoding: deflate"],
    [deflateRawSync(html), "\r\nContent-Encoding: deflate"],
    [brotliCompressSync(html), "\r\nContent-Encoding: br"],
    [zstdCompressSync(html), "\r\nContent-Encoding: zstd"],
    [html, "\r\nTransfer-Encoding: chunked\r\nContent-Encoding: br"],
    [Buffer.from(page("\xcf\xf0\xe8\xe2\xe5\xf2"), "latin1"), '; Charset="windows-1251"'],
  ] as const;
  const warc = bytes(...served.map(([body, head], at) => response(`http://a.example/${at}`, body, HTML + head)));
  assert.deepEqual((await rowsOf("a.warc", warc)).map((row) => row.html), served.map(() => html));
});

Deno.test("a WET file gives text, with its address and language", async () => {
  const headers = "Content-Type: text/plain\r\nWARC-Identified-Content-Language: deu,eng\r\n";
  assert.deepEqual(
    await rowsOf("a.warc.wet.gz", gzipSync(record("conversion", "http://a.example/", "Grüße\n<p>", headers))),
    [
      { id: "http://a.example/", url: "http://a.example/", site: "a.example", language: "de", text: "Grüße\n<p>" },
    ],
  );
});

Deno.test("a WARC cut anywhere in a record gives those before it, and names the place", async () => {
  const [first, second] = ["1", "2"].map((name) => response(`http://a.example/${name}`, page(name)));
  for (let kept = 1; kept < second.length - 4; kept += 7) {
    const [whole, broken, ...rest] = await fatesIn("a.warc", bytes(first, second.subarray(0, kept)));
    assert.deepEqual([whole, rest], ["http://a.example/1", []]);
    assert.ok(broken.startsWith(`a.warc failed: cut off in the record at byte ${first.length}`), broken);
  }
  assert.deepEqual(await fatesIn("a.warc.gz", bytes(gzipSync(first), gzipSync(second).subarray(0, -14))), [
    "http://a.example/1",
    `a.warc.gz failed: cut off in the record at byte ${first.length} (http://a.example/2)`,
  ]);
});

Deno.test("a WARC is read on past damage, a bomb and an oversized record", async () => {
  const bomb = bytes(...Array(100).fill(gzipSync(Buffer.alloc(2 ** 20))));
  const warc = bytes(
    "not a record\nat all\n",
    response("http://a.example/bomb", bomb, `${HTML}\r\nContent-Encoding: gzip`),
    response("http://a.example/huge", Buffer.alloc(LIMITS.pageBytes + 2 ** 20, "a")),
    response("http://a.example/fine", page("Fine")),
  );
  assert.deepEqual(await fatesIn("a.warc", warc), [
    "a.warc at byte 0 failed: not a WARC record",
    "http://a.example/bomb failed: over the limit of 32 MiB",
    "http://a.example/huge failed: over the limit of 32 MiB",
    "http://a.example/fine",
  ]);
});

Deno.test("a page that its crawler cut short is kept, and flagged", async () => {
  const warc = record("response", "http://a.example/", `HTTP/1.1 ${HTML}\r\n\r\n<p>Sta`, "WARC-Truncated: length\r\n");
  assert.match((await rowsOf("a.warc", warc))[0].suspect, /only the start/);
});

const MEMBERS = {
  "gazette.example/é.html": bytes(page("One")),
  "empty.html": bytes(""),
  "__MACOSX/._a.html": bytes("\0"),
  "rows.jsonl.gz": gzipSync('{"id":"row","text":"Two"}'),
  "bomb.html": Buffer.alloc(2 ** 24, " "),
  "inner.zip": zipSync({}),
  "last.html": bytes(page("Last")),
};

Deno.test("a zip is read like a folder, with sizes before or after each member", async () => {
  const parts: Uint8Array[] = [];
  const streamed = new Zip((_error, part) => parts.push(part));
  for (const [name, content] of Object.entries(MEMBERS)) {
    const member = new ZipDeflate(name);
    streamed.add(member);
    member.push(content, true);
  }
  streamed.end();
  for (const zip of [zipSync(MEMBERS), bytes(...parts)]) {
    assert.deepEqual(await fatesIn("a.zip", zip), [
      "gazette.example/é.html",
      "empty.html failed: empty",
      "__MACOSX/._a.html skipped: hidden",
      "row",
      "bomb.html failed: expands to over 500 times its stored size",
      "inner.zip skipped: can be read only once it is unpacked",
      "last.html",
    ]);
  }
});

Deno.test("a cut-off zip gives its whole members, and names the one that broke", async () => {
  const zip = bytes(zipSync({ "a.html": bytes(page("One")), "b.html": bytes(page("Two")) }, { level: 0 }));
  assert.deepEqual(await fatesIn("a.zip", zip.subarray(0, zip.indexOf("Two"))), [
    "a.html",
    "b.html failed: cut off",
    "a.zip failed: cut off after record 2",
  ]);
  assert.deepEqual(await fatesIn("a.zip", zip.subarray(0, zip.indexOf("b.html"))), [
    "a.html",
    "a.zip failed: cut off after record 1",
  ]);
});

Deno.test("a zip member that is damaged, encrypted or lost is named, and the others are read", async () => {
  const whole = zipSync({ "a.html": bytes(page("One")), "b.html": bytes(page("Two")) }, { level: 0 });
  const withByte = (at, value) => bytes(whole).fill(value, at, at + 1);
  const cases = [
    [withByte(bytes(whole).indexOf("One"), "U"), ["a.html failed: damaged (incorrect data check)", "b.html"]],
    [withByte(bytes(whole).indexOf("PK\x01\x02") + 8, 1), [
      "a.html failed: encrypted; unpack the archive first",
      "b.html",
    ]],
    [withByte(0, 0), ["a.html failed: invalid local file header signature: 0x4034b00", "b.html"]],
    [bytes("Not a zip"), ["a.zip failed: cut off, or not a zip file"]],
  ];
  for (const [zip, fates] of cases) assert.deepEqual(await fatesIn("a.zip", zip), fates);
});

Deno.test("a saved page's frames are skipped in a zip too, though the page comes after them", async () => {
  const streamed = (members) => {
    const parts = [], zip = new Zip((_error, part) => parts.push(part));
    for (const [name, content] of Object.entries(members)) {
      const member = new ZipPassThrough(name);
      zip.add(member);
      member.push(content, true);
    }
    zip.end();
    return bytes(...parts);
  };
  const members = { "a_files/frame.html": bytes(page("Frame")), "a.html": bytes(page("One")) };
  const fates = ["a_files/frame.html skipped: the images and frames of a saved page", "a.html"];
  assert.deepEqual((await fatesIn("a.zip", streamed({ "inner.zip": streamed(members), ...members }))).slice(1), fates);
});

Deno.test("a zip that is cut off inside a member that is skipped still fails", async () => {
  const zip = bytes(zipSync({ "a.png": bytes("picture"), "b.html": bytes(page("Two")) }, { level: 0 }));
  const fates = await fatesIn("a.zip", zip.subarray(0, zip.indexOf("ture")));
  assert.equal(fates.at(-1), "a.zip failed: cut off after record 1");
});

Deno.test("a body that was cut off fails in every coding", async () => {
  const html = page(Array.from({ length: 3000 }, (_, at) => at * 7919 % 1000).join(" "));
  const packers = { gzip: gzipSync, deflate: deflateRawSync, br: brotliCompressSync, zstd: zstdCompressSync };
  for (const [coding, pack] of Object.entries(packers)) {
    const warc = response("http://a.example/", pack(html).subarray(0, -30), `${HTML}\r\nContent-Encoding: ${coding}`);
    assert.deepEqual(await fatesIn("a.warc", warc), ["http://a.example/ failed: cut off"], coding);
  }
});

Deno.test("Zstandard is read across frames, and a cut is named", async () => {
  const [a, b] = ["a", "b"].map((id) => zstdCompressSync(`{"id":"${id}","text":"One"}\n`));
  assert.deepEqual(await fatesIn("a.jsonl.zst", bytes(a, b)), ["a", "b"]);
  assert.deepEqual(await fatesIn("a.jsonl.zst", bytes(a, b.subarray(0, -4))), [
    "a",
    "a.jsonl.zst failed: cut off after record 1",
  ]);
});

async function tarOf(members, links = []) {
  const tar = pack();
  tar.entry({ name: "./folder", type: "directory" });
  for (const [name, content] of Object.entries(members)) tar.entry({ name }, content);
  for (const name of links) tar.entry({ name, type: "link", linkname: "a.html" });
  tar.finalize();
  return bytes(...await Array.fromAsync(tar));
}

Deno.test("a tar is read like a folder, packed or not", async () => {
  const tar = await tarOf({
    "./a_files/frame.html": page("Frame"),
    "./a.html": page("One"),
    "big.png": Buffer.alloc(2 ** 20),
    "ёлка.html": page("Two"),
    "rows.jsonl.gz": gzipSync('{"id":"row","text":"Three"}'),
  }, ["copy.html"]);
  const forms = { "a.tar": tar, "a.tar.gz": gzipSync(tar), "a.tgz": gzipSync(tar), "a.tar.zst": zstdCompressSync(tar) };
  for (const [name, content] of Object.entries(forms)) {
    assert.deepEqual(await fatesIn(name, content), [
      "a_files/frame.html skipped: the images and frames of a saved page",
      "a.html",
      "big.png skipped: .png is not a format that winnow reads",
      "ёлка.html",
      "row",
      "copy.html skipped: a link to another file",
    ]);
  }
});

Deno.test("a cut-off tar gives its whole members, and says that it broke", async () => {
  const tar = await tarOf({ "a.html": page("One"), "b.html": page("Two") });
  const cut = tar.subarray(0, tar.indexOf("Two"));
  for (const [name, content] of [["a.tar", cut], ["a.tgz", gzipSync(cut).subarray(0, -8)]]) {
    assert.deepEqual(await fatesIn(name, content), [
      "a.html",
      "b.html failed: cut off",
      `${name} failed: cut off after record 2`,
    ]);
  }
  assert.deepEqual(await fatesIn("a.tar", "x".repeat(2000)), ["a.tar failed: damaged, or not a tar file"]);
});

Deno.test("a WACZ gives the pages of its WARC files once", async () => {
  const wacz = zipSync({
    "datapackage.json": bytes("{}"),
    "pages/pages.jsonl": bytes('{"url":"http://a.example/","text":"One"}'),
    "archive/data.warc.gz": gzipSync(response("http://a.example/", page("One"))),
  });
  assert.deepEqual(await fatesIn("a.wacz", wacz), ["http://a.example/"]);
});

Deno.test("a zip whose index is damaged still gives its members", async () => {
  const zip = bytes(zipSync({ "a.html": bytes(page("One")), "b.html": bytes(page("Two")) }));
  zip.write("????", zip.lastIndexOf("PK\x01\x02"));
  assert.deepEqual(await fatesIn("a.zip", zip), [
    "a.html",
    "b.html",
    "a.zip failed: its index is damaged after record 2",
  ]);
});
