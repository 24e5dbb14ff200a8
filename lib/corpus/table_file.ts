import { resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import { type Findings, findingsOf } from "../core/view.ts";
import { missingPath, statOf } from "../read/paths.ts";
import type { TableFileOptions } from "../read/table.ts";
import { barsOf } from "./row_chart.ts";

type FileFindings = Findings<Record<string, unknown>>;

/** Reads a table file when first asked, and again once it has changed. A wrong path is named at once. */
export function tableFinder(typed: string, options: TableFileOptions): () => Promise<FileFindings> {
  if (!statOf(typed)) throw new UsageError(missingPath(typed));
  const path = resolve(typed);
  let last: { version: string; findings: FileFindings } | undefined;
  return async () => {
    const version = `${statOf(path)?.size} ${statOf(path)?.mtime?.getTime()}`;
    if (last?.version === version) return last.findings;
    const { columns, rows, warnings } = await (await import("../read/table.ts")).readTableFile(path, options);
    for (const warning of warnings) console.warn(warning);
    last = { version, findings: findingsOf(rows, { title: typed, columns, chart: barsOf(typed, columns, rows) }) };
    return last.findings;
  };
}
