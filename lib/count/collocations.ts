import * as z from "zod";
import type { Chart } from "../core/chart.ts";
import { type View, view } from "../core/view.ts";
import { counted } from "../text/format.ts";
import { finalForms, forEachRun } from "../text/tokens.ts";
import { byCodeUnit, type ByOption, groupsNote, heading, inGroup } from "./groups.ts";
import { type Lexicon, lexiconsOf, totalOf } from "./lexicon.ts";
import { logLikelihood } from "./likelihood.ts";
import { PairTable } from "../text/pair_table.ts";
import { firstBy, groupByGroup, leadingBars } from "./ranking.ts";

/** What `collocations()` looks for. */
export interface CollocationOptions extends ByOption {
  /** What ranks the pairs. "pmi" favours rare, fixed ones, such as names. Default: "logLikelihood". */
  measure?: "logLikelihood" | "pmi";
  /** The fewest occurrences of a pair. Default: 3. */
  minCount?: number;
  /** Whether to pair tokens across dropped ones, which gives phrases that nobody wrote. Default: false. */
  acrossGaps?: boolean;
}

/** One pair of neighbours. With `by`, the row also has that field. */
export interface CollocationRow {
  /** The two words. */
  collocation: string;
  /** How often it occurs. */
  count: number;
  /** Pointwise mutual information: log₂ of how many times more often they meet than chance would have it. */
  pmi: number;
  /** Dunning's G²: the weight of the evidence that it is not chance. */
  logLikelihood: number;
  /** With `by`: the group. */
  [by: string]: string | number;
}

/** Pairs of neighbouring tokens that occur together more often than chance would have it, the strongest first. */
export const collocations: View<CollocationOptions, CollocationRow> = view({
  name: "collocations",
  argument: "measure",
  options: {
    measure: z.enum(["logLikelihood", "pmi"]).default("logLikelihood"),
    minCount: z.int().min(1).default(3),
    acrossGaps: z.boolean().default(false),
    by: z.string().optional(),
  },
  async find(survey, { measure, minCount, acrossGaps, by }) {
    const pairsOf = new Map<Lexicon, PairTable>();
    const lexicons = await lexiconsOf(survey, by, (tokens, numbers, lexicon) => {
      const pairs = pairsOf.getOrInsertComputed(lexicon, () => new PairTable());
      const { indices } = finalForms(tokens);
      forEachRun(tokens, acrossGaps, (run) => {
        for (let at = 1; at < run.length; at++) pairs.add(numbers[indices[run[at - 1]]], numbers[indices[run[at]]]);
      });
    });
    const order = (a: CollocationRow, b: CollocationRow): number =>
      b[measure] - a[measure] || b.count - a.count || byCodeUnit(a.collocation, b.collocation);
    let size = 0;
    const groups = [...lexicons].map(([group, lexicon]) => {
      const rows = scored(pairsOf.get(lexicon)?.atLeast(minCount) ?? [], lexicon);
      size += rows.length;
      return [group, (limit: number) => firstBy(rows, limit, order).map((row) => inGroup(by, group, row))] as const;
    });
    pairsOf.clear();
    return {
      ...heading("Collocations", ["collocation", "count", "pmi", "logLikelihood"], by),
      summary: `${counted(size, "pair")} seen at least ${counted(minCount, "time")}, and more often than chance, in ` +
        `${counted(totalOf(lexicons, ({ tokens }) => tokens), "token")}.`,
      size,
      rows: (limit: number) => groupByGroup(groups, limit, ([, first], limit) => first(limit)),
      chart: (): Chart => ({
        kind: "bars",
        title: "The strongest collocations",
        along: { title: "pair" },
        measure: { title: measure === "pmi" ? "pointwise mutual information (bits)" : "log-likelihood (G²)" },
        note: groupsNote(groups.length, by),
        points: leadingBars(groups, (row) => [row.collocation, row[measure]]),
        pointOf: (row: CollocationRow) => ({ label: row.collocation, value: row[measure], series: by && `${row[by]}` }),
      }),
    };
  },
});

function scored(pairs: Iterable<[number, number, number]>, { words, counts, tokens }: Lexicon): CollocationRow[] {
  const rows: CollocationRow[] = [];
  for (const [first, second, count] of pairs) {
    const pmi = Math.log2(count * tokens / (counts[first] * counts[second]));
    if (pmi <= 0) continue;
    const evidence = logLikelihood(count, counts[first], counts[second], tokens);
    rows.push({ collocation: `${words[first]} ${words[second]}`, count, pmi, logLikelihood: evidence });
  }
  return rows;
}
