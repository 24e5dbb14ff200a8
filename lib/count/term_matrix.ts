import type { Survey } from "../core/view.ts";
import { finalForms, type Tokens } from "../text/tokens.ts";
import { dropStopwords } from "../words/stopwords.ts";
import { Lexicon, tokenized } from "./lexicon.ts";

/** A matrix that stores only the cells that are not zero, row after row. */
export interface SparseMatrix {
  /** How many columns there are. */
  width: number;
  /** Where each row's cells start, and where the last one's end. */
  starts: Uint32Array;
  columns: Uint32Array;
  values: Float32Array;
}

/** Each document's words, weighted by TF-IDF: a row for each document, of length 1, and a column for each word. */
export interface TermMatrix extends SparseMatrix {
  documents: { id: string; title?: string }[];
  words: string[];
  /** The inverse document frequency of each word. */
  rarity: Float32Array;
  /** The language of most documents. */
  language?: string;
}

/** The corpus with tokens, and without stop words, which would make all documents alike. */
export async function contentWords(survey: Survey): Promise<Survey> {
  const words = await tokenized(survey);
  return words.steps.includes("dropStopwords") ? words : words.followedBy(dropStopwords);
}

/** A word's weight in a text, before its rarity: the tenth use says less than the first. */
export function dampened(count: number): number {
  return count === 1 ? 1 : 1 + Math.log(count);
}

/** The inverse document frequency of a word that `spread` of the documents hold. */
export function rarityOf(spread: number, documents: number): number {
  return 1 + Math.log((1 + documents) / (1 + spread));
}

/** The matrix of the words that stand in `leastSpread` documents or more. The weights are scikit-learn's sublinear TF-IDF. */
export async function termMatrixOf(words: Survey, leastSpread: (documents: number) => number): Promise<TermMatrix> {
  const lexicon = new Lexicon();
  const documents: TermMatrix["documents"] = [];
  const counted: Uint32Array[] = [];
  const languages = new Map<string | undefined, number>();
  for await (const { id, title, tokens } of words.documents()) {
    documents.push({ id, title });
    languages.set(tokens!.language, (languages.get(tokens!.language) ?? 0) + 1);
    counted.push(countsIn(tokens!, lexicon.add(tokens!)));
  }

  const minDocuments = leastSpread(documents.length);
  const kept = lexicon.words.keys().filter((word) => lexicon.spread[word] >= minDocuments).toArray();
  const columnOf = new Int32Array(lexicon.words.length).fill(-1);
  kept.forEach((word, column) => columnOf[word] = column);
  const rarity = Float32Array.from(kept, (word) => rarityOf(lexicon.spread[word], documents.length));
  const cells = kept.reduce((sum, word) => sum + lexicon.spread[word], 0);
  const [starts, columns, values] = [
    new Uint32Array(counted.length + 1),
    new Uint32Array(cells),
    new Float32Array(cells),
  ];
  let cell = 0;
  counted.forEach((pairs, row) => {
    let squares = 0;
    for (let at = 0; at < pairs.length; at += 2) {
      const column = columnOf[pairs[at]];
      if (column < 0) continue;
      const weight = dampened(pairs[at + 1]) * rarity[column];
      columns[cell] = column;
      values[cell++] = weight;
      squares += weight * weight;
    }
    const length = Math.sqrt(squares);
    for (let at = starts[row]; at < cell; at++) values[at] /= length;
    starts[row + 1] = cell;
  });
  const [language] = [...languages.keys()].sort((a, b) => languages.get(b)! - languages.get(a)!);
  const names = kept.map((word) => lexicon.words[word]);
  return { documents, words: names, rarity, language, width: kept.length, starts, columns, values };
}

/** A count for each word of the lexicon. It is all zeros between documents. */
let scratch = new Uint32Array(0);

/** Each different word of a document and its count, in turn. `numbers` are the words' numbers in the lexicon. */
function countsIn(tokens: Tokens, numbers: Int32Array): Uint32Array {
  const [{ indices }, { dropped }] = [finalForms(tokens), tokens];
  const needed = numbers.reduce((most, number) => Math.max(most, number + 1), 0);
  if (scratch.length < needed) scratch = new Uint32Array(2 * needed);
  const met: number[] = [];
  for (let token = 0; token < indices.length; token++) {
    if (!dropped[token] && scratch[numbers[indices[token]]]++ === 0) met.push(numbers[indices[token]]);
  }
  const pairs = new Uint32Array(2 * met.length);
  for (let index = 0; index < met.length; index++) {
    pairs[2 * index] = met[index];
    pairs[2 * index + 1] = scratch[met[index]];
    scratch[met[index]] = 0;
  }
  return pairs;
}
