import * as z from "zod";
import type { Chart } from "../core/chart.ts";
import { findingsOf, type View, view } from "../core/view.ts";
import { counted, formatNumber } from "../text/format.ts";
import { byCodeUnit, type ByOption, groupsNote, heading, inGroup, MOST_SERIES } from "./groups.ts";
import { type Lexicon, lexiconsOf, pooled, totalOf } from "./lexicon.ts";
import { firstBy, groupByGroup, logSteps } from "./ranking.ts";

/** What `vocabulary()` lists. */
export interface VocabularyOptions extends ByOption {
  /** The fewest occurrences that get a row. Default: 1. */
  minCount?: number;
}

/** One word. With `by`, the row also has that field, and its figures are within its group. */
export interface VocabularyRow {
  /** Its place by frequency, from 1. */
  rank: number;
  /** The word. */
  word: string;
  /** How often it occurs. */
  count: number;
  /** How many documents hold it. */
  documents: number;
  /** Its share of all tokens, from 0 to 1. */
  share: number;
  /** With `by`: the group. */
  [by: string]: string | number;
}

/** Every different token, the most frequent first. Its plot is Zipf's curve: frequency against rank. */
export const vocabulary: View<VocabularyOptions, VocabularyRow> = view({
  name: "vocabulary",
  options: { by: z.string().optional(), minCount: z.int().min(1).default(1) },
  async find(survey, { by, minCount }) {
    const lexicons = await lexiconsOf(survey, by);
    const first = ([group, lexicon]: [string, Lexicon], limit: number): VocabularyRow[] => {
      const { words, counts, spread, tokens } = lexicon;
      const listed = counts.keys().filter((word) => counts[word] >= minCount);
      return firstBy(listed, limit, (a, b) => counts[b] - counts[a] || byCodeUnit(words[a], words[b])).map((word, at) =>
        inGroup(by, group, {
          rank: at + 1,
          word: words[word],
          count: counts[word],
          documents: spread[word],
          share: counts[word] / tokens,
        })
      );
    };
    const counts = by === undefined
      ? lexicons.get("")!.counts
      : [...pooled(lexicons, ({ counts }, word) => counts[word]).values()];
    const once = counts.filter((count) => count === 1).length;
    return {
      ...heading("Vocabulary", ["rank", "word", "count", "documents", "share"], by),
      summary: `${counted(totalOf(lexicons, ({ tokens }) => tokens), "token")} and ` +
        `${counted(counts.length, "different word")}, with ${formatNumber(once)} seen only once.`,
      size: totalOf(lexicons, ({ counts }) => counts.filter((count) => count >= minCount).length),
      rows: (limit: number) => groupByGroup(lexicons, limit, first),
      chart: (): Chart => ({
        kind: "lines",
        title: "Frequency of words against rank",
        along: { title: "rank", log: true },
        measure: { title: "occurrences", log: true },
        note: groupsNote(lexicons.size, by),
        points: [...lexicons].slice(0, MOST_SERIES).flatMap((entry) => {
          const named = first(entry, NAMED_RANKS);
          const sorted = Float64Array.from(entry[1].counts).filter((count) => count >= minCount).sort().reverse();
          return logSteps(sorted.length, by === undefined ? 30 : 12)
            .map((at) => ({ at, value: sorted[at - 1], label: named[at - 1]?.word, series: by && entry[0] }));
        }),
      }),
    };
  },
});

/** Ranks up to this one are named in a tooltip. */
const NAMED_RANKS = 1000;

/** The vocabulary after some of the text. With `by`, the row also has that field. */
export interface GrowthRow {
  /** How many tokens have been read, in input order. */
  tokens: number;
  /** How many of them are different. */
  vocabulary: number;
  /** With `by`: the group. */
  [by: string]: string | number;
}

/** How the vocabulary grows as the text is read, with the fit of Heaps' law. */
export const vocabularyGrowth: View<ByOption, GrowthRow> = view({
  name: "vocabularyGrowth",
  options: { by: z.string().optional() },
  async find(survey, { by }) {
    const lexicons = await lexiconsOf(survey, by);
    const curves = [...lexicons].map(([group, lexicon]) => ({ group, rows: growthOf(lexicon) }));
    const rows = curves.flatMap(({ group, rows }) => rows.map((row) => inGroup(by, group, row)));
    const [name, largest] = [...lexicons].sort(([, a], [, b]) => b.tokens - a.tokens)[0] ?? [];
    const whose = by === undefined ? "" : `${name}, the largest: `;
    return findingsOf(rows, {
      ...heading("Growth of the vocabulary", ["tokens", "vocabulary"], by),
      summary: largest && `${whose}${sizeOf(largest)}${heaps(largest)}`,
      chart: (): Chart => ({
        kind: "lines",
        title: "Different words against tokens read",
        along: { title: "tokens read" },
        measure: { title: "different words" },
        note: groupsNote(curves.length, by),
        points: curves.slice(0, MOST_SERIES).flatMap(({ group, rows }) =>
          [{ tokens: 0, vocabulary: 0 }, ...rows]
            .map(({ tokens, vocabulary }) => ({ at: tokens, value: vocabulary, series: by && group }))
        ),
      }),
    });
  },
});

const GROWTH_ROWS = 64;

function sizeOf({ words, tokens }: Lexicon): string {
  return `${counted(words.length, "different word")} in ${counted(tokens, "token")}.`;
}

function sizesAt({ metAt }: Lexicon, places: readonly number[]): GrowthRow[] {
  let vocabulary = 0;
  return places.map((tokens) => {
    while (metAt[vocabulary] <= tokens) vocabulary++;
    return { tokens, vocabulary };
  });
}

function growthOf(lexicon: Lexicon): GrowthRow[] {
  const length = Math.min(GROWTH_ROWS, lexicon.tokens);
  return sizesAt(lexicon, Array.from({ length }, (_, row) => Math.round(lexicon.tokens * (row + 1) / length)));
}

/** The least-squares line through the curve on logarithmic axes, from the hundredth token, as a sentence. */
function heaps(lexicon: Lexicon): string {
  if (lexicon.tokens < 1000) return "";
  const rows = sizesAt(lexicon, logSteps(lexicon.tokens, 10).filter((tokens) => tokens >= 100));
  const mean = (of: (x: number, y: number) => number): number =>
    rows.reduce((sum, { tokens, vocabulary }) => sum + of(Math.log(tokens), Math.log(vocabulary)), 0) / rows.length;
  const [meanX, meanY] = [mean((x) => x), mean((_, y) => y)];
  const power = mean((x, y) => (x - meanX) * (y - meanY)) / mean((x) => (x - meanX) ** 2);
  return ` Heaps' law fits it as ${Math.exp(meanY - power * meanX).toFixed(1)} × tokens^${power.toFixed(2)}.`;
}
