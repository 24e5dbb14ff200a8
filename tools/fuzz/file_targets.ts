import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import { zipSync } from "fflate";
import { readArchive } from "../../lib/read/archive.ts";
import { bytesAsFile } from "../../lib/read/open.ts";
import { parseRobots } from "../../lib/read/crawl/robots.ts";
import { readSitemap } from "../../lib/read/crawl/sitemap.ts";
import { tarMembers } from "../../lib/read/tar.ts";
import { accounted, readStream } from "../../lib/read/stream.ts";
import { zipMembers } from "../../lib/read/zip.ts";
import { type Random, stretchOf, type Target } from "./fuzz.ts";

const asBytes = (content: string | Uint8Array): string => Buffer.from(content).toString("latin1");
const BYTES = ["\r\n", "\n\n", "\r", " ", "\0", "\xff", "\xef\xbb\xbf", "9999999999", "-1", '"', "\\", ",", ":"];

/** A format of files. Whatever the bytes, everything is accounted for, and no cause is a fault of the program. */
function fileTarget(name: string, splinters: string[], make: (one: string, other: string) => string): Target {
  const place = { name, origin: "" };
  return {
    sample: (page, random) => make(stretchOf(page, 600, random), stretchOf(page, 600, random)),
    splinters: [...BYTES, ...splinters],
    async check(input, choice) {
      const bytes = Buffer.from(input, "latin1"), cut = choice % (bytes.length + 1);
      async function* chunks(): AsyncGenerator<Uint8Array> {
        yield* [bytes.subarray(0, cut), bytes.subarray(cut)].filter((chunk) => chunk.length > 0);
      }
      const entries = name.endsWith(".zip")
        ? accounted(readArchive(() => zipMembers(bytesAsFile(bytes)), place, {}), name)
        : name.endsWith(".tar")
        ? accounted(readArchive(() => tarMembers(chunks()), place, {}), name)
        : readStream(chunks(), place, { unit: choice % 2 ? "line" : "paragraph" });
      let count = 0;
      for await (const entry of entries) {
        count++;
        if ("failed" in entry) {
          assert.doesNotMatch(entry.failed, /^(?:Cannot |Invalid|Maximum)|^\S+ is not (?:a fun|iter)/);
        }
      }
      assert.ok(count > 0, "nothing is accounted for");
    },
  };
}

function response(path: string, headers: string, body: string): string {
  const block = `HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n${headers}\r\n${body}`;
  return `WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: <http://a.example/${path}>\r\n` +
    `Content-Length: ${block.length}\r\n\r\n${block}\r\n\r\n`;
}

function warcOf(one: string, other: string): string {
  const packed = asBytes(gzipSync(other)), chunked = `${packed.length.toString(16)}\r\n${packed}\r\n0\r\n\r\n`;
  return response("1", "", asBytes(one)) +
    response("2", "Transfer-Encoding: chunked\r\nContent-Encoding: gzip\r\n", chunked);
}

/** A member of a tar archive: a header of 512 bytes, then its content, padded to the same length. */
function tarred(name: string, content: string): string {
  const bytes = Buffer.from(content), header = Buffer.alloc(512);
  for (
    const [at, field] of [[0, name], [124, bytes.length.toString(8).padStart(11, "0")], [148, " ".repeat(8)], [
      156,
      "0",
    ]] as const
  ) header.write(field, at);
  header.write(`${header.reduce((sum, byte) => sum + byte).toString(8).padStart(6, "0")}\0`, 148);
  return asBytes(Buffer.concat([header, bytes], 512 + Math.ceil(bytes.length / 512) * 512));
}

function rowsOf(html: string, text: string): object[] {
  return [{ id: "a", html, text: "", date: "2024-03-05", language: "eng" }, { id: "b", text, tags: [1, { a: null }] }];
}

function pathsIn(page: string, random: Random): string[] {
  const links = page.slice(random(page.length)).matchAll(/href="(?:https?:\/\/[^/"]*)?(\/[^"<]{0,80})"/g).take(6);
  return ["/", ...links.map(([, path]) => path)];
}

const JSON_SPLINTERS = ["{", "}", "[", "]", "{}", '"a":', "NaN", "null", '"__proto__":{},', "12345678901234567890"];

/** The parsers of archives, of rows, and of what sites tell crawlers. */
export const FILE_TARGETS: Record<string, Target> = {
  warc: fileTarget("a.warc", ["WARC/1.0\r\n", "Content-Length: 0\r\n", "1\r\n", "a: b\r\n", "\x1f\x8b"], warcOf),
  zip: fileTarget(
    "a.zip",
    ["PK\x03\x04", "PK\x07\x08", "PK\x01\x02", "PK\x05\x06", "\xff\xff\xff\xff", "\0\0\0\0", "a/"],
    (one, other) => {
      const members = { "a/b.html": Buffer.from(one), "c.txt": [Buffer.from(other), { level: 0 }] };
      return asBytes(zipSync(members as never, { mtime: "2024-03-05" }));
    },
  ),
  tar: fileTarget(
    "a.tar",
    ["\0".repeat(512), "ustar", "77777777777"],
    (one, other) => tarred("a.html", one) + tarred("b.txt", other),
  ),
  mhtml: fileTarget(
    "a.mhtml",
    ["\n--B", "=", "=\r\n", "=3D", "boundary=", "Content-Transfer-Encoding: base64\n"],
    (one) =>
      'Content-Type: multipart/related;\n\tboundary="B"\n\n--B\nContent-Type: text/html\n' +
      `Content-Transfer-Encoding: quoted-printable\n\n${asBytes(one).replaceAll("=", "=3D")}\n--B--`,
  ),
  json: fileTarget("a.json", JSON_SPLINTERS, (...texts) => asBytes(JSON.stringify(rowsOf(...texts), null, 1))),
  jsonl: fileTarget(
    "a.jsonl",
    JSON_SPLINTERS,
    (...texts) => asBytes(rowsOf(...texts).map((row) => JSON.stringify(row)).join("\n")),
  ),
  csv: fileTarget(
    "a.csv",
    [";", "\t", "|", '""', "'", "'=", "text", "__proto__,"],
    (...texts) => asBytes(stringify(rowsOf(...texts), { header: true })),
  ),
  text: fileTarget("a.txt", ["\xff\xfe", "<html>"], (one, other) => asBytes(`${one}\n\n${other}`)),
  sitemap: {
    sample(page, random) {
      const entries = pathsIn(page, random).map((path) => `<url><loc>https://a.example${path}</loc></url>`);
      return `<?xml version="1.0"?><urlset>${entries.join("\n")}</urlset>`;
    },
    splinters: [
      "<",
      ">",
      "<url>",
      "</url>",
      "<loc>",
      "</loc>",
      "</x>",
      "<x:y a=b>",
      "<![CDATA[",
      "&",
      "%",
      "\n",
      "http://",
    ],
    check(text) {
      const { pages = [] } = readSitemap(Buffer.from(` ${text}`)) ?? {};
      assert.ok(pages.every(({ protocol }) => /^https?:$/.test(protocol)));
    },
  },
  robots: {
    sample: (page, random) => `User-agent: *\n${pathsIn(page, random).map((path) => `Disallow: ${path}`).join("\n")}`,
    splinters: [
      "*",
      "$",
      "%",
      "%2f",
      "?",
      "#",
      " ",
      "\n",
      "\r",
      "Allow: /",
      "User-agent: winnow\n",
      "Crawl-delay: ",
      "__proto__",
    ],
    check(text) {
      const robots = parseRobots(text.toWellFormed(), "https://a.example", "winnow");
      robots.allows(new URL("https://a.example/news/2024/a%20b?c=d"));
      assert.ok(!Number.isNaN(robots.delay));
    },
  },
};
