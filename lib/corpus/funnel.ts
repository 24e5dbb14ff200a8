import type { Chart } from "../core/chart.ts";
import { documentsIn, type FunnelStage, type Loss, wordsIn } from "../core/funnel.ts";
import type { Overview } from "../core/story.ts";
import { type Findings, findingsOf } from "../core/view.ts";
import type { Plan } from "../run/plan.ts";
import { counted, formatNumber } from "../text/format.ts";
import { overviewOf } from "./overview.ts";

/** One reason for which one step removed something, or one step that removed nothing. */
export interface FunnelRow {
  /** The step's name. The first is "read". */
  step: string;
  /** The rule that was broken. */
  reason: string;
  /** Whole documents. It is negative where a step made more of them, as `chunk()` does. */
  documentsRemoved: number;
  /** It is negative where a step put words in, as `redact()` does. */
  wordsRemoved: number;
  /** What the row above left, less `documentsRemoved`. */
  documentsLeft: number;
  /** Words or, from `tokenize()` on, tokens. Pages that are not yet extracted count all the words that they show. */
  wordsLeft?: number;
}

const COLUMNS = ["step", "reason", "documentsRemoved", "wordsRemoved", "documentsLeft", "wordsLeft"];

/** How many reasons of one step are shown. Reading and extraction get few, to leave room for the user's steps. */
const SHOWN_REASONS = { read: 4, extract: 4, other: 20 };

/** Documents and words left after each step, by reason. */
export async function funnelOf(plan: Plan): Promise<Findings<FunnelRow>> {
  return funnelFrom(await overviewOf(plan, []));
}

/** The funnel of a corpus whose overview is at hand. */
export function funnelFrom({ funnel, unused }: Overview): Findings<FunnelRow> {
  const stages = funnel.map((stage) => ({ ...stage }));
  // A page's words are known only once extraction has looked at it.
  const extraction = stages.findIndex(({ step }) => step === "extract");
  if (extraction > 0) {
    for (const stage of stages.slice(0, extraction)) stage.words = undefined;
    stages[extraction - 1].words = stages[extraction].words! + wordsIn(stages[extraction].removed);
  }
  const rowsOfAll = (shape: (stage: FunnelStage) => FunnelStage): FunnelRow[] =>
    stages.flatMap((stage, place) => rowsOf(shape(stage), stages[place - 1], unused[place]));
  const [rows, shown] = [rowsOfAll((stage) => stage), rowsOfAll(withMainReasons)];
  const note = `Smaller reasons are added together. For all ${counted(rows.length, "row")}, use .head(Infinity).`;
  return findingsOf(rows, {
    title: "What each step removed",
    summary: summaryOf(stages, extraction),
    columns: COLUMNS,
    digest: { rows: shown, note: shown.length < rows.length ? note : undefined },
    chart: () => chartOf(stages),
  });
}

function withMainReasons(stage: FunnelStage): FunnelStage {
  const most = SHOWN_REASONS[stage.step === "read" || stage.step === "extract" ? stage.step : "other"];
  const main = (losses: Loss[]): Loss[] => {
    const rest = losses.slice(most);
    if (rest.length < 2) return losses;
    const others = { reason: `${rest.length} other reasons`, documents: documentsIn(rest), words: wordsIn(rest) };
    return [...losses.slice(0, most), others];
  };
  return { ...stage, removed: main(stage.removed), failed: main(stage.failed), spared: main(stage.spared) };
}

/** What the step added, as a negative loss, so that every column adds up from one row to the next. */
function gainOf(stage: FunnelStage, before: FunnelStage | undefined): Loss[] {
  if (!before) return [];
  const losses = [...stage.removed, ...stage.failed];
  const documents = before.documents - documentsIn(losses) - stage.documents;
  const words = before.words === undefined ? 0 : before.words - wordsIn(losses) - (stage.words ?? 0);
  if (documents === 0 && words === 0) return [];
  const change = stage.step === "tokenize" ? "counted as tokens" : words < 0 ? "words put in" : "rewritten";
  return [{ reason: documents === 0 ? change : "divided into several", documents, words }];
}

function rowsOf(stage: FunnelStage, before: FunnelStage | undefined, unused: readonly string[]): FunnelRow[] {
  const { step, documents, words, removed, spared, failed } = stage;
  const failures = failed.map((loss) => ({ ...loss, reason: `failed: ${loss.reason}` }));
  const left = { documentsLeft: documents, wordsLeft: words };
  const rows = [...removed, ...failures, ...gainOf(stage, before)].reverse().map((loss): FunnelRow => {
    const row = { step, reason: loss.reason, documentsRemoved: loss.documents, wordsRemoved: loss.words!, ...left };
    left.documentsLeft += loss.documents;
    if (left.wordsLeft !== undefined) left.wordsLeft += loss.words!;
    return row;
  }).reverse();
  const notes = [
    ...unused,
    ...spared.map((loss) => `left ${counted(loss.documents, "document")} alone: ${loss.reason}`),
  ];
  if (rows.length === 0 && notes.length === 0) notes.push("");
  const unchanged = { documentsRemoved: 0, wordsRemoved: 0, documentsLeft: documents, wordsLeft: words };
  return [...rows, ...notes.map((reason) => ({ step, reason, ...unchanged }))];
}

function summaryOf(stages: readonly FunnelStage[], extraction: number): string {
  const last = stages.at(-1)!;
  const unit = stages.some(({ step }) => step === "tokenize") ? "token" : "word";
  const noun = stages.some(({ step }) => step === "chunk") ? counted(last.documents, "chunk") : undefined;
  const left = `Of ${counted(stages[0].documents, "document")}, ${noun ?? formatNumber(last.documents)} ` +
    `${last.documents === 1 ? "is" : "are"} left, with ${counted(last.words ?? 0, unit)}.`;
  const onPages = stages[extraction - 1]?.words;
  if (!onPages) return left;
  const noise = 100 * wordsIn(stages[extraction].removed) / onPages;
  return `${noise.toFixed(1)}% of the words on the pages were noise. ${left}`;
}

function chartOf(stages: readonly FunnelStage[]): Chart {
  const uses = new Map<string, number>();
  const points = stages.filter(({ words }) => words !== undefined).flatMap(({ step, words, removed, failed }) => {
    const use = uses.set(step, (uses.get(step) ?? 0) + 1).get(step)!;
    const label = use === 1 ? step : `${step} (${use})`;
    const lost = wordsIn([...removed, ...failed]);
    return [{ label, value: words!, series: "left" }, { label, value: lost, series: "removed" }];
  });
  return {
    kind: "bars",
    title: "Words left after each step",
    along: { title: "step" },
    measure: { title: "words" },
    points,
  };
}
