// Each verb of a table makes new findings from earlier ones, and leaves those as they are.
import { columnsNamed, joinKey, type Rows, rowsByKey } from "../clean/join_keys.ts";
import { type Findings, findingsOf } from "../core/view.ts";
import { counted, formatNumber } from "../text/format.ts";
import { barsOf, chartOfRows, type TableRow } from "./row_chart.ts";
import { warnOfUnmatched } from "./unmatched.ts";

/** Calls `found` with each row. A list is walked without a pause at every row, which is several times faster. */
async function forEachRow(findings: Findings<TableRow>, found: (row: TableRow) => unknown): Promise<void> {
  const rows = findings.rows(Infinity);
  if (Symbol.asyncIterator in rows) {
    for await (const row of rows) await found(row);
    return;
  }
  for (const row of rows) {
    const pending = found(row);
    if (pending instanceof Promise) await pending;
  }
}

/** Every row of some findings, and every column that any of them has. */
export async function allRows(findings: Findings<TableRow>): Promise<Rows> {
  const rows: TableRow[] = [];
  const columns = new Set(findings.columns);
  await forEachRow(findings, (row) => {
    rows.push(row);
    for (const name in row) columns.add(name);
  });
  return { columns: [...columns], rows };
}

/** The findings with new rows. A plot that has a mark for each row is drawn again from those. */
function withRows(earlier: Findings<TableRow>, { columns, rows }: Rows, summary?: string): Findings<TableRow> {
  const { title, chart: earlierChart } = earlier;
  const bars = barsOf(title, columns, rows);
  const chart = async () => {
    const own = await earlierChart!();
    if (own.pointOf && own.kind === "bars") return chartOfRows(own, rows);
    if (own.pointOf) {
      return {
        ...own,
        points: rows.slice(0, own.points.length).map((row) => own.pointOf!(row as never)),
        note: undefined,
      };
    }
    return bars?.() ?? { ...own, note: "Drawn from the whole table" };
  };
  return findingsOf(rows, { title, summary, columns, chart: earlierChart ? chart : bars });
}

/** The rows that pass a test. */
export async function filtered(
  findings: Findings<TableRow>,
  test: (row: TableRow) => unknown,
): Promise<Findings<TableRow>> {
  const rows: TableRow[] = [];
  await forEachRow(findings, (row) => {
    // The test gets a copy, since the findings serve every later call.
    const verdict = test({ ...row });
    return verdict instanceof Promise ? verdict.then((passes) => passes && rows.push(row)) : verdict && rows.push(row);
  });
  const summary = `${formatNumber(rows.length)} of ${counted(findings.size, "row")} pass the filter.`;
  return withRows(findings, { columns: findings.columns, rows }, summary);
}

/** The last `count` rows. */
export async function lastRows(findings: Findings<TableRow>, count: number): Promise<Findings<TableRow>> {
  const rows: TableRow[] = [];
  let toSkip = findings.size - count;
  await forEachRow(findings, (row) => toSkip-- > 0 || rows.push(row));
  const summary = `The last ${formatNumber(rows.length)} of ${counted(findings.size, "row")}.`;
  return withRows(findings, { columns: findings.columns, rows }, summary);
}

/** Only these columns, in this order. */
export async function selected(findings: Findings<TableRow>, wanted: readonly string[]): Promise<Findings<TableRow>> {
  const table = await allRows(findings);
  const columns = [...new Set(columnsNamed("select", table, wanted))];
  const rows = table.rows.map((row) => {
    const part: TableRow = {};
    for (const name of columns) if (Object.hasOwn(row, name)) setCell(part, name, row[name]);
    return part;
  });
  return withRows({ ...findings, chart: undefined }, { columns, rows }, findings.summary);
}

/** Sets a cell, even of a column named "__proto__". */
function setCell(row: TableRow, name: string, value: unknown): void {
  if (name !== "__proto__") row[name] = value;
  else Object.defineProperty(row, name, { value, enumerable: true, writable: true, configurable: true });
}

/** A column's name, or a function that gives a row's value. */
export type SortKey = string | ((row: TableRow) => unknown);

/** The rows in order of these keys. Equal rows keep their order, and missing values come last. */
export async function sorted(
  findings: Findings<TableRow>,
  by: readonly SortKey[],
  descending: boolean,
): Promise<Findings<TableRow>> {
  const table = await allRows(findings);
  const ranks = by.map((key) => {
    const [column] = typeof key === "string" ? columnsNamed("sortBy", table, [key]) : [];
    return ranksOf(table.rows.map((row) => typeof key === "string" ? row[column] : key({ ...row })), descending);
  });
  const order = Array.from(table.rows.keys()).sort((a, b) => {
    for (const rank of ranks) if (rank[a] !== rank[b]) return rank[a] < rank[b] ? -1 : 1;
    return 0;
  });
  return withRows(findings, { columns: findings.columns, rows: order.map((at) => table.rows[at]) }, findings.summary);
}

const PLAIN_NUMBER = /^\s*-?\d{1,15}(?:\.\d+)?\s*$/;

/** For each value, a number that sorts as it does. Text sorts as in a dictionary, unless it is all numbers. */
function ranksOf(values: readonly unknown[], descending: boolean): Float64Array {
  const isMissing = (value: unknown): boolean => (value ?? "") === "" || Number.isNaN(value);
  const isNumeric = (value: unknown): boolean =>
    typeof value === "string" ? PLAIN_NUMBER.test(value) : typeof value === "number" || value instanceof Date;
  let rankOf: (value: unknown) => number = Number;
  if (!values.every((value) => isMissing(value) || isNumeric(value))) {
    const { compare } = new Intl.Collator("en");
    const isAmount = (value: unknown): value is number => typeof value === "number" || typeof value === "bigint";
    // Numbers come before text, and a `bigint` keeps all its digits.
    const distinct = [...new Set(values)].filter((value) => !isMissing(value));
    const amounts = distinct.filter(isAmount).sort((a, b) => a < b ? -1 : 1);
    const texts = distinct.filter((value) => !isAmount(value)).sort((a, b) => compare(String(a), String(b)));
    const places = new Map([...amounts, ...texts].map((value, place) => [value, place]));
    rankOf = (value) => places.get(value)!;
  }
  return new Float64Array(
    values.map((value) => isMissing(value) ? Infinity : descending ? -rankOf(value) : rankOf(value)),
  );
}

/** Each row with the columns of every row of `other` that matches it. A row that has no match stays, with nulls. */
export async function joined(
  findings: Findings<TableRow>,
  other: Findings<TableRow>,
  on: readonly string[],
): Promise<Findings<TableRow>> {
  const [left, right] = [await allRows(findings), await allRows(other)];
  const [leftKeys, rightKeys] = [columnsNamed("join", left, on), columnsNamed("join", right, on)];
  const added = right.columns.filter((name) => !rightKeys.includes(name));
  const freeName = (name: string): string => left.columns.includes(name) ? freeName(`joined_${name}`) : name;
  const names = added.map(freeName);
  const matchesByKey = rowsByKey(right.rows, on, rightKeys);

  const rows: TableRow[] = [];
  const used = new Set<Rows["rows"]>();
  let unmatched = 0;
  for (const row of left.rows) {
    const matches = matchesByKey.get(joinKey(on, (_, index) => row[leftKeys[index]]) ?? "");
    if (matches) used.add(matches);
    else unmatched++;
    for (const match of matches ?? [{}]) {
      const wide = { ...row };
      added.forEach((name, index) => setCell(wide, names[index], Object.hasOwn(match, name) ? match[name] : null));
      rows.push(wide);
    }
  }
  warnOfUnmatched(unmatched, left.rows.length, "row");
  const unused = used.values().reduce((rest, matches) => rest - matches.length, right.rows.length);
  const summary = `${formatNumber(unmatched)} of ${counted(left.rows.length, "row")} found no match. ` +
    `Of the other table's ${counted(right.rows.length, "row")}, ${formatNumber(unused)} went unused.`;
  return withRows(findings, { columns: [...findings.columns, ...names], rows }, summary);
}
