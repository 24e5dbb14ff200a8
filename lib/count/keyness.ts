import * as z from "zod";
import type { Chart } from "../core/chart.ts";
import { didYouMean, UsageError } from "../core/errors.ts";
import { bound } from "../core/options.ts";
import { type Findings, findingsOf, type Survey, type View, view } from "../core/view.ts";
import { counted, formatNumber } from "../text/format.ts";
import { byCodeUnit, groupsNote, heading, inGroup } from "./groups.ts";
import { type Lexicon, lexiconsOf, pooled, totalOf } from "./lexicon.ts";
import { logLikelihood } from "./likelihood.ts";
import { firstBy, leadingBars } from "./ranking.ts";

/** What `keyness()` compares. */
export interface KeynessOptions {
  /** A field, such as "site". Each of its groups is compared with the reference. */
  by?: string;
  /** With `by`: the one group to compare, in both directions. */
  target?: string;
  /** Another corpus or, with `by`, the name of a group. Default: all the other groups. */
  reference?: AsyncIterable<unknown> | string;
  /** The fewest occurrences, on both sides together, that get a row. Default: 3. */
  minCount?: number;
  /** How many words each side or group gets. Default: all, but 5 for each of many groups. */
  top?: number;
}

/** One word. With `by`, the row also has that field. */
export interface KeynessRow {
  word: string;
  count: number;
  /** How often it occurs in the reference. */
  reference: number;
  /** log₂ of how many times more frequent it is here, with half an occurrence standing in for none. */
  logRatio: number;
  /** Dunning's G², negative for a word of the reference. Past ±3.84, chance is under 5% likely to explain it. */
  logLikelihood: number;
  [by: string]: string | number;
}

/** One side of a comparison. */
interface Side {
  name: string;
  tokens: number;
  /** Each word with its count. */
  counts(): Iterable<[string, number]>;
  countOf(word: string): number;
}

const options = {
  reference: z.custom<Survey | string>(
    (value) => typeof value === "string" || typeof (value as Survey | null)?.upTo === "function",
    "must be a corpus, or the name of a group",
  ).optional(),
  by: z.string().optional(),
  target: z.string().optional(),
  minCount: z.int().min(1).default(3),
  top: bound(1).optional(),
};

/** The words that are typical of this corpus beside another, or of each group beside the rest. */
export const keyness: View<
  [reference: AsyncIterable<unknown> | KeynessOptions, options?: KeynessOptions],
  KeynessRow
> = view({
  name: "keyness",
  argument: "reference",
  options,
  async find(survey, { reference, by, target, minCount, top }): Promise<Findings<KeynessRow>> {
    if (by === undefined && (typeof reference !== "object" || target !== undefined)) {
      throw new UsageError('keyness() compares two things. Give it another corpus, or groups: { by: "site" }.');
    }
    if (typeof reference === "object") needSameForms(survey, reference);
    const lexicons = await lexiconsOf(survey, by);
    const against = await referenceOf(lexicons, reference, by);
    const about = heading("Key words", ["word", "count", "reference", "logRatio", "logLikelihood"], by);
    const chartOf = (groups: readonly (readonly [string, readonly KeynessRow[]])[]) => (): Chart => ({
      kind: "bars",
      title: "The most typical words",
      along: { title: "word" },
      measure: { title: "log-likelihood (G²)" },
      note: groupsNote(groups.length, by),
      points: leadingBars(
        groups.map(([name, rows]) => [name, (limit) => rows.slice(0, limit)]),
        (row: KeynessRow) => [row.word, row.logLikelihood],
      ),
      pointOf: (row: KeynessRow) => ({ label: row.word, value: row.logLikelihood, series: by && `${row[by]}` }),
    });

    if (by !== undefined && target === undefined) {
      const groups = [...lexicons].filter(([group]) => group !== reference).map(([group, lexicon]) => {
        const rows = typical(sideOf(group, lexicon), against(lexicon), minCount, top ?? 5);
        return [group, rows.map((row) => inGroup(by, group, row))] as const;
      });
      const other = groups.length > 0 ? against(lexicons.get(groups[0][0])!).name : "the rest";
      const summary = `${counted(groups.length, "group")}, each beside ${other}.`;
      return findingsOf(groups.flatMap(([, rows]) => rows), { ...about, summary, chart: chartOf(groups) });
    }

    const lexicon = groupNamed(lexicons, target ?? "", by);
    const [own, other] = [sideOf(target ?? "this corpus", lexicon), against(lexicon)];
    const ours = typical(own, other, minCount, top ?? Infinity);
    const theirs = typical(other, own, minCount, top ?? Infinity).map(turnedRound);
    return findingsOf([...ours, ...theirs.toReversed()].map((row) => inGroup(by, own.name, row)), {
      ...about,
      summary: `${counted(own.tokens, "token")} of ${own.name} beside ${formatNumber(other.tokens)} of ` +
        `${other.name}, whose own words come last.`,
      chart: chartOf([[own.name, ours], [other.name, theirs.slice(0, 10).reverse()]]),
    });
  },
});

function needSameForms(survey: Survey, reference: Survey): void {
  const step = ["stem", "lemmatize", "dropStopwords"]
    .find((step) => survey.steps.includes(step) !== reference.steps.includes(step));
  if (step) {
    throw new UsageError(`keyness() would find only that one corpus has .${step}(). Give both the same word steps.`);
  }
}

function groupNamed(lexicons: ReadonlyMap<string, Lexicon>, name: string, by: string | undefined): Lexicon {
  const lexicon = lexicons.get(name);
  if (lexicon) return lexicon;
  const names = [...lexicons.keys()];
  const hint = didYouMean(name, names) || ` There are: ${names.slice(0, 10).join(", ")}.`;
  throw new UsageError(`In keyness(), no document has the ${by} "${name}".${hint}`);
}

function sideOf(name: string, lexicon: Lexicon): Side {
  const counts = (): Iterable<[string, number]> => lexicon.words.values().map((word, at) => [word, lexicon.counts[at]]);
  return { name, tokens: lexicon.tokens, counts, countOf: (word) => lexicon.countOf(word) };
}

/** A function that gives what a group is compared with. */
async function referenceOf(
  lexicons: ReadonlyMap<string, Lexicon>,
  reference: Survey | string | undefined,
  by: string | undefined,
): Promise<(own: Lexicon) => Side> {
  if (reference !== undefined) {
    const side = typeof reference === "string"
      ? sideOf(reference, groupNamed(lexicons, reference, by))
      : sideOf("the reference", (await lexiconsOf(reference, undefined)).get("")!);
    return () => side;
  }
  if (lexicons.size === 1) {
    throw new UsageError(`keyness() compares groups, and every document has the ${by} "${[...lexicons.keys()][0]}".`);
  }
  if (lexicons.size === 2) return (own) => sideOf("the rest", lexicons.values().find((other) => other !== own)!);
  const all = pooled(lexicons, ({ counts }, word) => counts[word]);
  const tokens = totalOf(lexicons, ({ tokens }) => tokens);
  return (own) => ({
    name: "the rest",
    tokens: tokens - own.tokens,
    counts: () => all.entries().map(([word, count]) => [word, count - own.countOf(word)]),
    countOf: (word) => (all.get(word) ?? 0) - own.countOf(word),
  });
}

/** The words that are more frequent in `own` than in `other`, the best attested first. */
function typical(own: Side, other: Side, minCount: number, top: number): KeynessRow[] {
  const rows: KeynessRow[] = [];
  for (const [word, count] of own.counts()) {
    const reference = other.countOf(word);
    if (count + reference < minCount || count * other.tokens <= reference * own.tokens) continue;
    rows.push({
      word,
      count,
      reference,
      logRatio: Math.log2(count / own.tokens / ((reference || 0.5) / other.tokens)),
      logLikelihood: logLikelihood(count, count + reference, own.tokens, own.tokens + other.tokens),
    });
  }
  return firstBy(rows, top, (a, b) => b.logLikelihood - a.logLikelihood || byCodeUnit(a.word, b.word));
}

function turnedRound({ word, count, reference, logRatio, logLikelihood }: KeynessRow): KeynessRow {
  return { word, count: reference, reference: count, logRatio: -logRatio, logLikelihood: -logLikelihood };
}
