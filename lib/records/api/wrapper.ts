import * as z from "zod";
import { readJsonFile } from "../../core/json.ts";
import { checkOptions } from "../../core/options.ts";
import type { Recipe } from "../../corpus/recipe.ts";
import { findingsOf } from "../../core/view.ts";
import { Table } from "../../corpus/table.ts";
import { type Display, Displayed } from "../../show/displayed.ts";
import { flatPage } from "../page/page.ts";
import { checkWrapper, type WrapperJson } from "../wrapper/format.ts";
import { readPage } from "../wrapper/fit.ts";
import type { DataRecord } from "../wrapper/interpret.ts";
import { byFit, type FitRow, FitTally, type RecordRow, resultsOf, rowsOf, withWrapper } from "./apply.ts";
import { corpusOf, filesOf, type Pages } from "./pages.ts";
import { wrapperHtml, wrapperSource, wrapperText } from "./wrapper_display.ts";

/** A table of up to this many rows is held in memory. A longer one is read again from the runner's cache. */
const KEPT_ROWS = 20_000;

/** The rules that turn one site's pages into records. It holds data only, and shows its rules as a cell's value. */
export class Wrapper extends Displayed {
  readonly #json: WrapperJson;
  readonly #inputs: readonly string[];

  /**
   * Takes a wrapper's JSON, stored or written by hand, or the path of the file that holds it. `inputs` are the files
   * that it was learned from, which `save()` refuses to replace.
   */
  constructor(source: WrapperJson | string, inputs: readonly string[] = []) {
    super();
    this.#inputs = inputs;
    this.#json = checkWrapper(typeof source === "string" ? readJsonFile(source, "wrapper") : source);
  }

  /** @internal */
  static inputsOf(wrapper: Wrapper): readonly string[] {
    return wrapper.#inputs;
  }

  /** The records of one page, given as HTML or as plain text. `url` is needed only to make links whole. */
  extract(html: string, url?: string): DataRecord[] {
    checkOptions("extract", { html: z.string(), url: z.string().optional() }, { html, url });
    return readPage(this.#json, flatPage(html, url)).records.map(({ record }) => record);
  }

  /**
   * A row for each record of some pages, with the reason in `suspect` where a row is doubtful. Its summary counts the
   * pages that the wrapper does not fit, by cause.
   */
  apply(pages: Pages): Table<RecordRow> {
    const corpus = withWrapper(corpusOf(pages), this.#json);
    return new Table(async () => {
      const tally = new FitTally(), kept: RecordRow[] = [];
      for await (const page of resultsOf(corpus)) {
        tally.add(page);
        if (tally.records <= KEPT_ROWS) { for (const row of rowsOf(page)) kept.push(row); }
      }
      async function* again(): AsyncGenerator<RecordRow> {
        for await (const page of resultsOf(corpus)) yield* rowsOf(page);
      }
      const columns = [...new Set(["id", ...Object.keys(this.#json.fields), ...tally.suspects > 0 ? ["suspect"] : []])];
      const rows = (limit: number): Iterable<RecordRow> | AsyncIterable<RecordRow> =>
        Math.min(limit, tally.records) <= kept.length ? kept : again();
      return { title: "Records", summary: tally.summary, columns, size: tally.records, rows };
    }, () => filesOf(corpus));
  }

  /** How well the wrapper fits each page, the worst first. */
  check(pages: Pages): Table<FitRow> {
    const corpus = withWrapper(corpusOf(pages), this.#json);
    return new Table(async () => {
      const tally = new FitTally(), fits = await Array.fromAsync(resultsOf(corpus), (page) => tally.add(page));
      const columns = ["id", "fits", "records", "agreement", "problem"];
      return findingsOf(fits.sort(byFit), { title: "How the wrapper fits", summary: tally.summary, columns });
    }, () => filesOf(corpus));
  }

  /** The id of the page that would teach most, or `undefined` if the wrapper is sure of all. */
  async nextToLabel(pages: Pages): Promise<string | undefined> {
    const tally = new FitTally();
    for await (const page of resultsOf(withWrapper(corpusOf(pages), this.#json))) tally.add(page);
    return tally.next;
  }

  /** The wrapper as a recipe of one step, for `withRecipe()`, `winnow clean --recipe` and Spark. */
  recipe(): Recipe {
    return { version: 1, steps: [{ step: "records", options: { wrapper: this.toJSON() } }] };
  }

  /** Writes the wrapper as JSON, one rule to a line. */
  async save(path: string): Promise<void> {
    checkOptions("save", { path: z.string().min(1) }, { path });
    await (await import("../../write/atomic.ts")).writeAtomically(path, wrapperSource(this.#json), this.#inputs);
  }

  /** A copy of the stored form. */
  toJSON(): WrapperJson {
    return structuredClone(this.#json);
  }

  /** The rules in words. */
  override toString(): string {
    return wrapperText(this.#json);
  }

  /** What `console.log` prints. */
  [Symbol.for("Deno.customInspect")](): string {
    return this.toString();
  }

  /** @internal */
  protected display(): Promise<Display> {
    return Promise.resolve({ text: this.toString(), html: () => wrapperHtml(this.#json) });
  }
}
