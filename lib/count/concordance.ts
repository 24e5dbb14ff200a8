import * as z from "zod";
import { type Chart, partNote } from "../core/chart.ts";
import type { Document } from "../core/document.ts";
import { type Pattern, pattern } from "../core/options.ts";
import type { Span } from "../core/span.ts";
import { type View, view } from "../core/view.ts";
import { counted } from "../text/format.ts";
import { byCodeUnit, type ByOption, grouped, heading, inGroup } from "./groups.ts";
import { searchFor, splitsWord } from "./matches.ts";
import { firstBy } from "./ranking.ts";

/** How `concordance()` shows its matches. */
export interface ConcordanceOptions extends ByOption {
  /** The most characters on each side. Default: 40. */
  width?: number;
}

/** One match in its context. With `by`, the row also has that field. */
export interface ConcordanceRow {
  /** The document's id. */
  id: string;
  /** The text before the match. */
  left: string;
  /** The match, as it is written. */
  match: string;
  /** The text after the match. */
  right: string;
  /** With `by`: the group. */
  [by: string]: string;
}

const MOST_BARS = 15;

/**
 * Each place where a word, a phrase or a regular expression occurs, in any letter case, with the text round it. A
 * string matches whole words. After `tokenize()` it also matches tokens, so a stem finds all of its forms.
 */
export const concordance: View<ConcordanceOptions & { pattern: Pattern }, ConcordanceRow> = view({
  name: "concordance",
  argument: "pattern",
  options: { pattern, width: z.int().min(0).max(10_000).default(40), by: z.string().optional() },
  async find(survey, { pattern, width, by }) {
    const { label, matchesIn } = await searchFor(pattern, survey);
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
      ...heading(`Concordance of ${label}`, ["id", "left", "match", "right"], by),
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
        title: `Where ${label} occurs most`,
        along: { title: by ?? "document" },
        measure: { title: "occurrences" },
        note: partNote(MOST_BARS, counts.size, by === undefined ? "documents" : `groups by ${by}`),
        points: firstBy(counts, MOST_BARS, ([a, one], [b, other]) => other - one || byCodeUnit(a, b))
          .map(([label, value]) => ({ label, value })),
      }),
    };
  },
});

function inContext({ id, text }: Document, { start, end }: Span, width: number): ConcordanceRow {
  let [from, to] = [Math.max(0, start - width), Math.min(text.length, end + width)];
  const isInside = (at: number): boolean => /[\udc00-\udfff]/.test(text[at] ?? "") || splitsWord(text, at);
  while (from < start && isInside(from)) from++;
  while (to > end && isInside(to)) to--;
  const line = (from: number, to: number): string => text.slice(from, to).replace(/\s+/g, " ").trim();
  return { id, left: line(from, start), match: line(start, end), right: line(end, to) };
}
