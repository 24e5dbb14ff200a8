import ipaddr from "ipaddr.js";
import { isIP } from "node:net";
import type { Span } from "../../core/span.ts";

const IPV4 = /(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)/g;
// A longer run of groups, such as a key's fingerprint, holds no address.
const IPV6 = /(?<!\w|\b[\da-f]{2,4}:)(?:[\da-f]{0,4}:){2,7}(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{0,4})(?!\w|:\w)/gi;
const BEFORE_NUMBERING = /(?:\b(?:version|ver|v|release|build|section|chapter|clause|firmware)|§)[.:]? ?$/i;
/** As in "Chrome/120.0.0.0". */
const BEFORE_PRODUCT_VERSION = /(?<![\w./])[A-Z][a-z][A-Za-z]*\/$/;
/** The ranges that are nobody's machine. "reserved" holds the addresses for documentation, and netmasks. */
const IMPERSONAL = new Set(["loopback", "unspecified", "broadcast", "multicast", "reserved"]);

function isSomebodys(address: string): boolean {
  return isIP(address) !== 0 && !IMPERSONAL.has(ipaddr.process(address).range());
}

/** Whether four numbers are a version or the number of a section. */
function isNumbering(text: string, { start, end }: Span): boolean {
  const before = text.slice(Math.max(0, start - 12), start);
  const opensHeading = /(?:^|\n)$/.test(before) && /^\.\s\p{Lu}/u.test(text.slice(end, end + 3));
  return BEFORE_NUMBERING.test(before) || BEFORE_PRODUCT_VERSION.test(before) ||
    (opensHeading && !/\d{3}/.test(text.slice(start, end)));
}

/** Whether an IPv4 address names a whole network, as "10.0.0.0/8" does and "10.0.0.7/8" does not. */
function isNetwork(text: string, { start, end }: Span): boolean {
  const prefix = /^\/(?:[12]?\d|30)\b/.exec(text.slice(end, end + 4))?.[0];
  const address = text.slice(start, end);
  return prefix !== undefined && String(ipaddr.IPv4.networkAddressFromCIDR(address + prefix)) === address;
}

/** The IP addresses in a text that can be somebody's. */
export function findIpAddresses(text: string): Span[] {
  const spans: Span[] = [];
  for (const { index: start, 0: address } of text.matchAll(IPV4)) {
    const span = { start, end: start + address.length };
    if (isSomebodys(address) && !isNumbering(text, span) && !isNetwork(text, span)) spans.push(span);
  }
  if (!/:[\da-f]{0,4}:/i.test(text)) return spans;
  for (const { index: start, 0: found } of text.matchAll(IPV6)) {
    const address = isIP(found) ? found : found.replace(/:$/, "");
    // Code has "a[1::2]" and "Face::add".
    const isCode = !/[\da-f]{4}/i.test(address) || !/\d/.test(address);
    if (!isCode && isSomebodys(address)) spans.push({ start, end: start + address.length });
  }
  return spans;
}
