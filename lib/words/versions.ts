/** The word lists and stemmers behind the word steps, with their versions, for a dataset's card. */
export const WORD_TOOLS = {
  stopwords: "the lists of stopword 3.1.5",
  englishStemmer: "Snowball English (porter2 2.0.0)",
  stemmers: "Snowball 3.1.1 (multilingual-stemmer 2.1.1)",
  lemmas: "WordNet 3.0",
} as const;
