import { Buffer, isUtf8 } from "node:buffer";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

// Deno's file functions take only names that are UTF-8, and wget leaves others when it mirrors an old site.
// WASI lists names as bytes, and `fetch` reads a file by the bytes of its address.

/** A name in a folder that is not UTF-8. */
export interface LegacyName {
  /** The name, read as Latin-1. */
  name: string;
  /** The `file:` address by which `fetch` reads it. */
  url: string;
  isFolder: boolean;
}

// The layout of a folder's listing, by the WASI specification (preview 1).
const ENTRY = { next: 0, nameLength: 16, kind: 20, name: 24 };
const [FOLDER_HANDLE, FOLDER_KIND] = [3, 3];
const [SIZE_AT, LISTING_AT, LISTING_BYTES] = [0, 8, 60_000];

/** The names in a folder that are not UTF-8. */
export function legacyNamesIn(folder: string): LegacyName[] {
  const base = pathToFileURL(join(folder, "/")).href;
  return [...listing(folder)].filter(({ bytes }) => !isUtf8(bytes)).map(({ bytes, kind }) => ({
    name: bytes.toString("latin1"),
    url: base + bytes.toString("hex").replace(/../g, "%$&"),
    isFolder: kind === FOLDER_KIND,
  }));
}

function* listing(folder: string): Generator<{ bytes: Buffer; kind: number }> {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const wasi = withoutWarnings(() =>
    new (process.getBuiltinModule("node:wasi").WASI)({ version: "preview1", preopens: { "/": folder } })
  );
  wasi.initialize({ exports: { memory } });
  const view = Buffer.from(memory.buffer);
  for (let next = 0n, size = LISTING_BYTES; size > LISTING_BYTES / 2;) {
    const fault = wasi.wasiImport.fd_readdir(FOLDER_HANDLE, LISTING_AT, LISTING_BYTES, next, SIZE_AT);
    if (fault) throw new Error("a name in it is not UTF-8");
    size = view.readUInt32LE(SIZE_AT);
    for (let rest = view.subarray(LISTING_AT, LISTING_AT + size); rest.length >= ENTRY.name;) {
      const end = ENTRY.name + rest.readUInt32LE(ENTRY.nameLength);
      if (end > rest.length) break;
      yield { bytes: Buffer.from(rest.subarray(ENTRY.name, end)), kind: rest[ENTRY.kind] };
      [next, rest] = [rest.readBigUInt64LE(ENTRY.next), rest.subarray(end)];
    }
  }
}

/** Loading WASI prints that it is experimental, which would only puzzle a user. */
function withoutWarnings<T>(load: () => T): T {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}
