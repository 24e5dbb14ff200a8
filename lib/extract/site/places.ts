/**
 * An element's place in its site's template is a hash of its parent's place, its tag, and those of its class names and
 * ids that many of the site's pages have. So `article#post-17.post.tag-ferries` is in one place on every page.
 */
import type { ScannedPage } from "../scan/page.ts";
import { hashStep, Tag, TAG_NAMES } from "../scan/tags.ts";

/** A tree of elements, in which each comes after its parent. */
export interface NamedTree {
  parent: Int32Array;
  /** Each one's tag. One whose tag is 0 is in its parent's place. */
  tag: Int32Array;
  /** Each one's names are those from `nameStarts[n]` to `nameStarts[n + 1]` in the page's list of names. */
  nameStarts: Int32Array;
}

/** How many names of an element count, and how much of an attribute is read. */
export const MOST_NAMES = 6;
const VALUE_LENGTH = 120;

/** An element's tag for a {@link NamedTree}. The names of `html` and `body` tell of the page, and not of a place. */
export function placeTagOf({ elements }: ScannedPage, element: number): number {
  const tag = elements.tag[element];
  return element === 0 || tag === Tag.html || tag === Tag.body ? 0 : Math.min(tag, TAG_NAMES.length);
}

/** Writes the hashes of an element's id and classes to `names` from `length` on, and returns the new length. */
export function readNames(
  { bytes, elements }: ScannedPage,
  element: number,
  names: Int32Array,
  length: number,
): number {
  const limit = length + MOST_NAMES;
  if (elements.idAt[element] > 0) length = readValue(bytes, elements.idAt[element], names, length, length + 1);
  return elements.classAt[element] > 0 ? readValue(bytes, elements.classAt[element], names, length, limit) : length;
}

function readValue(bytes: Uint8Array, at: number, names: Int32Array, length: number, limit: number): number {
  const before = bytes[at - 1], isQuoted = before === 34 || before === 39;
  const last = Math.min(at + VALUE_LENGTH, bytes.length - 1);
  for (let name = 0; length < limit; at++) {
    const code = bytes[at], isEnd = at >= last || (isQuoted ? code === before : code <= 32 || code === 62);
    if (!isEnd && code > 32) name = hashStep(name, code);
    else if (name !== 0) [names[length++], name] = [name, 0];
    if (isEnd) break;
  }
  return length;
}

/** A name on a smaller share of the site's pages is not the template's. */
const LEAST_SHARE = 0.05;

/** The place of each element, given the page's list of `names` and, for each of those, how many `pages` have it. */
export function placesIn(tree: NamedTree, names: Int32Array, pagesWith: ArrayLike<number>, pages: number): Int32Array {
  const { parent, tag, nameStarts } = tree, places = new Int32Array(tag.length).fill(1, 0, 1);
  const least = Math.max(2, LEAST_SHARE * pages);
  for (let element = 1; element < tag.length; element++) {
    const from = nameStarts[element], to = nameStarts[element + 1];
    // A name that is much rarer than another of the same element, such as a post's category, would split its place.
    let needed = least, shape = tag[element];
    for (let name = from; name < to; name++) needed = Math.max(needed, pagesWith[name] / 2);
    for (let name = from; name < to; name++) if (pagesWith[name] >= needed) shape = shape + names[name] | 0;
    const above = places[parent[element]];
    places[element] = tag[element] === 0 ? above : Math.imul(above ^ above >>> 15, 0x2c1b3c6d) + shape | 1 << 30;
  }
  return places;
}
