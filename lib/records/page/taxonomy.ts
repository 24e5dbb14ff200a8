import type { PageToken } from "./tokens.ts";

/**
 * The symbols that match a token, from its own spelling up to `$any`:
 *
 *     Price    $Capitalised (or $UPPER, $lower)  $word  $any
 *     242      $3digits     $number       $any
 *     :        $punctuation $any
 *     <b>      $open        $tag          $any
 *     </b>     $close       $tag          $any
 *     @rel=up  @rel         $attribute    $any
 *     newline  $any
 */
export function symbolsOf(token: PageToken): string[] {
  const { kind, text } = token;
  switch (kind) {
    case "word":
      return [text, shapeOf(text), "$word", "$any"];
    case "number":
      return [text, `$${text.length}digits`, "$number", "$any"];
    case "open":
    case "close":
      return [text, `$${kind}`, "$tag", "$any"];
    case "attribute":
      return [text, text.slice(0, text.indexOf("=", 2)), "$attribute", "$any"];
    case "punctuation":
      return [text, "$punctuation", "$any"];
    case "break":
      return [text, "$any"];
  }
}

function shapeOf(word: string): string {
  if (!/^\p{Lu}/u.test(word)) return "$lower";
  return word.length > 1 && word === word.toUpperCase() ? "$UPPER" : "$Capitalised";
}

/** Whether a symbol of the taxonomy matches a token. */
export function matches(symbol: string, token: PageToken): boolean {
  if (symbol === token.text) return true;
  const isClass = symbol.length > 1 && (symbol[0] === "$" || (symbol[0] === "@" && token.kind === "attribute"));
  return isClass && symbolsOf(token).includes(symbol);
}

/** The most specific symbol that matches all of some tokens. */
export function commonSymbol(tokens: readonly PageToken[]): string {
  return symbolsOf(tokens[0]).find((symbol) => tokens.every((token) => matches(symbol, token)))!;
}

/** Whether the symbols of a landmark match adjacent tokens, starting at `index`. */
export function matchesAt(landmark: readonly string[], tokens: readonly PageToken[], index: number): boolean {
  if (index < 0 || index + landmark.length > tokens.length) return false;
  return landmark.every((symbol, offset) => matches(symbol, tokens[index + offset]));
}
