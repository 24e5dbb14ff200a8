import type { Tokens } from "../text/tokens.ts";
import type { Chart } from "./chart.ts";
import type { Cut } from "./cuts.ts";
import type { Document } from "./document.ts";
import type { Checked, Documented, Shape, WithSchema } from "./options.ts";
import type { AnyStep, Signature } from "./step.ts";

/** What a table holds, as plain data. */
export interface Findings<Row> {
  title: string;
  /** A sentence of exact figures, shown under the title. */
  summary?: string;
  columns: readonly string[];
  /** How many rows there are. */
  size: number;
  /** The rows in order. The caller stops after `limit` of them, so a costly table need make no more. */
  rows(limit: number): Iterable<Row> | AsyncIterable<Row>;
  /** What is shown in place of the first rows, where those would hide the rest, and a sentence on what it leaves out. */
  digest?: { rows: readonly Row[]; note?: string };
  /** The table's natural plot. */
  chart?(): Chart | Promise<Chart>;
}

/** The findings of rows that are all at hand. */
export function findingsOf<Row>(rows: readonly Row[], about: Omit<Findings<Row>, "size" | "rows">): Findings<Row> {
  return { ...about, size: rows.length, rows: () => rows };
}

/** Which n-grams to count. `by` names a field of the rows, whose values are counted apart. */
export interface NgramQuery {
  n: number;
  by?: string;
  minCount: number;
  /** Whether an n-gram may span tokens that were dropped. */
  acrossGaps: boolean;
}

/** One n-gram, in one group. */
export interface Counted {
  ngram: string;
  group?: string;
  count: number;
  documents: number;
}

/** Exact counts of n-grams, kept as hashes, on disk if need be. */
export interface Tally {
  /** How many n-grams the text holds, repeats and those under `minCount` included. */
  total: number;
  /** How many different n-grams have each count, the highest count first. */
  spectrum: ReadonlyMap<number, number>;
  /** The first `limit` n-grams, the most frequent first. */
  rows(limit: number): AsyncIterable<Counted>;
}

/** What a view may ask of a corpus. */
export interface Survey {
  /** Its inputs, as they were typed. */
  readonly sources: readonly string[];
  /** The names of its steps. */
  readonly steps: readonly string[];
  /** Its documents, in input order. */
  documents(): AsyncIterable<Document>;
  /** The same source with only the first `count` steps. */
  upTo(count: number): Survey;
  /** This corpus with one more step. */
  followedBy(step: AnyStep, options?: Record<string, unknown>): Survey;
  /** Each document that the last step, a corpus-wide one, cut: as it was before that step, and with its cuts. */
  verdicts(): AsyncIterable<{ document: Document; cuts: readonly Cut[] }>;
  /** The tokens that its word steps make of a text that is not in it, which declares this language. */
  tokensOf(text: string, language?: string): Promise<Tokens>;
  /** Counts words as written or, after `tokenize()`, tokens. */
  tally(query: NgramQuery): Promise<Tally>;
}

/** A method of a corpus that gives a table. An option that was given a corpus holds its {@link Survey}. */
export interface ViewDefinition<S extends Shape, Row> extends Signature<S> {
  find(survey: Survey, options: Checked<S>): Promise<Findings<Row>>;
}

/** A view whose schema agrees with its documented `Options`. */
export type View<Options, Row> = ViewDefinition<Shape, Row> & Documented<Options>;

/** Defines a method that gives a table. */
export function view<S extends Shape, Row>(
  definition: ViewDefinition<S, Row>,
): ViewDefinition<Shape, Row> & WithSchema<S> {
  return definition as ViewDefinition<Shape, Row> & WithSchema<S>;
}
