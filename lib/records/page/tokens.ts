import { type Element, elementAround, MARK } from "./page.ts";
import type { Region } from "./region.ts";

/** The unit that landmarks, patterns and machines match. `start` and `end` are positions in the stream. */
export interface Token {
  kind: "open" | "close" | "attribute" | "word" | "number" | "punctuation" | "break";
  /** How a rule spells this very token: `Price`, `242`, `:`, `<b>`, `</b>`, `@href=/next`, or a newline. */
  text: string;
  start: number;
  end: number;
  /** The element of a tag or an attribute. */
  element?: Element;
}

const enum Class {
  unknown,
  space,
  letter,
  /** A letter of a script without spaces, which is a token alone, so that a label can end anywhere. */
  ideograph,
  digit,
  other,
}

/** The class of each character met so far. A regular expression for each one is ten times slower. */
const classes = new Uint8Array(0x110000);

function classOf(code: number): Class {
  return classes[code] ||= classify(String.fromCodePoint(code));
}

function classify(character: string): Class {
  if (/[\s\u200B]/.test(character)) return Class.space;
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(character)) return Class.ideograph;
  return /[\p{L}\p{M}]/u.test(character) ? Class.letter : /\p{Nd}/u.test(character) ? Class.digit : Class.other;
}

/** The tokens of a region, in order. Spaces give none; a line break gives one only in plain text and `<pre>`. */
export function tokensOf({ page, start: from, end: to }: Region): Token[] {
  const tokens: Token[] = [];
  const { stream } = page;
  let attributes: [string, string][] = [], attributesOwner: Element | undefined;
  for (let start = from, end; start < to; start = end) {
    let code = stream.codePointAt(start)!;
    const found = classOf(code);
    end = start + (code > 0xFFFF ? 2 : 1);
    if (found === Class.space) continue;
    const runs = found === Class.letter || found === Class.digit;
    while (runs && end < to && classOf(code = stream.codePointAt(end)!) === found) end += code > 0xFFFF ? 2 : 1;
    let text = stream.slice(start, end), element: Element | undefined;
    let kind: Token["kind"] = found === Class.other ? "punctuation" : found === Class.digit ? "number" : "word";
    if (found === Class.other && text === MARK.line) [kind, text] = ["break", "\n"];
    else if (found === Class.other && text >= MARK.inline && text < MARK.line) {
      element = elementAround(page, start, end);
      if (text === MARK.attribute) {
        if (element !== attributesOwner) [attributes, attributesOwner] = [Object.entries(element.attributes), element];
        const [name, value] = attributes[start - element.start - 1];
        [kind, text] = ["attribute", `@${name}=${value}`];
      } else [kind, text] = element.start === start ? ["open", `<${element.name}>`] : ["close", `</${element.name}>`];
    }
    tokens.push({ kind, text, start, end, element });
  }
  return tokens;
}
