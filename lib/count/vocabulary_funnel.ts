import * as z from "zod";
import type { Chart } from "../core/chart.ts";
import { findingsOf, type Survey, type View, view } from "../core/view.ts";
import { counted, formatNumber } from "../text/format.ts";
import { countForms } from "../text/forms.ts";
import { forEachWord } from "../text/words.ts";
import { byCodeUnit, type ByOption, grouped, groupsNote, heading, inGroup, MOST_SERIES } from "./groups.ts";

/** The vocabulary after one step. With `by`, the row also has that field. */
export interface VocabularyFunnelRow {
  /** The step's name. */
  step: string;
  /** Words as written or, from `tokenize()` on, tokens. */
  words: number;
  /** How many of them are different. */
  vocabulary: number;
  /** The change in the vocabulary since the step before. */
  change: number;
  /** With `by`: the group. */
  [by: string]: string | number;
}

/** How many words, and how many different ones, are left after each step. */
export const vocabularyFunnel: View<ByOption, VocabularyFunnelRow> = view({
  name: "vocabularyFunnel",
  options: { by: z.string().optional() },
  async find(survey, { by }) {
    const steps = ["read", ...survey.steps];
    const stages: { step: string; sizes: Map<string, Size> }[] = [];
    // Pages have no words until they are extracted.
    for (let count = Math.max(0, steps.indexOf("extract")); count < steps.length; count++) {
      // Only the last stage is sure to have a field that some step adds.
      stages.push({ step: steps[count], sizes: await sizesOf(survey.upTo(count), by, count === steps.length - 1) });
    }
    const largest = (group: string): number => Math.max(...stages.map(({ sizes }) => sizes.get(group)?.words ?? 0));
    const groups = [...new Set(by === undefined ? [""] : stages.flatMap(({ sizes }) => [...sizes.keys()]))]
      .sort((a, b) => largest(b) - largest(a) || byCodeUnit(a, b));
    const rows = groups.flatMap((group) =>
      stages.map(({ step, sizes }, stage) => {
        const { words = 0, vocabulary = 0 } = sizes.get(group) ?? {};
        const change = stage === 0 ? 0 : vocabulary - (stages[stage - 1].sizes.get(group)?.vocabulary ?? 0);
        return inGroup(by, group, { step, words, vocabulary, change });
      })
    );
    const labels = stages.map(({ step }, stage) => {
      const earlier = stages.slice(0, stage).filter((other) => other.step === step).length;
      return earlier > 0 ? `${step} (${earlier + 1})` : step;
    });
    const [first, last] = [rows[0], rows[stages.length - 1]];
    const whose = by === undefined ? "" : `${groups[0]}, the largest: `;
    return findingsOf(rows, {
      ...heading("Vocabulary after each step", ["step", "words", "vocabulary", "change"], by),
      summary: first && `${whose}${counted(first.vocabulary, "different word")} after ${first.step}, ` +
          `and ${formatNumber(last.vocabulary)} after ${last.step}.`,
      chart: (): Chart => ({
        kind: "bars",
        title: "Different words after each step",
        along: { title: "step" },
        measure: { title: "different words" },
        compared: by !== undefined,
        note: groupsNote(groups.length, by),
        points: rows.slice(0, MOST_SERIES * stages.length).map(({ vocabulary }, row) => ({
          label: labels[row % stages.length],
          value: vocabulary,
          series: by && groups[Math.floor(row / stages.length)],
        })),
      }),
    });
  },
});

interface Size {
  words: number;
  vocabulary: number;
}

async function sizesOf(survey: Survey, by: string | undefined, mustHaveField: boolean): Promise<Map<string, Size>> {
  const groups = new Map<string, { words: number; forms: Set<string> }>();
  for await (const [group, { text, tokens }] of grouped(survey, by, mustHaveField)) {
    const seen = groups.getOrInsertComputed(group, () => ({ words: 0, forms: new Set() }));
    const add = (count: number, form: string): void => {
      seen.words += count;
      // The copy lets go of the document, which a slice of it would keep in memory.
      if (!seen.forms.has(form)) seen.forms.add(structuredClone(form));
    };
    if (tokens) countForms(tokens).forEach(add);
    else forEachWord(text, (start, end) => add(1, text.slice(start, end)));
  }
  return new Map(groups.entries().map(([group, { words, forms }]) => [group, { words, vocabulary: forms.size }]));
}
