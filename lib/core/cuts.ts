import { withoutSpans } from "../text/tokens.ts";
import type { Document } from "./document.ts";
import { applyEdits, type Edit, movedBlocks, spanMover } from "./edits.ts";
import type { Span } from "./span.ts";
import { blocksOf, packBlocks } from "./structure.ts";

/** One removal that a step decided on. */
export interface Cut {
  /** The stretch of the step's input text. Without it, the whole document goes. */
  span?: Span;
  /** The rule that was broken. The funnel groups by it, so it holds nothing particular to one page. */
  reason: string;
  /** What is particular to this cut, such as "on 14 of 20 pages". */
  detail?: string;
  /** Text to put in the span's place. */
  replacement?: string;
  /** The `idHash` of the document that was kept instead of this one. */
  twin?: number;
  /** A CSS selector for the place in the page where the cut text stood. */
  place?: string;
  /** Figures behind the decision, for the step's own table. */
  facts?: Readonly<Record<string, string | number>>;
}

/** A cut of part of the text. */
export type SpanCut = Cut & { span: Span };

/** The cuts in order and apart. Where two overlap, the earlier one has the shared text. */
export function disjoint(cuts: readonly Cut[]): SpanCut[] {
  const sorted = cuts.filter((cut): cut is SpanCut => cut.span !== undefined);
  sorted.sort((a, b) => a.span.start - b.span.start || b.span.end - a.span.end);
  const apart: SpanCut[] = [];
  let reached = 0;
  for (const cut of sorted) {
    const { start, end } = cut.span;
    if (start < reached && end <= reached) continue;
    apart.push(start < reached ? { ...cut, span: { start: reached, end } } : cut);
    reached = end;
  }
  return apart;
}

/** The edits that carry out disjoint cuts. Each also takes the space or the empty line that its removal would leave. */
export function editsOf(text: string, cuts: readonly SpanCut[]): Edit[] {
  const edits: Edit[] = [];
  for (let index = 0; index < cuts.length; index++) {
    let { start, end } = cuts[index].span;
    const { replacement } = cuts[index];
    if (replacement !== undefined) {
      edits.push({ start, end, replacement });
      continue;
    }
    const ceiling = (): number => cuts[index + 1]?.span.start ?? text.length;
    let after = skipSpace(text, end, ceiling());
    while (after === ceiling() && index + 1 < cuts.length && cuts[index + 1].replacement === undefined) {
      end = cuts[++index].span.end;
      after = skipSpace(text, end, ceiling());
    }
    const floor = edits.at(-1)?.end ?? 0;
    let before = start;
    while (before > floor && isSpace(text.charCodeAt(before - 1))) before--;
    const atEdge = before === 0 || after === text.length;
    const gap = gapLeft(text.slice(before, start), text.slice(start, end), text.slice(end, after));
    // The next line keeps its indentation, also when it becomes the first.
    const indentation = after < text.length && gap.includes("\n") ? gap.slice(gap.lastIndexOf("\n") + 1) : "";
    [start, end] = [before, after];
    edits.push({ start, end, replacement: atEdge ? indentation : gap });
  }
  return edits;
}

function isSpace(code: number): boolean {
  return code === 32 || code === 10 || code === 9 || code === 13;
}

function skipSpace(text: string, from: number, to: number): number {
  while (from < to && isSpace(text.charCodeAt(from))) from++;
  return from;
}

/** Of the white space round a removal, what stays: the widest break, so that lines are neither joined nor left empty. */
function gapLeft(before: string, removed: string, after: string): string {
  const breaks = (space: string): string => space.slice(space.indexOf("\n"), space.lastIndexOf("\n") + 1);
  const [above, below] = [breaks(before), breaks(after)];
  if (below) return (above.length > below.length ? above : below) + after.slice(after.lastIndexOf("\n") + 1);
  if (above) return before.slice(before.indexOf("\n"));
  if (removed.includes("\n")) return "\n";
  // Tabs part table cells, and an emptied cell keeps its column.
  if (before.includes("\t") || after.includes("\t")) return (before + after).replaceAll(" ", "");
  return before || after || (removed === removed.trim() ? "" : " ");
}

/** The document without its disjoint cuts. Once it has tokens they are what goes, so that each keeps its place. */
export function applyCuts(document: Document, cuts: readonly SpanCut[]): Document {
  if (cuts.length === 0) return document;
  if (document.tokens) return { ...document, tokens: withoutSpans(document.tokens, cuts.map((cut) => cut.span)) };
  const edits = editsOf(document.text, cuts);
  const { structure, sentences } = document;
  const text = applyEdits(document.text, edits);
  return {
    ...document,
    text,
    structure: structure && packBlocks(movedBlocks(blocksOf(document), edits, text)),
    sentences: sentences && movedBounds(sentences, edits),
  };
}

/** Where sentences stand after the edits. Those that were emptied go. */
function movedBounds(bounds: Uint32Array, edits: readonly Edit[]): Uint32Array {
  const move = spanMover(edits);
  const moved: number[] = [];
  for (let at = 0; at < bounds.length; at += 2) {
    const span = move({ start: bounds[at], end: bounds[at + 1] });
    const reached = moved.at(-1) ?? 0;
    if (span && span.end > reached) moved.push(Math.max(reached, span.start), span.end);
  }
  return new Uint32Array(moved);
}
