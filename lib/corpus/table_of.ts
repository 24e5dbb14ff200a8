import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { didYouMean, UsageError } from "../core/errors.ts";
import { checkOptions, isRecord } from "../core/options.ts";
import { findingsOf } from "../core/view.ts";
import { barsOf } from "./row_chart.ts";
import { Table } from "./table.ts";
import { tableFinder } from "./table_file.ts";

/** How a table of your own rows is titled and plotted. */
export interface TableOfOptions {
  /** Default: "Rows". */
  title?: string;
  /** The column that names the bars. Default: the first that holds text. */
  label?: string;
  /** The column that gives their lengths. Default: the first that holds numbers, other than `rank`. */
  value?: string;
  /** The column that colours them. Default: none. */
  series?: string;
}

const column = z.string().optional();
const OPTIONS = { title: z.string().default("Rows"), label: column, value: column, series: column };

/** A table of your own rows, which shows, plots and exports as any other. Its plot is a bar for each early row. */
export function tableOf<Row extends object>(rows: readonly Row[], options?: TableOfOptions): Table<Row> {
  const list = z.custom((given) => Array.isArray(given) && given.every(isRecord), "must be a list of objects");
  checkOptions("tableOf", { rows: list }, { rows });
  const { title, ...chosen } = checkOptions("tableOf", OPTIONS, options);
  const copies = rows.map((row) => ({ ...row }) as Row & Record<string, unknown>);
  const columns = [...new Set(copies.flatMap(Object.keys))];
  const missing = Object.values(chosen).find((name) => name !== undefined && !columns.includes(name));
  if (missing !== undefined && copies.length > 0) {
    throw new UsageError(`In tableOf(), the rows have no column "${missing}".${didYouMean(missing, columns)}`);
  }
  const findings = findingsOf<Row>(copies, { title, columns, chart: barsOf(title, columns, copies, chosen) });
  return new Table(() => Promise.resolve(findings));
}

/** Options of `readTable()`. */
export interface ReadTableOptions {
  /** The encoding of a CSV or JSON file that has no byte order mark. Default: "utf-8". */
  encoding?: string;
}

/**
 * The table in a CSV, TSV, JSON, JSONL or Parquet file. A column of CSV becomes numbers, booleans or lists if all its
 * cells are such.
 *
 * @example
 * ```ts
 * import { readTable } from "winnow";
 *
 * await readPages("data/pages").extract().vocabulary().export("out/words.csv");
 * await readTable("out/words.csv").sortBy("word").head(5).show();
 * ```
 */
export function readTable(path: string | URL, options?: ReadTableOptions): Table {
  const file = path instanceof URL ? fileURLToPath(path) : path;
  checkOptions("readTable", { path: z.string().min(1) }, { path: file });
  const inputs = [resolve(file)];
  return new Table(
    tableFinder(file, checkOptions("readTable", { encoding: z.string().optional() }, options)),
    () => inputs,
  );
}
