import type { Document } from "../core/document.ts";
import type { Entry, InputFile } from "../core/source.ts";
import { readEntries } from "../read/entries.ts";
import type { ReadOptions } from "../read/options.ts";
import { formatOf, holdsMany } from "../read/formats.ts";
import type { InputBatch } from "./batch.ts";
import { UniqueIds } from "./unique_ids.ts";

/** The input, as it stood when a run began. */
export interface Source {
  /** The inputs, as they were typed. */
  names: readonly string[];
  /** Files, and entries that were given in memory, in input order. */
  parts: readonly (InputFile | Entry)[];
  options: ReadOptions;
  /** Equal for sources that give the same entries. */
  key: string;
}

/** A batch is about 25 ms of work: enough to be worth sending to a worker, and soon over when the user interrupts. */
const BATCH_WEIGHT = 4 * 2 ** 20;
/** A character of text, or a gzipped byte, is this much more work than a byte of HTML. */
const DENSE = 4;
const ENTRY_WEIGHT = 2048;

function weightOf(entry: Entry): number {
  if ("file" in entry) return ENTRY_WEIGHT + entry.file.bytes * (/\.gz$/i.test(entry.file.name) ? DENSE : 1);
  if ("document" in entry) {
    return ENTRY_WEIGHT + (entry.document.html?.length ?? 0) + entry.document.text.length * DENSE;
  }
  return ENTRY_WEIGHT;
}

/** Whether this part of a source is a file. */
export function isFile(part: InputFile | Entry): part is InputFile {
  return "path" in part;
}

/** The stored size of a source's files. */
export function storedBytes({ parts }: Source): number {
  return parts.filter(isFile).reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Whether the source may be a dataset that was exported with its tokens. */
export function mayHoldTokens({ parts }: Source): boolean {
  const hasTokens = ({ tokens, fields }: Document): boolean => tokens !== undefined || fields?.tokens !== undefined;
  return parts.some((part) =>
    isFile(part) ? holdsMany(formatOf(part.name)) : "document" in part && hasTokens(part.document)
  );
}

/** The id that an entry came with. */
export function idOf(entry: Entry): string {
  return "document" in entry ? entry.document.id : entry.id;
}

/** Whether an entry may become a row. An archive's redirect must not take the id from the page that follows it. */
export function claimsId(entry: Entry): boolean {
  return "document" in entry || "file" in entry;
}

/** The entry under another id. */
export function renamed(entry: Entry, id: string): Entry {
  if (id === idOf(entry)) return entry;
  return "document" in entry ? { ...entry, document: { ...entry.document, id } } : { ...entry, id };
}

/** An entry in memory serves every run, and its fields end up in the user's hands. */
function copyOf(entry: Entry): Entry {
  if (!("document" in entry) || !entry.document.fields) return entry;
  return { ...entry, document: { ...entry.document, fields: structuredClone(entry.document.fields) } };
}

/** The parts' entries in batches, with the ids that they came with. */
export async function* readBatches(
  { parts, options }: Pick<Source, "parts" | "options">,
  batchWeight: number = BATCH_WEIGHT,
): AsyncGenerator<InputBatch> {
  const sizeOf = (part: InputFile | Entry): number => isFile(part) ? part.bytes : weightOf(part);
  const total = parts.reduce((sum, part) => sum + sizeOf(part), 0);
  let entries: Entry[] = [];
  let [weight, before, pages] = [0, 0, 0];
  for (const part of parts) {
    let within = 0;
    for await (const entry of isFile(part) ? readEntries(part, options, (done) => within = done) : [copyOf(part)]) {
      entries.push(entry);
      pages++;
      weight += weightOf(entry);
      if (weight < batchWeight) continue;
      yield { entries, pages, share: (before + within) / total };
      [entries, weight] = [[], 0];
    }
    before += sizeOf(part);
  }
  if (entries.length > 0) yield { entries, pages, share: 1 };
}

/** The source's entries in batches, each with an id of its own. */
export async function* inputBatchesOf(source: Source): AsyncGenerator<InputBatch> {
  const ids = new UniqueIds();
  for await (const { entries, ...position } of readBatches(source)) {
    yield {
      entries: entries.map((entry) => claimsId(entry) ? renamed(entry, ids.claim(idOf(entry))) : entry),
      ...position,
    };
  }
}
