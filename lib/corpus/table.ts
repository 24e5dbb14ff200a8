import { resolve } from "node:path";
import * as z from "zod";
import { type JoinOptions, type LiveTable, ON } from "../clean/join.ts";
import type { Rows } from "../clean/join_keys.ts";
import { beforeAndAfter, type Chart, chartOfFirst } from "../core/chart.ts";
import { UsageError } from "../core/errors.ts";
import { bound, callback, checkNoArguments, checkOptions, isRecord, listOf } from "../core/options.ts";
import type { Findings } from "../core/view.ts";
import { type Display, Displayed } from "../show/displayed.ts";
import { Plot, type PlotOverrides } from "../show/plot.ts";
import { tableFinder } from "./table_file.ts";
import { allRows, filtered, joined, lastRows, selected, sorted, type SortKey } from "./table_verbs.ts";

/** How a table is plotted. */
export interface PlotOptions extends PlotOverrides {
  /** The same table of an earlier corpus, to draw on the same chart. */
  before?: Table<object>;
}

/** Options of `sortBy()`. */
export interface SortOptions {
  /** Whether the largest comes first. Default: false. */
  descending?: boolean;
}

type AnyFindings = Findings<Record<string, unknown>>;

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
    const findings = await this.#find();
    const rows = findings.rows(Infinity);
    // A list is copied without a pause at every row, which is several times faster.
    return Array.isArray(rows) ? rows.map((row) => ({ ...row })) : await Array.fromAsync(firstRows(findings, Infinity));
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

  /** The table of the last `count` rows, all of which are shown. */
  tail(count = 10): Table<Row> {
    checkOptions("tail", { count: bound(0) }, { count });
    const tail = this.#then<Row>((findings) => lastRows(findings, count));
    tail.#shownRows = count;
    return tail;
  }

  /**
   * The rows for which a function, which may be async, returns true.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().vocabulary().filter((row) => row.word.length > 10).show();
   * ```
   */
  filter(test: (row: Row) => unknown): Table<Row> {
    checkOptions("filter", { test: callback() }, { test });
    return this.#then((findings) => filtered(findings, test as (row: object) => unknown));
  }

  /**
   * The rows in order of a column, of a list of columns, or of what a function gives. Text sorts as in a dictionary,
   * unless it is all numbers. Equal rows keep their order, and missing values come last.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().vocabulary().sortBy("documents", { descending: true }).show();
   * ```
   */
  sortBy(by: string | readonly string[] | ((row: Row) => unknown), options?: SortOptions): Table<Row> {
    const key = z.custom<SortKey>((by) => /^(?:string|function)$/.test(typeof by), "must be a column or a function");
    const keys = checkOptions("sortBy", { by: listOf(key) }, { by }).by;
    const { descending } = checkOptions("sortBy", { descending: z.boolean().default(false) }, options);
    return this.#then((findings) => sorted(findings, keys, descending));
  }

  /**
   * Only these columns, in this order.
   *
   * @example
   * ```ts
   * await readPages("data/pages").extract().vocabulary().select("word", "count").show();
   * ```
   */
  select<Name extends keyof Row & string>(...columns: (Name | readonly Name[])[]): Table<Pick<Row, Name>> {
    const names = checkOptions("select", { columns: z.array(z.string()).min(1) }, { columns: columns.flat() }).columns;
    return this.#then((findings) => selected(findings, names));
  }

  /**
   * Each row with the columns of the rows that match it `on` a column, in another table or in a file. A row with no match
   * stays, with nulls, and the summary counts those. A column whose name is taken comes as `joined_NAME`.
   *
   * @example
   * ```ts
   * import { tableOf } from "winnow";
   *
   * const kinds = tableOf([{ word: "ferry", kind: "transport" }]);
   * await readPages("data/pages").extract().vocabulary().join(kinds, { on: "word" }).show();
   * ```
   */
  join(table: Table<object> | string, options?: JoinOptions): Table<Row & Record<string, unknown>> {
    const given = z.custom((table) => table instanceof Table || typeof table === "string", "must be a Table or a path");
    checkOptions("join", { table: given }, { table });
    const { on, encoding } = checkOptions("join", { on: ON, encoding: z.string().optional() }, options);
    const other = typeof table === "string"
      ? new Table(tableFinder(table, { encoding, expected: on }), () => [resolve(table)])
      : table;
    return this.#then((findings, others) => joined(findings, others, on), other);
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
      this.#inputs,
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

  /** @internal A table as `Corpus.join()` takes it. It keeps its rows from one batch to the next, until `forget()`. */
  static live(table: Table<object>): LiveTable & { forget(): void } {
    let rows: Promise<Rows> | undefined;
    const read = (): Promise<Rows> => rows ??= table.#find().then((findings) => allRows(findings as AnyFindings));
    // A recipe records this name.
    Object.defineProperty(read, "name", { value: "Table" });
    let files: readonly string[] | undefined;
    return Object.assign(read, { files: () => files ??= table.#inputs(), forget: () => rows = files = undefined });
  }

  /** A table that is made from this one and the `others`, and made again only when one of them has changed. */
  #then<Next extends object>(
    make: (...findings: AnyFindings[]) => Promise<AnyFindings>,
    ...others: Table<object>[]
  ): Table<Next> {
    const tables = [this, ...others];
    let last: { from: AnyFindings[]; findings: AnyFindings } | undefined;
    return new Table(async () => {
      const from: AnyFindings[] = [];
      for (const table of tables) from.push(await table.#find() as AnyFindings);
      if (!last?.from.every((findings, index) => findings === from[index])) {
        last = { from, findings: await make(...from) };
      }
      return last!.findings as Findings<Next>;
    }, () => tables.flatMap((table) => table.#inputs()));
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
