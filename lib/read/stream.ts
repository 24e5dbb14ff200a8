import { LIMITS } from "../core/limits.ts";
import type { Entry } from "../core/source.ts";
import { bytesUpTo, decompressed, peek } from "./bytes.ts";
import {
  type Format,
  formatOf,
  type FormatReader,
  holdsMany,
  type InputPlace,
  isPageInDisguise,
  sniffFormat,
  unknownFormat,
} from "./formats.ts";
import type { ReadOptions } from "./options.ts";
import { causeOf, PAGE_TOO_LARGE, savedPage } from "./page.ts";
import { NO_CONTENT } from "./row.ts";

const READERS: Partial<Record<Format, () => Promise<FormatReader>>> = {
  html: () => Promise.resolve(readHtml),
  mhtml: async () => (await import("./mhtml.ts")).readMhtml,
  text: async () => (await import("./text.ts")).readText,
  json: async () => (await import("./json.ts")).readJson,
  csv: async () => (await import("./csv.ts")).readCsv,
  conllu: async () => (await import("./conllu.ts")).readConllu,
  warc: async () => (await import("./warc.ts")).readWarc,
};

/** Everything in the stored bytes of a file or of an archive's member. It never throws. */
export function readStream(
  stored: AsyncIterable<Uint8Array>,
  place: InputPlace,
  options: ReadOptions,
): AsyncIterable<Entry> {
  async function* entries(): AsyncGenerator<Entry> {
    const [head, chunks] = await peek(decompressed(stored), 4096);
    const isDivided = formatOf(place.name) === "text" && (options.unit ?? "file") !== "file";
    if (!isDivided && isPageInDisguise(place.name, head)) {
      // A file of rows is an origin of its own, and a page shares that of its folder.
      const origin = holdsMany(formatOf(place.name))
        ? place.origin.slice(0, -place.name.length - 1) || "."
        : place.origin;
      return yield* readHtml(chunks, { name: place.name, origin });
    }
    const format = formatOf(place.name) ?? sniffFormat(place.name, head);
    const load = format && READERS[format];
    if (load) yield* (await load())(chunks, place, options);
    else yield { id: place.name, skipped: format ? "can be read only once it is unpacked" : unknownFormat(place.name) };
  }
  return accounted(entries(), place.name);
}

async function* readHtml(chunks: AsyncIterable<Uint8Array>, place: InputPlace): AsyncGenerator<Entry> {
  const html = await bytesUpTo(chunks, LIMITS.pageBytes);
  yield html ? savedPage(html, place) : { id: place.name, failed: PAGE_TOO_LARGE };
}

// Rows without content are held back, up to this many, so that a file with no pages is reported once.
const MOST_HELD = 10_000;

/**
 * The entries of the file `id`. An error becomes a last, failed entry, and a file with no page becomes a skipped one.
 */
export async function* accounted(entries: AsyncIterable<Entry>, id: string): AsyncGenerator<Entry> {
  let held: { id: string; failed: string }[] | undefined = [];
  let count = 0;
  try {
    for await (const entry of entries) {
      count++;
      if (held && held.length < MOST_HELD && "failed" in entry && entry.failed.startsWith(NO_CONTENT)) {
        held.push(entry);
        continue;
      }
      if (held) yield* held;
      held = undefined;
      yield entry;
    }
    if (held) yield { id, skipped: held[0]?.failed ?? "holds no pages" };
  } catch (error) {
    yield* held ?? [];
    yield { id, failed: count > 0 ? `${causeOf(error)} after record ${count}` : causeOf(error) };
  }
}
