import * as z from "zod";
import { type Chart, partNote } from "../../core/chart.ts";
import { UsageError } from "../../core/errors.ts";
import { Job } from "../../core/progress.ts";
import { type Findings, findingsOf, type View, view } from "../../core/view.ts";
import { counted } from "../../text/format.ts";
import { hashText, mix } from "../../text/hash.ts";
import { byCodeUnit } from "../groups.ts";
import { firstBy } from "../ranking.ts";
import { contentWords, type TermMatrix, termMatrixOf } from "../term_matrix.ts";
import { factorize, type Factors } from "./factorize.ts";

/** What `topics()` lists. */
export interface TopicsOptions {
  /** Whether each row is a topic, or a document with its main topic. Default: "topic". */
  per?: "topic" | "document";
  /** How many words each topic shows. Default: 10. */
  top?: number;
  /** Another seed starts the search elsewhere, and may end at other topics. Default: 0. */
  seed?: number;
}

/** One topic. */
export interface TopicRow {
  /** Its number, from 1 for the largest. */
  topic: number;
  /** Its words, the weightiest first. */
  words: string[];
  /** Its share of the corpus: its mean weight in the documents. */
  share: number;
  /** How many documents have it as their main topic. */
  documents: number;
  /** The ids of its most typical documents. */
  typical: string[];
}

/** One document, with its main topic. */
export interface DocumentTopicRow {
  /** The document's id. */
  id: string;
  /** The number of its weightiest topic. It is null for a document that has no word of any topic. */
  topic: number | null;
  /** That topic's part of the document, from 0 to 1. */
  weight: number;
}

const TYPICAL = 3;
const MOST_BARS = 30;

export const topics: View<TopicsOptions & { k?: number }, TopicRow | DocumentTopicRow> = view({
  name: "topics",
  argument: "k",
  options: {
    k: z.int().min(1).max(500).default(10),
    per: z.enum(["topic", "document"]).default("topic"),
    top: z.int().min(1).default(10),
    seed: z.int().default(0),
  },
  async find(survey, { k, per, top, seed }): Promise<Findings<TopicRow | DocumentTopicRow>> {
    const matrix = await termMatrixOf(await contentWords(survey), leastSpread);
    if (k > Math.min(matrix.documents.length, matrix.width)) {
      throw new UsageError(
        `topics(${k}) needs at least ${k} documents, and as many words that they share. This corpus has ` +
          `${counted(matrix.documents.length, "document")} and ${counted(matrix.width, "such word")}.`,
      );
    }
    const factors = largestFirst(await fit(matrix, k, seed));
    const documents = mainTopics(matrix, factors);
    const rows = topicRows(matrix, factors, documents, top);
    const placed = documents.filter(({ topic }) => topic !== null).length;
    const about = {
      summary: `${counted(k, "topic")} in ${counted(placed, "document")}, from ${counted(matrix.width, "word")}.` +
        (placed < documents.length
          ? ` ${counted(documents.length - placed, "document")} had none of their words.`
          : ""),
    };
    if (per === "document") {
      const chart = (): Chart => chartOf(rows, "documents");
      return findingsOf(documents, { ...about, title: "Main topics", columns: ["id", "topic", "weight"], chart });
    }
    const columns = ["topic", "words", "share", "documents", "typical"];
    return findingsOf(rows, { ...about, title: "Topics", columns, chart: () => chartOf(rows, "share") });
  },
});

/** A rare word adds noise and work, but in a small corpus two documents may be a topic. */
function leastSpread(documents: number): number {
  return Math.min(10, Math.max(2, documents / 50));
}

async function fit(matrix: TermMatrix, k: number, seed: number): Promise<Factors> {
  // The guess comes from each word's spelling, so the order of the pages does not change it.
  const hashes = Int32Array.from(matrix.words, (word) => hashText(word)[0] ^ mix(seed));
  const guess = Array.from({ length: k }, (_, topic) => {
    const numbers = new Float64Array(hashes.length);
    for (let word = 0; word < numbers.length; word++) numbers[word] = mix(hashes[word] + mix(topic)) / 2 ** 32 - 0.5;
    return numbers;
  });
  using job = new Job();
  return await factorize(matrix, guess, () => job.report({ label: "topics", pages: matrix.documents.length }));
}

/** For each document, the sum of its topics' weights. */
function totalsOf({ documents }: Factors): Float64Array {
  return documents[0].map((_, row) => documents.reduce((sum, weights) => sum + weights[row], 0));
}

/** Each topic's mean part in the documents that have any. */
function sharesOf(factors: Factors): number[] {
  const totals = totalsOf(factors);
  const placed = totals.filter((total) => total > 0).length;
  return factors.documents.map((weights) =>
    weights.reduce((sum, weight, row) => weight > 0 ? sum + weight / totals[row] / placed : sum, 0)
  );
}

function largestFirst(factors: Factors): Factors {
  const shares = sharesOf(factors);
  const order = [...shares.keys()].sort((a, b) => shares[b] - shares[a]);
  return {
    words: order.map((topic) => factors.words[topic]),
    documents: order.map((topic) => factors.documents[topic]),
  };
}

function mainTopics(matrix: TermMatrix, factors: Factors): DocumentTopicRow[] {
  const { documents } = factors;
  return Array.from(totalsOf(factors), (total, row) => {
    const { id } = matrix.documents[row];
    const main = documents.reduce((best, weights, topic) => weights[row] > documents[best][row] ? topic : best, 0);
    return total > 0 ? { id, topic: main + 1, weight: documents[main][row] / total } : { id, topic: null, weight: 0 };
  });
}

function topicRows(matrix: TermMatrix, factors: Factors, main: readonly DocumentTopicRow[], top: number): TopicRow[] {
  // Numbers help to tell documents apart, but say nothing to a reader.
  const shown = matrix.words.keys().filter((word) => /\p{L}/u.test(matrix.words[word])).toArray();
  const members = Map.groupBy(main.keys(), (row) => main[row].topic);
  return sharesOf(factors).map((share, index) => {
    const heaviest = (
      weights: Float64Array,
      places: number[],
      nameOf: (place: number) => string,
      most: number,
    ): string[] =>
      firstBy(places, most, (a, b) => weights[b] - weights[a] || byCodeUnit(nameOf(a), nameOf(b)))
        .filter((place) => weights[place] > 0).map(nameOf);
    const own = members.get(index + 1) ?? [];
    return {
      topic: index + 1,
      words: heaviest(factors.words[index], shown, (word) => matrix.words[word], top),
      share,
      documents: own.length,
      typical: heaviest(factors.documents[index], own, (row) => main[row].id, TYPICAL),
    };
  });
}

function chartOf(rows: readonly TopicRow[], measure: "share" | "documents"): Chart {
  const pointOf = (row: TopicRow): Chart["points"][number] => ({
    label: `${row.topic}. ${row.words.slice(0, 4).join(", ")}`,
    value: row[measure],
  });
  return {
    kind: "bars",
    title: measure === "share" ? "Each topic's share of the corpus" : "Documents by their main topic",
    note: partNote(MOST_BARS, rows.length, "topics"),
    along: { title: "topic" },
    measure: { title: measure, percent: measure === "share" },
    points: rows.slice(0, MOST_BARS).map(pointOf),
    pointOf: measure === "share" ? pointOf : undefined,
  };
}
