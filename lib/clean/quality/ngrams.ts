import { PairTable } from "../../text/pair_table.ts";
import { fold, type WordList } from "../word_list.ts";

/** How much of a text's characters its n-grams of one length repeat, measured as datatrove does. */
export interface NgramShares {
  /** The share in the commonest n-gram, spaces included. */
  top: number;
  /** The share in n-grams that were seen before, without their spaces. */
  repeated: number;
}

// These serve page after page, since allocating them would cost as much as counting.
const table = new PairTable();
let pairCounts = new Uint8ClampedArray(0);
/** The n-grams of the length reached that occur more than once: the word at which each starts, and its hash. */
const recurring = { places: new Int32Array(0), hashes: new Int32Array(0), size: 0 };

/**
 * Gives the shares for each n from 2, until it is called for the next text. An n-gram can recur only where the shorter
 * one at its start does, so each length looks at fewer places than the last.
 */
export function ngramShares(words: WordList, characters: number, spaceWidth: number): (n: number) => NgramShares {
  const shares: NgramShares[] = [];

  const lengthAt = (place: number, n: number): number => {
    let length = 0;
    for (let word = place; word < place + n; word++) length += words.ends[word] - words.starts[word];
    return length;
  };

  const measure = (n: number): NgramShares => {
    if (n === 2) findLikelyStarts(words);
    const { top, most } = lengthen(words, n);
    const { places, hashes, size } = recurring;
    table.clear(size);
    let repeated = 0, reached = 0;
    for (let index = 0; index < size; index++) {
      if (places[index] < reached || table.add(hashes[index], 0) === 1) continue;
      repeated += lengthAt(places[index], n);
      reached = places[index] + n;
    }
    const inTop = most === 0 ? 0 : most * (lengthAt(top, n) + (n - 1) * spaceWidth);
    return { top: inTop / (characters || 1), repeated: repeated / (characters || 1) };
  };

  return (n) => {
    while (shares.length <= n - 2) shares.push(measure(shares.length + 2));
    return shares[n - 2];
  };
}

/** Lists the words at which a recurring pair may start. Most pairs occur once, and a count by hash rules them out. */
function findLikelyStarts({ hashes, size }: WordList): void {
  const shift = Math.clz32(8 * size + 1), slots = 2 ** (32 - shift);
  if (pairCounts.length < slots) {
    pairCounts = new Uint8ClampedArray(slots);
    [recurring.places, recurring.hashes] = [new Int32Array(slots / 8), new Int32Array(slots / 8)];
  }
  const counts = pairCounts.fill(0, 0, slots);
  const slotOf = (place: number): number =>
    Math.imul(Math.imul(hashes[place], 31) + hashes[place + 1] | 0, 0x9e3779b1) >>> shift;
  for (let place = 0; place + 1 < size; place++) counts[slotOf(place)]++;
  recurring.size = 0;
  for (let place = 0; place + 1 < size; place++) {
    if (counts[slotOf(place)] === 1) continue;
    recurring.places[recurring.size] = place;
    recurring.hashes[recurring.size++] = hashes[place];
  }
}

/** Adds a word to each listed n-gram, and keeps those that still recur. Gives the commonest's place and count. */
function lengthen(words: WordList, n: number): { top: number; most: number } {
  const { places, hashes } = recurring;
  let { size } = recurring;
  while (size > 0 && places[size - 1] + n > words.size) size--;
  table.clear(size);
  for (let index = 0; index < size; index++) table.add(hashes[index], words.hashes[places[index] + n - 1]);
  let top = 0, most = 0;
  recurring.size = 0;
  for (let index = 0; index < size; index++) {
    const place = places[index], head = hashes[index], last = words.hashes[place + n - 1];
    const count = table.get(head, last);
    if (count === 1) continue;
    places[recurring.size] = place;
    hashes[recurring.size++] = fold(fold(n, head), last);
    if (count > most) [top, most] = [place, count];
  }
  return { top, most };
}
