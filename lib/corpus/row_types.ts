/** What `split()` adds to a row. */
export interface WithSplit {
  /** The part of the dataset that the row belongs to. */
  split: "train" | "test" | "validation";
}

/** What `chunk()` adds to a row. */
export interface WithChunk {
  /** The id of the chunk's page. */
  page: string;
  /** The title, and the headings that the chunk stands under. */
  headings: string[];
}

/** What `sentences()` adds to a row. */
export interface WithSentences {
  /** The text's sentences. */
  sentences: string[];
}

/** What `tokenize()` adds to a row. */
export interface WithTokens {
  /** A list for each sentence. */
  tokens: string[][];
}

/** What `tag()` adds to a row. */
export interface WithTags {
  /** The part of speech of each of the `tokens`. */
  tags: string[][];
}
