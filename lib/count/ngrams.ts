import * as z from "zod";
import { type Chart, partNote, type Point } from "../core/chart.ts";
import { type Survey, type Tally, type View, view } from "../core/view.ts";
import { formatNumber } from "../text/format.ts";
import { type ByOption, grouped, groupsNote, heading, inGroup, MOST_SERIES } from "./groups.ts";

/** What `ngrams()` counts. */
export interface NgramOptions extends ByOption {
  /** The fewest occurrences that get a row. Default: 1. */
  minCount?: number;
  /** Whether to join tokens across dropped ones, which gives phrases that nobody wrote. Default: false. */
  acrossGaps?: boolean;
}

/** One n-gram. With `by`, the row also has that field. */
export interface NgramRow {
  /** Its words, with spaces between them. */
  ngram: string;
  /** How often it occurs. */
  count: number;
  /** How many documents hold it. */
  documents: number;
  /** With `by`: the group. */
  [by: string]: string | number;
}

/**
 * Counts every run of `n` words within a sentence, the most frequent first. Before `tokenize()` they are words as
 * written, without punctuation, so that a row can be pasted into `dropSentences()`; after it they are the tokens.
 */
export const ngrams: View<NgramOptions & { n?: number }, NgramRow> = view({
  name: "ngrams",
  argument: "n",
  options: {
    n: z.int().min(1).max(1000).default(15),
    by: z.string().optional(),
    minCount: z.int().min(1).default(1),
    acrossGaps: z.boolean().default(false),
  },
  async find(survey, query) {
    const { n, by } = query;
    const tally = await survey.tally(query);
    const size = tally.spectrum.values().reduce((sum, ngrams) => sum + ngrams, 0);
    const repeated = size - (tally.spectrum.get(1) ?? 0);
    const [all, different, again] = [tally.total, size, repeated].map(formatNumber);
    const [top] = by === undefined ? [] : await Array.fromAsync(tally.rows(1));
    // Going through the groups names a field that no document has.
    if (by !== undefined && (top?.group ?? "(none)") === "(none)") { for await (const _ of grouped(survey, by)); }
    return {
      ...heading(`Most frequent ${n}-grams`, ["ngram", "count", "documents"], by),
      summary: query.minCount > 1
        ? `${all} in all, and ${different} that occur at least ${query.minCount} times.`
        : `${all} in all, ${different} different, and ${again} that occur more than once.`,
      size,
      async *rows(limit: number): AsyncGenerator<NgramRow> {
        for await (const { group, ...row } of tally.rows(limit)) yield inGroup(by, group!, row);
      },
      chart: async (): Promise<Chart> => ({
        kind: "steps",
        title: `Frequency of ${n}-grams against rank`,
        along: { title: "rank", log: true },
        measure: { title: "occurrences", log: true },
        note: by === undefined ? undefined : await curvesNote(survey, by, size),
        points: by === undefined ? await rankCurve(tally) : await groupCurves(tally),
      }),
    };
  },
});

/** Ranks up to this one are named in a tooltip. */
const NAMED_RANKS = 100;
const RANKS_BY_GROUP = 2000;
/** A log scale cannot show ranks that are closer than this ratio. */
const RANK_STEP = 1.04;

/** Where each shelf of the curve starts, and where the last one ends. A shelf is the ranks that share a count. */
function shelves(spectrum: Iterable<[number, number]>, names: readonly string[], series?: string): Point[] {
  const points: Point[] = [];
  let rank = 1;
  for (const [value, size] of spectrum) {
    if (rank >= (points.at(-1)?.at ?? 0) * RANK_STEP || size > rank * (RANK_STEP - 1)) {
      points.push({ at: rank, value, label: names[rank - 1], series });
    }
    rank += size;
  }
  const last = points.at(-1);
  return last && last.at! < rank - 1 ? [...points, { ...last, at: rank - 1, label: names[rank - 2] }] : points;
}

async function rankCurve(tally: Tally): Promise<Point[]> {
  return shelves(tally.spectrum, await Array.fromAsync(tally.rows(NAMED_RANKS), ({ ngram }) => ngram));
}

async function curvesNote(survey: Survey, by: string, size: number): Promise<string | undefined> {
  const groups = new Set<string>();
  for await (const [group] of grouped(survey, by)) groups.add(group);
  const notes = [groupsNote(groups.size, by), partNote(RANKS_BY_GROUP, size, "n-grams")];
  return notes.filter(Boolean).join("; ") || undefined;
}

async function groupCurves(tally: Tally): Promise<Point[]> {
  const groups = Map.groupBy(await Array.fromAsync(tally.rows(RANKS_BY_GROUP)), ({ group }) => group);
  return [...groups].slice(0, MOST_SERIES).flatMap(([group, rows]) => {
    const spectrum = Map.groupBy(rows, ({ count }) => count).entries();
    return shelves(spectrum.map(([count, same]) => [count, same.length]), rows.map(({ ngram }) => ngram), group);
  });
}
