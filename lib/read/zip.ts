import { Buffer } from "node:buffer";
import { crc32, createInflateRaw } from "node:zlib";
import type { UnzipDecoder, UnzipFile } from "fflate";
import yauzl from "yauzl";
import { type Member, memberName } from "./archive.ts";
import { peek, unpacked } from "./bytes.ts";
import { chunksIn, type OpenFile } from "./open.ts";

const [STORED, DEFLATED] = [0, 8];
/** A member up to this size is exempt from the limit on expansion. */
const HARMLESS_BYTES = 2 ** 20;

class ZipReader extends yauzl.RandomAccessReader {}

/** The files in a zip archive. */
export async function* zipMembers(file: OpenFile): AsyncGenerator<Member> {
  const reader = Object.assign(new ZipReader(), {
    read(buffer: Buffer, offset: number, length: number, position: number, done: (...result: unknown[]) => void): void {
      queueMicrotask(() => done(null, file.slice(position, length).copy(buffer, offset)));
    },
  });
  const settings = { decodeStrings: false, validateEntrySizes: false, autoClose: false };
  const zip = await yauzl.fromRandomAccessReaderPromise(reader, file.size, settings).catch(() => undefined);
  if (!zip) return yield* membersWithoutIndex(file, "cut off");
  const entries = await Array.fromAsync(zip.eachEntry()).catch(() => undefined);
  if (!entries) return yield* membersWithoutIndex(file, "its index is damaged");

  async function* content(entry: yauzl.Entry): AsyncGenerator<Uint8Array> {
    const { fileDataStart } = await zip!.readLocalFileHeaderPromise(entry, { minimal: true });
    const stored = chunksIn(file, fileDataStart, fileDataStart + entry.compressedSize);
    let checksum = 0;
    for await (const chunk of inflated(stored, entry.compressionMethod)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error("damaged (incorrect data check)");
  }
  for (const entry of entries) {
    const name = memberName(entry.fileNameRaw);
    const failed = entry.isEncrypted() ? "encrypted; unpack the archive first" : methodFault(entry.compressionMethod);
    if (!name.endsWith("/")) yield { name, failed, content: content(entry) };
  }
}

function methodFault(method: number): string | undefined {
  if (method !== STORED && method !== DEFLATED) {
    return "packed by a method other than Deflate; unpack the archive first";
  }
}

async function* inflated(stored: AsyncIterable<Uint8Array>, method: number): AsyncGenerator<Uint8Array> {
  const [head, all] = await peek(stored, 1);
  if (method === STORED || head.length === 0) yield* all;
  else yield* unpacked(all, createInflateRaw({ chunkSize: 65_536 }), HARMLESS_BYTES);
}

/** The members of an archive whose index is lost. fflate finds them from the front, and then `fault` is thrown. */
async function* membersWithoutIndex(file: OpenFile, fault: string): AsyncGenerator<Member> {
  const { Unzip, UnzipPassThrough } = await import("fflate");
  const found: { member: UnzipFile; chunks: Uint8Array[]; isWhole: boolean }[] = [];
  const unzip = new Unzip((member) => {
    const state = { member, chunks: [] as Uint8Array[], isWhole: false };
    found.push(state);
    member.ondata = (error, chunk, isLast) => {
      if (!error) state.chunks.push(chunk);
      state.isWhole = isLast;
    };
    if (!methodFault(member.compression)) member.start();
  });
  // Deflated members are passed on as they are, so that `inflated` can limit their size.
  unzip.register(
    class extends UnzipPassThrough implements UnzipDecoder {
      static override compression = DEFLATED;
    },
  );
  const stored = chunksIn(file);
  async function readMore(): Promise<boolean> {
    const { done, value } = await stored.next();
    if (!done) unzip.push(value);
    return !done;
  }
  async function* storedBytes(state: typeof found[number]): AsyncGenerator<Uint8Array> {
    do yield* state.chunks.splice(0); while (!state.isWhole && await readMore());
    if (!state.isWhole) throw new Error("cut off");
  }

  let count = 0;
  while (found.length > 0 || await readMore()) {
    const state = found.shift();
    if (!state || state.member.name.endsWith("/")) continue;
    const { name, compression } = state.member;
    count++;
    yield {
      // Without the flag for UTF-8, fflate gives the name's bytes as Latin-1.
      name: memberName(Buffer.from(name, /[\u0100-\uffff]/.test(name) ? "utf8" : "latin1")),
      failed: methodFault(compression),
      content: inflated(storedBytes(state), compression),
    };
    state.member.ondata = () => {};
  }
  throw new Error(count > 0 ? fault : `${fault}, or not a zip file`);
}
