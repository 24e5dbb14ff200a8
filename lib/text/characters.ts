// The one table of character classes. Each class is a flag, and one character may have several.

/** White space, line breaks included. */
export const SPACE = 1;
/** Ends a line. */
export const BREAK = 1 << 1;
/** Ends a sentence only before a space, since addresses and numbers hold it too. */
export const STOP = 1 << 2;
/** Ends a sentence wherever it stands. */
export const FULL_STOP = 1 << 3;
/** Can open a bracket or a quotation. */
export const OPENER = 1 << 4;
/** Can close a bracket or a quotation. */
export const CLOSER = 1 << 5;
/** A capital letter. */
export const UPPER = 1 << 6;
/** A small letter. */
export const LOWER = 1 << 7;
/** A decimal digit of any script. */
export const DIGIT = 1 << 8;
/** A letter, or a numeral that is no digit, such as "½". */
export const LETTER = 1 << 9;
/** An accent or another combining mark. */
export const MARK = 1 << 10;
/** Such as a soft hyphen, which does not part the word that it stands in. */
export const INVISIBLE = 1 << 11;
/** A letter of a script that is written without spaces. */
export const UNSPACED = 1 << 12;
/** A pictograph. */
export const EMOJI = 1 << 13;
/** A dash or a hyphen. */
export const DASH = 1 << 14;
const KNOWN = 1 << 15;

/** Every character with the flag BREAK, STOP or FULL_STOP, in that order. */
export const ENDINGS = ["\n\r\f\u0085\u2028\u2029", ".!?…．", "。！？｡।॥؟۔։።፧။។"] as const;

const PATTERNS: readonly (readonly [number, RegExp])[] = [
  [SPACE, /(?!\ufeff)[\s\u0085\u200b]/],
  [BREAK, new RegExp(`[${ENDINGS[0]}]`)],
  [STOP, new RegExp(`[${ENDINGS[1]}]`)],
  [FULL_STOP, new RegExp(`[${ENDINGS[2]}]`)],
  [OPENER, /[\p{Ps}\p{Pi}"'`*_¿¡»›]/u],
  [CLOSER, /[\p{Pe}\p{Pi}\p{Pf}"'*_]/u],
  [UPPER, /[\p{Lu}\p{Lt}]/u],
  // Georgian letters count as lower case, but its sentences start with them.
  [LOWER, /(?!\p{sc=Georgian})\p{Ll}/u],
  [DIGIT, /\p{Nd}/u],
  [LETTER, /[\p{L}\p{Nl}\p{No}]/u],
  [MARK, /\p{M}/u],
  [INVISIBLE, /(?!\u200b)\p{Cf}/u],
  [UNSPACED, /(?=\p{L}|〇)[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u],
  // Pictographs such as © and ™ are used as signs.
  [EMOJI, /\p{Emoji_Presentation}|(?=[^\0-\u25ff])\p{Extended_Pictographic}/u],
  [DASH, /\p{Dash}/u],
];

// Filled as characters are met: doing all of Unicode at once would take most of a second.
const kinds = new Uint16Array(0x110000);

/** The flags of the character at a place, the same for both halves of a pair. Outside the text is a line break. */
export function kindAt(text: string, at: number): number {
  if (at < 0 || at >= text.length) return SPACE | BREAK;
  return kinds[text.charCodeAt(at)] || learn(text, at);
}

/** The flags of a code point. */
export function kindOf(code: number): number {
  return kinds[code] || (code >= 0xd800 && code <= 0xdfff ? KNOWN : kinds[code] = flagsOf(String.fromCodePoint(code)));
}

function learn(text: string, at: number): number {
  const pair = at > 0 ? text.codePointAt(at - 1)! : 0;
  return kindOf(pair > 0xffff ? pair : text.codePointAt(at)!);
}

function flagsOf(character: string): number {
  return PATTERNS.reduce((kind, [flag, pattern]) => pattern.test(character) ? kind | flag : kind, KNOWN);
}

/** The first place from `at` whose character has none of the flags, or is a line break. */
export function skip(text: string, at: number, flags: number): number {
  for (let kind = kindAt(text, at); kind & flags && !(kind & BREAK); kind = kindAt(text, at)) at++;
  return at;
}

/** Whether the character at a place is an apostrophe, straight or curly. */
export function isApostrophe(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code === 0x27 || code === 0x2019;
}
