import { type Matcher, matcherOf } from "../clean/patterns.ts";
import type { Document } from "../core/document.ts";
import type { Pattern } from "../core/options.ts";
import type { Span } from "../core/span.ts";
import type { Survey } from "../core/view.ts";
import { bySentence, finalForms, forEachRun, type Tokens } from "../text/tokens.ts";
import { countWords } from "../text/words.ts";

/** Finds a word, a phrase or a regular expression in documents. */
export interface Search {
  /** The pattern as it would be typed. */
  label: string;
  /** Each match, in order and apart. */
  matchesIn(document: Document): Span[];
}

/** A string matches whole words in any case. It also matches tokens: as it is, and as the corpus's word steps leave it. */
export async function searchFor(pattern: Pattern, survey: Survey): Promise<Search> {
  const matcher = matcherOf(pattern);
  const isString = typeof pattern === "string";
  const phrases = isString ? [pattern.trim().toLowerCase().split(/\s+/)] : [];
  if (isString && survey.steps.some((step) => step === "stem" || step === "lemmatize")) {
    for await (const document of survey.documents()) {
      // A word does not show its language, so it is taken to be in the first document's.
      const tokens = await survey.tokensOf(pattern, document.tokens?.language);
      // With a stop word gone, a phrase would match its other words anywhere.
      if (!tokens.dropped.includes(1)) phrases.push(bySentence(tokens, finalForms(tokens)).flat());
      break;
    }
  }
  return {
    label: matcher.label,
    matchesIn: ({ text, tokens }) =>
      apart([
        ...inText(text, matcher, isString),
        ...tokens ? phrases.flatMap((phrase) => inTokens(tokens, phrase)) : [],
      ]),
  };
}

function* inText(text: string, matcher: Matcher, wholeWords: boolean): Generator<Span> {
  for (let from = 0, span; from < text.length && (span = matcher.find(text, from));) {
    const { start, end } = span;
    const fits = end > start && !(wholeWords && (splitsWord(text, start) || splitsWord(text, end)));
    if (fits) yield span;
    from = fits ? end : start + String.fromCodePoint(text.codePointAt(start) ?? 0).length;
  }
}

/** Whether the characters on both sides of a place belong to one word. */
export function splitsWord(text: string, at: number): boolean {
  if (at === 0 || at === text.length) return false;
  if (/\p{M}/u.test(text[at])) return true;
  // A letter's marks stand between it and the next letter.
  let start = at - 1;
  while (start > 0 && at - start < 8 && /\p{M}/u.test(text[start])) start--;
  return countWords(text, start, at + 1) < countWords(text, start, at) + countWords(text, at, at + 1);
}

function inTokens(tokens: Tokens, phrase: readonly string[]): Span[] {
  const { values, indices } = finalForms(tokens);
  const spans: Span[] = [];
  if (!values.includes(phrase[0])) return spans;
  forEachRun(tokens, true, (run) => {
    for (let at = 0; at + phrase.length <= run.length; at++) {
      if (!phrase.every((word, next) => values[indices[run[at + next]]] === word)) continue;
      spans.push({ start: tokens.starts[run[at]], end: tokens.ends[run[at + phrase.length - 1]] });
    }
  });
  return spans;
}

/** The spans in order, without those that overlap an earlier or a longer one. */
function apart(spans: Span[]): Span[] {
  let reached = 0;
  return spans.sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end }) => start >= reached && (reached = end));
}
