import type { Document } from "../core/document.ts";
import { UsageError } from "../core/errors.ts";
import { countTokens } from "../text/tokens.ts";
import { type ExportFormat, holdsRows } from "./options.ts";

/** Counts what a dataset card reports, as the documents go by. */
export class Census {
  rows = 0;
  /** These three count only documents that have tokens. */
  sentences = 0;
  tokens = 0;
  droppedTokens = 0;
  readonly languages: Map<string, number> = new Map();
  readonly sites: Map<string, number> = new Map();

  /** Counts the documents as it passes them on. It throws if one lacks the text or tokens that the format needs. */
  async *of(documents: AsyncIterable<Document> | Iterable<Document>, format: ExportFormat): AsyncGenerator<Document> {
    for await (const document of documents) {
      if (!holdsRows(format) && document.html !== undefined) {
        throw new UsageError(`The format "${format}" holds text, and this corpus has pages. Add .extract() first.`);
      }
      if ((format === "conllu" || format === "matrix") && !document.tokens) {
        throw new UsageError(`The format "${format}" holds tokens, and this corpus has only text. Add .tokenize().`);
      }
      this.rows++;
      if (document.tokens) {
        const kept = countTokens(document.tokens);
        this.sentences += document.tokens.sentenceEnds.length;
        this.tokens += kept;
        this.droppedTokens += document.tokens.starts.length - kept;
      }
      count(this.languages, document.language ?? document.tokens?.language);
      count(this.sites, document.site);
      yield document;
    }
  }

  /** Adds what was counted elsewhere. */
  add({ languages, sites, ...totals }: Pick<Census, "languages" | "sites"> & Partial<Census>): void {
    for (const total of ["rows", "sentences", "tokens", "droppedTokens"] as const) this[total] += totals[total] ?? 0;
    for (const [language, times] of languages) count(this.languages, language, times);
    for (const [site, times] of sites) count(this.sites, site, times);
  }
}

// A web-wide crawl has more hosts than a Map can hold, so those past this number are counted as "other".
const MOST_VALUES = 1_000_000;

function count(counts: Map<string, number>, value: string | undefined, times = 1): void {
  if (value === undefined || (counts.size >= MOST_VALUES && !counts.has(value))) return;
  counts.set(value, (counts.get(value) ?? 0) + times);
}
