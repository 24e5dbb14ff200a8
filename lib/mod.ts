/**
 * winnow turns scraped web pages into clean text. Start with {@link readPages}.
 *
 * @module
 */
import "./core/check_runtime.ts";
import { watchNotebookJobs } from "./show/watch.ts";

export type { Axis, Chart, Point } from "./core/chart.ts";
export type { Metadata } from "./core/document.ts";
export { UsageError } from "./core/errors.ts";
export type { FunnelStage, Loss } from "./core/funnel.ts";
export { LIMITS } from "./core/limits.ts";
export type { Pattern } from "./core/options.ts";
export type { Row } from "./core/row.ts";
export type { Passage, Story } from "./core/story.ts";
export { Corpus } from "./corpus/corpus.ts";
export { crawl } from "./corpus/crawl.ts";
export type * from "./corpus/row_types.ts";
export type { ChunkOptions } from "./clean/chunk.ts";
export type { JoinOptions } from "./clean/join.ts";
export type { ChangeRow } from "./corpus/changes.ts";
export type { DiffRow } from "./corpus/diff.ts";
export type { DoubtRow } from "./corpus/doubts.ts";
export type { Explanation } from "./corpus/explanation.ts";
export type { Exported } from "./corpus/export.ts";
export type { FunnelRow } from "./corpus/funnel.ts";
export type { Input } from "./corpus/inputs.ts";
export { readPages } from "./corpus/read_pages.ts";
export type { Recipe } from "./corpus/recipe.ts";
export type { RemovedRow } from "./corpus/removed.ts";
export { type PlotOptions, type SortOptions, Table } from "./corpus/table.ts";
export { readTable, type ReadTableOptions, tableOf, type TableOfOptions } from "./corpus/table_of.ts";
export type { NgramOptions, NgramRow } from "./count/ngrams.ts";
export type { CrawlOptions } from "./read/crawl/options.ts";
export type { ColumnRole, ReadOptions } from "./read/options.ts";
export type { RunOptions } from "./run/plan.ts";
export type { Displayed } from "./show/displayed.ts";
export type { Plot, PlotOverrides } from "./show/plot.ts";
export type { Spec } from "./show/spec.ts";
export type { ExportFormat, ExportOptions } from "./write/options.ts";
export * from "./clean/mod.ts";
export * from "./count/mod.ts";
export * from "./extract/mod.ts";
export * from "./words/mod.ts";

watchNotebookJobs();
