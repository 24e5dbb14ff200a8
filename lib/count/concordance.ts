import * as z from "zod";
import { type Matcher, matcherOf } from "../clean/patterns.ts";
import { type Chart, partNote } from "../core/chart.ts";
import type { Document, Span } from "../core/document.ts";
import { type Pattern, pattern } from "../core/options.ts";
import { type View, view } from "../core/view.ts";
import { counted } from "../text/format.ts";
import { finalForms, forEachRun, type Tokens } from "../text/tokens.ts";
import { countWords } from "../text/words.ts";
import { byCodeUnit, type ByOption, grouped, heading, inGroup } from "./groups.ts";
import { firstBy } from "./ranking.ts";

/** How `concordance()` shows its matches. */
export interface ConcordanceOptions extends ByOption {
  /** The most characters on each side. Default: 40. */
  width?: number;
}

/** One match in its context. With `by`, the row also has that field. */
export interface ConcordanceRow {
  id: string;
  left: string;
  match: string;
  right: string;
  [by: string]: string;
}

const MOST_BARS = 15;

/**
 * Each place where a word, a phrase or a regular expression occurs, in any letter case, with the text round it. A
 * string matches whole words. After `tokenize()` it also matches tokens, so a stem finds all of its forms.
 */
export const concordance: View<[pattern: Pattern, options?: ConcordanceOptions], ConcordanceRow> = view({
  name: "concordance",
  argument: "pattern",
  options: { pattern, width: z.int().min(0).max(10_000).default(40), by: z.string().optional() },
  async find(survey, { pattern, width, by }) {
    const matcher = matcherOf(pattern);
    const phrase = typeof pattern === "string" ? pattern.trim().toLowerCase().split(/\s+/) : undefined;
    const matchesIn = ({ text, tokens }: Document): Span[] =>
      apart([...inText(text, matcher, phrase !== undefined), ...tokens && phrase ? inTokens(tokens, phrase) : []]);

    const counts = new Map<string, number>();
    const holders = new Set<string>();
    let size = 0;
    for await (const [group, document] of grouped(survey, by ?? "id")) {
      const found = matchesIn(document).length;
      if (found === 0) continue;
      size += found;
      holders.add(document.id);
      counts.set(group, (counts.get(group) ?? 0) + found);
    }
    return {
      ...heading(`Concordance of ${matcher.label}`, ["id", "left", "match", "right"], by),
      summary: `${counted(size, "occurrence")} in ${counted(holders.size, "document")}.`,
      size,
      async *rows(): AsyncGenerator<ConcordanceRow> {
        for await (const [group, document] of grouped(survey, by)) {
          if (!holders.has(document.id)) continue;
          for (const span of matchesIn(document)) yield inGroup(by, group, inContext(document, span, width));
        }
      },
      chart: (): Chart => ({
        kind: "bars",
        title: `Where ${matcher.label} occurs most`,
        along: { title: by ?? "document" },
        measure: { title: "occurrences" },
        note: partNote(MOST_BARS, counts.size, by === undefined ? "documents" : `groups by ${by}`),
        points: firstBy(counts, MOST_BARS, ([a, one], [b, other]) => other - one || byCodeUnit(a, b))
          .map(([label, value]) => ({ label, value })),
      }),
    };
  },
});

function* inText(text: string, matcher: Matcher, wholeWords: boolean): Generator<Span> {
  for (let from = 0, span; from < text.length && (span = matcher.find(text, from));) {
    const { start, end } = span;
    const fits = end > start && !(wholeWords && (splitsWord(text, start) || splitsWord(text, end)));
    if (fits) yield span;
    from = fits ? end : start + String.fromCodePoint(text.codePointAt(start) ?? 0).length;
  }
}

/** Whether the characters on both sides of a place belong to one word. */
function splitsWord(text: string, at: number): boolean {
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

function inContext({ id, text }: Document, { start, end }: Span, width: number): ConcordanceRow {
  let [from, to] = [Math.max(0, start - width), Math.min(text.length, end + width)];
  const isInside = (at: number): boolean => /[\udc00-\udfff]/.test(text[at] ?? "") || splitsWord(text, at);
  while (from < start && isInside(from)) from++;
  while (to > end && isInside(to)) to--;
  const line = (from: number, to: number): string => text.slice(from, to).replace(/\s+/g, " ").trim();
  return { id, left: line(from, start), match: line(start, end), right: line(end, to) };
}
