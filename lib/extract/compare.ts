import * as z from "zod";
import type { Chart } from "../core/chart.ts";
import { UsageError } from "../core/errors.ts";
import { LimitError } from "../core/limits.ts";
import { isRecord, listOf } from "../core/options.ts";
import { findingsOf, type View, view } from "../core/view.ts";
import { counted } from "../text/format.ts";
import { countWords, forEachWord } from "../text/words.ts";
import { draftOf, keepBelongings, writeDraft } from "./draft/draft.ts";
import { loadMethod, METHOD_NAMES, type MethodName } from "./methods.ts";
import { type HtmlDocument, pagesOf, rounded } from "./pages.ts";
import type { ScannedPage } from "./scan/page.ts";
import { scanPage } from "./shell.ts";

/** The options of `compareExtractors()`. */
export interface CompareOptions {
  /** The methods to compare. Default: all of them. */
  methods?: readonly MethodName[];
  /** The right text of some pages, by id; or the name of the field of the input rows that holds it. Default: none. */
  truth?: Readonly<Record<string, string>> | string;
  /** One page to compare on, with each method's text in full. Default: every page. */
  id?: string;
}

/** How one method did. */
export interface CompareRow {
  /** The method. */
  method: MethodName;
  /** Words kept, on all pages together. */
  words: number;
  /** Pages on which it kept nothing. */
  empty: number;
  /** Without `truth`: its mean word F1 against the first method. */
  agreement?: number;
  /** With `truth`: the mean share of its words that are right, without regard to order or case. */
  precision?: number;
  /** With `truth`: the mean share of the right words that it kept. */
  recall?: number;
  /** With `truth`: the mean of each page's F1. */
  f1?: number;
  /** The page with its lowest F1 or agreement, unless that is 1. */
  worst?: string;
  /** With `id`: what it kept. */
  text?: string;
}

type Truth = CompareOptions["truth"];
const truthSchema = z.custom<Truth>(
  (value) =>
    typeof value === "string" || isRecord(value) && Object.values(value).every((text) => typeof text === "string"),
  "must be the right texts by page id, or the name of a field",
);

/** The extraction methods side by side on these pages, scored where the right text is given. */
export const compareExtractors: View<CompareOptions, CompareRow> = view({
  name: "compareExtractors",
  takesPages: true,
  options: {
    methods: listOf(z.enum(METHOD_NAMES)).refine((names) => names.length > 0, "must name a method").default([
      ...METHOD_NAMES,
    ]),
    truth: truthSchema.optional(),
    id: z.string().optional(),
  },
  async find(survey, { methods: names, truth, id }) {
    const methods = await Promise.all(names.map((name) => loadMethod(name)));
    const tallies = names.map((name) => new Tally(name));
    const unused = new Set(typeof truth === "object" && id === undefined ? Object.keys(truth) : []);
    let pages = 0, scored = 0, refused = 0;
    for await (const document of pagesOf(survey, "compareExtractors", id)) {
      unused.delete(document.id);
      const page = scanned(document);
      if (!page) {
        refused++;
        continue;
      }
      const texts = methods.map((method, index) => {
        const { keep } = method(page), draft = draftOf(page, keep);
        if (names[index] === "auto") keepBelongings(draft, keep);
        return writeDraft(draft, keep).text;
      });
      const right = truth === undefined ? texts[0] : truthOf(document, truth);
      const wanted = right === undefined ? undefined : bagOf(right);
      texts.forEach((text, index) => tallies[index].add(document.id, text, wanted));
      pages++;
      if (wanted) scored++;
    }
    const [unknown] = unused;
    if (unknown !== undefined) {
      throw new UsageError(`In compareExtractors(), "truth" has the id "${unknown}", and no HTML page does.`);
    }
    if (truth !== undefined && scored === 0) {
      throw new UsageError(`In compareExtractors(), "truth" gives the right text for none of the pages.`);
    }

    const scores = truth === undefined ? ["agreement"] as const : ["precision", "recall", "f1"] as const;
    const columns = ["method", "words", "empty", ...scores, id === undefined ? "worst" : "text"] as const;
    const rows = tallies.map((tally) => tally.row(columns, scored));
    if (truth !== undefined) rows.sort((a, b) => b.f1! - a.f1!);
    const basis = truth === undefined
      ? `Agreement is word F1 against "${names[0]}".`
      : `${counted(scored, "page")} scored.`;
    return findingsOf(rows, {
      title: id === undefined ? "Extraction methods" : `Extraction methods on ${id}`,
      summary: `${counted(pages, "page")}${refused > 0 ? `, and ${refused} past a limit` : ""}. ${basis}`,
      columns,
      chart: () => chartOf(rows, truth !== undefined),
    });
  },
});

function scanned({ html, charset }: HtmlDocument): ScannedPage | undefined {
  try {
    return scanPage(html, charset);
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
  }
}

function truthOf({ id, fields = {} }: HtmlDocument, truth: NonNullable<Truth>): string | undefined {
  const [source, key] = typeof truth === "string" ? [fields, truth] : [truth, id];
  return typeof source[key] === "string" ? source[key] : undefined;
}

interface Bag {
  counts: Map<string, number>;
  size: number;
}

function bagOf(text: string): Bag {
  const bag = { counts: new Map<string, number>(), size: 0 }, small = text.toLowerCase();
  forEachWord(small, (start, end) => {
    const word = small.slice(start, end);
    bag.counts.set(word, (bag.counts.get(word) ?? 0) + 1);
    bag.size++;
  });
  return bag;
}

/** One method's running totals. */
class Tally {
  readonly #sums = { words: 0, empty: 0, precision: 0, recall: 0, f1: 0 };
  #worst = { id: "", f1: 1 };
  #text = "";

  constructor(private readonly method: MethodName) {}

  add(id: string, text: string, wanted: Bag | undefined): void {
    const sums = this.#sums;
    this.#text = text;
    sums.words += countWords(text);
    if (text === "") sums.empty++;
    if (!wanted) return;
    const got = bagOf(text);
    let shared = 0;
    got.counts.forEach((count, word) => shared += Math.min(count, wanted.counts.get(word) ?? 0));
    // Keeping nothing is right where nothing is wanted.
    const share = (part: number, whole: number): number => got.size + wanted.size === 0 ? 1 : part / whole || 0;
    const f1 = share(2 * shared, got.size + wanted.size);
    sums.precision += share(shared, got.size);
    sums.recall += share(shared, wanted.size);
    sums.f1 += f1;
    if (f1 < this.#worst.f1) this.#worst = { id, f1 };
  }

  row(columns: readonly (keyof CompareRow)[], scored: number): CompareRow {
    const { words, empty, ...sums } = this.#sums;
    const [precision, recall, f1] = [sums.precision, sums.recall, sums.f1].map((sum) => rounded(sum / scored || 0));
    const all = {
      method: this.method,
      words,
      empty,
      agreement: f1,
      precision,
      recall,
      f1,
      worst: this.#worst.id,
      text: this.#text,
    };
    return Object.fromEntries(columns.map((column) => [column, all[column]])) as unknown as CompareRow;
  }
}

function chartOf(rows: readonly CompareRow[], isScored: boolean): Chart {
  return {
    kind: "bars",
    title: isScored ? "Word F1 of each method" : "Words that each method keeps",
    along: { title: "method" },
    measure: { title: isScored ? "F1" : "words" },
    points: rows.map((row) => ({ label: row.method, value: row.f1 ?? row.words })),
  };
}
