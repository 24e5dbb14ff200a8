import type { Span } from "../../core/span.ts";

/** The spellings that would hide an address or a number from a search. */
const DISGUISE = new RegExp(
  [
    /[\u00ad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|[\ufe00-\ufe0f]|\u034f/, // invisible
    /[\u00a0\u2007\u2009\u202f\u3000\u2010-\u2013\u2212]/, // other spaces and hyphens
    /[（）＋－．／０-９＠Ａ-Ｚａ-ｚ٠-٩۰-۹]/, // wide characters and Arabic digits
    /%[2-4][\dA-Fa-f]|&#0?(?:46|64);/, // escapes in URLs and HTML
  ].map(({ source }) => source).join("|"),
  "g",
);

function plainForm(disguised: string): string {
  if (disguised[0] === "%") return decodeURIComponent(disguised);
  if (disguised[0] === "&") return String.fromCharCode(parseInt(disguised.slice(2)));
  if (/[٠-٩۰-۹]/.test(disguised)) return String(disguised.charCodeAt(0) % 16);
  if (/[\u2010-\u2013\u2212]/.test(disguised)) return "-";
  return /\p{Default_Ignorable_Code_Point}/u.test(disguised) ? "" : disguised.normalize("NFKC");
}

/** A text in its plainest spelling, to search in. */
export interface PlainText {
  text: string;
  /** Where a span of `text` stands in the original. */
  original(span: Span): Span;
}

/** The text without invisible characters, and with ASCII for other digits, spaces and hyphens, and for escapes. */
export function plainText(written: string): PlainText {
  // For each change of length: its place in the plain text, and how far the original is ahead from there on.
  const places: number[] = [];
  const leads = [0];
  const text = written.replace(DISGUISE, (disguised, at: number) => {
    const plain = plainForm(disguised);
    if (plain.length === disguised.length) return plain;
    places.push(at - leads.at(-1)! + plain.length);
    leads.push(leads.at(-1)! + disguised.length - plain.length);
    return plain;
  });
  const originalPlace = (at: number): number => {
    let [low, high] = [0, places.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (places[middle] <= at) low = middle + 1;
      else high = middle;
    }
    return at + leads[low];
  };
  return { text, original: ({ start, end }) => ({ start: originalPlace(start), end: originalPlace(end) }) };
}
