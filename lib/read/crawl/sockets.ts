import { Buffer } from "node:buffer";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { unescape } from "node:querystring";
import tls from "node:tls";
import { getProxyForUrl } from "proxy-from-env";
import { UsageError } from "../../core/errors.ts";
import { bareHost, guardedLookup } from "./address.ts";

/** The proxy that `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY` choose for a URL. */
export function proxyFor(url: URL): URL | undefined {
  // The library would give a bare HOST:PORT the page's scheme, where curl takes it for http.
  const named: string = getProxyForUrl(url);
  if (!named) return undefined;
  const isBare = !Object.values(Deno.env.toObject()).includes(named);
  const proxy = URL.parse(isBare ? named.replace(/^https:/, "http:") : named);
  if (proxy?.protocol === "http:" || proxy?.protocol === "https:") return proxy;
  throw new UsageError("The proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY must have the form http://HOST:PORT.");
}

/** The header that logs in to a proxy, if its URL has a user. */
export function proxyLogin({ username, password }: URL): Record<string, string> {
  const login = Buffer.from(unescape(`${username}:${password}`)).toString("base64");
  return username ? { "proxy-authorization": `Basic ${login}` } : {};
}

/** How to reach a URL. */
export interface Route {
  url: URL;
  proxy?: URL;
  /** The network of the page that led here. */
  from?: string;
}

/** A socket for requests to a URL. Through a proxy, https gets a tunnel, and http a socket to the proxy itself. */
export async function openSocket({ url, proxy, from }: Route, signal: AbortSignal): Promise<net.Socket> {
  const socket = !proxy
    ? connect(url, { lookup: guardedLookup(from) })
    : url.protocol === "https:"
    ? connect(url, { socket: await tunnel(url, proxy, signal) })
    : connect(proxy, {});
  try {
    await once(socket, socket instanceof tls.TLSSocket ? "secureConnect" : "connect", { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === "https:" ? 443 : 80);
}

function connect(url: URL, way: Pick<tls.ConnectionOptions, "lookup" | "socket">): net.Socket {
  const options = { host: bareHost(url), port: portOf(url), noDelay: true, ...way };
  if (url.protocol === "http:") return net.connect(options);
  return tls.connect({ ...options, servername: net.isIP(options.host) ? undefined : options.host });
}

async function tunnel(url: URL, proxy: URL, signal: AbortSignal): Promise<net.Socket> {
  const target = `${url.hostname}:${portOf(url)}`;
  const request = (proxy.protocol === "https:" ? https : http).request({
    host: bareHost(proxy),
    port: portOf(proxy),
    servername: net.isIP(bareHost(proxy)) ? "" : proxy.hostname,
    method: "CONNECT",
    path: target,
    headers: { host: target, ...proxyLogin(proxy) },
    agent: false,
    signal,
  });
  const [{ statusCode }, socket] = await once(request.end(), "connect");
  if (statusCode >= 200 && statusCode < 300) return socket;
  socket.destroy();
  throw new Error(`the proxy answered HTTP ${statusCode}`);
}
