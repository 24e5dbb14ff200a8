import { Buffer } from "node:buffer";
import { constants, crc32, createBrotliDecompress, gunzipSync, inflateRawSync, inflateSync } from "node:zlib";
import { LimitError, LIMITS } from "../core/limits.ts";
import { bytesUpTo, isGzip, overLimit, throughZlib, unzstd } from "./bytes.ts";

/** How much of a packed body to unpack. */
export interface BodyLimits {
  /** Past this many unpacked bytes, a `LimitError` is thrown. The default is `LIMITS.pageBytes`. */
  maxBytes?: number;
  /** Whether the body is known to be cut short, so that its start is wanted. By default that is an error. */
  isPart?: boolean;
}

/**
 * The body of an HTTP response without its `Content-Encoding`: gzip, deflate, Brotli or Zstandard. It throws if the
 * body is cut off, damaged or too large. A body that is a page already, as some crawlers store it, is left alone.
 */
export async function decodeBody(body: Uint8Array, contentEncoding = "", limits: BodyLimits = {}): Promise<Uint8Array> {
  const { maxBytes = LIMITS.pageBytes, isPart } = limits;
  for (const coding of contentEncoding.toLowerCase().match(/[\w-]+/g)?.slice(0, 4).reverse() ?? []) {
    if (isGzip(body)) body = gunzip(body, limits);
    else if (body.length === 0 || /^\s*<[!?a-z]/i.test(new TextDecoder().decode(body.subarray(0, 256)))) break;
    else if (coding === "deflate") body = inflate(body, limits);
    else if (coding === "br") body = await gathered(throughZlib([body], createBrotliDecompress()), maxBytes, isPart);
    else if (coding === "zstd") body = await gathered(unzstd([body], maxBytes), maxBytes, isPart);
  }
  return body;
}

/** Gzipped bytes, unpacked. Stray bytes after the end are passed over, as browsers do. */
export function gunzip(packed: Uint8Array, limits: BodyLimits = {}): Uint8Array {
  const bytes = Buffer.from(packed.buffer, packed.byteOffset, packed.length);
  // The last four bytes state the size. With room for all of it at once, zlib is a third faster.
  const stated = bytes.length < 18 ? 0 : bytes.readUInt32LE(bytes.length - 4);
  try {
    return inflated(gunzipSync, bytes, limits, Math.min(Math.max(stated + 64, 16_384), 2 ** 22));
  } catch (error) {
    // zlib takes stray bytes for a second member. The first one is whole if its checksum follows it.
    if (error instanceof LimitError || isGzip(bytes.subarray(-2))) throw error;
    const first = inflated(inflateRawSync, bytes.subarray(gzipHeaderLength(bytes)), limits);
    const trailer = Buffer.from(Uint32Array.of(crc32(first), first.length).buffer);
    const end = bytes.lastIndexOf(trailer);
    if (end < 0 || isGzip(bytes.subarray(end + trailer.length))) throw error;
    return first;
  }
}

/** By RFC 1952, flags announce an extra field, a name, a comment and a checksum, in that order. */
function gzipHeaderLength(bytes: Buffer): number {
  const flags = bytes[3];
  let length = flags & 4 ? 12 + bytes[10] + 256 * bytes[11] : 10;
  for (const flag of [8, 16]) if (flags & flag) length = bytes.indexOf(0, length) + 1;
  return flags & 2 ? length + 2 : length;
}

/** Servers send "deflate" both with and without its zlib header, which is a multiple of 31. */
function inflate(body: Uint8Array, limits: BodyLimits): Uint8Array {
  const hasHeader = (body[0] & 0x0f) === 8 && (body[0] * 256 + body[1]) % 31 === 0;
  return inflated(hasHeader ? inflateSync : inflateRawSync, body, limits);
}

function inflated(method: typeof inflateSync, bytes: Uint8Array, limits: BodyLimits, chunkSize?: number): Uint8Array {
  const { maxBytes = LIMITS.pageBytes, isPart } = limits;
  const finishFlush = isPart ? constants.Z_SYNC_FLUSH : constants.Z_FINISH;
  try {
    return method(bytes, { maxOutputLength: maxBytes, finishFlush, chunkSize });
  } catch (error) {
    throw error instanceof RangeError ? new LimitError(overLimit(maxBytes)) : error;
  }
}

async function gathered(chunks: AsyncIterable<Uint8Array>, maxBytes: number, isPart = false): Promise<Uint8Array> {
  async function* untilBreak(): AsyncGenerator<Uint8Array> {
    try {
      yield* chunks;
    } catch (error) {
      if (!isPart || error instanceof LimitError) throw error;
    }
  }
  const bytes = await bytesUpTo(untilBreak(), maxBytes);
  if (!bytes) throw new LimitError(overLimit(maxBytes));
  return bytes;
}
