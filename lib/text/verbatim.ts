import type { Span } from "../core/span.ts";
import { blocksOf, type Structure } from "../core/structure.ts";

/** Code or a formula, whose signs are no punctuation. */
export interface Verbatim extends Span {
  /** Which of the two it is. */
  kind: "code" | "formula";
  /** Whether it is a block of its own, and not part of a line of prose. */
  isBlock: boolean;
}

/** A document's code and formulas, in order and apart. */
export function verbatimSpans(document: { text: string; structure?: Structure }): Verbatim[] {
  const spans: Verbatim[] = [];
  const add = ({ kind, start, end }: Span & { kind: string }, isBlock: boolean): void => {
    const isApart = spans.length === 0 || spans.at(-1)!.end <= start;
    if ((kind === "code" || kind === "formula") && isApart) spans.push({ kind, start, end, isBlock });
  };
  for (const block of document.structure ? blocksOf(document) : []) {
    add(block, true);
    for (const mark of block.marks) add(mark, false);
  }
  return spans;
}

/** The span that holds a place, among spans that are in order and apart. */
export function spanAt<S extends Span>(spans: readonly S[], at: number): S | undefined {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle].end <= at) low = middle + 1;
    else high = middle;
  }
  return low < spans.length && spans[low].start <= at ? spans[low] : undefined;
}
