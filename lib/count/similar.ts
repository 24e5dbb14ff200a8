import { closest } from "fastest-levenshtein";
import * as z from "zod";
import { type Chart, partNote, type Point } from "../core/chart.ts";
import { UsageError } from "../core/errors.ts";
import { type Findings, type Survey, type View, view } from "../core/view.ts";
import { counted, excerpt } from "../text/format.ts";
import { countForms } from "../text/forms.ts";
import { byCodeUnit } from "./groups.ts";
import { firstBy } from "./ranking.ts";
import { contentWords, dampened, rarityOf, type TermMatrix, termMatrixOf } from "./term_matrix.ts";
import { times } from "./algebra.ts";

/** What `similar()` looks for, where that is not a document of the corpus. */
export interface SimilarOptions {
  /** A text to compare the documents with. It goes through the corpus's own word steps. */
  text?: string;
}

/** One document that shares words with the one asked about. */
export interface SimilarRow {
  /** The document's id. */
  id: string;
  /** Its title, if it has one. */
  title?: string;
  /** The cosine of the two TF-IDF vectors: 1 for the same words, 0 for none in common. */
  similarity: number;
  /** The shared words that add most to that. */
  words: string[];
}

const SHARED_WORDS = 8;
const MOST_BARS = 15;

export const similar: View<SimilarOptions & { id?: string | number }, SimilarRow> = view({
  name: "similar",
  argument: "id",
  options: { id: z.string().or(z.int()).optional(), text: z.string().optional() },
  async find(survey, { id, text }): Promise<Findings<SimilarRow>> {
    if ((id === undefined) === (text === undefined)) {
      throw new UsageError('similar() takes the id of a document, or { text: "…" }, and not both.');
    }
    const words = await contentWords(survey);
    const matrix = await termMatrixOf(words, () => 1);
    const own = id === undefined ? -1 : placeOf(String(id), matrix);
    const query = text === undefined ? rowOf(matrix, own) : await vectorOf(text, matrix, words);
    const [cosines] = times(matrix, [query]);
    const found = cosines.keys().filter((row) => cosines[row] > 0 && row !== own).toArray();
    const { documents } = matrix;
    const rows = (limit: number): SimilarRow[] =>
      firstBy(found, limit, (a, b) => cosines[b] - cosines[a] || byCodeUnit(documents[a].id, documents[b].id))
        .map((row) => {
          const { id, title } = documents[row];
          return {
            id,
            ...title && { title },
            similarity: Math.min(1, cosines[row]),
            words: shared(matrix, row, query),
          };
        });
    const title = `Documents like "${excerpt(String(id ?? text), 60)}"`;
    const pointOf = ({ id, similarity }: SimilarRow): Point => ({ label: id, value: similarity });
    return {
      title,
      summary: `Of ${counted(documents.length, "document")}, it shares words with ${counted(found.length, "other")}.`,
      columns: ["id", "title", "similarity", "words"],
      size: found.length,
      rows,
      chart: (): Chart => ({
        kind: "bars",
        title,
        note: partNote(MOST_BARS, found.length, "documents"),
        along: { title: "document" },
        measure: { title: "cosine similarity" },
        points: rows(MOST_BARS).map(pointOf),
        pointOf,
      }),
    };
  },
});

function placeOf(id: string, { documents }: TermMatrix): number {
  const place = documents.findIndex((document) => document.id === id);
  if (place >= 0) return place;
  const nearest = documents.length > 0 ? ` The nearest is "${closest(id, documents.map(({ id }) => id))}".` : "";
  throw new UsageError(`No document has the id "${excerpt(id, 80)}".${nearest} For a text, write similar({ text }).`);
}

/** A row of the matrix, with its zeros. */
function rowOf({ width, starts, columns, values }: TermMatrix, row: number): Float64Array {
  const vector = new Float64Array(width);
  for (let cell = starts[row]; cell < starts[row + 1]; cell++) vector[columns[cell]] = values[cell];
  return vector;
}

/** The row that a text would have. A word that no document has still counts towards its length. */
async function vectorOf(text: string, matrix: TermMatrix, words: Survey): Promise<Float64Array> {
  // A few words do not show their language, so the text is taken to declare the corpus's.
  const counts = countForms(await words.tokensOf(text, matrix.language));
  const vector = new Float64Array(matrix.width);
  let squares = 0;
  matrix.words.forEach((word, column) => {
    if (!counts.has(word)) return;
    vector[column] = dampened(counts.get(word)!) * matrix.rarity[column];
    squares += vector[column] ** 2;
    counts.delete(word);
  });
  for (const count of counts.values()) squares += (dampened(count) * rarityOf(0, matrix.documents.length)) ** 2;
  return squares > 0 ? vector.map((weight) => weight / Math.sqrt(squares)) : vector;
}

function shared({ starts, columns, values, words }: TermMatrix, row: number, query: Float64Array): string[] {
  const parts: { word: string; part: number }[] = [];
  for (let cell = starts[row]; cell < starts[row + 1]; cell++) {
    const part = values[cell] * query[columns[cell]];
    if (part > 0) parts.push({ word: words[columns[cell]], part });
  }
  return firstBy(parts, SHARED_WORDS, (a, b) => b.part - a.part || byCodeUnit(a.word, b.word)).map(({ word }) => word);
}
