// Edits to a text, and how the spans, blocks and marks in it follow them.
import type { Block, Mark } from "./blocks.ts";
import type { Span } from "./span.ts";
import { lineBlocks } from "./structure.ts";

/** A change to a text: `start` to `end` becomes `replacement`. */
export interface Edit extends Span {
  /** The new text. */
  replacement: string;
}

/** The text after the edits, which are in order and apart. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const parts: string[] = [];
  let reached = 0;
  for (const { start, end, replacement } of edits) {
    parts.push(text.slice(reached, start), replacement);
    reached = end;
  }
  parts.push(text.slice(reached));
  return parts.join("");
}

/** Gives where a span stands after the edits, or nothing if they emptied it or took the text on both its sides. */
export function spanMover(edits: readonly Edit[]): (span: Span) => Span | undefined {
  const shifts = [0];
  for (const { start, end, replacement } of edits) shifts.push(shifts.at(-1)! + replacement.length - (end - start));

  const firstEndingFrom = (position: number): number => {
    let [low, high] = [0, edits.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (edits[middle].end < position) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const move = (position: number, isStart: boolean): number => {
    const index = firstEndingFrom(isStart ? position + 1 : position);
    const edit = edits[index];
    if (!edit || position < edit.start) return position + shifts[index];
    // Space left by a removal belongs to neither side, but text that was put in belongs to the span.
    const isSpace = edit.replacement.trim() === "";
    const isPast = isStart ? isSpace : !isSpace && position > edit.start;
    return edit.start + shifts[index] + (isPast ? edit.replacement.length : 0);
  };

  return ({ start, end }) => {
    if (start < end) {
      const moved = { start: move(start, true), end: move(end, false) };
      return moved.start < moved.end ? moved : undefined;
    }
    const edit = edits[firstEndingFrom(start + 1)];
    return edit && edit.start < start ? undefined : { start: move(start, false), end: move(start, false) };
  };
}

/** The blocks after the edits, which made `text`. Text that was put in between blocks becomes paragraphs. */
export function movedBlocks(blocks: readonly Block[], edits: readonly Edit[], text: string): Block[] {
  const move = spanMover(edits);
  const moved: Block[] = [];
  let [reached, lastText] = [0, -1];
  const add = (block: Block): void => {
    // Blocks that no white space parts any more would cut a word in two, so they become one.
    const isText = block.start < block.end;
    if (isText && moved[lastText]?.end === block.start) {
      const [first, ...images] = moved.splice(lastText);
      moved.push({ ...first, end: block.end, marks: [first, ...images, block].flatMap(({ marks }) => marks) });
    } else moved.push(block);
    if (isText) lastText = moved.length - 1;
    reached = block.end;
  };

  for (const block of blocks) {
    const span = move(block);
    if (!span) continue;
    const start = Math.max(span.start, reached), end = Math.max(span.end, start);
    if (block.start < block.end && text.slice(start, end).trim() === "") continue;
    if (/\S/.test(text.slice(reached, start))) lineBlocks(text, reached, start).forEach(add);
    const marks: Mark[] = [];
    const clamp = (position: number): number => Math.min(Math.max(position, start), end);
    for (const mark of block.marks) {
      const place = move(mark);
      if (place) marks.push({ ...mark, start: clamp(place.start), end: clamp(place.end) });
    }
    add({ ...block, start, end, marks });
  }
  lineBlocks(text, reached, text.length).forEach(add);
  return moved;
}
