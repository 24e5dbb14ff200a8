import { closeSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";

/** Bytes in a store. */
export interface StoredBytes {
  readonly length: number;
  /** False once they have gone to disk. */
  readonly isInMemory: boolean;
  /** All of the bytes, which the caller must not change. */
  read(): Uint8Array;
  /** Fills `target` with the bytes from `offset` on. */
  readInto(target: Uint8Array, offset: number): void;
  /** Overwrites the bytes from `offset` on. */
  write(bytes: Uint8Array, offset: number): void;
}

interface Holdings {
  memory: number;
  file?: number;
}

let memoryInUse = 0;

function release(holdings: Holdings): void {
  memoryInUse -= holdings.memory;
  if (holdings.file !== undefined) closeSync(holdings.file);
  Object.assign(holdings, { memory: 0, file: undefined });
}

// A table or a cached result may hold a store for as long as it lives.
const forgotten = new FinalizationRegistry(release);

/** Keeps bytes in memory while all stores together hold less than `budget`, and after that in a temporary file. */
export class SpillStore implements Disposable {
  readonly #holdings: Holdings = { memory: 0 };
  #fileLength = 0;

  constructor(readonly budget: number) {
    forgotten.register(this, this.#holdings);
  }

  /** How many bytes it holds. */
  get length(): number {
    return this.#holdings.memory + this.#fileLength;
  }

  /** Takes the bytes over. */
  put(bytes: Uint8Array): StoredBytes {
    const { length } = bytes;
    if (memoryInUse + length > this.budget) return this.#spill(bytes);
    memoryInUse += length;
    this.#holdings.memory += length;
    return {
      length,
      isInMemory: true,
      read: () => bytes,
      readInto: (target, offset) => target.set(bytes.subarray(offset, offset + target.length)),
      write: (part, offset) => bytes.set(part, offset),
    };
  }

  #spill(bytes: Uint8Array): StoredBytes {
    const [start, length] = [this.#fileLength, bytes.length];
    this.#fileLength += length;
    const stored: StoredBytes = {
      length,
      isInMemory: false,
      read: () => {
        const whole = new Uint8Array(length);
        stored.readInto(whole, 0);
        return whole;
      },
      readInto: (target, offset) => this.#move(readSync, target, start + offset),
      write: (part, offset) => this.#move(writeSync, part, start + offset),
    };
    stored.write(bytes, 0);
    return stored;
  }

  #move(
    transfer: (file: number, bytes: Uint8Array, offset: number, length: number, position: number) => number,
    bytes: Uint8Array,
    position: number,
  ): void {
    const file = this.#holdings.file ??= openNameless();
    for (let done = 0; done < bytes.length;) {
      const moved = transfer(file, bytes, done, bytes.length - done, position + done);
      if (moved === 0) throw new Error("A temporary file ended early.");
      done += moved;
    }
  }

  [Symbol.dispose](): void {
    release(this.#holdings);
  }
}

/** A file with no name goes when its process does, however that ends. */
function openNameless(): number {
  const path = Deno.makeTempFileSync({ prefix: "winnow-" });
  const file = openSync(path, "r+");
  unlinkSync(path);
  return file;
}
