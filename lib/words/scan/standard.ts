import {
  DIGIT,
  EMOJI,
  INVISIBLE,
  isApostrophe,
  kindAt,
  LETTER,
  LOWER,
  MARK,
  skip,
  SPACE,
  UNSPACED,
  UPPER,
} from "../../text/characters.ts";
import { addPlainWords, addUnspaced, plainEnd, type Spans, type TokenScanner } from "./spans.ts";

const ALPHANUMERIC = LETTER | DIGIT;
const PICTURE = String.raw`[\p{Extended_Pictographic}\p{Emoji_Presentation}][\p{EMod}\ufe0f\u{e0020}-\u{e007f}]{0,16}`;
const EMOJI_SEQUENCE = new RegExp(String.raw`\p{RI}{1,2}|${PICTURE}(?:\u200d${PICTURE}){0,8}`, "uy");
const REST_OF_ADDRESS = /[!#-&(-;=?-~\u00c0-\u024f]{0,2000}[\w/=#%~+-]/y;
/** Such as `__init__`. Other underscores round a word only stress it. */
const SPECIAL_NAME = /__[a-z][a-z\d_]{0,40}__/iy;
/** The inner point of "Ph.D" or "B.Sc". */
const DEGREE = /(?<=\b(?:Ph|Ed|[BDM]))\.(?:D|Sc|Ed|Eng|Phil)\b/y;
const ELIDED = /^(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:a|co|da|de|ne|que|su)ll|un|quest|anch|com|dov|cos)$/i;
/** The languages in which an elided word, such as "l'", is a token of its own. */
export const ELIDING_LANGUAGES: ReadonlySet<string | undefined> = new Set(["fr", "it", "ca"]);

/**
 * The scanner for words in any script. Contractions, hyphenated words, numbers, addresses and emoji are one token
 * each.
 */
export function standardScanner(language: string | undefined, punctuation: boolean): TokenScanner {
  const elides = ELIDING_LANGUAGES.has(language);
  return (spans, from, to) => {
    const { text } = spans;
    for (let at = addPlainWords(spans, from, to); at < to; at = addPlainWords(spans, at, to)) {
      const start = at;
      const kind = kindAt(text, at);
      if (kind & UNSPACED) at = addUnspaced(spans, at);
      else if (kind & ALPHANUMERIC) spans.add(start, at = Math.min(wordEnd(spans, start, elides), to));
      else if (kind & (SPACE | INVISIBLE | MARK)) at++;
      else if (kind & EMOJI) spans.add(start, at = matchEnd(EMOJI_SEQUENCE, text, at));
      else if (startsNumber(text, at)) spans.add(start, at = Math.min(wordEnd(spans, start + 1, false), to));
      else if (text[at] === "_" && matchEnd(SPECIAL_NAME, text, at) > at + 1) {
        spans.add(start, at = SPECIAL_NAME.lastIndex);
      } else {
        at += text.codePointAt(at)! > 0xffff ? 2 : 1;
        if (!punctuation) continue;
        while (at < to && text[at] === text[start] && ".-".includes(text[at])) at++;
        spans.add(start, at);
      }
    }
  };
}

function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at + 1;
}

/** Whether the sign at `at` belongs to the number after it, as in "-5" and ".75". */
function startsNumber(text: string, at: number): boolean {
  return (kindAt(text, at + 1) & DIGIT) !== 0 && "-−.".includes(text[at]) &&
    ((kindAt(text, at - 1) & SPACE) !== 0 || "([=".includes(text[at - 1]));
}

function startsWord(kind: number): boolean {
  return (kind & ALPHANUMERIC) !== 0 && !(kind & UNSPACED);
}

function wordEnd({ text, codes }: Spans, start: number, elides: boolean): number {
  let lastPoint = -1;
  for (let at = start;; at++) {
    const part = at;
    let kind = kindAt(text, at = plainEnd(codes, at));
    while (kind & (ALPHANUMERIC | MARK) && !(kind & UNSPACED)) kind = kindAt(text, ++at);
    if (kind & SPACE || (at > part + 1 && kindAt(text, at + 1) & SPACE)) return at;
    const isLetter = at === part + 1 && !(kindAt(text, part) & DIGIT);
    const isHost = lastPoint === part - 1 && lastPoint > start && at > part + 1 && kindAt(text, part) & LOWER;
    if (text.startsWith("://", at) || (isHost && text[at] === "/")) return matchEnd(REST_OF_ADDRESS, text, at);
    if (kind & INVISIBLE || text[at] === "_") {
      const next = text[at] === "_" ? at + (text[at + 1] === "_" ? 2 : 1) : skip(text, at, INVISIBLE);
      if (!startsWord(kindAt(text, next)) && !(kindAt(text, next) & MARK)) return at;
      at = next - 1;
    } else if (!startsWord(kindAt(text, at + 1))) {
      // "U.S.", "C#" and "C++" end in a sign.
      if (isLetter && (part === start ? text[at] === "#" : text[at] === "." && lastPoint === part - 1)) return at + 1;
      return isLetter && part === start && text.startsWith("++", at) ? at + 2 : at;
    } else if (elides && isApostrophe(text, at) && at - part < 8 && ELIDED.test(text.slice(part, at))) return at + 1;
    else if (!joins(text, at, isLetter)) return at;
    else if (text[at] === ".") lastPoint = at;
  }
}

/** Whether the sign at `at`, which has letters or digits on both sides, is inside one word. */
function joins(text: string, at: number, afterOneLetter: boolean): boolean {
  const [before, after] = [kindAt(text, at - 1), kindAt(text, at + 1)];
  switch (text[at]) {
    case "-":
    case "\u2010":
    case "\u2011":
    case "@":
    case "'":
    case "’":
    case "׳":
    case "״":
      return true;
    case "‘":
    case "´":
    case "`":
      return (before & after & LETTER) !== 0;
    case "·":
      return text[at + 1] === "l";
    case "&":
      return (before & after & UPPER) !== 0;
    case ",":
    case ":":
    case "/":
      return (before & after & DIGIT) !== 0;
    case ".": {
      if (before & after & DIGIT) return true;
      // "U.S" and "example.org" are words, but "left.We" and "left.afterwards" only lack a space.
      const end = skip(text, at + 1, ALPHANUMERIC);
      if (afterOneLetter && end === at + 2) return true;
      if (matchEnd(DEGREE, text, at) > at + 1) return true;
      return (after & LOWER) !== 0 && (end - at <= 5 || (text[end] === "." && (kindAt(text, end + 1) & LOWER) !== 0));
    }
    default:
      return false;
  }
}
