import { Buffer, isUtf8 } from "node:buffer";
import { LIMITS } from "../core/limits.ts";
import type { Entry } from "../core/source.ts";
import { asUtf8, lines, NOT_UTF8 } from "./bytes.ts";
import type { InputPlace } from "./formats.ts";
import type { ReadOptions } from "./options.ts";
import { PAGE_TOO_LARGE } from "./page.ts";
import { rowEntry } from "./row.ts";

/** A document of CoNLL-U, while it is gathered. */
interface ConlluDocument {
  id?: string;
  texts: string[];
  tokens: string[][];
  tags: string[][];
  bytes: number;
  failed?: string;
}

/** Reads CoNLL-U: a document for each `# newdoc`. A token is its stem, else its lemma, else its form. */
export async function* readConllu(
  chunks: AsyncIterable<Uint8Array>,
  { name, origin }: InputPlace,
  { encoding }: ReadOptions,
): AsyncGenerator<Entry> {
  let number = 0;
  function* entryOf({ id, texts, tokens, tags, failed }: ConlluDocument): Generator<Entry> {
    if (!failed && tokens.length === 0) return;
    const fallbackId = `${name}:${++number}`;
    const isTagged = tags.some((sentence) => sentence.some((tag) => tag !== "_"));
    const row = { id, text: texts.join("\n"), tokens, ...isTagged && { tags } };
    yield failed ? { id: id ?? fallbackId, failed } : rowEntry(row, fallbackId, origin, {});
  }

  let document: ConlluDocument = { texts: [], tokens: [], tags: [], bytes: 0 };
  for await (const bytes of lines(asUtf8(chunks, encoding), LIMITS.lineBytes)) {
    const line = bytes ? Buffer.from(bytes).toString().trimEnd() : "";
    const opening = /^# newdoc(?: id = (.*))?$/.exec(line);
    if (opening) {
      yield* entryOf(document);
      // An id may hold no space, so the export escapes each.
      const id = opening[1]?.replace(/%(?:20|0[9AD])/g, decodeURIComponent);
      document = { id, texts: [], tokens: [], tags: [], bytes: 0 };
    }
    if (!bytes || (document.bytes += bytes.length) > 8 * LIMITS.pageBytes) document.failed = PAGE_TOO_LARGE;
    else if (!isUtf8(bytes)) document.failed = NOT_UTF8;
    if (!document.failed) addLine(document, line);
  }
  yield* entryOf(document);
}

function addLine({ texts, tokens, tags }: ConlluDocument, line: string): void {
  if (line.startsWith("# text = ")) texts.push(line.slice("# text = ".length));
  const [place, form, lemma = "_", universalTag = "_", tag = "_", , , , , misc = ""] = line.split("\t");
  // Lines numbered as "1-2" or "1.1" stand for no word of their own.
  if (!/^\d+$/.test(place) || form === undefined) return;
  if (place === "1" || tokens.length === 0) {
    tokens.push([]);
    tags.push([]);
  }
  const stem = /(?:^|\|)Stem=([^|]+)/.exec(misc)?.[1].replaceAll("\\p", "|");
  tokens.at(-1)!.push(stem ?? (lemma === "_" ? form.toLowerCase().replaceAll("’", "'") : lemma));
  tags.at(-1)!.push(tag === "_" ? universalTag : tag);
}
