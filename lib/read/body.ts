import { Buffer } from "node:buffer";
import { brotliDecompressSync, constants, crc32, gunzipSync, inflateRawSync, inflateSync } from "node:zlib";
import { LimitError, LIMITS } from "../core/limits.ts";
import { bytesUpTo, isGzip, overLimit, unzstd } from "./bytes.ts";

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
    else if (coding === "br") body = unbrotli(body, limits);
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
    if (error instanceof LimitError) throw error;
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

/** Deno's decoder does not notice a cut. So a byte is added, which it reads only if the data has not ended. */
function unbrotli(body: Uint8Array, { maxBytes = LIMITS.pageBytes, isPart }: BodyLimits): Uint8Array {
  const padded = Buffer.concat([body, Buffer.alloc(isPart ? 0 : 1)]);
  const { buffer, engine } = withinLimit(
    maxBytes,
    () => brotliDecompressSync(padded, { maxOutputLength: maxBytes, info: true }) as unknown as BrotliInfo,
  );
  if (engine.bytesWritten > body.length) throw new Error("cut off");
  return buffer;
}

interface BrotliInfo {
  buffer: Uint8Array;
  engine: { bytesWritten: number };
}

function inflated(method: typeof inflateSync, bytes: Uint8Array, limits: BodyLimits, chunkSize?: number): Uint8Array {
  const { maxBytes = LIMITS.pageBytes, isPart } = limits;
  const finishFlush = isPart ? constants.Z_SYNC_FLUSH : constants.Z_FINISH;
  return withinLimit(maxBytes, () => method(bytes, { maxOutputLength: maxBytes, finishFlush, chunkSize }));
}

function withinLimit<T>(maxBytes: number, unpack: () => T): T {
  try {
    return unpack();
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
