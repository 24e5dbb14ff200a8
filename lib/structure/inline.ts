import type { Block, Mark } from "../core/blocks.ts";
import { safeAddress } from "./addresses.ts";

/** Plain text, or a mark with what it covers. No mark lies inside its like, so the nesting is shallow. */
export type Inline = string | Marked;

/** A mark as a node of a tree. The `target` of a link or an image is safe to write. */
export interface Marked extends Pick<Mark, "kind" | "target" | "alt"> {
  /** What it covers. */
  inside: Inline[];
}

/** What is needed to write a block, besides the block. */
export interface WritingContext {
  /** The document's text. */
  text: string;
  /** What its addresses are relative to. */
  base?: string;
  /** The labels of the footnotes that are written with it. */
  labels: ReadonlySet<string>;
}

/** A block's text as a tree of its marks, without those that cannot be written. */
export function inlineOf(
  { start, end, marks }: Pick<Block, "start" | "end" | "marks">,
  context: WritingContext,
): Inline[] {
  const { text } = context;
  const open: Mark["kind"][] = [];
  let next = 0;

  const isInside = (mark: Mark | undefined, from: number, to: number): boolean =>
    mark !== undefined && (open.length === 0 || mark.start < to || (from === to && mark.end === to));

  const read = (from: number, to: number): Inline[] => {
    const parts: Inline[] = [];
    let reached = from;
    while (isInside(marks[next], from, to)) {
      const { kind, alt, ...mark } = marks[next++];
      // Markdown's delimiters must touch the text that they mark.
      let first = Math.min(Math.max(mark.start, reached), to), last = Math.max(first, Math.min(mark.end, to));
      while (first < last && /\s/.test(text[first])) first++;
      while (last > first && /\s/.test(text[last - 1])) last--;
      const hasAddress = kind === "link" || kind === "image";
      const target = hasAddress ? safeAddress(mark.target, context.base) : mark.target;
      if (open.includes(kind) || (hasAddress && !target)) continue;
      if (kind === "noteMarker" && !context.labels.has(target!)) continue;

      open.push(kind);
      const inside = kind === "image" ? [] : read(first, last);
      open.pop();
      if (inside.length === 0 && kind !== "image") continue;
      if (first > reached) parts.push(text.slice(reached, first));
      append(parts, { kind, target, alt, inside });
      reached = kind === "image" ? first : last;
    }
    if (reached < to) parts.push(text.slice(reached, to));
    return parts;
  };
  return read(start, end);
}

const STYLES: readonly Mark["kind"][] = ["emphasis", "strong", "deleted", "code"];

/** Two stretches of one style that touch become one, since their delimiters would run together. */
function append(parts: Inline[], part: Inline): void {
  const last = parts.at(-1);
  if (typeof last === "string" && typeof part === "string") parts[parts.length - 1] += part;
  else if (typeof last === "object" && typeof part === "object" && last.kind === part.kind && isStyle(part)) {
    for (const inner of part.inside) append(last.inside, inner);
  } else parts.push(part);
}

function isStyle({ kind }: Marked): boolean {
  return STYLES.includes(kind);
}

/** The text without its marks. */
export function plainText(parts: readonly Inline[]): string {
  return parts.map((part) => typeof part === "string" ? part : plainText(part.inside)).join("");
}
