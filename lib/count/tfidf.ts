import * as z from "zod";
import { type Chart, partNote } from "../core/chart.ts";
import { bound } from "../core/options.ts";
import { type Findings, type Survey, type View, view } from "../core/view.ts";
import { counted } from "../text/format.ts";
import { countForms } from "../text/forms.ts";
import { byCodeUnit, type ByOption, heading } from "./groups.ts";
import { lexiconsOf, pooled, tokenized } from "./lexicon.ts";
import { firstBy, leadingBars } from "./ranking.ts";

/** What `tfidf()` lists. With `by`, each group counts as one document. */
export interface TfidfOptions extends ByOption {
  /** How many words each document gets, or Infinity for all. Default: 5. */
  top?: number;
}

/** One word of one document. The row also has the document's `id` or, with `by`, that field. */
export interface TfidfRow {
  /** The word. */
  word: string;
  /** How often it occurs in this document. */
  count: number;
  /** How many documents hold it. */
  documents: number;
  /** count × log₂(all documents / documents), scaled so that a document's squared weights add up to 1. */
  tfidf: number;
  /** With `by`: the group. */
  [by: string]: string | number;
}

/** The texts to be compared: documents, or groups of them. */
interface Texts {
  /** How many different words each has. */
  sizes: readonly number[];
  /** How many of the texts hold each word. */
  spreads: Iterable<number>;
  spreadOf(word: string): number;
  counts(): AsyncIterable<[name: string, counts: Iterable<[string, number]>]>;
}

/** The words that set each document apart: frequent there, and rare elsewhere. The weights are gensim's. */
export const tfidf: View<TfidfOptions, TfidfRow> = view({
  name: "tfidf",
  options: { top: bound(1).default(5), by: z.string().optional() },
  async find(survey, { top, by = "id" }): Promise<Findings<TfidfRow>> {
    const texts = by === "id" ? await documentsOf(survey) : await groupsOf(survey, by);
    const total = texts.sizes.length;
    const everywhere = Iterator.from(texts.spreads).reduce((sum, spread) => sum + (spread === total ? 1 : 0), 0);
    async function* weighed(): AsyncGenerator<[string, TfidfRow[]]> {
      for await (const [name, counts] of texts.counts()) {
        const words: { word: string; count: number; documents: number; tfidf: number }[] = [];
        let squares = 0;
        for (const [word, count] of counts) {
          const documents = texts.spreadOf(word);
          const weight = count * Math.log2(total / documents);
          squares += weight * weight;
          if (weight > 0) words.push({ word, count, documents, tfidf: weight });
        }
        const best = firstBy(words, top, (a, b) => b.tfidf - a.tfidf || byCodeUnit(a.word, b.word));
        yield [name, best.map((row) => ({ [by]: name, ...row, tfidf: row.tfidf / Math.sqrt(squares) }))];
      }
    }
    const noun = by === "id" ? "document" : "group";
    return {
      title: `Distinctive words of each ${by === "id" ? noun : by}`,
      summary: total === 1
        ? `TF-IDF compares ${noun}s, and there is only one.`
        : `${counted(total, noun)}, and ${counted(everywhere, "word")} with no weight for being in all of them.`,
      columns: heading("", ["word", "count", "documents", "tfidf"], by).columns,
      size: texts.sizes.reduce((sum, size) => sum + Math.min(top, size - everywhere), 0),
      async *rows(): AsyncGenerator<TfidfRow> {
        for await (const [, rows] of weighed()) yield* rows;
      },
      async chart(): Promise<Chart> {
        const shown: [string, (limit: number) => TfidfRow[]][] = [];
        for await (const [name, rows] of weighed()) {
          if (rows.length > 0 && shown.push([name, (limit) => rows.slice(0, limit)]) === CHARTED) break;
        }
        return {
          kind: "bars",
          title: "The highest TF-IDF weights",
          note: partNote(CHARTED, total, `${noun}s`),
          along: { title: "word" },
          measure: { title: "TF-IDF" },
          points: leadingBars(shown, ({ word, tfidf }) => [word, tfidf]),
          pointOf: (row: TfidfRow) => ({ label: row.word, value: row.tfidf, series: `${row[by]}` }),
        };
      },
    };
  },
});

const CHARTED = 4;

/** Each document's counts are made again when its rows are wanted, so memory holds only the vocabulary. */
async function documentsOf(survey: Survey): Promise<Texts> {
  const sizes: number[] = [];
  const [lexicon] = (await lexiconsOf(survey, undefined, (_tokens, _numbers, { latestSize }) => sizes.push(latestSize)))
    .values();
  return {
    sizes,
    spreads: lexicon.spread,
    spreadOf: (word) => lexicon.spreadOf(word),
    async *counts() {
      for await (const { id, tokens } of (await tokenized(survey)).documents()) yield [id, countForms(tokens!)];
    },
  };
}

async function groupsOf(survey: Survey, by: string): Promise<Texts> {
  const lexicons = await lexiconsOf(survey, by);
  const spread = pooled(lexicons, () => 1);
  return {
    sizes: Array.from(lexicons.values(), ({ words }) => words.length),
    spreads: spread.values(),
    spreadOf: (word) => spread.get(word)!,
    async *counts() {
      for (const [group, { words, counts }] of lexicons) yield [group, words.map((word, at) => [word, counts[at]])];
    },
  };
}
