import { memoized } from "./memo.ts";

/** Where the items of a list stand in a larger table, which many lists share. */
interface Origin {
  table: readonly string[];
  numbers: Int32Array;
}

// Kept outside the lists, since those are sent to other threads and to the cache, where the table does not exist.
const origins = new WeakMap<readonly string[], Origin>();

/** The items of a table that have these numbers. The table may grow afterwards, but must not change. */
export function picked(table: readonly string[], numbers: Int32Array): string[] {
  // Unless it is filled first, V8 takes a list to have holes, and it takes three times as long to pack.
  const items = new Array<string>(numbers.length).fill("");
  for (let index = 0; index < numbers.length; index++) items[index] = table[numbers[index]];
  origins.set(items, { table, numbers });
  return items;
}

/**
 * Maps a list of words through `compute`, and remembers the answers. For a list that comes from {@link picked} they are
 * looked up by number, which is five times as quick as by word.
 */
export function listMemo(compute: (word: string) => string): (words: readonly string[]) => string[] {
  const byWord = memoized(compute);
  const byTable = new WeakMap<Origin["table"], string[]>();
  return (words) => {
    const origin = origins.get(words);
    if (!origin) return Array.from(words, (word) => byWord(word));
    const { table, numbers } = origin;
    const answers = byTable.getOrInsertComputed(table, () => []);
    answers.length = table.length;
    for (let index = 0; index < numbers.length; index++) answers[numbers[index]] ??= compute(words[index]);
    return picked(answers, numbers);
  };
}

/** A {@link listMemo} for answers from 1 to 255, which fit a table small enough for the processor's cache. */
export function byteMemo(compute: (word: string) => number): (words: readonly string[]) => Uint8Array {
  const byTable = new WeakMap<Origin["table"], Uint8Array<ArrayBuffer>>();
  return (words) => {
    const origin = origins.get(words);
    if (!origin) return new Uint8Array(words.map((word) => compute(word)));
    const { table, numbers } = origin;
    let answers = byTable.get(table) ?? new Uint8Array();
    if (answers.length < table.length) {
      byTable.set(table, answers = new Uint8Array(answers.buffer.transfer(2 * table.length)));
    }
    const results = new Uint8Array(words.length);
    for (let index = 0; index < words.length; index++) {
      results[index] = answers[numbers[index]] ||= compute(words[index]);
    }
    return results;
  };
}
