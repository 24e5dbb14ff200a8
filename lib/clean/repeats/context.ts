import type { Span } from "../../core/span.ts";

/** Characters shown on each side of an example. */
const CONTEXT = 40;

/** A span between ⟦ and ⟧, with some words of the text on both sides, on one line. */
export function inContext(text: string, { start, end }: Span): string {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(end, end + CONTEXT);
  return [
    start > CONTEXT ? `…${before.replace(/^\S{0,15}\s/, "")}` : before,
    `⟦${text.slice(start, end)}⟧`,
    end + CONTEXT < text.length ? `${after.replace(/\s\S{0,15}$/, "")}…` : after,
  ].join("").replace(/[\r\n]+/g, " ¶ ").toWellFormed();
}

/** One example of two, whose spans follow each other with this space between. */
export function joinedContext(first: string, space: string, second: string): string {
  return first.slice(0, first.lastIndexOf("⟧")) + space + second.slice(second.indexOf("⟦") + 1);
}
