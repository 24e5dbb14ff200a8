import { type Chart, partNote, type Point } from "../core/chart.ts";
import type { Document } from "../core/document.ts";
import { type Findings, findingsOf } from "../core/view.ts";
import { holdsFunction, keyOf } from "../run/call.ts";
import { documentsOf } from "../run/pipeline.ts";
import type { Plan } from "../run/plan.ts";
import { counted } from "../text/format.ts";
import { sentenceBounds, sentencesAt } from "../text/sentences.ts";
import { countWords } from "../text/words.ts";
import { pageIdOf, removedOf, type RemovedRow } from "./removed.ts";

/** One text that one recipe removes and the other keeps. */
export interface DiffRow {
  /** "removed" where this corpus removes it, and "restored" where only the other does. */
  change: "removed" | "restored";
  /** The step that removes it. */
  step: string;
  /** Why that step removes it. */
  reason: string;
  /** The text itself. */
  text: string;
  /** How many documents it went from. */
  documents: number;
  /** The first of those documents. */
  id: string;
  /** Words in all those documents together. */
  words: number;
}

type ComparedPage = Pick<Document, "id" | "text" | "html">;

const MOST_BARS = 12;

/** What one plan removes that the other keeps, both ways, the largest changes first. */
export async function diffOf(plan: Plan, other: Plan): Promise<Findings<DiffRow>> {
  const from = firstDifference(plan, other);
  const [mine, theirs] = [await cutsById(plan, from), await cutsById(other, from)];
  const removed = await keptBy(other, mine, theirs, "removed");
  const restored = await keptBy(plan, theirs, mine, "restored");
  const rows = [...removed, ...restored].sort((a, b) => b.words - a.words || (a.text < b.text ? -1 : 1));
  const [lost, regained] = [removed, restored].map((some) =>
    counted(some.reduce((sum, row) => sum + row.words, 0), "word")
  );
  return findingsOf(rows, {
    title: "What changed",
    summary: `This recipe removes ${lost} that the other keeps, and keeps ${regained} that the other removes.`,
    columns: ["change", "step", "reason", "text", "documents", "id", "words"],
    chart: (): Chart => ({
      kind: "bars",
      title: "The largest changes",
      along: { title: "text" },
      measure: { title: "words" },
      note: partNote(MOST_BARS, rows.length, "changes"),
      points: rows.slice(0, MOST_BARS).map(pointOf),
      pointOf,
    }),
  });
}

function pointOf({ text, words, change }: DiffRow): Point {
  return { label: text.slice(0, 200), value: words, series: change };
}

/** The first place in the funnel where two plans differ. The steps before it need not be compared. */
function firstDifference(plan: Plan, other: Plan): number {
  if (plan.source.key !== other.source.key) return 0;
  const differs = plan.calls.findIndex((call, index) => {
    const twin = other.calls[index];
    return call !== twin && (!twin || holdsFunction(call) || keyOf(call) !== keyOf(twin));
  });
  return (differs < 0 ? plan.calls.length : differs) + 1;
}

async function cutsById(plan: Plan, from: number): Promise<Map<string, RemovedRow[]>> {
  const cuts = await Array.fromAsync((await removedOf(plan, from)).rows(Infinity));
  if (!plan.calls.some(({ step }) => step === "chunk")) return Map.groupBy(cuts, ({ id }) => id);
  // Two recipes may chunk a page in different ways, so they are compared page by page.
  const ofPages = cuts.map((cut) => cut.id === pageIdOf(cut.id) ? cut : { ...cut, id: pageIdOf(cut.id), whole: false });
  return Map.groupBy(ofPages, ({ id }) => id);
}

/** The plan's documents, with the chunks of each page put together again. */
async function* pagesOf(plan: Plan): AsyncGenerator<ComparedPage> {
  let page: ComparedPage | undefined;
  for await (const { id, page: pageId, text, html } of documentsOf(plan)) {
    if (page && page.id === pageId) {
      page.text += `\n${text}`;
      continue;
    }
    if (page) yield page;
    page = { id: pageId ?? id, text, html };
  }
  if (page) yield page;
}

/** Those of `cuts` whose text `keeper` still has, with equal ones put together. */
async function keptBy(
  keeper: Plan,
  cuts: Map<string, RemovedRow[]>,
  keepersCuts: Map<string, RemovedRow[]>,
  change: DiffRow["change"],
): Promise<DiffRow[]> {
  if (cuts.size === 0) return [];
  const rows = new Map<string, DiffRow>();
  const lastIds = new Map<DiffRow, string>();
  for await (const document of pagesOf(keeper)) {
    for (const { id, step, reason, text, words } of unshared(document, cuts, keepersCuts)) {
      const row = rows.getOrInsertComputed(
        `${step}\n${reason}\n${text}`,
        () => ({ change, step, reason, text, documents: 0, id, words: 0 }),
      );
      row.words += words;
      if (lastIds.get(row) !== id) row.documents++;
      lastIds.set(row, id);
    }
  }
  return [...rows.values()];
}

/** What went from one document in `cuts`, and is still in the keeper's copy of it. */
function unshared(
  { id, text, html }: ComparedPage,
  cuts: Map<string, RemovedRow[]>,
  keepersCuts: Map<string, RemovedRow[]>,
): RemovedRow[] {
  const alsoCut = Map.groupBy(keepersCuts.get(id) ?? [], (cut) => cut.text.trim());
  const looked = new Map<string, boolean>();
  // A page that is not extracted has lost nothing.
  const isKept = (gone: string): boolean =>
    html !== undefined || looked.getOrInsertComputed(gone, () => text.includes(gone));
  return (cuts.get(id) ?? []).flatMap((cut) => {
    const gone = cut.text.trim();
    if (!cut.whole && alsoCut.get(gone)?.pop()) return [];
    if (cut.whole || isKept(gone)) return [{ ...cut, text: gone }];
    // The other recipe took it in a larger cut, or took some of its sentences.
    return sentencesAt(gone, sentenceBounds({ text: gone }))
      .filter((sentence) => !alsoCut.get(sentence)?.pop() && isKept(sentence))
      .map((sentence) => ({ ...cut, text: sentence, words: countWords(sentence) }));
  });
}
