import * as z from "zod";
import { corpusStep } from "../../core/corpus_step.ts";
import type { Cut } from "../../core/cuts.ts";
import { siteOf } from "../../core/document.ts";
import type { Merged } from "../../core/rounds.ts";
import type { Step } from "../../core/step.ts";
import { type Choice, choices, chooser, type Instance, isRow } from "./choice.ts";
import { type PageRepeats, type Thresholds, vote } from "./search.ts";
import { SLOT } from "./template.ts";
import { bestReading, reasonToShare, reasonToStay, usualReasonToStay, type Voted, type Votes } from "./verdict.ts";

/** Options of `repeats()`. A phrase must pass both. */
export interface RepeatsOptions {
  /** The fewest pages of one site that must hold a phrase. Default: 5. */
  minPages?: number;
  /** The least share of that site's pages that must hold it. Default: 0.2. */
  minShare?: number;
}

/** Options of `dropRepeats()`. */
export interface DropRepeatsOptions extends RepeatsOptions {
  /** Drops just these repeats: rows of `repeats()`, or strings and regular expressions to find in a repeat, which then
   * goes even if it was taken for shared content. Default: all that `repeats()` lists. */
  only?: Choice | readonly Choice[];
  /** Spares these repeats, given in the same way. Default: none. */
  keep?: Choice | readonly Choice[];
}

/** The schema of {@link RepeatsOptions}. */
export const thresholds: { minPages: z.ZodDefault<z.ZodInt>; minShare: z.ZodDefault<z.ZodNumber> } = {
  minPages: z.int().min(2).default(5),
  minShare: z.number().min(0).max(1).default(0.2),
};

interface Settings extends Thresholds {
  isChosen?(instance: Instance): boolean;
  isKept(instance: Instance): boolean;
}

/**
 * Drops the boilerplate that many pages of one site share: slogans, sign-up lines, signatures, and templates such as
 * "Posted by X on DATE". Content that pages share stays. Put `dedupe()` before it.
 */
export const dropRepeats: Step<DropRepeatsOptions> = corpusStep({
  name: "dropRepeats",
  options: { ...thresholds, only: choices.optional(), keep: choices.optional() },
  argument: "only",
  before: ["tokenize"],
  prepare({ minPages, minShare, only, keep = [] }): Settings {
    // A chosen row goes even if it was found with lower thresholds than these.
    for (const { pages = minPages, share = minShare } of (only ?? []).filter(isRow)) {
      [minPages, minShare] = [Math.max(2, Math.min(minPages, pages)), Math.min(minShare, share)];
    }
    return {
      minPages,
      minShare,
      seeksContent: only !== undefined,
      isChosen: only && chooser(only),
      isKept: chooser(keep),
    };
  },
  ...vote,
  apply(context): Cut[] {
    if (!context.state) return [];
    const { document, settings: { isChosen, isKept }, state: { site } } = context;
    const repeats = repeatsOf(context.state, context.merged);
    const byPhrase = Map.groupBy(repeats, ({ key }) => key[0]);
    return repeats.filter((repeat) => {
      const instance = {
        text: document.text.slice(repeat.start, repeat.end),
        phrase: repeat.phrase,
        site: siteOf(document),
      };
      if (isKept(instance) || (isChosen && !isChosen(instance))) return false;
      if (!reasonToShare(repeat, site)) return !reasonToStay(repeat, byPhrase.get(repeat.key[0])!.length);
      // Shared content goes only if the user chose it, and never from code or a table.
      return isChosen !== undefined && repeat.setting.role !== "code" && repeat.setting.role !== "cell";
    }).map(({ start, end, phrase, isDated, key, votes }) => ({
      span: { start, end },
      reason: isDated || phrase.includes(SLOT) ? "repeated template" : "repeated phrase",
      detail: `on ${votes.pages} of ${site.sitePages} pages`,
      facts: {
        phrase,
        key: key[0],
        holders: votes.pages,
        sitePages: site.sitePages,
        whySpared: usualReasonToStay(votes),
      },
    }));
  },
});

/** The page's sentences that are repeats, each in its best reading. */
function repeatsOf({ sentences, site }: PageRepeats, merged: Merged<Votes>): Voted[] {
  let answer = 0;
  return sentences.flatMap(({ candidates, setting }) =>
    bestReading(
      candidates.map((candidate) => Object.assign({ setting, votes: merged.at(answer++) }, candidate)),
      site.least,
    ) ??
      []
  );
}
