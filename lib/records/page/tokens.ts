import { DIGIT, kindAt, LETTER, MARK as ACCENT, SPACE, UNSPACED } from "../../text/characters.ts";
import { elementAround, MARK, type PageElement } from "./page.ts";
import type { Region } from "./region.ts";

/** The unit that landmarks, patterns and machines match. `start` and `end` are positions in the stream. */
export interface PageToken {
  kind: "open" | "close" | "attribute" | "word" | "number" | "punctuation" | "break";
  /** How a rule spells this very token: `Price`, `242`, `:`, `<b>`, `</b>`, `@href=/next`, or a newline. */
  text: string;
  start: number;
  end: number;
  /** The element of a tag or an attribute. */
  element?: PageElement;
}

/**
 * What the character at a place begins. A letter of a script without spaces is a word alone, so a label can end
 * anywhere.
 */
function runAt(stream: string, at: number): "space" | "letters" | "ideograph" | "digits" | "other" {
  const kind = kindAt(stream, at), character = stream[at];
  if (kind & SPACE || character === "\uFEFF") return "space";
  if (kind & UNSPACED) return "ideograph";
  if (kind & DIGIT) return "digits";
  // Numerals such as "½" and "²" part from the unit beside them.
  return kind & (LETTER | ACCENT) && (character < "\x80" || !/\p{N}/u.test(character)) ? "letters" : "other";
}

/** The tokens of a region, in order. Spaces give none; a line break gives one only in plain text and `<pre>`. */
export function tokensOf({ page, start: from, end: to }: Region): PageToken[] {
  const tokens: PageToken[] = [];
  const { stream } = page;
  let attributes: [string, string][] = [], attributesOwner: PageElement | undefined;
  for (let start = from, end; start < to; start = end) {
    const found = runAt(stream, start);
    end = start + (stream.codePointAt(start)! > 0xFFFF ? 2 : 1);
    if (found === "space") continue;
    if (found === "letters" || found === "digits") { while (end < to && runAt(stream, end) === found) end++; }
    let text = stream.slice(start, end), element: PageElement | undefined;
    let kind: PageToken["kind"] = found === "other" ? "punctuation" : found === "digits" ? "number" : "word";
    if (found === "other" && text === MARK.line) [kind, text] = ["break", "\n"];
    else if (found === "other" && text >= MARK.inline && text < MARK.line) {
      element = elementAround(page, start, end);
      if (text === MARK.attribute) {
        if (element !== attributesOwner) [attributes, attributesOwner] = [Object.entries(element.attributes), element];
        // An attribute that is written twice has two marks.
        if (start - element.start > attributes.length) continue;
        const [name, value] = attributes[start - element.start - 1];
        [kind, text] = ["attribute", `@${name}=${value}`];
      } else [kind, text] = element.start === start ? ["open", `<${element.name}>`] : ["close", `</${element.name}>`];
    }
    tokens.push({ kind, text, start, end, element });
  }
  return tokens;
}
