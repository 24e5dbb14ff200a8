import { Buffer } from "node:buffer";
import http from "node:http";
import { LimitError, LIMITS } from "../../core/limits.ts";
import { decodeBody } from "../body.ts";
import { mediaTypeOf } from "../message.ts";
import { checkLiteral, networkOf, visibleNetwork } from "./address.ts";
import { openSocket, proxyFor, proxyLogin, type Route } from "./sockets.ts";
import type { RawResponse } from "./tolerant.ts";
import { webUrl } from "./urls.ts";

/** One GET. */
export interface Request {
  url: URL;
  /** The network of the page that led here. */
  from?: string;
  /** By their names in lower case. */
  headers?: Record<string, string>;
  /** How many bytes to read of a body of this media type. */
  maxBytes(type: string): number;
}

/** A page as it was served. */
export interface Served {
  /** By their names in lower case, without `Set-Cookie`. */
  headers: Record<string, string | undefined>;
  /** The media type in lower case, or "" where none was sent. */
  type: string;
  charset?: string;
  /** Decompressed. */
  body: Uint8Array;
}

/** A server's answer. Only a success has a body. */
export interface Reply extends Served {
  status: number;
  statusText: string;
  /** Each `Set-Cookie` header. */
  cookies: string[];
  /** Where a redirect leads. */
  location?: URL;
  /** The network of the address that answered. */
  network: string;
  /** Whether the body went on past `maxBytes`. */
  cut: boolean;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** One host's connections, kept open between requests. It uses node:http, as `fetch` cannot vet the address it dials. */
export class Connections {
  #agents = new Map<string, http.Agent>();
  #networksBehindProxy = new Map<string, string>();
  /** Set once node:http has refused an answer, so that the next try is read by the other parser. */
  #isMalformed = false;

  /** Sends one request and follows no redirect. */
  async get({ url, from, headers, maxBytes }: Request, signal: AbortSignal): Promise<Reply> {
    checkLiteral(url, from);
    const proxy = proxyFor(url);
    const pool = `${url.origin} ${from}`;
    if (proxy && !this.#networksBehindProxy.has(pool)) {
      this.#networksBehindProxy.set(pool, await visibleNetwork(url, from));
    }
    const isForwarded = proxy !== undefined && url.protocol === "http:";
    const path = isForwarded ? url.href : url.href.slice(url.origin.length);
    const sent = { host: url.host, "accept-encoding": "gzip, br", ...headers, ...isForwarded && proxyLogin(proxy) };
    const route = { url, proxy, from };
    const response = this.#isMalformed
      ? await (await import("./tolerant.ts")).getTolerantly(await openSocket(route, signal), path, sent, signal)
      : await this.#getStrictly(route, pool, { path, headers: sent, signal });

    const { status, statusText } = response;
    const fields = fieldsOf(response.rawHeaders);
    const { type, charset } = mediaTypeOf(fields.headers["content-type"]);
    // Headers are read as Latin-1, and servers put UTF-8 in this one.
    const target = REDIRECTS.has(status) && fields.headers.location;
    const location = target ? webUrl(Buffer.from(target, "latin1").toString(), url) : undefined;
    const network = this.#networksBehindProxy.get(pool) ?? networkOf(response.address);
    const content = await readBody(response, fields.headers["content-encoding"], status < 300 ? maxBytes(type) : 0);
    // A body with no stated length ends when its socket closes, even if it was our time-out that closed it.
    signal.throwIfAborted();
    return { status, statusText, ...fields, type, charset, location, network, ...content };
  }

  /** Closes every socket. A later request opens a new one. */
  close(): void {
    for (const agent of this.#agents.values()) agent.destroy();
    this.#agents.clear();
  }

  #getStrictly(route: Route, pool: string, options: http.RequestOptions): Promise<RawResponse> {
    // A socket opened for the user's own URL must not be reused for a link that could not have opened it.
    const agent = this.#agents.getOrInsertComputed(pool, () => new http.Agent({ keepAlive: true }));
    agent.createConnection = (_, done) =>
      void openSocket(route, options.signal!).then((socket) => done!(null, socket), done as (error: Error) => void);
    return new Promise((resolve, reject) => {
      let fault: Error | undefined;
      async function* bodyOf(response: http.IncomingMessage): AsyncGenerator<Uint8Array> {
        yield* response;
        // Only the request hears of a reset that ends a body with no stated length.
        if (fault) throw fault;
      }
      http.get(
        { ...options, agent, insecureHTTPParser: true, maxHeaderSize: LIMITS.headerBytes },
        (response) =>
          resolve({
            status: response.statusCode!,
            statusText: response.statusMessage ?? "",
            rawHeaders: response.rawHeaders,
            address: response.socket.remoteAddress!,
            body: bodyOf(response),
            abandon: () => response.complete ? response.resume() : response.destroy(),
          }),
      )
        .on("error", (error: NodeJS.ErrnoException) => {
          if (error.code?.startsWith("HPE_")) this.#isMalformed = true;
          reject(fault = error);
        })
        .on("close", () => reject(new Error("the connection closed with no answer")));
    });
  }
}

/** Headers that hold one value, of which the first counts. */
const SINGLE = new Set(["content-type", "location", "etag", "last-modified", "retry-after", "date"]);

/** The headers that are well formed, without control characters, so that they can be stored and sent back. */
function fieldsOf(rawHeaders: readonly string[]): Pick<Reply, "headers" | "cookies"> {
  const headers: Reply["headers"] = Object.create(null);
  const cookies: string[] = [];
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const name = rawHeaders[at].trim().toLowerCase();
    const value = rawHeaders[at + 1].replace(/[^ -~\x80-\xff]/g, " ").trim();
    if (name === "set-cookie") cookies.push(value);
    else if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) continue;
    else if (headers[name] === undefined) headers[name] = value;
    else if (!SINGLE.has(name)) headers[name] += `, ${value}`;
  }
  return { headers, cookies };
}

async function readBody(
  response: RawResponse,
  encoding: string | undefined,
  maxBytes: number,
): Promise<Pick<Reply, "body" | "cut">> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of maxBytes > 0 ? response.body : []) {
    chunks.push(chunk);
    if ((size += chunk.length) > maxBytes) break;
  }
  const isPart = size > maxBytes;
  if (isPart || maxBytes === 0) response.abandon();
  try {
    // The start of a long robots.txt is wanted, so that is unpacked past its own limit.
    const limits = { maxBytes: Math.max(maxBytes, LIMITS.pageBytes), isPart };
    const body = await decodeBody(Buffer.concat(chunks), encoding, limits);
    return { body: body.subarray(0, maxBytes), cut: isPart || body.length > maxBytes };
  } catch (error) {
    if (error instanceof LimitError) return { body: new Uint8Array(), cut: true };
    throw error;
  }
}
