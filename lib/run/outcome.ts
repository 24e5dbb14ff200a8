import { applyCuts, type Cut, disjoint, type SpanCut } from "../core/cuts.ts";
import type { Document } from "../core/document.ts";
import type { Span } from "../core/span.ts";
import type { Decision } from "../core/step.ts";
import { countTokens } from "../text/tokens.ts";
import { countWords } from "../text/words.ts";

/** The cuts that a step made, over the text that they refer to. */
export interface Trace {
  text: string;
  cuts: SpanCut[];
  kept: SpanCut[];
}

/** A decision, carried out: the document goes on, whole or as its `pieces`, or one cut dropped it. */
export type Outcome =
  | { dropped: Cut }
  | { dropped?: undefined; document: Document; pieces?: readonly Document[]; spared?: string; trace(): Trace };

/** Carries out a step's decision on a document. */
export function outcomeOf(input: Document, decision: Decision): Outcome {
  if ("pieces" in decision) {
    return { document: input, pieces: decision.pieces, trace: () => ({ text: input.text, cuts: [], kept: [] }) };
  }
  if ("document" in decision) {
    const trace = (): Trace => {
      const { text = input.text, cuts = [], kept = [] } = decision.trace?.(input) ?? {};
      return { text, cuts: disjoint(cuts), kept: disjoint(kept) };
    };
    return { document: decision.document, spared: decision.spared, trace };
  }
  const dropped = decision.find((cut) => !cut.span);
  if (dropped) return { dropped };
  const cuts = disjoint(decision);
  return { document: applyCuts(input, cuts), trace: () => ({ text: input.text, cuts, kept: [] }) };
}

/** A document's words or, once it has them, its tokens. */
export function wordsOf({ text, tokens }: Document): number {
  return tokens ? countTokens(tokens) : countWords(text);
}

/** How many of the input's words, or tokens, a cut of the traced text took. */
export function wordsCut({ tokens }: Document, text: string, { start, end }: Span): number {
  if (!tokens) return countWords(text, start, end);
  let [first, past] = [0, tokens.starts.length];
  while (first < past) {
    const middle = (first + past) >>> 1;
    if (tokens.starts[middle] < start) first = middle + 1;
    else past = middle;
  }
  let count = 0;
  for (let token = first; token < tokens.starts.length && tokens.starts[token] < end; token++) {
    if (!tokens.dropped[token]) count++;
  }
  return count;
}
