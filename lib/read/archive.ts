import { type Buffer, isUtf8 } from "node:buffer";
import type { Entry } from "../core/source.ts";
import { asideReason, mayHoldAssets } from "./asides.ts";
import { extensionOf, formatOf, holdsMany, type InputPlace } from "./formats.ts";
import type { ReadOptions } from "./options.ts";
import { readStream } from "./stream.ts";

/** A file in an archive. */
export interface Member {
  name: string;
  /** Its bytes, which can be read only until the next member is asked for. */
  content: AsyncIterable<Uint8Array>;
  /** Why it is no part of the corpus. */
  skipped?: string;
  /** Why it cannot be read. */
  failed?: string;
}

/** A member's name. Archives seldom say how it is encoded, and the Mac's archiver writes UTF-8 without saying so. */
export function memberName(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? "utf8" : "latin1").replaceAll("\\", "/").replace(/^(?:\.\/)+/, "");
}

/** Reads an archive like a folder, in its stored order. Each call of `members` goes through it from the start. */
export async function* readArchive(
  members: () => AsyncIterable<Member>,
  archive: InputPlace,
  options: ReadOptions,
): AsyncGenerator<Entry> {
  const isWacz = extensionOf(archive.name) === "wacz";
  let names: Set<string> | undefined;
  for await (const { name, content, failed, skipped: stated } of members()) {
    // Beside its WARC files, a WACZ holds their indexes, and a list that repeats the text of each page.
    if (isWacz && formatOf(name) !== "warc") continue;
    const parts = name.split("/");
    // A saved page may come after its folder of images. Only then is a second pass needed.
    if (parts.some(mayHoldAssets)) names ??= await namesOf(members());
    const skipped = stated ?? parts
      .map((part, depth) => asideReason(part, (sibling) => names!.has([...parts.slice(0, depth), sibling].join("/"))))
      .find((reason) => reason !== undefined);
    const origin = holdsMany(formatOf(name)) ? `${archive.origin}/${name}` : archive.origin;
    if (skipped) yield { id: name, skipped };
    else if (failed) yield { id: name, failed };
    else yield* readStream(content, { name, origin }, options);
  }
}

async function namesOf(members: AsyncIterable<Member>): Promise<Set<string>> {
  const names = new Set<string>();
  try {
    for await (const { name } of members) names.add(name);
  } catch {
    // The main pass reports the break when it gets there.
  }
  return names;
}
