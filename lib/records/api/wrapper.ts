import * as z from "zod";
import { readJsonFile } from "../../core/json.ts";
import { checkOptions } from "../../core/options.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import type { Table } from "../../corpus/table.ts";
import { type Display, Displayed } from "../../show/displayed.ts";
import { flatPage } from "../page/page.ts";
import { checkWrapper, type WrapperJson } from "../wrapper/format.ts";
import { readPage } from "../wrapper/fit.ts";
import type { DataRecord } from "../wrapper/interpret.ts";
import { Application, byFit, type FitRow, type RecordRow } from "./apply.ts";
import { corpusOf, markedUp, type Pages, pagesOf, tableOf } from "./pages.ts";
import { wrapperHtml, wrapperSource, wrapperText } from "./wrapper_display.ts";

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

  /** The records of one page, given as HTML or as plain text. `url` is needed only to make links whole. */
  extract(html: string, url?: string): DataRecord[] {
    checkOptions("extract", { html: z.string(), url: z.string().optional() }, { html, url });
    return readPage(this.#json, flatPage(html, url)).records;
  }

  /** A row for each record of some pages. Its summary counts the pages that the wrapper does not fit. */
  apply(pages: Pages): Table<RecordRow> {
    let run: Application;
    return tableOf(
      this.#corpusOf("apply", pages),
      (pages) => (run = new Application(this.#json)).rows(pages),
      () => ({ title: "Records", summary: run.summary, columns: ["id", ...Object.keys(this.#json.fields)] }),
    );
  }

  /** How well the wrapper fits each page, the worst first. */
  check(pages: Pages): Table<FitRow> {
    const json = this.#json;
    let run: Application;
    return tableOf(this.#corpusOf("check", pages), async function* (pages): AsyncGenerator<FitRow> {
      const fits: FitRow[] = [];
      for await (const _ of (run = new Application(json)).rows(pages, (fit) => fits.push(fit)));
      yield* fits.sort(byFit);
    }, () => ({ title: "How the wrapper fits", summary: run.summary }));
  }

  /** The id of the page on which the rules agree least, or `undefined` if they agree on all. */
  async nextToLabel(pages: Pages): Promise<string | undefined> {
    const run = new Application(this.#json);
    for await (const _ of run.rows(pagesOf(this.#corpusOf("nextToLabel", pages))));
    return run.next;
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

  #corpusOf(call: string, pages: Pages): Corpus {
    return /"(css|declared)":/.test(JSON.stringify(this.#json)) ? markedUp(call, pages) : corpusOf(pages);
  }
}
