import * as z from "zod";
import { beforeAndAfter, type Chart, chartOfFirst } from "../core/chart.ts";
import { UsageError } from "../core/errors.ts";
import { bound, checkNoArguments, checkOptions, isRecord } from "../core/options.ts";
import type { Findings } from "../core/view.ts";
import { type Display, Displayed } from "../show/displayed.ts";
import { Plot, type PlotOverrides } from "../show/plot.ts";

/** How a table is plotted. */
export interface PlotOptions extends PlotOverrides {
  /** The same table of an earlier corpus, to draw on the same chart. */
  before?: Table<object>;
}

/** Rows about a corpus. They are worked out when first asked for, and show with their plot as a cell's last value. */
export class Table<Row extends object = Record<string, unknown>> extends Displayed {
  readonly #find: () => Promise<Findings<Row>>;
  readonly #inputs: () => readonly string[];
  #shownRows?: number;

  /** `inputs` gives the files that the rows come from, which an export must not overwrite. */
  constructor(find: () => Promise<Findings<Row>>, inputs: () => readonly string[] = () => []) {
    super();
    this.#find = find;
    this.#inputs = inputs;
  }

  /** Every row, in order. */
  async rows(): Promise<Row[]> {
    checkNoArguments("rows", arguments, "For the first ten, use .head(10).rows().");
    return await Array.fromAsync(this);
  }

  /** How many rows there are. */
  async size(): Promise<number> {
    return (await this.#find()).size;
  }

  /** The table of the first `count` rows, all of which are shown. */
  head(count = 10): Table<Row> {
    checkOptions("head", { count: bound(0) }, { count });
    const head = new Table<Row>(async () => {
      const whole = await this.#find();
      const size = Math.min(count, whole.size);
      const rows = (limit: number) => firstRows(whole, Math.min(limit, size));
      const chart = async () => chartOfFirst(await whole.chart!(), await Array.fromAsync(rows(size)), whole.size);
      return { ...whole, size, rows, digest: undefined, chart: whole.chart && chart };
    }, this.#inputs);
    head.#shownRows = count;
    return head;
  }

  /** The table's natural plot, with any parts of its Vega-Lite specification overridden. */
  plot(options: PlotOptions = {}): Plot {
    if (!isRecord(options as unknown)) {
      throw new UsageError(
        'plot() takes options, such as { before: table }. For a file, use .plot().save("plot.svg").',
      );
    }
    const { before, ...overrides } = options;
    checkOptions("plot", { before: z.custom((table) => table instanceof Table, "must be a table").optional() }, {
      before,
    });
    return new Plot(
      async () => before ? beforeAndAfter(await before.#chart(), await this.#chart()) : await this.#chart(),
      overrides,
    );
  }

  /** Writes every row to a file, whose extension picks the format: JSONL, CSV, TSV or Parquet. */
  async export(path: string): Promise<void> {
    checkOptions("export", { path: z.string().min(1) }, { path });
    if (arguments.length > 1) {
      throw new UsageError("A table's export() takes only a path, whose extension picks the format.");
    }
    const [findings, { writeTable }] = await Promise.all([this.#find(), import("../write/table.ts")]);
    await writeTable(path, findings.columns, firstRows(findings, Infinity), this.#inputs());
  }

  /** Each row in turn, without holding them all. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Row> {
    yield* firstRows(await this.#find(), Infinity);
  }

  /** What `console.log` prints, which cannot wait for the rows. */
  [Symbol.for("Deno.customInspect")](): string {
    return "Table (to see it, await its .show() or .rows())";
  }

  /** @internal */
  protected async display(): Promise<Display> {
    const [findings, { tableDisplay }] = await Promise.all([this.#find(), import("../show/table.ts")]);
    return await tableDisplay(findings, this.#shownRows);
  }

  async #chart(): Promise<Chart> {
    const { title, chart } = await this.#find();
    if (!chart) throw new UsageError(`The table "${title}" has no plot.`);
    return await chart();
  }
}

async function* firstRows<Row>(findings: Findings<Row>, limit: number): AsyncGenerator<Row> {
  if (limit === 0) return;
  let count = 0;
  for await (const row of findings.rows(limit)) {
    // A copy, since the findings serve every later call.
    yield { ...row };
    if (++count >= limit) return;
  }
}
