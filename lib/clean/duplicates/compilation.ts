// Finds the pages that are made of other pages, such as a book's print.html. Each page gives the key of each of its
// paragraphs, and learns the smallest page of its site that holds it.
import { type Hash, mix } from "../../text/hash.ts";
import { fold, foldLow } from "../word_list.ts";
import type { Shingled } from "./shingles.ts";

/** A line of fewer words is a heading or a label, which tells nothing about where it came from. */
const PARAGRAPH_WORDS = 8;
const FEWEST_PARTS = 3;
/** A paragraph that is on more pages is the site's stock text, and not what some page has to say. */
const MOST_HOLDERS = 10;
/** A page with fewer words in its paragraphs is a stub, which any summary holds whole. */
const SMALLEST_PART = 20;
/** A compilation may have this share of its paragraphs' words to itself, as on its title page. */
const OWN_SHARE = 0.03;

/** A line that is long enough to be told from all others. */
export interface Paragraph {
  key: Hash;
  words: number;
}

/** The smallest page that holds a paragraph. */
export interface Holder {
  /** The hash of its id. */
  id: Hash;
  /** How many words its paragraphs have. */
  words: number;
  /** How many pages hold the paragraph. */
  holders: number;
}

/** A text's paragraphs, each once, with keys that only its own site shares. */
export function paragraphsOf({ text, words: { starts, hashes, size } }: Shingled, site: Hash): Paragraph[] {
  const paragraphs = new Map<number, Paragraph>();
  for (let word = 0; word < size;) {
    const first = word, lineEnd = text.indexOf("\n", starts[word]) >>> 0;
    let high = site[0] | 0, low = site[1] | 0;
    for (; word < size && starts[word] < lineEnd; word++) {
      high = fold(high, hashes[word]);
      low = foldLow(low, hashes[word]);
    }
    if (word - first >= PARAGRAPH_WORDS) paragraphs.set(high, { key: [mix(high), mix(low)], words: word - first });
  }
  return [...paragraphs.values()];
}

/**
 * The pages that a page is made of, the largest first, or none if it is not made of others. Nearly all its paragraphs
 * must be on far smaller pages, and most on pages that it holds whole: a manual page that shares its options with other
 * commands holds none of theirs whole.
 */
export function partsOf(
  paragraphWords: readonly number[],
  words: number,
  holderOf: (index: number) => Holder,
): Holder[] {
  const total = paragraphWords.reduce((sum, words) => sum + words, 0);
  if (total < words / 2) return [];
  const parts = new Map<number, Holder & { held: number }>();
  let [own, stock] = [0, 0];
  for (const [index, size] of paragraphWords.entries()) {
    const holder = holderOf(index);
    if (holder.holders > MOST_HOLDERS) stock += size;
    if (holder.words <= 0.75 * total) {
      parts.getOrInsertComputed(holder.id[0], () => ({ ...holder, held: 0 })).held += size;
    } else if ((own += size) > OWN_SHARE * total) return [];
  }
  const whole = [...parts.values()].filter(({ words, held }) => words >= SMALLEST_PART && held >= 0.9 * words);
  const inWholeParts = whole.reduce((sum, { held }) => sum + held, 0);
  if (whole.length < FEWEST_PARTS || inWholeParts < total / 2 || stock > total / 2) return [];
  return whole.sort((a, b) => b.words - a.words || a.id[0] - b.id[0]);
}
