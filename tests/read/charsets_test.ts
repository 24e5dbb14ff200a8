import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { readPages } from "winnow";
import { bytes, page, response, rowsOf } from "./files.ts";

const RUSSIAN = "Паром задержался на два часа, и пассажиры ждали его на причале.";
const JAPANESE = "フェリーは二時間遅れて、乗客は港で待ちました。";
const cyrillic = createSinglebyteEncoder("windows-1251");

Deno.test("a page with no label is read in its own charset", async () => {
  const pages = [
    [RUSSIAN, cyrillic],
    ["Le café a fermé, et les habitués étaient déçus.", createSinglebyteEncoder("windows-1252")],
    [JAPANESE, createMultibyteEncoder("shift_jis")],
    ["今天的渡轮晚了两个小时，乘客都在码头上等着。", createMultibyteEncoder("gbk")],
  ];
  for (const [text, encode] of pages) assert.equal((await rowsOf("a.html", encode(page(text))))[0].html, page(text));
});

Deno.test("a right meta outranks a false UTF-8 header", async () => {
  const html = `<meta charset="windows-1251">${page("Да")}`;
  const warc = response("http://a.example/", cyrillic(html), "200 OK\r\nContent-Type: text/html; charset=utf-8");
  assert.equal((await rowsOf("a.warc", warc))[0].html, html);
});

Deno.test("ISO-2022-JP is not taken for ASCII", async () => {
  const html = `<meta charset="iso-2022-jp">${page(JAPANESE)}`;
  assert.equal((await rowsOf("a.html", createMultibyteEncoder("iso-2022-jp")(html)))[0].html, html);
});

Deno.test("UTF-8 that is cut within a character stays UTF-8", async () => {
  assert.equal((await rowsOf("a.html", bytes("<p>Паром").subarray(0, -1)))[0].html, "<p>Паро\ufffd");
});

Deno.test("the encoding option applies to pages, in files and in archives", async () => {
  const html = `<meta charset="iso-8859-1">${page("Да")}`;
  for (
    const [name, content] of [["a.html", cyrillic(html)], ["a.warc", response("http://a.example/", cyrillic(html))]]
  ) {
    assert.equal((await rowsOf(name, content, { encoding: "windows-1251" }))[0].html, html);
  }
});

Deno.test("a text with many characters that could not be decoded is suspect", async () => {
  const texts = [Buffer.from(cyrillic(RUSSIAN)).toString(), "One stray \ufffd byte."];
  const rows = await readPages(texts.map((text) => ({ text }))).toArray();
  assert.deepEqual(rows.map(({ suspect }) => suspect), ["many characters could not be decoded", undefined]);
});

Deno.test("UTF-8 with a stray byte and no label stays UTF-8", async () => {
  const [{ html }] = await rowsOf("a.html", bytes("<p>Café ", Uint8Array.of(0xa9), " fermé</p>"));
  assert.equal(html, "<p>Café \ufffd fermé</p>");
});
