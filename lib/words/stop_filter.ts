import { isApostrophe, kindAt, LETTER } from "../text/characters.ts";
import { finalForms, type Tokens } from "../text/tokens.ts";
import { byteMemo } from "./list_memo.ts";
import { ELIDING_LANGUAGES } from "./scan/standard.ts";
import { negationsOf } from "../text/stop_lists.ts";

/** How a user changes a stop list. The words are spelt as tokens are. */
export interface StopChanges {
  add: readonly string[];
  keep: readonly string[];
  keepNegations: boolean;
}

// What becomes of the tokens that have a given spelling.
const STAYS = 1;
const GOES = 2;
/** These go only where they are a piece of a contraction: "won" in "won't", but not in "we won". */
const GOES_AS_CLITIC = 3;
const GOES_AS_NEGATED = 4;
/** A stop word that stays only where it is a piece of a contraction that is kept. */
const STAYS_AS_NEGATED = 5;

const CLITICS = ["s", "t", "d", "m", "ll", "re", "ve"];
/** What stands before "n't". */
const NEGATED = "ai ca wo sha do does did is are was were has have had could should would might must need".split(" ");

/** One language's stop words, as they apply to tokens of any style. */
export class StopFilter {
  /** The list, with the user's changes. */
  readonly words: ReadonlySet<string>;
  readonly #verdicts = new Map<string, number>();
  // An elided word, such as "l'", is always a function word.
  readonly #verdictsOf = byteMemo((spelling) =>
    this.#verdicts.get(spelling) ?? (this.#elides && /\p{L}'$/u.test(spelling) ? GOES : STAYS)
  );
  readonly #added: ReadonlySet<string>;
  readonly #kept: ReadonlySet<string>;
  readonly #elides: boolean;

  /** With no `language`, the words are matched as they are, and nothing is inferred about contractions. */
  constructor(listed: readonly string[], { add, keep, keepNegations }: StopChanges, language?: string) {
    const negations = [...negationsOf(language ?? "en"), ...NEGATED.map((verb) => `${verb}n't`)];
    this.#kept = new Set([...keep, ...keepNegations ? negations : []]);
    this.#added = new Set(add.filter((word) => !this.#kept.has(word)));
    this.words = new Set([...listed, ...add].filter((word) => !this.#kept.has(word)));
    this.#elides = ELIDING_LANGUAGES.has(language);
    for (const word of this.words) this.#verdicts.set(word, GOES);
    if (language === "en") this.#addContractions(keepNegations);
    for (const word of this.#kept) this.#verdicts.set(word, STAYS);
  }

  /** A stop word's contractions go too, whole or in the pieces that each style cuts them into. */
  #addContractions(keepNegations: boolean): void {
    const verdicts = this.#verdicts;
    const unlessListed = (word: string, verdict: number): unknown => verdicts.has(word) || verdicts.set(word, verdict);
    for (const clitic of CLITICS) {
      for (const host of ["", ...this.words]) verdicts.set(`${host}'${clitic}`, GOES);
      unlessListed(clitic, GOES_AS_CLITIC);
    }
    for (const verb of ["", ...NEGATED]) verdicts.set(`${verb}n't`, GOES);
    for (const verb of NEGATED) {
      unlessListed(verb, GOES_AS_NEGATED);
      // The "simple" style cuts "don't" into "don" and "t". There "don" carries the negation, so it stays with them.
      if (!keepNegations) unlessListed(`${verb}n`, GOES_AS_NEGATED);
      else if (verdicts.has(`${verb}n`)) verdicts.set(`${verb}n`, STAYS_AS_NEGATED);
    }
  }

  /** The tokens' flags, with those of the stop words set. */
  dropped(text: string, tokens: Tokens): Uint8Array {
    const { words: { values, indices }, spellings, starts, ends } = tokens;
    const verdicts = this.#verdictsOf(spellings);
    if (spellings !== values && this.#kept.size > 0) {
      for (const [index, value] of values.entries()) if (this.#kept.has(value)) verdicts[index] = STAYS;
    }
    const dropped = tokens.dropped.slice();
    for (let token = 0; token < dropped.length; token++) {
      const verdict = verdicts[indices[token]];
      if (verdict <= GOES) dropped[token] |= verdict - STAYS;
      else if (!dropped[token] && goesInContext(verdict, text, starts[token], ends[token])) dropped[token] = 1;
    }
    if (this.#added.size > 0) this.#dropAdded(tokens, dropped);
    return dropped;
  }

  /** Users add what they saw in a table of tokens, which may have been a lemma or a stem. */
  #dropAdded(tokens: Tokens, dropped: Uint8Array): void {
    const { words, spellings } = tokens;
    for (const { values, indices } of new Set([words, tokens.lemmas ?? words, finalForms(tokens)])) {
      const isAdded = values.map((value) => this.#added.has(value));
      indices.forEach((index, token) => {
        if (isAdded[index] && !this.#kept.has(spellings[words.indices[token]])) dropped[token] = 1;
      });
    }
  }
}

function goesInContext(verdict: number, text: string, start: number, end: number): boolean {
  if (verdict === GOES_AS_CLITIC) return isApostrophe(text, start - 1) && (kindAt(text, start - 2) & LETTER) !== 0;
  const isNegated = (isApostrophe(text, end) || isApostrophe(text, end + 1)) &&
    /^n?['’]t/i.test(text.slice(end, end + 3));
  return isNegated === (verdict === GOES_AS_NEGATED);
}
