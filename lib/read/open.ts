import { Buffer } from "node:buffer";
import type { InputFile } from "../core/source.ts";
import { CHUNK_BYTES, sliceOf } from "./bytes.ts";

/** An input file that can be read at any place. */
export interface OpenFile extends Disposable {
  /** Its size when it was listed. What is added later, perhaps by this very run, is not read. */
  size: number;
  /** `length` bytes from `start` on, or fewer at the end. */
  slice(start: number, length: number): Buffer;
  /** Is told how far {@link chunksIn} has read. */
  onBytes?(done: number): void;
}

/** Opens an input file. Declare the result with `using`. */
export async function openFile(input: InputFile, onBytes?: (done: number) => void): Promise<OpenFile> {
  if (input.url) return { ...bytesAsFile(await (await fetch(input.url)).bytes()), onBytes };
  const [file, size] = [Deno.openSync(input.path), input.bytes];
  return {
    size,
    onBytes,
    // A damaged archive may point past any place that a file system can seek to.
    slice: (start, length) => start < size ? sliceOf(file, start, Math.min(length, size - start)) : Buffer.alloc(0),
    [Symbol.dispose]: () => file.close(),
  };
}

/** Bytes in memory, as a file. */
export function bytesAsFile(bytes: Uint8Array): OpenFile {
  const slice = (start: number, length: number): Buffer => Buffer.from(bytes.subarray(start, start + length));
  return { size: bytes.length, slice, [Symbol.dispose]: () => {} };
}

/** A file's bytes from `start` to `end`, a chunk at a time. */
export async function* chunksIn(file: OpenFile, start = 0, end = file.size): AsyncGenerator<Uint8Array> {
  for (let chunk; start < end && (chunk = file.slice(start, Math.min(CHUNK_BYTES, end - start))).length > 0;) {
    start += chunk.length;
    file.onBytes?.(start);
    yield chunk;
  }
}
