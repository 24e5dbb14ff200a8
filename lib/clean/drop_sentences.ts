import type { Cut } from "../core/cuts.ts";
import type { Document } from "../core/document.ts";
import { listOf, type Pattern, pattern } from "../core/options.ts";
import type { Span } from "../core/span.ts";
import { localStep, type Step } from "../core/step.ts";
import { sentenceBounds } from "../text/sentences.ts";
import { labelOf, linearMatcherOf, type Matcher } from "./patterns.ts";

const reasonFor = (label: string): string => `matches ${label}`;

function matchingSentences(text: string, bounds: Uint32Array, matcher: Matcher): Span[] {
  const found: Span[] = [];
  let across = matcher.spansSentences ? matcher.find(text) : undefined;
  for (let at = 0; at < bounds.length; at += 2) {
    const [start, end] = [bounds[at], bounds[at + 1]];
    if (across && across.end <= start) across = matcher.find(text, start);
    if ((across && across.start < end) || matcher.find(text.slice(start, end))) found.push({ start, end });
  }
  return found;
}

function cutsOf({ text, structure }: Document, matchers: readonly Matcher[]): Cut[] {
  // Most texts hold no match, and need not be split.
  const likely = matchers.filter((matcher) => matcher.mayMatch(text));
  if (likely.length === 0) return [];
  const bounds = sentenceBounds({ text, structure });
  return likely.flatMap((matcher) =>
    matchingSentences(text, bounds, matcher).map((span) => ({ span, reason: reasonFor(matcher.label) }))
  );
}

/** Splits only the texts in which a pattern may match, and gives each pattern's cuts a reason of their own. */
export const dropSentences: Step<{ patterns: readonly Pattern[] }> = localStep({
  name: "dropSentences",
  options: { patterns: listOf(pattern) },
  argument: "patterns",
  before: ["tokenize"],
  reasons: ({ patterns }) => patterns.map(labelOf).map(reasonFor),
  prepare: ({ patterns }) => Promise.all(patterns.map(linearMatcherOf)),
  apply: cutsOf,
});
