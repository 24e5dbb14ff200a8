import type { Span } from "../core/span.ts";
import type { Pattern } from "../core/options.ts";
import { countWords, forEachWord } from "../text/words.ts";

/** A user's pattern, ready to search with. Case never matters. */
export interface Matcher {
  /** The pattern as it was typed. */
  label: string;
  /** Whether it spells out the end of a sentence, and so may match across one. */
  spansSentences: boolean;
  /** The first match in `text` from `from` on. */
  find(text: string, from?: number): Span | undefined;
  /** A quick test. If it fails, no sentence of `text` matches, even when searched alone. */
  mayMatch(text: string): boolean;
}

/** The most punctuation and space that may stand between two words. */
const WIDEST_GAP = 40;

/** Compiles a pattern. A space in a string matches whatever parts two words, as in a row of `ngrams`. */
export function matcherOf(pattern: Pattern): Matcher {
  return typeof pattern === "string" ? phraseMatcher(pattern) : expressionMatcher(pattern);
}

function phraseMatcher(typed: string): Matcher {
  const pieces = typed.trim().split(/\s+/).flatMap(splitUnspaced);
  // A class of all letters takes 15 ms a phrase to compile, so gaps are captured loosely and checked afterwards.
  // Leaving out the phrase's own letters keeps the search from backtracking.
  const letters = [...new Set(typed.match(/[\p{L}\p{N}]/gu))].join("");
  const gap = `[^a-z0-9${letters}${typed.trim().includes("\n") ? "" : "\\n"}]`;
  const source = pieces.map((piece, index) => {
    if (index === 0) return sourceOf(piece);
    const before = pieces[index - 1];
    const mayTouch = countWords(before + piece) === countWords(before) + countWords(piece);
    return `(${gap}{${mayTouch ? 0 : 1},${WIDEST_GAP}}?)${sourceOf(piece)}`;
  });
  const expression = new RegExp(source.join(""), "giu");
  const find = (text: string, from = 0): Span | undefined => {
    expression.lastIndex = from;
    for (let match; (match = expression.exec(text));) {
      if (match.slice(1).every((between) => countWords(between) === 0)) return spanOf(match);
      expression.lastIndex = match.index + String.fromCodePoint(text.codePointAt(match.index)!).length;
    }
  };
  return {
    label: labelOf(typed),
    spansSentences: /[\p{STerm}\n]./su.test(typed.trim()),
    find,
    mayMatch: (text) => find(text) !== undefined,
  };
}

/** Marks that people type in one way and pages print in another. */
const LOOKALIKES = ["'‘’ʼ", '"“”„«»', "-‐‑–—"];

/** An expression for a piece of a phrase, with its quotes, dashes and accents in any of their spellings. */
function sourceOf(piece: string): string {
  return piece.replace(/\P{M}\p{M}*|\p{M}+/gu, (character) => {
    const marks = LOOKALIKES.find((marks) => marks.includes(character));
    if (marks) return `[${RegExp.escape(marks)}]`;
    const forms = new Set([character, character.normalize("NFC"), character.normalize("NFD")]);
    const source = Array.from(forms, RegExp.escape).join("|");
    return forms.size > 1 ? `(?:${source})` : source;
  });
}

/** Splits between words that touch, as those of Chinese do. */
function splitUnspaced(piece: string): string[] {
  const starts = [0];
  let reached = -1;
  forEachWord(piece, (start, end) => {
    if (start === reached) starts.push(start);
    reached = end;
  });
  return starts.map((start, index) => piece.slice(start, starts[index + 1]));
}

/** Up to this length, backtracking costs less than the engine that avoids it. */
const SHORT_TEXT = 400;

function expressionMatcher(typed: RegExp): Matcher {
  const flags = `${typed.flags.replace(/[gimy]/g, "")}gim`;
  // Anchors and lookarounds mean something else in a whole text than in one sentence.
  const unanchored = typed.source.replace(/\\.|\[(?:\\.|[^\]\\])*\]|[$^]/gs, (part) => part.length > 1 ? part : "");
  const isSimple = !isUnbounded(typed) && !/\(\?<?!|\(\?<[^=]/.test(typed.source);
  const quick = new RegExp(isSimple ? unanchored : plainPartOf(typed), flags);
  return {
    label: labelOf(typed),
    spansSentences: /\\n|(?:\\[.?]|!)(?: |\\s)/.test(typed.source),
    find: finder(new RegExp(typed.source, flags)),
    mayMatch: (text) => text.search(quick) >= 0,
  };
}

const ESCAPE_OR_CLASS = /\\(?:[pPu]\{[\w=]*\}|k<\w*>|[xuc\d][\da-z]{0,4}|.)|\[(?:\\.|[^\]\\])*\]/gis;

/** The longest plain text that every match holds, for each alternative: "newsletter" for `^.*newsletters?$`. */
function plainPartOf({ source, unicodeSets }: RegExp): string {
  // With that flag classes nest, and would be misread here.
  if (unicodeSets) return "";
  // Whatever is not plain, or may be left out, becomes a dot.
  let rest = source.replace(ESCAPE_OR_CLASS, ".");
  while (rest.includes("(")) rest = rest.replace(/\([^()]*\)/g, ".");
  return rest.replace(/.(?:[?*]|\{[\d,]*\})/gsu, ".").split("|").map((alternative) =>
    alternative.split(/[^\p{L}\p{N} ]/u).reduce((longest, part) => part.length > longest.length ? part : longest)
  ).join("|");
}

/** Whether an expression has a repeat with no limit, which JavaScript may try from every place to the text's end. */
function isUnbounded({ source }: RegExp): boolean {
  return /[*+]|,\}|\d{3}\}/.test(source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/gs, ""));
}

/**
 * Like {@link matcherOf}, but the time of a search grows only with the text's length: an expression such as `.*a.*b` is
 * searched for by RE2 in long texts. RE2 has no lookarounds or back-references, so an expression with those stays with
 * JavaScript's engine.
 */
export async function linearMatcherOf(pattern: Pattern): Promise<Matcher> {
  const matcher = matcherOf(pattern);
  if (typeof pattern === "string" || !isUnbounded(pattern)) return matcher;
  const { RE2JS, RE2JSException } = await import("re2js");
  const flags = RE2JS.CASE_INSENSITIVE | RE2JS.MULTILINE | (pattern.dotAll ? RE2JS.DOTALL : 0);
  // RE2's \s is only ASCII.
  const source = pattern.source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/gs, (part) => {
    if (part[0] === "[") return part.replace(/\\./gs, (escape) => escape === "\\s" ? "\\s\\p{Z}" : escape);
    return part === "\\s" ? "[\\s\\p{Z}]" : part === "\\S" ? "[^\\s\\p{Z}]" : part;
  });
  try {
    const linear = RE2JS.compile(RE2JS.translateRegExp(source), flags);
    const find = (text: string, from = 0): Span | undefined => {
      if (text.length <= SHORT_TEXT) return matcher.find(text, from);
      const search = linear.matcher(text);
      return search.find(from) ? { start: search.start(), end: search.end() } : undefined;
    };
    return { ...matcher, find };
  } catch (error) {
    if (error instanceof RE2JSException) return matcher;
    throw error;
  }
}

/** A pattern as it was typed. */
export function labelOf(pattern: Pattern): string {
  return typeof pattern === "string" ? JSON.stringify(pattern) : String(pattern);
}

function finder(expression: RegExp): Matcher["find"] {
  return (text, from = 0) => {
    expression.lastIndex = from;
    const match = expression.exec(text);
    return match ? spanOf(match) : undefined;
  };
}

function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}
