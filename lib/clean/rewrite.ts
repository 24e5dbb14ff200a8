import { applyCuts, disjoint, editsOf, type SpanCut } from "../core/cuts.ts";
import type { Document } from "../core/document.ts";
import { applyEdits } from "../core/edits.ts";
import type { Revision } from "../core/step.ts";

/** A text with its cuts made. */
export function rewritten(text: string, cuts: readonly SpanCut[]): string {
  return applyEdits(text, editsOf(text, disjoint(cuts)));
}

/** The decision of a step that cuts a document's text and also changes its other fields. */
export function revision(document: Document, cuts: readonly SpanCut[], changes: Partial<Document>): Revision {
  const apart = disjoint(cuts);
  return { document: { ...applyCuts(document, apart), ...changes }, trace: () => ({ cuts: apart }) };
}

/** The least cut that makes `after` of `before`, which stands at `offset` in its text. */
export function difference(before: string, after: string, reason: string, offset = 0): SpanCut {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  // Two emoji may share either half.
  if (before.codePointAt(head - 1)! > 0xffff) head--;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (before.codePointAt(before.length - tail - 1)! > 0xffff) tail--;
  const span = { start: offset + head, end: offset + before.length - tail };
  return { span, replacement: after.slice(head, after.length - tail), reason };
}

/**
 * The cuts that make `after` of `before`, line by line and cell by cell where those can be paired, so that the blocks
 * of the text outlast the change.
 */
export function differences(before: string, after: string, reason: string): SpanCut[] {
  const [old, fresh] = [before, after].map((text) => text.split(/(?<=[\n\t])/));
  const cuts: SpanCut[] = [];
  let [from, freshFrom, offset] = [0, 0, 0];
  const change = (was: string, is: string): void => {
    if (was !== is) cuts.push(difference(was, is, reason, offset));
    offset += was.length;
  };
  const changeUpTo = (to: number, freshTo: number): void => {
    // Lines that were put in or taken out here are one change. As many lines as before were each rewritten.
    if (to - from !== freshTo - freshFrom) {
      change(old.slice(from, to).join(""), fresh.slice(freshFrom, freshTo).join(""));
    } else for (let line = from; line < to; line++) change(old[line], fresh[freshFrom + line - from]);
    [from, freshFrom] = [to, freshTo];
  };

  const freshLines = Map.groupBy(fresh.keys(), (line) => fresh[line].trimEnd());
  old.forEach((text, line) => {
    const same = freshLines.get(text.trimEnd());
    if (same?.length !== 1 || same[0] < freshFrom) return;
    changeUpTo(line, same[0]);
    changeUpTo(line + 1, same[0] + 1);
  });
  changeUpTo(old.length, fresh.length);
  return cuts;
}
