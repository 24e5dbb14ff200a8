import type { Span } from "../core/span.ts";
import { universalTag } from "./tags.ts";

/** One string for each token. Tokens that are written alike share a value, but two values may still be equal. */
export interface Column {
  values: readonly string[];
  /** For each token, its index in `values`. */
  indices: Uint32Array;
}

/** A document's tokens, in columns. A dropped token stays, flagged, so that its neighbours keep their context. */
export interface Tokens {
  /** Where each token starts and ends in the text. */
  starts: Uint32Array;
  ends: Uint32Array;
  /** For each sentence, the index after its last token. */
  sentenceEnds: Uint32Array;
  /** 1 for a token that a step dropped, else 0. */
  dropped: Uint8Array;
  words: Column;
  /** For each of `words.values`, the form that word lists hold: in lower case, with its accents and apostrophes. */
  spellings: readonly string[];
  /** The language that the word steps take the text to be in. */
  language?: string;
  /** Penn Treebank tags, whichever `tagset` rows show. */
  tags?: Column;
  tagset?: "penn" | "universal";
  lemmas?: Column;
  stems?: Column;
}

/** The column that is exported and counted. */
export function finalForms(tokens: Tokens): Column {
  return tokens.stems ?? tokens.lemmas ?? tokens.words;
}

/** Calls `found` with each longest run of tokens, `from` up to `to`, that no sentence end or dropped word parts. */
export function forEachRun(tokens: Tokens, acrossGaps: boolean, found: (indices: number[]) => void): void {
  let token = 0;
  for (const end of tokens.sentenceEnds) {
    let run: number[] = [];
    for (; token < end; token++) {
      if (!tokens.dropped[token]) run.push(token);
      else if (!acrossGaps && run.length > 0) {
        found(run);
        run = [];
      }
    }
    if (run.length > 0) found(run);
  }
}

/** How many tokens are left. */
export function countTokens(tokens: Tokens): number {
  const { dropped } = tokens;
  let count = dropped.length;
  for (let token = 0; token < dropped.length; token++) count -= dropped[token];
  return count;
}

/** The tokens without those that start inside one of the spans, which are in order. */
export function withoutSpans(tokens: Tokens, spans: readonly Span[]): Tokens {
  const dropped = tokens.dropped.slice();
  let token = 0;
  for (const { start, end } of spans) {
    for (; token < dropped.length && tokens.starts[token] < end; token++) {
      if (tokens.starts[token] >= start) dropped[token] = 1;
    }
  }
  return { ...tokens, dropped };
}

/** The tags, in the tag set that was asked for. */
export function shownTags({ tags, tagset }: Tokens): Column | undefined {
  return tags && tagset === "universal" ? { ...tags, values: tags.values.map(universalTag) } : tags;
}

/** A column's strings for the tokens that are left, as a list for each sentence that has any. */
export function bySentence({ sentenceEnds, dropped }: Tokens, { values, indices }: Column): string[][] {
  const sentences: string[][] = [];
  let token = 0;
  for (const end of sentenceEnds) {
    const sentence: string[] = [];
    for (; token < end; token++) if (!dropped[token]) sentence.push(values[indices[token]]);
    if (sentence.length > 0) sentences.push(sentence);
  }
  return sentences;
}

/** The fields that tokens add to a row. */
export function tokenFields(tokens: Tokens): { tokens: string[][]; tags?: string[][] } {
  const tags = shownTags(tokens);
  return { tokens: bySentence(tokens, finalForms(tokens)), ...tags && { tags: bySentence(tokens, tags) } };
}
