import assert from "node:assert/strict";
import http from "node:http";
import net from "node:net";
import { Connections } from "../../../lib/read/crawl/request.ts";
import { run, scratch, winnow } from "../../support.ts";
import { links, readWarc, serve } from "./sites.ts";

/** A proxy on loopback. It answers plain requests itself, and tunnels only to `tunnelPort` on loopback. */
async function serveProxy(tunnelPort?: number) {
  const asked: string[] = [];
  const note = ({ method, url, headers }) =>
    asked.push(`${method} ${url} ${headers["proxy-authorization"] ?? ""}`.trim());
  const server = http.createServer((request, response) => {
    note(request);
    response.writeHead(200, { "content-type": "text/html" }).end(`${links("/a")} proxied`);
  }).on("connect", (request, socket) => {
    note(request);
    if (!tunnelPort) return socket.end("HTTP/1.1 407 Log in\r\n\r\n");
    const site = net.connect(tunnelPort, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    for (const end of [site, socket]) end.on("error", () => {}).on("close", () => (site.destroy(), socket.destroy()));
    socket.pipe(site).pipe(socket);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    host: `127.0.0.1:${server.address().port}`,
    asked,
    [Symbol.asyncDispose]: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

async function crawlWith(env: Record<string, string>, url: string) {
  using out = scratch();
  const args = ["crawl", url, "--depth=1", "--delay=0", "-o", out.path("a.warc")];
  const { code, stderr } = await winnow(args, { env: { NO_PROXY: "", no_proxy: "", ...env } });
  return { stderr, bodies: code === 0 ? (await readWarc(out.path("a.warc"))).map(({ body }) => body) : [] };
}

Deno.test("HTTP_PROXY is used with its login, unless NO_PROXY names the host", async () => {
  await using site = await serve({ "/": "direct" });
  await using proxy = await serveProxy();
  const HTTP_PROXY = `http://ann:p%40ss@${proxy.host}`;
  const { stderr } = await crawlWith({ HTTP_PROXY }, site.url);
  const expected = ["/robots.txt", "/", "/a"].map((path) => `GET ${site.url}${path} Basic ${btoa("ann:p@ss")}`);
  assert.deepEqual([proxy.asked, site.paths()], [expected, []]);
  assert.match(stderr, /through a proxy.*its to guard/);
  assert.deepEqual((await crawlWith({ HTTP_PROXY, NO_PROXY: "127.0.0.1" }, site.url)).bodies, ["direct"]);
});

Deno.test("HTTPS_PROXY gives a tunnel, in which the site's certificate is still checked", async () => {
  using keys = scratch();
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  const made = ["-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key", "-out", "cert", ...subject];
  await run("openssl", ["req", ...made, "-addext", "basicConstraints=CA:FALSE"], { cwd: keys.path() });
  const options = { hostname: "127.0.0.1", port: 0, key: keys.read("key"), cert: keys.read("cert"), onListen() {} };
  await using site = Deno.serve(options, () => new Response("secure", { headers: { "content-type": "text/html" } }));
  const [url, trust] = [`https://localhost:${site.addr.port}/`, { NODE_EXTRA_CA_CERTS: keys.path("cert") }];
  await using proxy = await serveProxy(site.addr.port);
  await using closed = await serveProxy();

  assert.deepEqual((await crawlWith(trust, url)).bodies, ["secure"]);
  assert.deepEqual((await crawlWith({ ...trust, HTTPS_PROXY: proxy.host }, url)).bodies, ["secure"]);
  assert.deepEqual(proxy.asked, [`CONNECT localhost:${site.addr.port}`]);
  assert.match(
    (await crawlWith({ HTTPS_PROXY: `http://${proxy.host}` }, url)).stderr,
    /No page was fetched.*certificate/i,
  );
  assert.match((await crawlWith({ HTTPS_PROXY: `http://${closed.host}` }, url)).stderr, /the proxy answered HTTP 407/);
});

Deno.test("through a proxy, a public page still cannot lead to an address that is visibly private", async () => {
  await using site = await serve({ "/": "inner" });
  await using proxy = await serveProxy();
  Deno.env.set("http_proxy", `http://${proxy.host}`);
  try {
    for (const url of [site.url, site.url.replace("127.0.0.1", "localhost")]) {
      const request = { url: new URL(url), from: "public", maxBytes: () => 100 };
      await assert.rejects(
        new Connections().get(request, new AbortController().signal),
        /may not lead to the loopback/,
      );
    }
  } finally {
    Deno.env.delete("http_proxy");
  }
  assert.deepEqual([proxy.asked, site.paths()], [[], []]);
});
