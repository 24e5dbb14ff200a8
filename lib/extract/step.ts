import * as z from "zod";
import { FORMAT_NAMES, type FormatName } from "../core/blocks.ts";
import { corpusStep } from "../core/corpus_step.ts";
import type { Document } from "../core/document.ts";
import { UsageError } from "../core/errors.ts";
import { callback, listOf } from "../core/options.ts";
import type { Step } from "../core/step.ts";
import type { DomParserClass, DomReader } from "./dom.ts";
import type { Extractor, ExtractSettings } from "./extractor.ts";
import type { Favor } from "./method.ts";
import { DEFAULT_METHOD, METHOD_NAMES, type MethodName } from "./methods.ts";
import { selector } from "./selectors.ts";
import { castVotes, evidenceOf } from "./site/rounds.ts";

/** The options of `extract()`. */
export interface ExtractOptions {
  /** How the content is found. Default: "auto", the learned method, or "all" together with `select`. */
  method?: MethodName;
  /** Whether "auto" judges each page with the others of its site. It never does with `select`. Default: true. */
  bySite?: boolean;
  /** Which way "auto" leans on blocks in doubt. Default: neither. */
  favor?: Favor;
  /** The form of each row's `text`. Default: "text". */
  format?: FormatName;
  /** Whether Markdown and HTML keep the content's images. Default: false. */
  images?: boolean;
  /** CSS selectors: only text inside a match is kept. */
  select?: string | readonly string[];
  /** CSS selectors: text inside a match is kept, whatever the method says. */
  keep?: string | readonly string[];
  /** CSS selectors: text inside a match is dropped. Where this and `keep` nest, the inner match rules. */
  drop?: string | readonly string[];
  /** The `DOMParser` class that builds the document for `using`, such as deno_dom's. */
  parser?: DomParserClass;
  /** Your own method: given a page's DOM, it returns text or elements. */
  using?: DomReader;
  /** Drops a file that is not HTML. Default: false. */
  requireHtml?: boolean;
  /** Drops a page that declares a language other than these, such as "en". Default: every language stays. */
  languages?: string | readonly string[];
}

const languageTag = z.custom<string>(
  (value) => typeof value === "string" && /^[a-z]{2,3}(?:[-_]|$)/i.test(value),
  'must be a language code such as "en"',
);

/**
 * Turns each page into its main text, with its title, author, date, language and site. Text that is already extracted
 * passes through. A page that yields nothing keeps its row, flagged as `suspect`.
 */
export const extract: Step<ExtractOptions> = corpusStep({
  name: "extract",
  takesPages: true,
  costly: true,
  options: {
    method: z.enum(METHOD_NAMES).optional(),
    bySite: z.boolean().default(true),
    favor: z.enum(["precision", "recall"]).optional(),
    format: z.enum(FORMAT_NAMES).optional(),
    images: z.boolean().default(false),
    select: listOf(selector).optional(),
    keep: listOf(selector).optional(),
    drop: listOf(selector).optional(),
    parser: callback<DomParserClass>().optional(),
    using: callback<DomReader>().optional(),
    requireHtml: z.boolean().default(false),
    languages: listOf(languageTag).optional(),
  },
  check: checkTogether,
  async prepare(options: Omit<ExtractSettings, "method"> & ExtractOptions): Promise<Extractor> {
    const { extractorFor } = await import("./extractor.ts");
    return extractorFor({ ...options, method: methodOf(options), bySite: isBySite(options) });
  },
  study: (document: Document, extractor: Extractor) => extractor.study(document),
  ...castVotes,
  apply: ({ document, settings, notes, state, merged }) => settings.finish(document, notes, evidenceOf(state, merged)),
  alone: {
    when: (options) => !isBySite(options),
    apply: ({ document, settings, notes }) => settings.finish(document, notes),
  },
});

function checkTogether(options: ExtractOptions): void {
  const { method, favor, select, parser, using } = options;
  if (using && !parser) {
    throw new UsageError(
      'extract({ using }) needs a parser. Import DOMParser from "deno_dom" and add parser: DOMParser.',
    );
  }
  if (parser && !using) throw new UsageError("extract({ parser }) needs a function: add using: (document) => ….");
  const clash = using &&
    (["method", "favor", "select", "drop", "keep"] as const).find((name) => options[name] !== undefined);
  if (clash) throw new UsageError(`In extract(), "using" finds the content itself, so leave out "${clash}".`);
  if (favor && methodOf(options) !== "auto") {
    throw new UsageError(`In extract(), "favor" needs method: "auto", but the method is "${method ?? "all"}".`);
  }
  if (select?.length === 0 || options.languages?.length === 0) {
    throw new UsageError(
      `In extract(), "${select?.length === 0 ? "select" : "languages"}" is empty, so nothing would stay.`,
    );
  }
}

function methodOf({ method, select }: ExtractOptions): MethodName {
  return method ?? (select ? "all" : DEFAULT_METHOD);
}

function isBySite(options: ExtractOptions): boolean {
  return options.bySite !== false && methodOf(options) === "auto" && !options.select && !options.using;
}
