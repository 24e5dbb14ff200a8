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
  /** The fewest documents of its side that must hold a word. Default: 2, or 1 for a side of one document. */
  minDocuments?: number;
  /** How many words each side or group gets. Default: all, but 5 for each of many groups. */
  top?: number;
}

/** One word. With `by`, the row also has that field, in place of `typicalOf`. */
export interface KeynessRow {
  /** The word. */
  word: string;
  /** How often it occurs in the target. */
  count: number;
  /** How often it occurs in the reference. */
  reference: number;
  /** How many of the target's documents hold it. */
  documents: number;
  /** How many of the reference's documents hold it. */
  referenceDocuments: number;
  /** log₂ of how many times more frequent it is here, with half an occurrence standing in for none. */
  logRatio: number;
  /** Dunning's G², negative for a word of the reference. Past ±3.84, chance is under 5% likely to explain it. */
  logLikelihood: number;
  /** The name of the target: its group, or its corpus's input. */
  target: string;
  /** The name of the reference. */
  comparedWith: string;
  /** `typicalOf`, or the field `by`: the name of the side that uses the word more. */
  [by: string]: string | number;
}

/** One side of a comparison. */
interface Side {
  name: string;
  tokens: number;
  documents: number;
  /** Calls `found` with each word, how often it occurs, and in how many documents. */
  forEach(found: (word: string, count: number, spread: number) => void): void;
  countOf(word: string): number;
  spreadOf(word: string): number;
}

const COLUMNS = [
  "word",
  "count",
  "reference",
  "documents",
  "referenceDocuments",
  "logRatio",
  "logLikelihood",
  "target",
  "comparedWith",
];

const options = {
  reference: z.custom<Survey | string>(
    (value) => typeof value === "string" || typeof (value as Survey | null)?.upTo === "function",
    "must be a corpus, or the name of a group",
  ).optional(),
  by: z.string().optional(),
  target: z.string().optional(),
  minCount: z.int().min(1).default(3),
  minDocuments: z.int().min(1).optional(),
  top: bound(1).optional(),
};

/** The words that are typical of this corpus beside another, or of each group beside the rest. */
// A corpus that is given as the reference arrives as its survey.
export const keyness: View<Omit<KeynessOptions, "reference"> & { reference?: Survey | string }, KeynessRow> = view({
  name: "keyness",
  argument: "reference",
  options,
  async find(survey, { reference, by, target, top, ...least }): Promise<Findings<KeynessRow>> {
    if (by === undefined && (typeof reference !== "object" || target !== undefined)) {
      throw new UsageError('keyness() compares two things. Give it another corpus, or groups: { by: "site" }.');
    }
    if (typeof reference === "object") needSameForms(survey, reference);
    const lexicons = await lexiconsOf(survey, by);
    const [ownName, otherName] = namesOf(survey, reference);
    const against = await referenceOf(lexicons, reference, otherName, by);
    const side = by ?? "typicalOf";
    const about = heading("Key words", by === undefined ? [side, ...COLUMNS] : COLUMNS, by);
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
      pointOf: (row: KeynessRow) => ({ label: row.word, value: row.logLikelihood, series: `${row[side]}` }),
    });

    if (by !== undefined && target === undefined) {
      const groups = [...lexicons].filter(([group]) => group !== reference).map(([group, lexicon]) => {
        const rows = typical(sideOf(group, lexicon), against(lexicon), least, top ?? 5);
        return [group, rows.map((row) => inGroup(by, group, row))] as const;
      });
      const other = reference === undefined ? "the rest" : typeof reference === "string" ? reference : otherName;
      const summary = `${counted(groups.length, "group")}, each beside ${other}.`;
      return findingsOf(groups.flatMap(([, rows]) => rows), { ...about, summary, chart: chartOf(groups) });
    }

    const lexicon = groupNamed(lexicons, target ?? "", by);
    const [own, other] = [sideOf(target ?? ownName, lexicon), against(lexicon)];
    const ours = typical(own, other, least, top ?? Infinity);
    const theirs = typical(other, own, least, top ?? Infinity).map(turnedRound);
    const named = (rows: KeynessRow[], { name }: Side): KeynessRow[] => rows.map((row) => inGroup(side, name, row));
    return findingsOf([...named(ours, own), ...named(theirs.toReversed(), other)], {
      ...about,
      summary: `${counted(own.tokens, "token")} of ${own.name} beside ${formatNumber(other.tokens)} of ` +
        `${other.name}, whose own words come last.`,
      chart: chartOf([[own.name, ours], [other.name, theirs.slice(0, 10).reverse()]]),
    });
  },
});

/** What to call two corpora: their inputs, where those tell them apart. */
function namesOf(survey: Survey, reference: Survey | string | undefined): [string, string] {
  const [own, other] = [survey, reference].map((side) =>
    typeof side === "object" && side.sources.length === 1 ? side.sources[0] : undefined
  );
  return own && other && own !== other ? [own, other] : ["this corpus", "the reference"];
}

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
  const { tokens, documents, words, counts, spread } = lexicon;
  return {
    name,
    tokens,
    documents,
    forEach: (found) => words.forEach((word, at) => found(word, counts[at], spread[at])),
    countOf: (word) => lexicon.countOf(word),
    spreadOf: (word) => lexicon.spreadOf(word),
  };
}

/** A function that gives what a group is compared with. */
async function referenceOf(
  lexicons: ReadonlyMap<string, Lexicon>,
  reference: Survey | string | undefined,
  corpusName: string,
  by: string | undefined,
): Promise<(own: Lexicon) => Side> {
  if (reference !== undefined) {
    const side = typeof reference === "string"
      ? sideOf(reference, groupNamed(lexicons, reference, by))
      : sideOf(corpusName, (await lexiconsOf(reference, undefined)).get("")!);
    return () => side;
  }
  if (lexicons.size === 1) {
    throw new UsageError(`keyness() compares groups, and every document has the ${by} "${[...lexicons.keys()][0]}".`);
  }
  if (lexicons.size === 2) return (own) => sideOf(...lexicons.entries().find(([, other]) => other !== own)!);
  const counts = pooled(lexicons, ({ counts }, word) => counts[word]);
  const spreads = pooled(lexicons, ({ spread }, word) => spread[word]);
  const [tokens, documents] = [totalOf(lexicons, (each) => each.tokens), totalOf(lexicons, (each) => each.documents)];
  return (own) => {
    const countOf = (word: string): number => (counts.get(word) ?? 0) - own.countOf(word);
    const spreadOf = (word: string): number => (spreads.get(word) ?? 0) - own.spreadOf(word);
    return {
      name: "the rest",
      tokens: tokens - own.tokens,
      documents: documents - own.documents,
      forEach: (found) => counts.forEach((_, word) => found(word, countOf(word), spreadOf(word))),
      countOf,
      spreadOf,
    };
  };
}

/** The words that are more frequent in `own` than in `other`, the best attested first. */
function typical(
  own: Side,
  other: Side,
  least: { minCount: number; minDocuments?: number },
  top: number,
): KeynessRow[] {
  // The score takes tokens to be independent, so a word that one page repeats would pass for typical of all.
  const { minCount, minDocuments = Math.min(2, own.documents) } = least;
  const rows: KeynessRow[] = [];
  own.forEach((word, count, documents) => {
    if (documents < minDocuments) return;
    const reference = other.countOf(word);
    if (count + reference < minCount || count * other.tokens <= reference * own.tokens) return;
    rows.push({
      word,
      count,
      reference,
      documents,
      referenceDocuments: other.spreadOf(word),
      logRatio: Math.log2(count / own.tokens / ((reference || 0.5) / other.tokens)),
      logLikelihood: logLikelihood(count, count + reference, own.tokens, own.tokens + other.tokens),
      target: own.name,
      comparedWith: other.name,
    });
  });
  return firstBy(rows, top, (a, b) => b.logLikelihood - a.logLikelihood || byCodeUnit(a.word, b.word));
}

/** The same comparison, seen from the other side. */
function turnedRound(row: KeynessRow): KeynessRow {
  return {
    word: row.word,
    count: row.reference,
    reference: row.count,
    documents: row.referenceDocuments,
    referenceDocuments: row.documents,
    logRatio: -row.logRatio,
    logLikelihood: -row.logLikelihood,
    target: row.comparedWith,
    comparedWith: row.target,
  };
}
