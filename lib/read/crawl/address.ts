import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";

/** A connection that the guard did not let through. */
export class AddressError extends Error {
  override name = "AddressError";
}

/** The kind of network that an IP address is on: "public", "private", "loopback", "linkLocal" and so on. */
export function networkOf(address: string): string {
  let parsed = ipaddr.process(address);
  // Networks without IPv4 reach all of it through this prefix (RFC 6052), so the embedded address decides.
  if (parsed instanceof ipaddr.IPv6 && parsed.match(ipaddr.IPv6.parseCIDR("64:ff9b::/96"))) {
    parsed = ipaddr.fromByteArray(parsed.toByteArray().slice(12));
  }
  const range = parsed.range();
  if (range === "uniqueLocal") return "private";
  if (range !== "unicast") return range;
  return parsed instanceof ipaddr.IPv6 && !parsed.match(ipaddr.IPv6.parseCIDR("2000::/3")) ? "reserved" : "public";
}

/**
 * Why a page on the network `from` may not lead to `address`, if it may not. It may lead to the public internet and
 * to its own kind of network. A URL that the user gave has no `from`, and may be anywhere.
 */
export function refusal(from: string | undefined, address: string): AddressError | undefined {
  const to = networkOf(address);
  if (from === undefined || to === "public" || to === from) return undefined;
  return new AddressError(`a ${from} site may not lead to the ${to} address ${address}`);
}

/** A DNS lookup for a socket, which connects to the very addresses checked here: there is no second answer to rebind. */
export function guardedLookup(from: string | undefined, resolve: LookupFunction = lookup): LookupFunction {
  return (hostname, options, answer) =>
    resolve(hostname, options, (error, found, family) => {
      if (error) return answer(error, "");
      const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
      const refused = addresses.map((address) => refusal(from, address)).find(Boolean);
      return refused ? answer(refused, "") : answer(null, found, family);
    });
}

/** A URL's host as a socket takes it: an IPv6 address has no brackets. */
export function bareHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

/** Throws if a URL's host is itself an address that `from` may not lead to. A socket does not look those up. */
export function checkLiteral(url: URL, from: string | undefined): void {
  const refused = isIP(bareHost(url)) ? refusal(from, bareHost(url)) : undefined;
  if (refused) throw refused;
}

/** Behind a proxy, the local DNS may never answer for outside names. */
const LOOKUP_WAIT_MS = 2000;

/**
 * The network of a host that a proxy will dial, as far as it can be seen from here. It throws if `from` may not lead
 * there. A name that does not resolve here counts as public, and is the proxy's to guard.
 */
export function visibleNetwork(url: URL, from: string | undefined): Promise<string> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve("public"), LOOKUP_WAIT_MS);
    guardedLookup(from)(bareHost(url), { all: true }, (error, found) => {
      clearTimeout(timer);
      if (error instanceof AddressError) reject(error);
      else resolve(error ? "public" : networkOf(typeof found === "string" ? found : found[0].address));
    });
  });
}
