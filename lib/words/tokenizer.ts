import type { Cut } from "../core/cuts.ts";
import type { Tokens } from "../text/tokens.ts";
import { picked } from "./list_memo.ts";
import { simpleScanner, stripScanner } from "./scan/simple.ts";
import { Spans, type TokenScanner } from "./scan/spans.ts";
import { standardScanner } from "./scan/standard.ts";
import { opensQuotation, treebankScanner } from "./scan/treebank.ts";
import { faultOf, formsOf, type TokenRules } from "./token_rules.ts";
import { WordNumbers } from "./word_numbers.ts";

const QUOTE = 0x22;
/** The number of the two backticks that the Treebank writes for an opening quotation mark. */
const OPENING_QUOTE = 0;

// The flags of a written form.
const FAULTY = 1;
const RESPELT = 2;

/** What becomes of each written form met so far, by its number. */
class Words {
  readonly tokens: string[] = [];
  readonly spellings: string[] = [];
  readonly flags: number[] = [];
  readonly vocabulary = new WordNumbers((written) => this.#add(written));

  constructor(readonly rules: TokenRules) {
    this.#add("``");
  }

  #add(written: string): number {
    const { token, spelling } = formsOf(written, this.rules);
    this.flags.push((faultOf(token, this.rules) ? FAULTY : 0) | (token === spelling ? 0 : RESPELT));
    this.spellings.push(spelling);
    return this.tokens.push(token) - 1;
  }
}

/** Cuts texts into tokens. Each written form is worked out once, however many texts hold it. */
export class Tokenizer {
  readonly #rules: TokenRules;
  readonly #spans = new Spans();
  #words: Words;
  /** For each word's number, one more than its index among the present text's words. All zero between texts. */
  #places = new Int32Array(0);

  constructor(rules: TokenRules) {
    this.#rules = rules;
    this.#words = new Words(rules);
  }

  /** The tokens of a text whose sentences have these bounds. Those that break a rule are flagged as dropped. */
  tokens(text: string, bounds: Uint32Array, language?: string): Tokens {
    const sentenceEnds = new Uint32Array(bounds.length / 2);
    const numbers = this.#numbersOf(text, bounds, language, sentenceEnds);
    const { starts, ends, size } = this.#spans;
    const { dropped, words, spellings } = this.#columnsOf(numbers, size);
    return {
      starts: starts.slice(0, size),
      ends: ends.slice(0, size),
      sentenceEnds,
      dropped,
      words,
      spellings,
      language,
    };
  }

  /** Only the tokens that stay. For a short text this takes half as long. */
  list(text: string, bounds: Uint32Array, language?: string): string[] {
    const numbers = this.#numbersOf(text, bounds, language, []);
    const { tokens, flags } = this.#words;
    const kept: string[] = [];
    for (let token = 0; token < this.#spans.size; token++) {
      if (!(flags[numbers[token]] & FAULTY)) kept.push(tokens[numbers[token]]);
    }
    return kept;
  }

  /** Why each dropped token of a text went. */
  cuts({ starts, ends, dropped, words }: Tokens): Cut[] {
    const cuts: Cut[] = [];
    dropped.forEach((isDropped, token) => {
      if (!isDropped) return;
      const reason = faultOf(words.values[words.indices[token]], this.#rules)!;
      cuts.push({ span: { start: starts[token], end: ends[token] }, reason });
    });
    return cuts;
  }

  /** Finds a text's tokens and where its sentences end, and gives each token's number. */
  #numbersOf(
    text: string,
    bounds: Uint32Array,
    language: string | undefined,
    ends: Record<number, number>,
  ): Int32Array {
    const spans = this.#spans.open(text);
    const scan = scannerFor(this.#rules, language);
    for (let sentence = 0; 2 * sentence < bounds.length; sentence++) {
      scan(spans, bounds[2 * sentence], bounds[2 * sentence + 1]);
      ends[sentence] = spans.size;
    }
    if (this.#words.vocabulary.isFull) this.#words = new Words(this.#rules);
    const numbers = this.#words.vocabulary.numbersOf(spans);
    if (this.#rules.style === "treebank") markOpeningQuotes(spans, numbers);
    return numbers;
  }

  /** Gives the text a word list of its own, since a document goes to other threads without the tokenizer's. */
  #columnsOf(numbers: Int32Array, size: number): Pick<Tokens, "dropped" | "words" | "spellings"> {
    const { tokens, spellings, flags } = this.#words;
    if (this.#places.length < tokens.length) this.#places = new Int32Array(2 * tokens.length);
    const places = this.#places;
    const indices = new Uint32Array(size);
    let count = 0;
    // Whether a word is new cannot be predicted, so this loop has no branch. It gathers the new ones in `numbers`.
    for (let token = 0; token < size; token++) {
      const number = numbers[count] = numbers[token];
      const isNew = (places[number] - 1) >>> 31;
      count += isNew;
      indices[token] = (places[number] += isNew * count) - 1;
    }
    const distinct = numbers.slice(0, count);
    let anyFlags = 0;
    for (let index = 0; index < count; index++) {
      places[distinct[index]] = 0;
      anyFlags |= flags[distinct[index]];
    }
    const dropped = new Uint8Array(size);
    if (anyFlags & FAULTY) {
      for (let token = 0; token < size; token++) dropped[token] = flags[distinct[indices[token]]] & FAULTY;
    }
    const values = picked(tokens, distinct);
    return {
      dropped,
      words: { values, indices },
      spellings: anyFlags & RESPELT ? picked(spellings, distinct) : values,
    };
  }
}

function scannerFor({ style, punctuation, deaccent }: TokenRules, language: string | undefined): TokenScanner {
  if (style === "standard") return standardScanner(language, punctuation);
  if (style === "simple") return simpleScanner(deaccent);
  return style === "strip" ? stripScanner : treebankScanner;
}

function markOpeningQuotes({ text, codes, starts, size }: Spans, numbers: Int32Array): void {
  for (let token = 0; token < size; token++) {
    if (codes[starts[token]] === QUOTE && opensQuotation(text, starts[token])) numbers[token] = OPENING_QUOTE;
  }
}
