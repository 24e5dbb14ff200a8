/** Reads the words and signs of each unit's text. */
import * as Character from "../../text/characters.ts";
import { hashStep } from "../scan/tags.ts";
import { floats, integers } from "./scratch.ts";

/** Tokens in groups, one group for each unit or box: group `n` is from `starts[n]` to `starts[n + 1]`. */
export interface HashedTokens {
  hashes: Int32Array;
  starts: Int32Array;
}

/** What each text is made of. Only the start of a long one is read. */
export interface Wording {
  /** Its words, then one token for the whole text. */
  tokens: HashedTokens;
  /** A hash of its words in which all numbers are alike. */
  gist: Int32Array;
  /** Its length, where a Chinese or Japanese character counts as several letters. */
  size: Float32Array;
  /** {@link SIGNS} counts for each text: how many of the characters that were read are of each {@link Sign}. */
  counts: Int32Array;
}

/** Kinds of character. Those from `digit` up make words. */
export const Sign = {
  space: 0,
  other: 1,
  newline: 2,
  stop: 3,
  comma: 4,
  colon: 5,
  quote: 6,
  currency: 7,
  separator: 8,
  ellipsis: 9,
  copyright: 10,
  bracket: 11,
  question: 12,
  digit: 13,
  upper: 14,
  lower: 15,
  ideograph: 16,
} as const;
/** How many kinds of character there are. */
export const SIGNS = 17;

const PUNCTUATION = new Map(
  ([
    [Sign.question, "?!？！¿¡؟"],
    [Sign.comma, ",;،、，；"],
    [Sign.colon, ":："],
    [Sign.separator, "|·•»›→>/｜"],
    [Sign.quote, '"“”„‘’«「」『』'],
    [Sign.currency, "$€£¥￥₹₽₩"],
    [Sign.ellipsis, "…"],
    [Sign.copyright, "©"],
    [Sign.bracket, "()[]{}（）【】"],
  ] as const).flatMap(([sign, characters]) => [...characters].map((character) => [character.charCodeAt(0), sign])),
);

/** The {@link Sign} of the character at a place. */
export function signAt(text: string, at: number): number {
  const kind = Character.kindAt(text, at), code = text.charCodeAt(at);
  if (kind & Character.UPPER) return Sign.upper;
  // Thai is written without spaces too, but its letters are only letters.
  if (kind & Character.UNSPACED && code >= 0x3000) return Sign.ideograph;
  if (kind & (Character.LETTER | Character.MARK)) return Sign.lower;
  if (kind & Character.DIGIT) return Sign.digit;
  if (kind & Character.SPACE) return kind & Character.BREAK ? Sign.newline : Sign.space;
  return PUNCTUATION.get(code) ?? (kind & (Character.STOP | Character.FULL_STOP) ? Sign.stop : Sign.other);
}

const ASCII_SIGNS = new Uint8Array(128).map((_, code) => signAt(String.fromCharCode(code), 0));

/** How much of a text is read. Its start tells what kind of text it is. */
export const READ_LENGTH = 200;
/** How much of the end of a longer text goes into its hash. */
const TAIL_LENGTH = 24;
/** Keeps the hashes of words apart from those of class names. */
const WORD_SEED = 0x51ed27;
const { digit: DIGIT, ideograph: IDEOGRAPH } = Sign;

/** The tokens of a few short texts, such as a title and a description: one group for each. */
export function tokensOfTexts(texts: readonly string[]): HashedTokens {
  const start = integers(texts.length), end = integers(texts.length);
  for (let index = 0, at = 0; index < texts.length; index++, at++) {
    start[index] = at;
    end[index] = at += texts[index].length;
  }
  return readWording([...texts, ""].join("\n"), start, end).tokens;
}

/** Reads stretches of a text, each from its `start` to its `end`. */
export function readWording(text: string, start: Int32Array, end: Int32Array): Wording {
  const count = start.length, hashes = integers(Math.min(text.length, count * READ_LENGTH) + 2 * count);
  const starts = integers(count + 1), gist = integers(count), size = floats(count), counts = integers(count * SIGNS);
  let tokens = 0;
  for (let index = 0; index < count; index++) {
    const row = index * SIGNS, length = end[index] - start[index], to = start[index] + Math.min(length, READ_LENGTH);
    let word = WORD_SEED, words = 0, digits = length;
    // The step past the last character ends the last word.
    for (let at = start[index]; at <= to; at++) {
      let code = text.charCodeAt(at);
      // Most of a text is runs of small Latin letters.
      for (; code >= 97 && code <= 122 && at < to; code = text.charCodeAt(++at)) word = hashStep(word, code);
      const sign = at === to ? Sign.space : code < 128 ? ASCII_SIGNS[code] : signAt(text, at);
      counts[row + sign]++;
      if (sign >= DIGIT) {
        // Numbers of one length are one token, but they still tell whole texts apart.
        if (sign === DIGIT) digits = hashStep(digits, code);
        word = hashStep(word, sign === DIGIT ? 48 : code);
        if (sign !== IDEOGRAPH) continue;
      }
      if (word === WORD_SEED) continue;
      hashes[tokens++] = word;
      if (at === start[index] || !isDigit(text.charCodeAt(at - 1))) words = Math.imul(words, 31) + word | 0;
      word = WORD_SEED;
    }
    for (let at = Math.max(to, end[index] - TAIL_LENGTH); at < end[index]; at++) {
      digits = hashStep(digits, text.charCodeAt(at));
    }
    hashes[tokens++] = words + digits;
    starts[index + 1] = tokens;
    gist[index] = words;
    size[index] = length * (1 + 2 * counts[row + IDEOGRAPH] / (to - start[index] || 1));
  }
  return { tokens: { hashes, starts }, gist, size, counts };
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}
