import * as z from "zod";
import { type Chart, partNote } from "../core/chart.ts";
import type { Document } from "../core/document.ts";
import { listOf, type Pattern, pattern } from "../core/options.ts";
import { groupOf } from "../core/row.ts";
import { type Findings, findingsOf, type View, view } from "../core/view.ts";
import { counted } from "../text/format.ts";
import { countWords } from "../text/words.ts";
import { MOST_SERIES } from "./groups.ts";
import { searchFor } from "./matches.ts";

/** How `trend()` divides time. */
export interface TrendOptions {
  /** The length of a period. Default: "month" for dates within five years of each other, else "year". */
  by?: "year" | "month";
}

/** One term in one period. */
export interface TrendRow {
  /** The word, phrase or regular expression. */
  term: string;
  /** How often it occurs in the period. */
  count: number;
  /** Its occurrences per million words. It is null for a period with no text. */
  rate: number | null;
  /** How many of the period's documents hold it. */
  documents: number;
  /** How many documents the period has. */
  allDocuments: number;
  /** How many words the period has. */
  words: number;
  /** `year` or `month`: the period, such as "2024" or "2024-03". It is "(none)" for the undated. */
  [by: string]: string | number | null;
}

/** What some documents hold, with a figure for each term. */
interface Totals {
  allDocuments: number;
  words: number;
  counts: number[];
  holders: number[];
}

const MOST_MONTHS = 60;
const UNDATED = NaN;

export const trend: View<TrendOptions & { terms: readonly Pattern[] }, TrendRow> = view({
  name: "trend",
  argument: "terms",
  options: { terms: listOf(pattern), by: z.enum(["year", "month"]).optional() },
  async find(survey, { terms, by: given }): Promise<Findings<TrendRow>> {
    const searches = await Promise.all(terms.map((term) => searchFor(term, survey)));
    const none = (): Totals => ({ allDocuments: 0, words: 0, counts: terms.map(() => 0), holders: terms.map(() => 0) });
    const months = new Map<number, Totals>();
    for await (const document of survey.documents()) {
      const counts = searches.map(({ matchesIn }) => matchesIn(document).length);
      const own = { allDocuments: 1, words: countWords(document.text), counts, holders: counts.map(Math.sign) };
      addTo(months.getOrInsertComputed(monthOf(dateOf(document, given)), none), own);
    }

    const by = given ?? (everyPeriod(months).length > MOST_MONTHS ? "year" : "month");
    const periods = new Map<number, Totals>();
    for (const [month, totals] of months) {
      addTo(periods.getOrInsertComputed(by === "year" ? Math.floor(month / 12) : month, none), totals);
    }
    const dated = everyPeriod(periods);
    const rowOf = (period: number, index: number): TrendRow => {
      const { allDocuments, words, counts, holders } = periods.get(period) ?? none();
      const [term, count] = [String(terms[index]), counts[index]];
      const rate = words > 0 ? 1e6 * count / words : null;
      return { [by]: nameOf(period, by), term, count, rate, documents: holders[index], allDocuments, words };
    };

    const listed = periods.has(UNDATED) ? [...dated, UNDATED] : dated;
    const undated = counted(periods.get(UNDATED)?.allDocuments ?? 0, "undated document");
    const empty = dated.filter((period) => !periods.has(period)).length;
    return findingsOf(listed.flatMap((period) => terms.map((_, index) => rowOf(period, index))), {
      title: `Trend by ${by}`,
      summary: `${counted(dated.length, by)}, ${empty} of them without a document, and ${undated}.`,
      columns: [by, "term", "count", "rate", "documents", "allDocuments", "words"],
      chart: (): Chart => ({
        kind: "lines",
        title: `Occurrences by ${by}`,
        note: [periods.has(UNDATED) && `Without ${undated}`, partNote(MOST_SERIES, terms.length, "terms")]
          .filter(Boolean).join("; ") || undefined,
        along: { title: by, period: by },
        measure: { title: "per million words" },
        points: terms.slice(0, MOST_SERIES).flatMap((term, index) =>
          dated.map((at) => ({ at, value: rowOf(at, index).rate ?? NaN, label: nameOf(at, by), series: String(term) }))
        ),
      }),
    });
  },
});

function addTo(totals: Totals, more: Totals): void {
  totals.allDocuments += more.allDocuments;
  totals.words += more.words;
  more.counts.forEach((count, term) => totals.counts[term] += count);
  more.holders.forEach((count, term) => totals.holders[term] += count);
}

/** A row that has only a year or a month is dated as well as a trend by that period needs. */
function dateOf(document: Document, by: TrendOptions["by"]): string {
  return document.date ?? (by === "year" ? `${groupOf(document, "year")}-01` : groupOf(document, "month"));
}

/** A date's month, counted from the year 0. */
function monthOf(date: string): number {
  const [, year, month] = /^(\d{4})-(0[1-9]|1[0-2])/.exec(date) ?? [];
  return year ? Number(year) * 12 + Number(month) - 1 : UNDATED;
}

/** Each period from the first that has a document to the last. */
function everyPeriod(periods: ReadonlyMap<number, Totals>): number[] {
  const dated = [...periods.keys()].filter((period) => !Number.isNaN(period)).sort((a, b) => a - b);
  return dated.length === 0 ? [] : Array.from({ length: dated.at(-1)! - dated[0] + 1 }, (_, step) => dated[0] + step);
}

function nameOf(period: number, by: "year" | "month"): string {
  if (Number.isNaN(period)) return "(none)";
  return by === "year" ? String(period) : `${Math.floor(period / 12)}-${String(period % 12 + 1).padStart(2, "0")}`;
}
