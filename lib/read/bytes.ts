import { Buffer } from "node:buffer";
import type { Transform } from "node:stream";
import { createGunzip, type Zlib } from "node:zlib";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { messageOf } from "../core/errors.ts";
import { LimitError, LIMITS } from "../core/limits.ts";

/** How many bytes are read at a time. */
export const CHUNK_BYTES = 262_144;

/** Bytes, a chunk at a time. */
export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** An open file's bytes, a chunk at a time. */
export async function* chunksOf(file: Deno.FsFile): AsyncGenerator<Uint8Array> {
  while (true) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const count = file.readSync(chunk);
    if (count === null) return;
    yield chunk.subarray(0, count);
  }
}

/** `length` bytes of an open file from `start` on, or fewer at its end. */
export function sliceOf(file: Deno.FsFile, start: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  file.seekSync(start, Deno.SeekMode.Start);
  let done = 0;
  for (let count; done < length && (count = file.readSync(bytes.subarray(done)));) done += count;
  return bytes.subarray(0, done);
}

/** The first `count` bytes or more, where there are so many, and then all the bytes from the start. */
export async function peek(
  chunks: AsyncIterable<Uint8Array>,
  count: number,
): Promise<[head: Buffer, all: AsyncIterable<Uint8Array>]> {
  const source = chunks[Symbol.asyncIterator]();
  const taken: Uint8Array[] = [];
  let fault: unknown;
  try {
    for (let size = 0; size < count;) {
      const { done, value } = await source.next();
      if (done) break;
      size += taken[taken.push(value) - 1].length;
    }
  } catch (error) {
    // The bytes before a break still hold whole records.
    fault = error;
  }
  const head = Buffer.concat(taken);
  async function* all(): AsyncGenerator<Uint8Array> {
    if (head.length > 0) yield head;
    if (fault) throw fault;
    yield* { [Symbol.asyncIterator]: () => source };
  }
  return [head, all()];
}

/** Whether bytes start as gzip does. Names are no guide: browsers and servers unpack and pack without renaming. */
export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

// Deflate expands a thousandfold at most, so this bounds what one step can hold in memory.
const STEP_BYTES = 65_536;

/** The chunks through a zlib stream. Unlike a pipeline, it yields all that came before a break, and then throws. */
export async function* throughZlib(chunks: Chunks, stream: Transform): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  let fault: Error | undefined;
  let wake = (): void => {};
  stream.on("data", (chunk) => ready.push(chunk)).on("error", (error) => fault = error).on("close", () => wake());
  async function* after(act: (done: () => void) => void): AsyncGenerator<Uint8Array> {
    if (!stream.destroyed) await new Promise<void>((resolve) => act(wake = resolve));
    yield* ready.splice(0);
    if (fault) throw new Error(/unexpected end/.test(fault.message) ? "cut off" : `damaged (${fault.message})`);
  }
  try {
    for await (const chunk of chunks) {
      for (let at = 0; at < chunk.length; at += STEP_BYTES) {
        yield* after((done) => stream.write(chunk.subarray(at, at + STEP_BYTES), (error) => error || done()));
      }
    }
    yield* after(() => stream.end());
  } finally {
    stream.destroy();
  }
}

/**
 * The chunks through a stream that unpacks them. Past `freeBytes`, it throws if they grow more than the limit allows.
 */
export async function* unpacked(
  stored: AsyncIterable<Uint8Array>,
  stream: Transform & Zlib,
  freeBytes: number,
): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of throughZlib(stored, stream)) {
    checkExpansion(size += chunk.length, stream.bytesWritten, freeBytes);
    yield chunk;
  }
}

function checkExpansion(size: number, storedSize: number, freeBytes: number): void {
  if (size > Math.max(freeBytes, storedSize * LIMITS.expansion)) {
    throw new LimitError(`expands to over ${LIMITS.expansion} times its stored size`);
  }
}

/** Whether bytes start as Zstandard does: with a frame, or with one of the kind that readers skip. */
function isZstd(head: Buffer): boolean {
  return head.length >= 4 && (head.readUInt32LE() === 0xfd2fb528 || head.readUInt32LE() >>> 4 === 0x184d2a5);
}

/**
 * Zstandard, unpacked. Past `freeBytes`, it throws if the bytes grow more than the limit allows. Deno's own decoder
 * would end without an error after the first frame, or at a cut.
 */
export async function* unzstd(stored: Chunks, freeBytes: number): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  let [size, storedSize] = [0, 0];
  const decoder = new (await import("fzstd")).Decompress((chunk) => {
    checkExpansion(size += chunk.length, storedSize, freeBytes);
    ready.push(chunk);
  });
  function* push(chunk: Uint8Array, isLast: boolean): Generator<Uint8Array> {
    storedSize += chunk.length;
    try {
      decoder.push(chunk, isLast);
    } catch (error) {
      yield* ready;
      throw error instanceof LimitError ? error : new Error(isLast ? "cut off" : `damaged (${messageOf(error)})`);
    }
    yield* ready.splice(0);
  }
  for await (const chunk of stored) yield* push(chunk, false);
  yield* push(new Uint8Array(), true);
}

/** In a gzip file of several members, a stated size up to this is taken for the last member's trailer. */
const SMALL_MEMBER_BYTES = 2 ** 24;

/** Gzip, unpacked. zlib takes a line break after the end for a broken member, so that error is passed over. */
async function* gunzipped(stored: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let [size, trailer, isAtBreak] = [0, Buffer.alloc(0), false];
  async function* parted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of stored) {
      const end = chunk.findLastIndex((byte) => byte !== 10 && byte !== 13) + 1;
      trailer = Buffer.concat([trailer, chunk.subarray(Math.max(0, end - 4), end)]).subarray(-4);
      // zlib drops all the output of a write that fails, so trailing line breaks are written separately.
      isAtBreak = false;
      yield chunk.subarray(0, end);
      isAtBreak = end < chunk.length;
      yield chunk.subarray(end);
    }
  }
  try {
    for await (const chunk of unpacked(parted(), createGunzip({ chunkSize: CHUNK_BYTES }), LIMITS.lineBytes)) {
      size += chunk.length;
      yield chunk;
    }
  } catch (error) {
    // A complete member ends with its unpacked size. That tells it from a file that was cut just after a line break.
    const stated = isAtBreak && trailer.length === 4 ? trailer.readUInt32LE() : NaN;
    const isWhole = stated === size % 2 ** 32 || stated <= Math.min(size, SMALL_MEMBER_BYTES);
    if (!isWhole || error instanceof LimitError) throw error;
  }
}

/** The bytes, unpacked if they are gzip or Zstandard. */
export async function* decompressed(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const [head, all] = await peek(chunks, 4);
  if (isGzip(head)) yield* gunzipped(all);
  else yield* isZstd(head) ? unzstd(all, LIMITS.lineBytes) : all;
}

/** All the bytes, or nothing as soon as they pass `limit`. */
export async function bytesUpTo(chunks: AsyncIterable<Uint8Array>, limit: number): Promise<Uint8Array | undefined> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > limit) return undefined;
    parts.push(chunk);
  }
  return Buffer.concat(parts);
}

/** Why text that cannot be decoded is refused. */
export const NOT_UTF8 = 'not valid UTF-8; name its encoding, as in { encoding: "windows-1252" } or --encoding';

/** The bytes of a text file as UTF-8, without a byte order mark. */
export async function* asUtf8(chunks: AsyncIterable<Uint8Array>, encoding = "utf-8"): AsyncGenerator<Uint8Array> {
  const [head, all] = await peek(chunks, 3);
  const marked = getBOMEncoding(head);
  const decoder = new TextDecoder(marked ?? encoding);
  if (!marked && decoder.encoding === "utf-8") return yield* all;
  for await (const chunk of all) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** The bytes of one record, gathered across chunks. Past `limit` they are counted and not kept. */
export class Pending {
  #parts: Uint8Array[] = [];
  /** How many bytes have been added. */
  size = 0;

  constructor(readonly limit: number) {}

  /** Adds bytes to the record. */
  add(bytes: Uint8Array): void {
    if ((this.size += bytes.length) <= this.limit) this.#parts.push(bytes);
    else this.#parts = [];
  }

  /** Ends the record, and gives it unless it passed the limit. */
  take(): Uint8Array | undefined {
    const [parts, size] = [this.#parts, this.size];
    [this.#parts, this.size] = [[], 0];
    return size > this.limit ? undefined : parts.length === 1 ? parts[0] : Buffer.concat(parts);
  }
}

/** Each line without its "\n". A line of more than `limit` bytes comes as `undefined`. */
export async function* lines(chunks: AsyncIterable<Uint8Array>, limit: number): AsyncGenerator<Uint8Array | undefined> {
  const line = new Pending(limit);
  let ending: number | undefined;
  for await (const bytes of chunks) {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    // Excel for the Mac ends lines with a bare carriage return.
    ending ??= chunk.includes(10) ? 10 : chunk.subarray(0, -1).includes(13) ? 13 : undefined;
    let start = 0;
    for (let end; (end = chunk.indexOf(ending ?? 10, start)) >= 0; start = end + 1) {
      line.add(chunk.subarray(start, end));
      yield line.take();
    }
    line.add(chunk.subarray(start));
  }
  if (line.size > 0) yield line.take();
}

/** Why something past a limit on its bytes is refused. */
export function overLimit(limit: number): string {
  return `over the limit of ${limit / 2 ** 20} MiB`;
}
