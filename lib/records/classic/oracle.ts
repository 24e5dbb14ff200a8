// WIEN's outer loop: an oracle labels page after page, until the wrapper is probably approximately correct.
import * as z from "zod";
import { UsageError } from "../../core/errors.ts";
import { callback, checkOptions } from "../../core/options.ts";
import { corpusOf, filesOf, type Pages, pagesOf } from "../api/pages.ts";
import { Wrapper } from "../api/wrapper.ts";
import { type ExampleRecord, type LabelledPage, locate } from "../locate/locate.ts";
import { refuseAbsences } from "../locate/missing.ts";
import { fold } from "../locate/search.ts";
import type { FlatPage } from "../page/page.ts";
import { pageRegion, textNodesOf, textOf } from "../page/region.ts";
import { tokensOf } from "../page/tokens.ts";
import { type Catalog, WRAPPER_VERSION } from "../wrapper/format.ts";
import { findRecords } from "../wrapper/interpret.ts";
import { learnHlrt } from "./wien.ts";

/**
 * What labels pages: a function from a page's id and text to all its records, or a recogniser for each field in the
 * page's order. A recogniser is a pattern that a whole text node matches, or the list of possible values.
 */
export type Oracle =
  | ((page: { id: string; text: string }) => readonly ExampleRecord[] | Promise<readonly ExampleRecord[]>)
  | Readonly<Record<string, RegExp | readonly string[]>>;

/** How sure to be. */
export interface Confidence {
  /** The share of pages that the wrapper may get wrong. Default 0.1. */
  epsilon?: number;
  /** The chance that it gets more than that wrong. Default 0.05. */
  delta?: number;
}

/** A wrapper that was learned from an oracle, and how far it can be trusted. */
export interface OracleResult {
  /** What was learned. */
  wrapper: Wrapper;
  /** The ids of the pages that it was learned from: the first, and each that an earlier wrapper got wrong. */
  examples: string[];
  /** How many later pages it read as the oracle did. */
  checked: number;
  /** With confidence 1 − `delta`, it gets at most this share of pages wrong. Over `epsilon` if the pages ran out. */
  error: number;
  /** How many examples the PAC bound asks for. */
  bound: number;
}

const SHARE = z.number().gt(0).lt(1);
const CONFIDENCE = { epsilon: SHARE.default(0.1), delta: SHARE.default(0.05) };
const RECOGNISERS = z.record(z.string(), z.union([z.instanceof(RegExp), z.array(z.string())]));

/**
 * How many labelled pages, besides the first, make any HLRT wrapper that fits them probably approximately correct.
 * Each of its 2 × `fields` + 2 delimiters is a stretch of that first page, of `tokens` tokens.
 */
export function pacBound(options: { fields: number; tokens: number } & Confidence): number {
  const shape = { fields: z.int().min(1), tokens: z.int().min(1), ...CONFIDENCE };
  const { fields, tokens, epsilon, delta } = checkOptions("pacBound", shape, options);
  return Math.ceil(((2 * fields + 2) * Math.log(tokens * (tokens + 1) / 2) - Math.log(delta)) / epsilon);
}

/** Learns an HLRT wrapper from the pages that it gets wrong, and stops once enough pages in a row are right. */
export async function learnFromOracle(pages: Pages, oracle: Oracle, options?: Confidence): Promise<OracleResult> {
  const { epsilon, delta } = checkOptions("learnFromOracle", CONFIDENCE, options);
  const either = z.union([callback(), RECOGNISERS], "must be a function, or a pattern or a list for each field");
  checkOptions("learnFromOracle", { oracle: either }, { oracle });
  const examples: LabelledPage[] = [];
  let catalog: Catalog | undefined, checked = 0;
  // Each wrapper in turn gets half of what is left of delta, so that trying several does not add to the risk.
  const error = (): number => 1 - (delta / 2 ** examples.length) ** (1 / checked);
  const corpus = corpusOf(pages);
  for await (const { id, page } of pagesOf(corpus)) {
    const records = typeof oracle === "function"
      ? await oracle({ id, text: textOf(pageRegion(page)) })
      : recognise(page, oracle);
    if (!Array.isArray(records)) {
      throw new UsageError(`The oracle must give a list of records, and for ${id} it did not.`);
    }
    if (keyOf(records) !== keyOf(catalog ? findRecords(catalog, page).map(({ record }) => record) : [])) {
      examples.push(locate(id, page, records));
      refuseAbsences(examples);
      [catalog, checked] = [await learnHlrt(examples, { unlabelled: [], many: true }), 0];
    } else if (catalog && ++checked && error() <= epsilon) break;
  }
  if (!catalog) throw new UsageError("The oracle found no record on any page, so there is nothing to learn from.");
  const size = { fields: Object.keys(catalog.fields).length, tokens: tokensOf(pageRegion(examples[0].page)).length };
  return {
    wrapper: new Wrapper({ version: WRAPPER_VERSION, learner: "wien", ...catalog }, filesOf(corpus)),
    examples: examples.map(({ id }) => id),
    checked,
    error: error(),
    bound: pacBound({ ...size, epsilon, delta }),
  };
}

/** One recogniser alone matches too much, so a record needs a match of each, in adjacent text nodes. */
function recognise(page: FlatPage, recognisers: Exclude<Oracle, CallableFunction>): ExampleRecord[] {
  const texts = textNodesOf(pageRegion(page)).map(textOf).filter((text) => /[\p{L}\p{N}]/u.test(text));
  const tests = Object.entries(recognisers).map(([field, known]) => {
    const values = new Set(known instanceof RegExp ? [] : known.map(fold));
    const whole = known instanceof RegExp && new RegExp(`^(?:${known.source})$`, known.flags.replace(/[gym]/g, ""));
    return { field, accepts: (text: string) => whole ? whole.test(text) : values.has(fold(text)) };
  });
  return texts.flatMap((_, at) =>
    tests.every(({ accepts }, offset) => at + offset < texts.length && accepts(texts[at + offset]))
      ? [Object.fromEntries(tests.map(({ field }, offset) => [field, texts[at + offset]]))]
      : []
  );
}

/** What two readings of a page share if they agree. */
function keyOf(records: readonly object[]): string {
  const fieldsOf = (record: object): string[] =>
    Object.entries(record).map(([field, value]) => `${field} ${fold(String(value ?? ""))}`).sort();
  return records.map((record) => fieldsOf(record).join("\t")).sort().join("\n");
}
