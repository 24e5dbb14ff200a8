import { DIGIT, isApostrophe, kindAt, kindOf, LETTER, MARK, UNSPACED } from "./characters.ts";

/**
 * Calls `found` with the span of each word as written, without punctuation. "don't", "well-known" and "3.75" are one
 * word each. In scripts without spaces each character is a word, which needs no dictionary.
 */
export function forEachWord(
  text: string,
  found: (start: number, end: number) => void,
  from = 0,
  to: number = text.length,
): void {
  let start = -1;
  // The flags of the last character that was not a mark or a sign inside a word.
  let previous = 0;
  for (let at = from; at < to; at++) {
    let code = text.charCodeAt(at);
    if (code >= 0xd800) code = text.codePointAt(at)!;
    const kind = kindOf(code);
    if (kind & (LETTER | DIGIT)) {
      if (start < 0) start = at;
      else if ((kind | previous) & UNSPACED) {
        found(start, at);
        start = at;
      }
      previous = kind;
    } else if (start >= 0 && (code === 32 || !(kind & MARK || staysInWord(text, at, to, previous)))) {
      found(start, at);
      start = -1;
    }
    if (code > 0xffff) at++;
  }
  if (start >= 0) found(start, to);
}

/** Whether the sign at a place belongs to the word before it, whose last letter or digit has the flags `previous`. */
function staysInWord(text: string, at: number, to: number, previous: number): boolean {
  const code = text.charCodeAt(at);
  if (code === 0xad || code === 0x200c || code === 0x200d) return true;
  const next = at + 1 < to ? kindAt(text, at + 1) : 0;
  if (!(next & (LETTER | DIGIT)) || (next | previous) & UNSPACED) return false;
  if (text[at] === "." || text[at] === ",") return (previous & next & DIGIT) !== 0;
  return isApostrophe(text, at) || text[at] === "-" || code === 0x2010 || code === 0x2011;
}

/** How many words a text has, or the part of it from `start` to `end`. */
export function countWords(text: string, start = 0, end: number = text.length): number {
  let count = 0;
  forEachWord(text, () => count++, start, end);
  return count;
}
