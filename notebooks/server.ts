import { hash } from "node:crypto";

/** A web server for the lessons on crawling. */
export interface Server {
  /** Its address, such as "http://127.0.0.1:40123". */
  origin: string;
  /** What it answers for /robots.txt. */
  robots: string;
  /** Pages to serve in place of the folder's, by path. */
  edited: Record<string, string>;
  /** Each request so far. */
  log: { path: string; status: string }[];
}

/** Serves a folder to this computer alone, until the kernel stops. */
export function serve(folder: string): Server {
  const { addr } = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const path = new URL(request.url).pathname;
    const body = path === "/robots.txt"
      ? server.robots
      : server.edited[path] ?? await Deno.readFile(folder + path).catch(() => null);
    const etag = `"${hash("sha1", body ?? "")}"`;
    const status = body === null ? 404 : request.headers.get("if-none-match") === etag ? 304 : 200;
    const type = path.endsWith(".html") ? "text/html" : "text/plain";
    server.log.push({ path, status: String(status) });
    return new Response(status === 200 ? body : null, { status, headers: { "content-type": type, etag } });
  });
  const server: Server = { origin: `http://127.0.0.1:${addr.port}`, robots: "", edited: {}, log: [] };
  // The port changes at every run, and an archive's byte offsets with it, so both are left out of warnings.
  console.warn = (message: unknown): void =>
    console.log(String(message).replaceAll(server.origin, "").replace(/byte \d+/, "byte …"));
  return server;
}
