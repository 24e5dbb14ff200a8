import { garbledReason } from "../core/decode.ts";
import { messageOf } from "../core/errors.ts";
import type { Entry } from "../core/source.ts";
import { withStructure } from "../structure/parse.ts";
import { withEarlierWork } from "./words.ts";

/**
 * An entry that was just read, ready for its first step: a text gets its blocks, and the tokens that were exported
 * with it. This is the costly part of reading, so it is left to whichever thread runs that step.
 */
export async function completed<E extends Entry>(entry: E): Promise<E | { id: string; failed: string }> {
  if (!("document" in entry) || entry.document.html !== undefined) return entry;
  const given = entry.document;
  try {
    const document = await withEarlierWork(given.structure ? given : await withStructure(given));
    const suspect = document.suspect ?? garbledReason(document.text);
    return { ...entry, document: suspect ? { ...document, suspect } : document };
  } catch (error) {
    return { id: given.id, failed: messageOf(error) };
  }
}
