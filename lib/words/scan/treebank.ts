import { DIGIT, isApostrophe, kindAt, LETTER, SPACE } from "../../text/characters.ts";
import { plainEnd, type Spans, type TokenScanner } from "./spans.ts";

const ALPHANUMERIC = LETTER | DIGIT;
const ALONE = ';@#$%&?!*()[]{}<>"«»“”‘„\u2012–—\u2015';
const AFTER_LAST_POINT = "])}>\"'»”’ ";
const CLITIC_AHEAD = /(?:re|ve|ll|[mtsdn])\b/iy;
const CLITIC = /(?<=[^'’])(?:['’](?:[sSmMdD]|ll|LL|re|RE|ve|VE)?|n['’]t|N['’]T)$/;
/** Words that are two in the Treebank, each cut after its third letter. */
const FUSED = /(?:cannot|gimme|gonna|gotta|lemme|wanna)\b/iy;

/** The scanner of the Penn Treebank, as NLTK's `word_tokenize` has it, but with curly apostrophes read as straight. */
export const treebankScanner: TokenScanner = (spans, from, to) => {
  const { text, codes } = spans;
  let lastPoint = to - 1;
  while (lastPoint > from && AFTER_LAST_POINT.includes(text[lastPoint])) lastPoint--;
  let start = from;
  let hasApostrophe = false;
  for (let at = from; at <= to;) {
    at = Math.min(plainEnd(codes, at), to);
    const kind = at < to && codes[at] !== 32 ? kindAt(text, at) : SPACE;
    const length = kind & (ALPHANUMERIC | SPACE) ? 0 : signLength(text, at, to, at === lastPoint);
    if (length === 0 && !(kind & SPACE)) {
      if (!(kind & ALPHANUMERIC)) hasApostrophe ||= isApostrophe(text, at);
      at++;
      continue;
    }
    if (start < at) addWord(spans, start, at, hasApostrophe);
    if (length > 0) spans.add(at, at + length);
    start = at += length || 1;
    hasApostrophe = false;
  }
};

/** The length of the sign at `at`, if it is a token of its own, else 0. */
function signLength(text: string, at: number, to: number, isLast: boolean): number {
  const sign = text[at];
  const isDoubled = at + 1 < to && text[at + 1] === sign;
  switch (sign) {
    case ",":
    case ":":
      return kindAt(text, at + 1) & DIGIT ? 0 : 1;
    case ".": {
      let end = at + 1;
      while (end < to && text[end] === ".") end++;
      return isDoubled || isLast ? end - at : 0;
    }
    case "-":
      return isDoubled ? 2 : 0;
    case "`":
      return isDoubled ? 2 : 1;
    case "'":
    case "’":
      if (isDoubled && sign === "'") return 2;
      if (!(kindAt(text, at + 1) & ALPHANUMERIC)) return sign === "’" ? 1 : 0;
      CLITIC_AHEAD.lastIndex = at + 1;
      return kindAt(text, at - 1) & ALPHANUMERIC || CLITIC_AHEAD.test(text) ? 0 : 1;
    default:
      return ALONE.includes(sign) ? 1 : 0;
  }
}

function addWord(spans: Spans, start: number, end: number, hasApostrophe: boolean, cuts = 0): void {
  const { text } = spans;
  const clitic = hasApostrophe && cuts < 3 && CLITIC.exec(text.slice(Math.max(start, end - 4), end))?.[0];
  if (clitic) {
    addWord(spans, start, end - clitic.length, true, cuts + 1);
    return spans.add(end - clitic.length, end);
  }
  // All of them have a doubled third letter, which is quicker to look for.
  if (end - start <= 6 && spans.codes[start + 2] === spans.codes[start + 3]) {
    FUSED.lastIndex = start;
    if (FUSED.test(text) && FUSED.lastIndex === end) spans.add(start, start += 3);
  }
  spans.add(start, end);
}

/** Whether the straight double quote at `at` opens a quotation, for which the Treebank writes two backticks. */
export function opensQuotation(text: string, at: number): boolean {
  return (kindAt(text, at - 1) & SPACE) !== 0 || "([{<«“‘„`".includes(text[at - 1]);
}
