import type { Entry, ListedFile } from "../core/source.ts";
import { readArchive } from "./archive.ts";
import { jsonColumnsOf } from "./exports.ts";
import { formatOf, isPageInDisguise } from "./formats.ts";
import { chunksIn, type OpenFile, openFile } from "./open.ts";
import type { ReadOptions } from "./options.ts";
import { causeOf } from "./page.ts";
import { accounted, readStream } from "./stream.ts";

/** Everything in one file, in order. `onBytes` hears how much of the file has been read. Bad input never throws. */
export async function* readEntries(
  file: ListedFile,
  options: ReadOptions,
  onBytes?: (done: number) => void,
): AsyncGenerator<Entry> {
  const { name: id, skipped, failed } = file;
  const { encoding } = options;
  if (skipped) return yield { id, skipped };
  if (failed) return yield { id, failed };
  if (formatOf(id) === "html" && !file.url && !/\.zstd?$/i.test(id)) {
    return yield { id, file: encoding ? { ...file, encoding } : file };
  }
  try {
    using opened = await openFile(file, onBytes);
    for await (const entry of await entriesIn(opened, file, options)) {
      const isEncoded = encoding && "document" in entry && entry.document.html instanceof Uint8Array;
      yield isEncoded ? { ...entry, document: { ...entry.document, charset: encoding } } : entry;
    }
  } catch (error) {
    yield { id, failed: causeOf(error) };
  }
}

async function entriesIn(opened: OpenFile, file: ListedFile, options: ReadOptions): Promise<AsyncIterable<Entry>> {
  const { name } = file;
  switch (isPageInDisguise(name, opened.slice(0, 4096)) ? "html" : formatOf(name)) {
    case "parquet":
      return accounted((await import("./parquet.ts")).readParquet(opened, file, options), name);
    case "zip": {
      const { zipMembers } = await import("./zip.ts");
      return accounted(readArchive(() => zipMembers(opened), file, options), name);
    }
    case "tar": {
      const { tarMembers } = await import("./tar.ts");
      return accounted(readArchive(() => tarMembers(chunksIn(opened)), file, options), name);
    }
    case "csv":
      return readStream(chunksIn(opened), { ...file, jsonColumns: jsonColumnsOf(file.path) }, options);
    default:
      return readStream(chunksIn(opened), file, options);
  }
}
