import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import net from "node:net";
import { deflateRawSync, gzipSync } from "node:zlib";
import { crawled, links, moved, type Route, serve, status, typed } from "./sites.ts";

/** A server on loopback that answers every request, robots.txt too, with these bytes. */
async function serveBytes(answer: (socket: net.Socket, path: string) => void) {
  const sockets = new Set<net.Socket>();
  const server = net.createServer((socket) => {
    sockets.add(socket.on("error", () => {}).on("data", (head) => answer(socket, String(head).split(" ")[1])));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    [Symbol.asyncDispose]: () => new Promise((resolve) => (sockets.forEach((s) => s.destroy()), server.close(resolve))),
  };
}

const OK = "HTTP/1.1 200 OK\r\n";
const ODD_ANSWERS = {
  "a space before a colon": `${OK}Content-Type : text/html\r\nContent-Length : 5\r\n\r\nhello`,
  "the same, in chunks": `${OK}Server : x\r\nTransfer-Encoding : chunked\r\n\r\n5\r\nhello\r\n0\r\n\r\n`,
  "a repeated length": `${OK}Content-Length: 5\r\nContent-Length: 5\r\n\r\nhello`,
  "a list of equal lengths": `${OK}Content-Length: 5, 5\r\n\r\nhello`,
  "a folded header": `${OK}Content-Type: text/html;\r\n charset=utf-8\r\nContent-Length: 5\r\n\r\nhello`,
  "bare line feeds": "HTTP/1.1 200 OK\nContent-Length: 5\n\nhello",
  "a line that is no header": `${OK}Warning in line 3\r\nX A: b\r\nContent-Length: 5\r\n\r\nhello`,
  "a control character": `${OK}X-A: b\x01c\r\nContent-Length: 5\r\n\r\nhello`,
  "bytes after the body": `${OK}Content-Length: 5\r\n\r\nhello\r\n<!-- cached -->`,
  "an interim answer": `HTTP/1.1 103 Early Hints\r\nLink : </a>\r\n\r\n${OK}Content-Length: 5\r\n\r\nhello`,
};

for (const [name, answer] of Object.entries(ODD_ANSWERS)) {
  Deno.test(`an answer with ${name} is read, on robots.txt too`, async () => {
    await using site = await serveBytes((socket) => socket.write(answer, "latin1"));
    assert.deepEqual((await crawled(site.url, { timeout: 5 })).pages.map(({ body }) => body), ["hello"]);
  });
}

Deno.test("a header that cannot be read is named, and a short body is not saved", async () => {
  const answers = [
    ["Content-Length: 5\r\nContent-Length: 6\r\nServer: x", /the header "Content-Length" is malformed/],
    ["Content-Length: five", /the header "Content-Length" is malformed/],
    ["Server : x\r\nContent-Length: 50", /the connection was reset/],
  ];
  for (const [headers, cause] of answers) {
    await using site = await serveBytes((socket) => socket.end(`${OK}${headers}\r\n\r\nhello`));
    await assert.rejects(crawled(site.url), cause);
  }
});

Deno.test("a body with no stated length is not saved when the time-out falls", async () => {
  for (const header of ["Server: x", "Server : x"]) {
    await using site = await serveBytes((socket, path) =>
      path === "/" ? socket.write(`${OK}${header}\r\n\r\n<p>Half`) : socket.end(`${OK}${header}\r\n\r\n`)
    );
    await assert.rejects(crawled(site.url, { timeout: 0.3 }), /1 failed, timed out/);
  }
});

Deno.test("raw deflate, and gzip with a newline after it, are unpacked", async () => {
  await using site = await serve({
    "/a": typed("text/html", deflateRawSync("hello"), { "content-encoding": "deflate" }),
    "/b": typed("text/html", Buffer.concat([gzipSync("hello"), Buffer.from("\n")]), { "content-encoding": "gzip" }),
  });
  assert.deepEqual((await crawled([`${site.url}/a`, `${site.url}/b`])).pages.map(({ body }) => body), [
    "hello",
    "hello",
  ]);
});

Deno.test("a redirect that sets a cookie and returns is followed, and one that never settles fails", async () => {
  const needs = (name: string, otherwise: Route, page = "page"): Route => (response, path) =>
    response.req.headers.cookie?.includes(`${name}=1`) ? response.end(page) : otherwise(response, path);
  const setting = (cookie: string, location: string) => status(302, { "set-cookie": `${cookie}; Path=/`, location });
  let count = 0;
  await using site = await serve({
    "/robots.txt": needs("r", setting("r=1", "/robots.txt"), "User-agent: *\nDisallow: /secret"),
    "/": needs("a", setting("a=1", "/"), links("/walled", "/restless", "/stuck", "/secret")),
    "/walled": needs("b", moved("/consent")),
    "/consent": setting("b=1", "/walled"),
    "/restless": (response, path) => setting(`n=${count++}`, path)(response, path),
    "/stuck": setting("c=1", "/stuck"),
  });
  const { paths, failed, skipped } = await crawled(site.url, { depth: 1, headers: { Cookie: "mine=1" } });
  assert.deepEqual([paths, Object.keys(skipped)], [["/", "/walled"], ["/secret"]]);
  assert.deepEqual(failed, { "/restless": "over 10 redirects", "/stuck": "a redirect loop" });
  assert.ok(site.requests.every(({ headers }) => headers.cookie.startsWith("mine=1")));
});

Deno.test("under constant 429s the pause keeps doubling from one URL to the next", async () => {
  await using site = await serve({
    "/a": status(429),
    "/b": (response) => void (site.routes["/b"] = "page", response.writeHead(429).end()),
  });
  await crawled([`${site.url}/a`, `${site.url}/b`]);
  // The pauses are 0.1, 0.2 and 0.4 s, and then 0.8 s, where a fresh start would give 0.1 s.
  const [refused, served] = site.requests.slice(-2);
  assert.ok(served.at - refused.at >= 790);
});
