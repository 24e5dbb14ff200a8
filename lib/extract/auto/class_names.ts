import { attributesOf, elementText, type ScannedPage } from "../scan/page.ts";
import { Flag, hashName, hashStep, Tag, TAG_NAMES } from "../scan/tags.ts";
import type { Boxes } from "./outline.ts";
import { integers } from "./scratch.ts";
import type { HashedTokens } from "./wording.ts";

/** The parts of a name are cut to this many letters, so that `comments` and `commentlist` are one token. */
export const STEM_LETTERS = 6;
/** Utility classes can run to hundreds of characters, and the telling names come first. */
const VALUE_LENGTH = 100;
const BOX_TOKENS = 24;

/** The token that stands for a tag. */
export function tagToken(name: string): number {
  return hashName(`<${name}>`);
}
const TAG_TOKENS = Int32Array.from(TAG_NAMES, tagToken);

/** The tokens of each box: its tag, and the names and their parts in `class`, `id` and `role`. */
export interface ClassNames extends HashedTokens {
  /** A hash of a box's tag and first class, which the cards of one list have in common. */
  shapes: Int32Array;
}

/** Reads the names of a page's boxes. */
export function readClassNames(page: ScannedPage, boxes: Boxes): ClassNames {
  const { bytes, elements: { tag, classAt, idAt, roleAt } } = page, { count } = boxes;
  const hashes = integers(count * BOX_TOKENS), starts = integers(count + 1), shapes = integers(count);
  let length = 0;
  for (let box = 1; box < count; box++) {
    const element = boxes.element[box], first = length, limit = first + BOX_TOKENS;
    hashes[length++] = TAG_TOKENS[tag[element] < TAG_TOKENS.length ? tag[element] : 0];
    if (classAt[element] > 0) length = readValue(bytes, classAt[element], hashes, length, limit - 6);
    shapes[box] = hashes[first] + (length > first + 1 ? hashes[first + 1] : 0);
    if (roleAt[element] > 0) length = readValue(bytes, roleAt[element], hashes, length, limit);
    if (idAt[element] > 0 && !isNamedAfterHeading(page, element)) {
      length = readValue(bytes, idAt[element], hashes, length, limit);
    }
    starts[box + 1] = length;
  }
  return { hashes, starts, shapes };
}

/** Adds the tokens of the attribute value at `at`: the stem of each part, and each name of several parts whole. */
function readValue(bytes: Uint8Array, at: number, hashes: Int32Array, length: number, limit: number): number {
  const before = bytes[at - 1], isQuoted = before === 34 || before === 39;
  const last = Math.min(at + VALUE_LENGTH, bytes.length - 1);
  let stem = 0, letters = 0, name = 0, parts = 0, previous = 0, firstPartEnd = 0;
  for (; length < limit - 1; at++) {
    const code = bytes[at];
    const isLetter = (code | 32) >= 97 && (code | 32) <= 122 && at < last;
    if (letters > 0 && (!isLetter || code < 97 && previous >= 97)) {
      if (letters > 1) hashes[length++] = stem;
      stem = letters = 0;
      if (parts++ === 0) firstPartEnd = length;
    }
    // A letter after a digit shows a generated name, such as "item:ad3fd1", whose parts only look like words.
    if (isLetter && parts > 0 && previous >= 48 && previous <= 57) length = firstPartEnd;
    previous = code;
    if (isLetter) {
      if (letters++ < STEM_LETTERS) stem = hashStep(stem, code);
      name = hashStep(name, code);
      continue;
    }
    const isEnd = at >= last || (isQuoted ? code === before : code <= 32 || code === 62);
    if (code > 32 && !isEnd) continue;
    if (parts > 1) hashes[length++] = ~name;
    if (isEnd) break;
    name = parts = 0;
  }
  return length;
}

/** Whether an element's id is only its heading spelled again, as in `<section id="share-of-migrants">`. */
function isNamedAfterHeading(page: ScannedPage, element: number): boolean {
  const { flags, tag, end, textStart, idAt } = page.elements;
  let heading = element;
  while (!(flags[heading] & Flag.heading) && heading < element + 3 && heading + 1 < end[element]) heading++;
  if (!(flags[heading] & Flag.heading) || textStart[heading] !== textStart[element]) return false;
  if (heading !== element && tag[element] !== Tag.section && tag[element] !== Tag.div) return false;
  const initial = page.text.charCodeAt(textStart[element]) | 32;
  if (initial >= 97 && initial !== (page.html.charCodeAt(idAt[element]) | 32)) return false;
  const parts = (text: string): string[] => text.slice(0, VALUE_LENGTH).toLowerCase().match(/\p{L}+/gu) ?? [];
  const id = parts(attributesOf(page, element).get("id") ?? "");
  // A lone word, such as "comments" over a heading "Comments", names the role as much as the heading.
  return (id.length > 1 || heading === element || tag[element] === Tag.section && id[0] !== "comments") &&
    id.join() === parts(elementText(page, heading)).join();
}
