// A method passes on `arguments`, not its parameters, so that an extra one is refused: cells are not type-checked.
// deno-lint-ignore-file no-unused-vars
import * as z from "zod";
import { chunk, type ChunkOptions } from "../clean/chunk.ts";
import { dropErrorPages, type DropErrorPagesOptions } from "../clean/drop_error_pages.ts";
import { dropSentences } from "../clean/drop_sentences.ts";
import { dropSuspect } from "../clean/drop_suspect.ts";
import { dedupe, type DedupeOptions } from "../clean/duplicates/dedupe.ts";
import { type DuplicateRow, duplicates } from "../clean/duplicates/duplicates.ts";
import { join, type JoinOptions } from "../clean/join.ts";
import { keepLanguages, type KeepLanguagesOptions } from "../clean/keep_languages.ts";
import { normalize, type NormalizeOptions } from "../clean/normalize.ts";
import { dropLowQuality, type DropLowQualityOptions } from "../clean/quality/drop_low_quality.ts";
import { redact, type RedactOptions } from "../clean/redact.ts";
import type { Choice } from "../clean/repeats/choice.ts";
import { dropRepeats, type DropRepeatsOptions, type RepeatsOptions } from "../clean/repeats/drop_repeats.ts";
import { type RepeatRow, repeats } from "../clean/repeats/repeats.ts";
import { sample, type SampleOptions } from "../clean/sample.ts";
import { split, type SplitOptions } from "../clean/split.ts";
import { filter, type FilterOptions, map, type RowChange } from "../clean/user_functions.ts";
import { checkNoArguments, checkOptions, gatherOptions, isRecord, type Pattern, type Shape } from "../core/options.ts";
import { type Row, rowOf } from "../core/row.ts";
import type { AnyStep, Signature } from "../core/step.ts";
import type { Findings, ViewDefinition } from "../core/view.ts";
import { type CollocationOptions, type CollocationRow, collocations } from "../count/collocations.ts";
import { concordance, type ConcordanceOptions, type ConcordanceRow } from "../count/concordance.ts";
import type { ByOption } from "../count/groups.ts";
import { keyness, type KeynessOptions, type KeynessRow } from "../count/keyness.ts";
import { type LengthRow, lengths } from "../count/lengths.ts";
import { type NgramOptions, type NgramRow, ngrams } from "../count/ngrams.ts";
import { similar, type SimilarOptions, type SimilarRow } from "../count/similar.ts";
import { tfidf, type TfidfOptions, type TfidfRow } from "../count/tfidf.ts";
import { type DocumentTopicRow, type TopicRow, topics, type TopicsOptions } from "../count/topics/topics.ts";
import { trend, type TrendOptions, type TrendRow } from "../count/trend.ts";
import {
  type GrowthRow,
  vocabulary,
  vocabularyGrowth,
  type VocabularyOptions,
  type VocabularyRow,
} from "../count/vocabulary.ts";
import { vocabularyFunnel, type VocabularyFunnelRow } from "../count/vocabulary_funnel.ts";
import { type BlockRow, blocks, type BlocksOptions } from "../extract/blocks.ts";
import { template, type TemplateRow } from "../extract/site/view.ts";
import { compareExtractors, type CompareOptions, type CompareRow } from "../extract/compare.ts";
import { extract, type ExtractOptions } from "../extract/step.ts";
// A recipe may apply a wrapper, though no method of a corpus does.
import "../records/step.ts";
import { type Call, keyOf, lackOfTokens, stepNamed, withCall } from "../run/call.ts";
import { outputOf } from "../run/pipeline.ts";
import { inputsOf, type Plan } from "../run/plan.ts";
import { mayHoldTokens } from "../run/source.ts";
import { type Display, Displayed } from "../show/displayed.ts";
import { lemmatize, type LemmatizeOptions } from "../words/lemmatize.ts";
import { sentences, type SentencesOptions } from "../words/sentences.ts";
import { stem, type StemOptions } from "../words/stem.ts";
import { dropStopwords, type StopwordsOptions } from "../words/stopwords.ts";
import { tag, type TagOptions } from "../words/tag.ts";
import { type TokenRow, tokens, type TokensOptions } from "../words/token_table.ts";
import { tokenize, type TokenizeOptions } from "../words/tokenize.ts";
import { EXPORT_OPTIONS, type ExportOptions } from "../write/options.ts";
import type { ChangeRow } from "./changes.ts";
import type { DiffRow } from "./diff.ts";
import type { DoubtRow } from "./doubts.ts";
import { Explanation } from "./explanation.ts";
import type { Exported } from "./export.ts";
import type { FunnelRow } from "./funnel.ts";
import { type Recipe, recipeFileOf, recipeOf, withRecipe } from "./recipe.ts";
import type { RemovedRow } from "./removed.ts";
import type { WithChunk, WithSentences, WithSplit, WithTags, WithTokens } from "./row_types.ts";
import { surveyOf } from "./survey.ts";
import { Table } from "./table.ts";
import { checkingJoins, warnOfJoins } from "./unmatched.ts";

/**
 * A source and a list of steps. It is immutable, and does no work until it is shown, read or exported. A step gives a
 * new corpus, and a count or other view gives a table. `R` is the type of its rows, to which some steps add fields.
 */
export class Corpus<R extends Row = Row> extends Displayed {
  readonly #start: () => Omit<Plan, "calls">;
  readonly #calls: readonly Call[];
  /** The files that steps were read from. A dataset may write its own recipe again, but a table may not replace one. */
  readonly #recipeFiles: readonly string[];

  /** @internal Use `readPages()` or `crawl()` to get one. */
  constructor(start: () => Omit<Plan, "calls">, calls: readonly Call[] = [], recipeFiles: readonly string[] = []) {
    super();
    this.#start = start;
    this.#calls = calls;
    this.#recipeFiles = recipeFiles;
  }

  // From pages to text

  /**
   * Turns each page into its main text, with its title, author, date, language and site. A page is judged together with
   * the others of its site, unless `bySite` is false. `keep` and `drop` take CSS selectors that overrule the method,
   * and `format` gives rows as Markdown or HTML. Text that is already extracted passes through.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract({ format: "markdown", drop: ".promo" }).show();
   * ```
   */
  extract(options?: ExtractOptions): Corpus<R> {
    return this.#then(extract, arguments);
  }

  /**
   * The blocks of one page, each with its text density, its score, and whether the `method` keeps it on the page
   * alone. For the verdict of `extract()`, which also weighs the site, use `explain()`.
   *
   * @example
   * ```ts
   * await readPages("data/pages").blocks("gazette/harbour-fire.html").show();
   * ```
   */
  blocks(id: string, options?: BlocksOptions): Table<BlockRow> {
    return this.#view(blocks, arguments);
  }

  /**
   * The places of one page, each with how many pages of its site have that place and the same text in it.
   *
   * @example
   * ```ts
   * await readPages("data/pages").template("gazette/harbour-fire.html").show();
   * ```
   */
  template(id: string): Table<TemplateRow> {
    return this.#view(template, arguments);
  }

  /**
   * The extraction methods side by side on these pages, scored where the right text is given.
   *
   * @example
   * ```ts
   * await readPages("data/pages/gazette").compareExtractors().show();
   * ```
   */
  compareExtractors(options?: CompareOptions): Table<CompareRow> {
    return this.#view(compareExtractors, arguments);
  }

  // Cleaning

  /**
   * Drops the copies of a page and keeps the richest. `similarity` says how alike two copies must be.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().dedupe({ similarity: 0.8 }).show();
   * ```
   */
  dedupe(options?: DedupeOptions): Corpus<R> {
    return this.#then(dedupe, arguments);
  }

  /**
   * Drops the slogans, sign-up lines, bylines and signatures that many pages of a site share, and leaves content that
   * they share. `minPages` and `minShare` say how many, and `only` and `keep` take rows of `repeats()` or patterns.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().dedupe().dropRepeats({ minPages: 3 }).show();
   * ```
   */
  dropRepeats(options?: DropRepeatsOptions | readonly Choice[]): Corpus<R> {
    return this.#then(dropRepeats, arguments);
  }

  /**
   * Drops each sentence that matches one of the strings or regular expressions, ignoring case. A string is matched
   * literally, except that a space matches any punctuation between two words, so a row of `ngrams()` can be pasted in.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().dropSentences([/sign up for/, "All rights reserved"]).show();
   * ```
   */
  dropSentences(patterns: Pattern | readonly Pattern[]): Corpus<R> {
    return this.#then(dropSentences, arguments);
  }

  /**
   * Drops pages and lines by the published `rules` of Gopher, C4 and FineWeb, in that order. A cut's reason names its
   * rule, which is also the option that adjusts it. No rule rejects a text for not being English.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().dropLowQuality({ rules: "gopher" }).funnel().show();
   * ```
   */
  dropLowQuality(options?: DropLowQualityOptions | DropLowQualityOptions["rules"]): Corpus<R> {
    return this.#then(dropLowQuality, arguments);
  }

  /**
   * Drops what a server sent in a page's place: error pages, login forms and bot checks, or only some of these `kinds`.
   * Articles about them stay.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().dropErrorPages().show();
   * ```
   */
  dropErrorPages(options?: DropErrorPagesOptions | DropErrorPagesOptions["kinds"]): Corpus<R> {
    return this.#then(dropErrorPages, arguments);
  }

  /**
   * Drops the pages whose row is flagged `suspect`: those whose extracted text should not be trusted.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().dropSuspect().show();
   * ```
   */
  dropSuspect(): Corpus<R> {
    return this.#then(dropSuspect, arguments);
  }

  /**
   * Keeps the pages in these languages, given as ISO 639-1 codes. The text decides, whatever the page declares. With
   * `by: "block"` it cuts the paragraphs in other languages instead, and leaves code.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().keepLanguages(["de", "fr"]).show();
   * ```
   */
  keepLanguages(languages: string | readonly string[], options?: KeepLanguagesOptions): Corpus<R> {
    return this.#then(keepLanguages, arguments);
  }

  /**
   * Gives text, title and author one spelling: one Unicode form, plain spaces, and no control characters.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().normalize().show();
   * ```
   */
  normalize(options?: NormalizeOptions): Corpus<R> {
    return this.#then(normalize, arguments);
  }

  /**
   * Replaces e-mail addresses, phone numbers and IP addresses, or only some of these `kinds`, in the text, in every
   * other field of the row, and in all that an export writes beside it.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().redact(["email", "phone"]).show();
   * ```
   */
  redact(options?: RedactOptions | RedactOptions["kinds"]): Corpus<R> {
    return this.#then(redact, arguments);
  }

  /**
   * Keeps the pages for whose row a function, which may be async, returns true. `reason` is what the funnel calls the
   * others. A saved recipe cannot replay it.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().filter((row) => row.text.length > 500, { reason: "short" }).show();
   * ```
   */
  filter(test: (row: R) => unknown, options?: FilterOptions): Corpus<R> {
    return this.#then(filter, arguments);
  }

  /**
   * Changes each row with a function, which may be async. It returns the new text, or an object of the fields to set.
   * An object with the `id` is the whole row, so the fields that it lacks go. A saved recipe cannot replay it.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().map((row) => ({ length: row.text.length })).show();
   * ```
   */
  map(change: (row: R) => ReturnType<RowChange>): Corpus<R> {
    return this.#then(map, arguments);
  }

  /**
   * Keeps a random sample, in input order: exactly `size` pages (or sites, with `by: "site"`) or, for a `size` under 1,
   * that share of them. The same `seed` draws the same sample in any order of input, and a larger sample holds a
   * smaller one.
   *
   * @example
   * ```ts
   * await readPages("data/pages").sample(10, { seed: 1 }).extract().show();
   * ```
   */
  sample(size: number, options?: SampleOptions): Corpus<R> {
    return this.#then(sample, arguments);
  }

  /**
   * Sets each row's `split` to "train", "test" or "validation", in the shares that `test` and `validation` give. A
   * site's pages stay together, so that a model is not tested on templates that it has learnt.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().split({ test: 0.25 }).show();
   * ```
   */
  split(options?: SplitOptions | number): Corpus<R & WithSplit> {
    return this.#then(split, arguments);
  }

  /**
   * Cuts each page into chunks for embedding, of at most `size` characters as the row is written: at headings first,
   * then between blocks, then between sentences. A chunk has `page`, `headings`, and an id that stays the same while
   * its section does.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract({ format: "markdown" }).chunk({ size: 500 }).show();
   * ```
   */
  chunk(options?: ChunkOptions): Corpus<R & WithChunk> {
    return this.#then(chunk, arguments);
  }

  /**
   * Adds your own labels: each document gets the other columns of the row that matches it `on` a field, in a table or
   * in a CSV, TSV, JSON, JSONL or Parquet file. One with no match stays, and `funnel()` counts those. A recipe can
   * replay a file, but not a `Table`: export that first.
   *
   * @example
   * ```ts
   * await Deno.writeTextFile("labels.csv", "id,stance\ngazette/harbour-fire.html,alarmed\n");
   * await readPages("data/pages").extract().join("labels.csv", { on: "id" }).vocabulary({ by: "stance" }).show();
   * ```
   */
  join(table: Table<object> | string, options?: JoinOptions): Corpus<R> {
    if (!(table instanceof Table)) return this.#then(join, arguments);
    const live = Table.live(table);
    const calls = this.#then(join, [live, ...[...arguments].slice(1)]).#calls;
    // Each action starts by looking at the files afresh, and so at the table.
    return new Corpus(() => (live.forget(), this.#start()), calls, this.#recipeFiles);
  }

  // Words

  /**
   * Splits each text into `sentences`. `tokenize()` does this itself, unless another `mode` is wanted.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().sentences().show();
   * ```
   */
  sentences(options?: SentencesOptions | SentencesOptions["mode"]): Corpus<R & WithSentences> {
    return this.#then(sentences, arguments);
  }

  /**
   * Cuts each sentence into `tokens`, in one `style`. Each token keeps its place in the text, which no later step
   * changes.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize({ minLength: 2 }).show();
   * ```
   */
  tokenize(options?: TokenizeOptions | TokenizeOptions["style"]): Corpus<R & WithTokens> {
    return this.#then(tokenize, arguments);
  }

  /**
   * Drops stop words, by each document's language or from one `list`. It matches words as written, so it may also
   * follow `stem()`.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize().dropStopwords().show();
   * ```
   */
  dropStopwords(options?: StopwordsOptions | StopwordsOptions["list"]): Corpus<R> {
    return this.#then(dropStopwords, arguments);
  }

  /**
   * Gives each English token its part of speech in one `tagset`, from its whole sentence. Rows show these as `tags`.
   *
   * @example
   * ```ts
   * const [row] = await readPages("data/pages").extract().tokenize().tag().toArray();
   * console.log(row.tokens[0], row.tags[0]);
   * ```
   */
  tag(options?: TagOptions | TagOptions["tagset"]): Corpus<R & WithTags> {
    return this.#then(tag, arguments);
  }

  /**
   * Turns each English token into its dictionary form. It tags the whole sentence first, unless `tag()` already has or
   * `mode` says otherwise.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize().lemmatize().show();
   * ```
   */
  lemmatize(options?: LemmatizeOptions | LemmatizeOptions["mode"]): Corpus<R> {
    return this.#then(lemmatize, arguments);
  }

  /**
   * Cuts each token, or its lemma, down to its stem, by one `algorithm`. A language that has no stemmer is left alone.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize().stem().show();
   * ```
   */
  stem(options?: StemOptions | StemOptions["algorithm"]): Corpus<R> {
    return this.#then(stem, arguments);
  }

  /**
   * One row for each token, of one page or of all, dropped ones included: as written, its tag, lemma and stem, and its
   * place in the text.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize().stem().tokens("gazette/regatta.html").show();
   * ```
   */
  tokens(id?: string | TokensOptions): Table<TokenRow> {
    return this.#view(tokens, arguments);
  }

  // Counts

  /**
   * Counts every run of `n` words within a sentence, the most frequent first, in all documents or `by` a field. Before
   * `tokenize()` they are words as written, without punctuation, so that a row can be pasted into `dropSentences()`;
   * after it they are the tokens.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().ngrams(3, { minCount: 2 }).show();
   * ```
   */
  ngrams(n?: number | NgramOptions, options?: NgramOptions): Table<NgramRow> {
    return this.#view(ngrams, arguments);
  }

  /**
   * Every different token, the most frequent first, in all documents or `by` a field. Its plot is Zipf's curve:
   * frequency against rank.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize().vocabulary({ by: "site" }).show();
   * ```
   */
  vocabulary(options?: VocabularyOptions): Table<VocabularyRow> {
    return this.#view(vocabulary, arguments);
  }

  /**
   * How the vocabulary grows as the text is read, with the fit of Heaps' law, in all documents or `by` a field.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize().vocabularyGrowth().show();
   * ```
   */
  vocabularyGrowth(options?: ByOption): Table<GrowthRow> {
    return this.#view(vocabularyGrowth, arguments);
  }

  /**
   * How many words, and how many different ones, are left after each step, in all documents or `by` a field.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize().dropStopwords().stem().vocabularyFunnel().show();
   * ```
   */
  vocabularyFunnel(options?: ByOption): Table<VocabularyFunnelRow> {
    return this.#view(vocabularyFunnel, arguments);
  }

  /**
   * Pairs of neighbouring tokens that occur together more often than chance would have it, the strongest first.
   * `minCount` leaves out the rare ones.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize().collocations({ minCount: 3 }).show();
   * ```
   */
  collocations(options?: CollocationOptions): Table<CollocationRow> {
    return this.#view(collocations, arguments);
  }

  /**
   * Each place where a word, a phrase or a regular expression occurs, in any letter case, with the text round it. A
   * string matches whole words. After `tokenize()` it also matches tokens, so a stem finds all of its forms.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().concordance("harbour").show();
   * ```
   */
  concordance(pattern: Pattern, options?: ConcordanceOptions): Table<ConcordanceRow> {
    return this.#view(concordance, arguments);
  }

  /**
   * The words that set each document apart: frequent there, and rare elsewhere. The weights are gensim's.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize().tfidf().show();
   * ```
   */
  tfidf(options?: TfidfOptions): Table<TfidfRow> {
    return this.#view(tfidf, arguments);
  }

  /**
   * The words that are typical of this corpus beside another or, with `by`, of each group beside the rest. A word must
   * stand in `minDocuments` of its side.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize().dropStopwords().keyness({ by: "site" }).show();
   * ```
   */
  keyness(reference: Corpus | KeynessOptions, options?: KeynessOptions): Table<KeynessRow> {
    return this.#view(keyness, arguments);
  }

  /**
   * The length of each document, the longest first. Its plot is their histogram, of all documents or `by` a field.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().lengths().show();
   * ```
   */
  lengths(options?: ByOption): Table<LengthRow> {
    return this.#view(lengths, arguments);
  }

  // Findings

  /**
   * What the corpus is about: `k` topics, each with its words, its share and its most typical documents. With
   * `per: "document"` each row is a document with its main topic, which `join()` can put back. Stop words are left out.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().tokenize().topics(4).show();
   * ```
   */
  topics<Per extends TopicsOptions["per"] = "topic">(
    k?: number,
    options?: TopicsOptions & { per?: Per },
  ): Table<Per extends "document" ? DocumentTopicRow : TopicRow> {
    return this.#view(topics, arguments) as Table<never>;
  }

  /**
   * The documents most like the one with this id, or like `{ text }`, with the words that they share. They are ranked
   * by the cosine of their TF-IDF vectors, without stop words.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().similar("gazette/harbour-fire.html").head(5).show();
   * ```
   */
  similar(id: string | number | SimilarOptions): Table<SimilarRow> {
    return this.#view(similar, arguments);
  }

  /**
   * How often some words, phrases or regular expressions occur in each period, `by` "year" or "month" of the documents'
   * dates. Periods come in order, empty ones included, and the undated documents last.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().trend(["ferry", "bus"], { by: "month" }).show();
   * ```
   */
  trend(terms: Pattern | readonly Pattern[], options?: TrendOptions): Table<TrendRow> {
    return this.#view(trend, arguments);
  }

  // What went, and why

  /**
   * The phrases that `dropRepeats()` would remove with the same `minPages` and `minShare`, those on most pages first.
   * Its rows can be handed to that step.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().dedupe().repeats().show();
   * ```
   */
  repeats(options?: RepeatsOptions): Table<RepeatRow> {
    return this.#view(repeats, arguments);
  }

  /**
   * What this corpus's `dedupe()` dropped, or what one with this `similarity` would drop. One copy from each cluster
   * comes first, from the largest cluster down.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().duplicates().show();
   * ```
   */
  duplicates(options?: DedupeOptions): Table<DuplicateRow> {
    return this.#view(duplicates, arguments);
  }

  /**
   * The documents and words left after each step, by reason.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().dedupe().funnel().show();
   * ```
   */
  funnel(): Table<FunnelRow> {
    checkNoArguments("funnel", arguments, "Filter its .rows() instead.");
    return this.#table([], async (plan) => (await import("./funnel.ts")).funnelOf(plan));
  }

  /**
   * Every cut, with its step, reason and text.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().dedupe().removed().show();
   * ```
   */
  removed(): Table<RemovedRow> {
    checkNoArguments("removed", arguments, "Filter its .rows(), or see one page with .explain(id).");
    return this.#table([], async (plan) => (await import("./removed.ts")).removedOf(plan));
  }

  /**
   * What this corpus removes that `other` keeps, and the reverse, the largest changes first.
   *
   * @example
   * ```ts
   * const text = readPages("data/pages").extract();
   * await text.dropRepeats().diff(text).show();
   * ```
   */
  diff(other: Corpus): Table<DiffRow> {
    checkOptions("diff", { other: z.custom((value) => value instanceof Corpus, "must be a corpus") }, { other });
    return this.#table([other], async (plan, others) => (await import("./diff.ts")).diffOf(plan, others));
  }

  /**
   * The documents that were added, changed or removed since an `earlier` corpus, such as last week's export, with the
   * sentences that differ. After `chunk()`, only the chunks that differ are listed.
   *
   * @example
   * ```ts
   * const text = readPages("data/pages").extract();
   * await text.export("out/last-week.jsonl");
   * await text.dedupe().changes(readPages("out/last-week.jsonl")).show();
   * ```
   */
  changes(earlier: Corpus): Table<ChangeRow> {
    const corpus = z.custom((value) => value instanceof Corpus, 'must be a corpus, such as readPages("old.jsonl")');
    checkOptions("changes", { earlier: corpus }, { earlier });
    return this.#table([earlier], async (plan, before) => (await import("./changes.ts")).changesOf(plan, before));
  }

  /**
   * The pages most worth checking, each with why: the suspect ones, those that cleaning cut most or dropped, and the
   * shortest. Give an id to `explain()`.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().dedupe().dropRepeats().doubts().show();
   * ```
   */
  doubts(): Table<DoubtRow> {
    checkNoArguments("doubts", arguments, "For the first five, use .head(5).");
    return this.#table([], async (plan) => (await import("./doubts.ts")).doubtsOf(plan));
  }

  /**
   * One page through every step, its text coloured by what removed it and why.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().explain("gazette/harbour-fire.html").show();
   * ```
   */
  explain(id: string | number): Explanation {
    checkOptions("explain", { id: z.string().or(z.int()) }, { id });
    return new Explanation(async () => (await import("./explain.ts")).storyOf(Corpus.planOf(this), String(id)));
  }

  // Recipes, rows and files

  /**
   * The steps as JSON, to save and to run again with `withRecipe()` or `winnow clean --recipe`.
   *
   * @example
   * ```ts
   * console.log(JSON.stringify(readPages("data/pages").extract().dedupe().recipe()));
   * ```
   */
  recipe(): Recipe {
    return recipeOf(this.#calls);
  }

  /**
   * This corpus followed by the steps of a recipe, or of the file that holds one.
   *
   * @example
   * ```ts
   * await readPages("data/pages").withRecipe("data/recipes/python-lesson.json").show();
   * ```
   */
  withRecipe(recipe: Recipe | string | URL): Corpus {
    return this.#with(withRecipe(this.#calls, recipe), recipeFileOf(recipe));
  }

  /**
   * Every row, in input order.
   *
   * @example
   * ```ts
   * const rows = await readPages("data/pages").extract().toArray();
   * console.log(rows[0].title);
   * ```
   */
  toArray(): Promise<R[]> {
    checkNoArguments("toArray", arguments, "To stop early, use for await (const row of corpus).");
    return Array.fromAsync(this);
  }

  /**
   * Each row in turn, without holding them all.
   *
   * @example
   * ```ts
   * for await (const row of readPages("data/pages").extract()) console.log(row.id);
   * ```
   */
  async *[Symbol.asyncIterator](): AsyncGenerator<R> {
    for await (const document of checkingJoins(Corpus.planOf(this), outputOf)) yield rowOf(document) as R;
  }

  /**
   * Writes the dataset, with its recipe and its card. The path's extension picks the format.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().export("out/text.parquet");
   * ```
   */
  async export(path: string, options?: ExportOptions): Promise<Exported> {
    checkOptions("export", { path: z.string().min(1) }, { path });
    const checked = checkOptions("export", EXPORT_OPTIONS, options);
    const exported = await (await import("./export.ts")).exportPlan(Corpus.planOf(this), path, checked);
    warnOfJoins(exported.funnel);
    return exported;
  }

  /**
   * Writes one self-contained HTML page that shows what the steps removed, and the pages most worth checking.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().dedupe().report("out/report.html");
   * ```
   */
  async report(path: string): Promise<void> {
    checkOptions("report", { path: z.string().min(1) }, { path });
    await (await import("./report.ts")).writeReport(Corpus.planOf(this), path);
  }

  /** What `console.log` prints, which cannot wait for the documents. */
  [Symbol.for("Deno.customInspect")](): string {
    return `${["Corpus", ...this.#calls.map(asTyped)].join(".")} (to see it, await its .show() or .toArray())`;
  }

  /** @internal */
  protected async display(): Promise<Display> {
    const [{ overviewOf }, { corpusDisplay }] = await Promise.all([
      import("./overview.ts"),
      import("../show/corpus.ts"),
    ]);
    return corpusDisplay(await overviewOf(Corpus.planOf(this), this.#calls.map(asTyped)));
  }

  /** @internal A corpus as the runner sees it, with its files as they stand now. */
  static planOf(corpus: Corpus): Plan {
    return { ...corpus.#start(), calls: corpus.#calls };
  }

  #then<Next extends Row>(step: AnyStep, args: Iterable<unknown>): Corpus<Next> {
    return this.#with(withCall(this.#calls, step, gatherOptions(step.name, step.argument, [...args])));
  }

  #with<Next extends Row>(calls: readonly Call[], recipeFile?: string): Corpus<Next> {
    for (let index = this.#calls.length; index < calls.length; index++) {
      this.#checkTokens(stepNamed(calls[index].step), calls.slice(0, index));
    }
    return new Corpus(this.#start, calls, this.#recipeFiles.concat(recipeFile ?? []));
  }

  /**
   * Throws early for a call that needs tokens. An input that may be a dataset of tokens is checked later, as it is
   * read.
   */
  #checkTokens(asker: Signature, earlier: readonly Call[]): void {
    const names = earlier.map(({ step }) => step);
    if (!asker.after || names.includes(asker.after)) return;
    if (names.includes("extract") || !mayHoldTokens(this.#start().source)) throw lackOfTokens(asker);
  }

  #view<Found extends object>(view: ViewDefinition<Shape, Found>, args: IArguments): Table<Found> {
    const given = gatherOptions(view.name, view.argument, [...args]);
    const others = Object.values(isRecord(given) ? given : {}).filter((value) => value instanceof Corpus);
    const optionsWith = (plans: readonly Plan[]): Record<string, unknown> => {
      const surveyed = (value: unknown): unknown =>
        value instanceof Corpus ? surveyOf(plans[others.indexOf(value)], view) : value;
      const entries = isRecord(given) && Object.entries(given).map(([name, value]) => [name, surveyed(value)]);
      return checkOptions(view.name, view.options, entries ? Object.fromEntries(entries) : given);
    };
    const options = optionsWith(others.map(Corpus.planOf));
    this.#checkTokens(view, this.#calls);
    return this.#table(
      others,
      (plan, ...plans) => view.find(surveyOf(plan, view), others.length > 0 ? optionsWith(plans) : options),
    );
  }

  /** A table that is worked out once, and again when a file of this corpus or of the `others` has changed. */
  #table<Found extends object>(others: Corpus[], find: (...plans: Plan[]) => Promise<Findings<Found>>): Table<Found> {
    const corpora = [this, ...others];
    const plansNow = (): Plan[] => corpora.map(Corpus.planOf);
    let last: { key: string; findings: Findings<Found> } | undefined;
    return new Table(async () => {
      const plans = plansNow();
      const key = plans.map(({ source, calls }) => source.key + calls.map(keyOf)).join();
      if (last?.key !== key) last = { key, findings: await find(...plans) };
      return last.findings;
    }, () => [...plansNow().flatMap(inputsOf), ...corpora.flatMap((corpus) => corpus.#recipeFiles)]);
  }
}

/** A call as it would be typed. */
function asTyped({ step, options }: Call): string {
  const { argument = "" } = stepNamed(step);
  const { [argument]: first, ...rest } = options;
  const given = [first, Object.keys(rest).length > 0 ? rest : undefined].filter((value) => value !== undefined);
  const style = { depth: 2, iterableLimit: 6, strAbbreviateSize: 60, breakLength: Infinity, compact: true };
  return `${step}(${given.map((value) => Deno.inspect(value, style)).join(", ")})`;
}
