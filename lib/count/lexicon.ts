import type { Survey } from "../core/view.ts";
import { hashText } from "../text/hash.ts";
import { finalForms, type Tokens } from "../text/tokens.ts";
import { tokenize } from "../words/tokenize.ts";
import { byCodeUnit, grouped } from "./groups.ts";
import { PairTable } from "../text/pair_table.ts";

/** The words of some documents, numbered in the order met, with their counts. */
export class Lexicon {
  /** One more than each word's number, under its 64-bit hash. A `Map` of strings is far slower with fresh ones. */
  readonly #numbers = new PairTable();
  readonly #lastDocument: number[] = [];
  readonly words: string[] = [];
  readonly counts: number[] = [];
  /** How many documents hold each word. */
  readonly spread: number[] = [];
  /** How many tokens had been read when each word was first met, that one included. */
  readonly metAt: number[] = [];
  tokens = 0;
  documents = 0;
  /** How many different words the latest document has. */
  latestSize = 0;

  /** Counts the tokens that are left, and gives the number of each of their final forms' `values`. */
  add(tokens: Tokens): Int32Array {
    const { values, indices } = finalForms(tokens);
    const { dropped } = tokens;
    const numbers = new Int32Array(values.length).fill(-1);
    const own = new Uint32Array(values.length);
    let read = this.tokens;
    for (let token = 0; token < indices.length; token++) {
      if (dropped[token]) continue;
      read++;
      const index = indices[token];
      if (own[index]++ > 0) continue;
      const number = this.#numberOf(values[index]);
      numbers[index] = number < 0 ? this.#enter(values[index], read) : number;
    }
    this.tokens = read;
    this.documents++;
    this.latestSize = 0;
    for (let index = 0; index < own.length; index++) {
      const number = numbers[index];
      if (number < 0) continue;
      this.counts[number] += own[index];
      if (this.#lastDocument[number] === this.documents) continue;
      this.#lastDocument[number] = this.documents;
      this.spread[number]++;
      this.latestSize++;
    }
    return numbers;
  }

  /** A word's number, or -1. */
  #numberOf(word: string): number {
    const hash = hashText(word);
    return this.#numbers.get(hash[0], hash[1]) - 1;
  }

  #enter(word: string, read: number): number {
    this.#numbers.add(...hashText(word), this.words.length + 1);
    this.counts.push(0);
    this.spread.push(0);
    this.#lastDocument.push(0);
    this.metAt.push(read);
    return this.words.push(word) - 1;
  }

  /** How often a word occurs. */
  countOf(word: string): number {
    const number = this.#numberOf(word);
    return number < 0 ? 0 : this.counts[number];
  }

  /** How many documents hold a word. */
  spreadOf(word: string): number {
    const number = this.#numberOf(word);
    return number < 0 ? 0 : this.spread[number];
  }
}

/** The corpus with tokens: those of its own step, or those that it was read with, or else a plain `tokenize()`. */
export async function tokenized(survey: Survey): Promise<Survey> {
  return survey.steps.includes("tokenize") || await wasReadWithTokens(survey) ? survey : survey.followedBy(tokenize);
}

/** The first document without tokens settles it, so a corpus of plain text is hardly looked at. */
async function wasReadWithTokens(survey: Survey): Promise<boolean> {
  for await (const { tokens } of survey.documents()) if (!tokens) return false;
  return true;
}

/** The lexicon of each group, the largest or the earliest first. `counted` hears of each document, with what `add` gave. */
export async function lexiconsOf(
  survey: Survey,
  by: string | undefined,
  counted?: (tokens: Tokens, numbers: Int32Array, lexicon: Lexicon) => void,
): Promise<Map<string, Lexicon>> {
  const lexicons = new Map<string, Lexicon>(by === undefined ? [["", new Lexicon()]] : []);
  for await (const [group, { tokens }] of grouped(await tokenized(survey), by)) {
    const lexicon = lexicons.getOrInsertComputed(group, () => new Lexicon());
    const numbers = lexicon.add(tokens!);
    counted?.(tokens!, numbers, lexicon);
  }
  const order = ([a, one]: [string, Lexicon], [b, other]: [string, Lexicon]): number =>
    (by === "year" || by === "month" ? Number(a === "(none)") - Number(b === "(none)") : other.tokens - one.tokens) ||
    byCodeUnit(a, b);
  return new Map([...lexicons].sort(order));
}

/** The sum of a figure over the lexicons. */
export function totalOf(lexicons: ReadonlyMap<string, Lexicon>, figure: (lexicon: Lexicon) => number): number {
  return lexicons.values().reduce((sum, lexicon) => sum + figure(lexicon), 0);
}

/** For each word, the sum of a figure over the lexicons that have it. */
export function pooled(
  lexicons: ReadonlyMap<string, Lexicon>,
  figure: (lexicon: Lexicon, number: number) => number,
): Map<string, number> {
  const sums = new Map<string, number>();
  for (const lexicon of lexicons.values()) {
    lexicon.words.forEach((word, number) => sums.set(word, (sums.get(word) ?? 0) + figure(lexicon, number)));
  }
  return sums;
}
