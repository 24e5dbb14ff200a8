import * as z from "zod";
import type { Document } from "../core/document.ts";
import { didYouMean, UsageError } from "../core/errors.ts";
import { type View, view } from "../core/view.ts";
import { formatNumber } from "../text/format.ts";
import { type Column, countTokens, shownTags } from "../text/tokens.ts";

/** Whose tokens to list. */
export interface TokensOptions {
  /** The id of one document. Default: every document. */
  id?: string;
}

/** One token, with what each step made of it. */
export interface TokenRow {
  /** The document's id. */
  id: string;
  /** The number of its sentence in the document, from 1. */
  sentence: number;
  /** As it stands in the text, from `start` up to `end`. */
  word: string;
  /** As `tokenize()` gave it. */
  token: string;
  /** After `tag()`. */
  tag?: string;
  /** After `lemmatize()`. */
  lemma?: string;
  /** After `stem()`. */
  stem?: string;
  /** False if a step dropped it. */
  kept: boolean;
  /** Where it starts in the text, in UTF-16 code units. */
  start: number;
  /** The place after it. */
  end: number;
}

const COLUMN_OF_STEP = [["tag", "tag"], ["lemmatize", "lemma"], ["stem", "stem"]] as const;

function* rowsOf({ id, text, tokens }: Document): Generator<TokenRow> {
  if (!tokens) return;
  const { words, lemmas, stems } = tokens;
  const columns = Object.entries({ token: words, tag: shownTags(tokens), lemma: lemmas, stem: stems })
    .filter((entry): entry is [string, Column] => entry[1] !== undefined);
  let sentence = 0;
  for (const [token, start] of tokens.starts.entries()) {
    while (tokens.sentenceEnds[sentence] <= token) sentence++;
    const forms = Object.fromEntries(columns.map(([name, { values, indices }]) => [name, values[indices[token]]]));
    const end = tokens.ends[token];
    const word = text.slice(start, end);
    yield { id, sentence: sentence + 1, word, ...forms as { token: string }, kept: !tokens.dropped[token], start, end };
  }
}

/** One row for each token, dropped ones included: as written, its tag, lemma and stem, and its place in the text. */
export const tokens: View<TokensOptions, TokenRow> = view({
  name: "tokens",
  options: { id: z.string().optional() },
  argument: "id",
  after: "tokenize",
  async find(survey, { id }) {
    const isWanted = (document: Document): boolean => id === undefined || document.id === id;
    let [size, kept, documents] = [0, 0, 0];
    let hint = "";
    for await (const document of survey.documents()) {
      if (!isWanted(document)) {
        hint ||= didYouMean(id!, [document.id]);
        continue;
      }
      size += document.tokens!.starts.length;
      kept += countTokens(document.tokens!);
      documents++;
    }
    if (id !== undefined && documents === 0) throw new UsageError(`tokens() found no document "${id}".${hint}`);
    const added = COLUMN_OF_STEP.filter(([step]) => survey.steps.includes(step)).map(([, column]) => column);
    return {
      title: id === undefined ? "Tokens" : `Tokens of ${id}`,
      summary: `${formatNumber(kept)} of ${formatNumber(size)} tokens are kept.`,
      columns: ["id", "sentence", "word", "token", ...added, "kept", "start", "end"],
      size,
      async *rows() {
        for await (const document of survey.documents()) if (isWanted(document)) yield* rowsOf(document);
      },
    };
  },
});
