import type { FlatPage } from "../page/page.ts";
import { USUAL } from "./expectation.ts";
import type { Catalog } from "./format.ts";
import { type DataRecord, extractRecords } from "./interpret.ts";
import { recover } from "./recover.ts";

/** A page's records, and how well the wrapper suited it. */
export interface Reading {
  records: DataRecord[];
  /** From 0 to 1, how far the rules agreed on the fields that they should have found. */
  agreement: number;
  /** Why the wrapper seems not to fit the page, when it does. */
  problem?: string;
}

/** Below this, a field's value rests on a minority of its rules. */
const DOUBTFUL = 0.28;
/** Below this, a list that lacks most fields is some other list, on which a weak rule happened to fire. */
const ACCIDENTAL = 0.1;

/** Extracts a page's records, and judges from the rules' votes whether its template is still the one learned. */
export function readPage(catalog: Catalog, page: FlatPage): Reading {
  const supports = new Map<string, number[]>();
  const records = extractRecords(catalog, page, (name, { expect }, { values, support }) => {
    if (values.length === 0 && (expect?.present ?? 0) < USUAL) return;
    if (!supports.has(name)) supports.set(name, []);
    supports.get(name)!.push(support);
  });
  const means = [...supports].map(([name, all]) => ({ name, mean: all.reduce((a, b) => a + b) / all.length }));
  const agreement = means.length === 0 ? 1 : means.reduce((sum, { mean }) => sum + mean, 0) / means.length;
  const missing = means.filter(({ mean }) => mean === 0).map(({ name }) => name);
  const recovered =
    records.length === 0 || missing.length > 0 && (agreement < DOUBTFUL || 2 * missing.length >= means.length)
      ? recover(catalog, page)
      : [];
  if (recovered.length > 0) {
    return { records: recovered, agreement: 0, problem: "redesigned; fields matched by their form" };
  }
  const isOtherList = catalog.many && agreement < ACCIDENTAL && 2 * missing.length > means.length;
  if (records.length === 0 || isOtherList) return { records: [], agreement: 0, problem: "no records" };
  const doubtful = means.filter(({ mean }) => mean > 0 && mean < DOUBTFUL).map(({ name }) => name);
  const problems = [
    missing.length > 0 && `no ${missing.join(", ")}`,
    doubtful.length > 0 && `few rules agree on ${doubtful.join(", ")}`,
  ];
  return { records, agreement, problem: problems.filter(Boolean).join("; ") || undefined };
}
