import { Buffer } from "node:buffer";
import { extract } from "tar-stream";
import { messageOf } from "../core/errors.ts";
import { type Member, memberName } from "./archive.ts";
import { decompressed } from "./bytes.ts";

/** The files in a tar archive, which may be compressed. */
export async function* tarMembers(stored: AsyncIterable<Uint8Array>): AsyncGenerator<Member> {
  // Names are taken as Latin-1, which keeps their bytes.
  const tar = extract({ filenameEncoding: "latin1", allowUnknownFormat: true } as object);
  let fault: unknown;
  const explained = (error: unknown): unknown =>
    fault ?? new Error(/unexpected end/i.test(messageOf(error)) ? "cut off" : "damaged, or not a tar file");

  async function feed(): Promise<void> {
    let wake = (): void => {};
    tar.on("drain", () => wake()).on("close", () => wake());
    try {
      for await (const chunk of decompressed(stored)) {
        if (tar.destroying || tar.destroyed) return;
        if (!tar.write(chunk)) await new Promise<void>((resolve) => wake = resolve);
      }
    } catch (error) {
      // The members before the break are still whole, so the stream is ended and not destroyed.
      fault = error;
    }
    tar.end(undefined);
  }
  async function* contentOf(chunks: AsyncIterator<unknown>): AsyncGenerator<Uint8Array> {
    try {
      for (let next; !(next = await chunks.next()).done;) yield next.value as Uint8Array;
    } catch (error) {
      throw explained(error);
    }
  }

  const feeding = feed();
  try {
    for await (const file of tar) {
      const { name, type, pax } = file.header;
      const chunks = file[Symbol.asyncIterator]();
      const isUnicode = (pax as { path?: string } | null)?.path !== undefined;
      const content = contentOf(chunks);
      const skipped = type === "link" || type === "symlink" ? "a link to another file" : undefined;
      if (skipped || type === "file" || type === "contiguous-file") {
        yield { name: memberName(Buffer.from(name, isUnicode ? "utf8" : "latin1")), content, skipped };
      }
      while (!(await chunks.next()).done);
    }
  } catch (error) {
    throw explained(error);
  } finally {
    tar.destroy();
    await feeding;
  }
  if (fault) throw fault;
}
