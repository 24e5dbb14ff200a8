/**
 * Structured records from web pages. Start with {@link findFields} on a site's detail pages, {@link discoverRecords} on
 * its lists, or {@link learnWrapper} with an example.
 *
 * @module
 */
import "../core/check_runtime.ts";

export type { FitRow, RecordRow } from "./api/apply.ts";
export type { Example } from "./api/examples.ts";
export { type LearnOptions, learnWrapper } from "./learn.ts";
export { findFields } from "./api/find_fields.ts";
export type { Pages } from "./api/pages.ts";
export { type DiscoverOptions, discoverRecords, type FoundRow, readJsonLd, readTables } from "./api/unlabelled.ts";
export { Wrapper } from "./api/wrapper.ts";
export type { ExampleRecord } from "./locate/locate.ts";
export type { RuleStep } from "./steps/kind.ts";
export type { Catalog, CatalogNode, Expectation, Rule, WrapperJson } from "./wrapper/format.ts";
export type { DataRecord, Value } from "./wrapper/interpret.ts";
export * from "./classic/mod.ts";
