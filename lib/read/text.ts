import { Buffer, isUtf8 } from "node:buffer";
import { LIMITS } from "../core/limits.ts";
import type { Entry } from "../core/source.ts";
import { withStructure } from "../structure/parse.ts";
import { asUtf8, bytesUpTo, lines, NOT_UTF8, Pending } from "./bytes.ts";
import { extensionOf, type InputPlace } from "./formats.ts";
import type { ReadOptions } from "./options.ts";
import { BINARY, isBinary, PAGE_TOO_LARGE } from "./page.ts";
import { withNewlines } from "./row.ts";

/** Reads a file of plain text or Markdown as one document, or as one for each paragraph or line. */
export async function* readText(
  chunks: AsyncIterable<Uint8Array>,
  { name, origin }: InputPlace,
  { encoding, unit = "file" }: ReadOptions,
): AsyncGenerator<Entry> {
  const isMarkdown = ["md", "markdown"].includes(extensionOf(name));
  const entry = async (id: string, bytes: Uint8Array | undefined): Promise<Entry> => {
    if (!bytes) return { id, failed: PAGE_TOO_LARGE + (unit === "line" ? "" : '; part it with { unit: "line" }') };
    if (isBinary(bytes)) return { id, failed: BINARY };
    if (!isUtf8(bytes)) return { id, failed: NOT_UTF8 };
    const text = withNewlines(new TextDecoder().decode(bytes)).trimEnd();
    if (text === "") return { id, failed: "empty" };
    return { document: await withStructure({ id, origin, text }, isMarkdown) };
  };
  const bytes = asUtf8(chunks, encoding);
  if (unit === "file") return yield entry(name, await bytesUpTo(bytes, LIMITS.pageBytes));

  const pending = new Pending(LIMITS.pageBytes);
  let [number, first] = [0, 0];
  for await (const line of lines(bytes, LIMITS.pageBytes)) {
    number++;
    const isBlank = line?.every((byte) => byte <= 32);
    if (!isBlank) {
      if (pending.size === 0) first = number;
      else pending.add(Buffer.from("\n"));
      if (line) pending.add(line);
      else pending.size = Infinity;
    }
    if (pending.size > 0 && (isBlank || unit === "line")) yield entry(`${name}:${first}`, pending.take());
  }
  if (pending.size > 0) yield entry(`${name}:${first}`, pending.take());
}
