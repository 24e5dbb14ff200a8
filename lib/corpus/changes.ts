import { hash } from "node:crypto";
import type { FormatName } from "../core/blocks.ts";
import type { Chart } from "../core/chart.ts";
import { type Document, needText } from "../core/document.ts";
import { type Findings, findingsOf } from "../core/view.ts";
import { documentsOf } from "../run/pipeline.ts";
import type { Plan } from "../run/plan.ts";
import { render } from "../structure/render.ts";
import { formatNumber } from "../text/format.ts";
import { sentenceBounds, sentencesAt } from "../text/sentences.ts";

/** A document, or a chunk, that differs from an earlier corpus. */
export interface ChangeRow {
  /** Documents are matched by their ids. */
  id: string;
  /** "added" and "removed" are for an id that only one corpus has. */
  change: "added" | "changed" | "removed";
  /** The sentences that only this corpus has. */
  added: string[];
  /** The sentences that only the earlier corpus has. */
  removed: string[];
}

/** What a document is compared by: its text as a row has it, so that an export which is read back equals its source. */
function textOf(document: Document, format?: FormatName): string {
  needText("changes", document);
  return document.record ? JSON.stringify(document.record) : render(document, format);
}

function digestOf(text: string): string {
  return hash("sha1", text, "base64");
}

/** The documents that were added, changed or removed since `earlier`. Unchanged texts are not held in memory. */
export async function changesOf(plan: Plan, earlier: Plan): Promise<Findings<ChangeRow>> {
  const digests = new Map<string, { digest: string; format: FormatName }>();
  for await (const document of documentsOf(earlier)) {
    digests.set(document.id, { digest: digestOf(textOf(document)), format: document.format ?? "text" });
  }

  const rows = new Map<string, ChangeRow>();
  let unchanged = 0;
  for await (const document of documentsOf(plan)) {
    const { id, format = "text" } = document;
    const before = digests.get(id);
    // The earlier corpus may have been exported in another format. Markdown with no markup reads back as text.
    const text = textOf(document, before?.format);
    const matches = (text: string): boolean => digestOf(text) === before?.digest;
    if (before && (matches(text) || (format !== before.format && matches(textOf(document))))) {
      digests.delete(id);
      unchanged++;
    } else rows.set(id, { id, change: before ? "changed" : "added", added: sentencesOf(text), removed: [] });
  }

  for await (const document of digests.size > 0 ? documentsOf(earlier) : []) {
    const { id } = document;
    if (!digests.has(id)) continue;
    const [before, after] = [sentencesOf(textOf(document)), rows.get(id)?.added];
    if (after) rows.set(id, { id, change: "changed", added: without(after, before), removed: without(before, after) });
    else rows.set(id, { id, change: "removed", added: [], removed: before });
  }
  return findingsFrom([...rows.values()], unchanged);
}

function sentencesOf(text: string): string[] {
  return sentencesAt(text, sentenceBounds({ text }));
}

/** The sentences that `others` lacks. One that stands twice here and once there counts once. */
function without(sentences: readonly string[], others: readonly string[]): string[] {
  const shared = Map.groupBy(others, (sentence) => sentence);
  return sentences.filter((sentence) => shared.get(sentence)?.pop() === undefined);
}

function findingsFrom(rows: ChangeRow[], unchanged: number): Findings<ChangeRow> {
  const points = ["added", "changed", "removed"]
    .map((label) => ({ label, value: rows.filter(({ change }) => change === label).length }))
    .concat({ label: "unchanged", value: unchanged });
  const title = "Changes since the earlier corpus";
  return findingsOf(rows, {
    title,
    summary: `${points.map(({ label, value }) => `${formatNumber(value)} ${label}`).join(", ")}.`,
    columns: ["id", "change", "added", "removed"],
    chart: (): Chart => ({ kind: "bars", title, along: { title: "change" }, measure: { title: "documents" }, points }),
  });
}
