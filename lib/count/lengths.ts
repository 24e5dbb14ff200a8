import * as z from "zod";
import type { Chart, Point } from "../core/chart.ts";
import { findingsOf, type View, view } from "../core/view.ts";
import { counted, formatNumber } from "../text/format.ts";
import { sentenceBounds } from "../text/sentences.ts";
import { countTokens } from "../text/tokens.ts";
import { countWords } from "../text/words.ts";
import { byCodeUnit, type ByOption, grouped, heading, inGroup, MOST_SERIES } from "./groups.ts";

/** The size of one document. With `by`, the row also has that field. */
export interface LengthRow {
  /** The document's id. */
  id: string;
  /** Words as written or, after `tokenize()`, the tokens that are left. */
  words: number;
  /** How many sentences it has. */
  sentences: number;
  /** The length of its text, in UTF-16 code units. */
  characters: number;
  /** With `by`: the group. */
  [by: string]: string | number;
}

/** The length of each document, the longest first. Its plot is their histogram. */
export const lengths: View<ByOption, LengthRow> = view({
  name: "lengths",
  options: { by: z.string().optional() },
  async find(survey, { by }) {
    const rows: LengthRow[] = [];
    for await (const [group, document] of grouped(survey, by)) {
      const { id, text, tokens } = document;
      const words = tokens ? countTokens(tokens) : countWords(text);
      const sentences = tokens?.sentenceEnds.length ?? sentenceBounds(document).length / 2;
      rows.push(inGroup(by, group, { id, words, sentences, characters: text.length }));
    }
    rows.sort((a, b) => b.words - a.words || byCodeUnit(a.id, b.id));
    const noun = survey.steps.includes("tokenize") ? "token" : "word";
    const wordsAt = (place: number): number => rows.at(place)?.words ?? 0;
    const median = (wordsAt((rows.length - 1) >> 1) + wordsAt(rows.length >> 1)) / 2;
    return findingsOf(rows, {
      ...heading("Lengths of documents", ["id", "words", "sentences", "characters"], by),
      summary: `${counted(rows.length, "document")} of ${formatNumber(wordsAt(-1))} to ${counted(wordsAt(0), noun)}, ` +
        `with a median of ${formatNumber(median)}.`,
      chart(): Chart {
        // One giant would squeeze all the others into the first column.
        const reach = wordsAt(Math.floor(rows.length / 50));
        const width = roundWidth(reach / COLUMNS);
        const last = Math.floor(reach / width);
        const rest = wordsAt(0) >= (last + 1) * width ? " (the last column has all the longer ones)" : "";
        return {
          kind: "columns",
          title: `How long the documents are${rest}`,
          along: { title: "words, from" },
          measure: { title: "documents" },
          points: histogram(rows, by, width, last),
        };
      },
    });
  },
});

const COLUMNS = 30;

/** The first of 1, 2, 5, 10, 20 and so on that is at least `least`. */
function roundWidth(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return [1, 2, 5, 10].map((multiple) => multiple * power).find((width) => width >= least)!;
}

function histogram(rows: readonly LengthRow[], by: string | undefined, width: number, last: number): Point[] {
  const groups = [...Map.groupBy(rows, (row) => by && String(row[by]))].sort(([, a], [, b]) => b.length - a.length);
  const others = groups.splice(MOST_SERIES).flatMap(([, members]) => members);
  if (others.length > 0) groups.push(["others", others]);
  return groups.flatMap(([series, members]) => {
    const counts = new Uint32Array(last + 1);
    for (const { words } of members) counts[Math.min(last, Math.floor(words / width))]++;
    return Array.from(counts, (value, column) => ({ at: column * width, value, series }));
  });
}
