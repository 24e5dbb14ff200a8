import { PairTable } from "../../text/pair_table.ts";
import { fold, type WordList } from "../word_list.ts";

/** How much of a text's characters its n-grams of one length repeat, measured as datatrove does. */
export interface NgramShares {
  /** The share in the commonest n-gram, spaces included. */
  top: number;
  /** The share in n-grams that were seen before, without their spaces. */
  repeated: number;
}

const table = new PairTable();

/** The n-grams of one length that occur more than once: the word at which each starts, and its hash. */
interface Recurring {
  places: number[];
  hashes: number[];
}

/**
 * Gives the shares for each n from 2. An n-gram can recur only where the shorter one at its start does, so each length
 * looks at fewer places than the last.
 */
export function ngramShares(words: WordList, characters: number, spaceWidth: number): (n: number) => NgramShares {
  const shares: NgramShares[] = [];
  let recurring: Recurring | undefined;

  const lengthAt = (place: number, n: number): number => {
    let length = 0;
    for (let word = place; word < place + n; word++) length += words.ends[word] - words.starts[word];
    return length;
  };

  const measure = (n: number): NgramShares => {
    const { places, hashes, top, most } = recurring = lengthened(words, recurring ?? likelyStarts(words), n);
    table.clear(places.length);
    let [repeated, reached] = [0, 0];
    for (let index = 0; index < places.length; index++) {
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

/** The words at which a recurring pair may start. Most pairs occur once, and a count by hash rules them out cheaply. */
function likelyStarts({ hashes, size }: WordList): Recurring {
  const shift = Math.clz32(8 * size + 1);
  const counts = new Uint8ClampedArray(2 ** (32 - shift));
  const slotOf = (place: number): number =>
    Math.imul(Math.imul(hashes[place], 31) + hashes[place + 1] | 0, 0x9e3779b1) >>> shift;
  for (let place = 0; place + 1 < size; place++) counts[slotOf(place)]++;
  const starts: Recurring = { places: [], hashes: [] };
  for (let place = 0; place + 1 < size; place++) {
    if (counts[slotOf(place)] === 1) continue;
    starts.places.push(place);
    starts.hashes.push(hashes[place]);
  }
  return starts;
}

/** The recurring n-grams, from those that are a word shorter, with the place and the count of the commonest. */
function lengthened(
  words: WordList,
  shorter: Recurring,
  n: number,
): Recurring & { top: number; most: number } {
  const size = shorter.places.length;
  const longer = { places: [] as number[], hashes: [] as number[], top: 0, most: 0 };
  table.clear(size);
  // The first pass counts, and the second picks.
  for (let pass = 0; pass < 2; pass++) {
    for (let index = 0; index < size; index++) {
      const place = shorter.places[index];
      if (place + n > words.size) break;
      const head = shorter.hashes[index], last = words.hashes[place + n - 1];
      const count = pass === 0 ? table.add(head, last) : table.get(head, last);
      if (pass === 0 || count === 1) continue;
      longer.places.push(place);
      longer.hashes.push(fold(fold(n, head), last));
      if (count > longer.most) [longer.top, longer.most] = [place, count];
    }
  }
  return longer;
}
