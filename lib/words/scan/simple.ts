import { DASH, DIGIT, kindAt, LETTER, MARK, SPACE, UNSPACED } from "../../text/characters.ts";
import { addPlainWords, addUnspaced, plainEnd, type TokenScanner } from "./spans.ts";

const UNDERSCORE = 0x5f;
const DOTTED_CAPITAL_I = 0x130;
const NONSPACING_MARK = /\p{Mn}/uy;

/** The scanner of gensim's `simple_preprocess`: runs of letters and underscores, which `deaccent` joins over marks. */
export function simpleScanner(deaccent: boolean): TokenScanner {
  return (spans, from, to) => {
    const { text, codes } = spans;
    for (let at = addPlainWords(spans, from, to); at < to; at = addPlainWords(spans, at, to)) {
      const start = at;
      for (at = Math.min(plainEnd(codes, at), to); at < to; at++) {
        const kind = kindAt(text, at);
        const isJoiningMark = deaccent && at > start && kind & MARK && isNonspacing(text, at);
        if (!(kind & LETTER || codes[at] === UNDERSCORE || isJoiningMark)) break;
        // Python lowers this letter to "i" and a mark, which ends the word.
        if (codes[at] === DOTTED_CAPITAL_I && !deaccent) {
          at++;
          break;
        }
      }
      if (at > start) spans.add(start, at);
      else at++;
    }
  };
}

function isNonspacing(text: string, at: number): boolean {
  NONSPACING_MARK.lastIndex = at;
  return NONSPACING_MARK.test(text);
}

/** The scanner that parts words only at spaces and dashes. A token runs from its first letter or digit to its last. */
export const stripScanner: TokenScanner = (spans, from, to) => {
  const { text, codes } = spans;
  for (let at = addPlainWords(spans, from, to); at < to; at = addPlainWords(spans, at, to)) {
    let start = at;
    let end = at = Math.min(plainEnd(codes, at), to);
    let kind = 0;
    for (; at < to && !((kind = kindAt(text, at)) & (SPACE | DASH | UNSPACED)); at++) {
      if (!(kind & (LETTER | DIGIT) || (kind & MARK && end === at && end > start))) continue;
      if (start === end) start = at;
      end = at + 1;
    }
    if (start < end) spans.add(start, end);
    at = kind & UNSPACED ? addUnspaced(spans, at) : at + 1;
  }
};
