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

/** The rest of the budget is left to bytes, which hold more in the same space. */
const UNPACKED_SHARE = 3 / 4;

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

  /** Counts a value that the caller keeps in memory itself. It returns false, and counts nothing, if room is short. */
  reserve(sizeOf: () => number): boolean {
    const room = this.budget * UNPACKED_SHARE - memoryInUse;
    const size = room > 0 ? sizeOf() : Infinity;
    if (size > room) return false;
    memoryInUse += size;
    this.#holdings.memory += size;
    return true;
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
