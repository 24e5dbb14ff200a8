import { type Chart, partNote } from "../core/chart.ts";
import type { Findings } from "../core/view.ts";
import { DEPTH, type Removal } from "../run/recorder.ts";
import { unpack } from "../run/packed.ts";
import { batchesOf, hold } from "../run/pipeline.ts";
import { type Plan, prefixOf, Run } from "../run/plan.ts";
import { counted } from "../text/format.ts";
import { idHash } from "../text/hash.ts";

/** One cut. */
export interface RemovedRow {
  /** The document that it was made in. */
  id: string;
  /** The step that made it. */
  step: string;
  /** The rule that was broken. */
  reason: string;
  /** What is particular to this cut, such as a block's score or the copy that was kept. */
  detail?: string;
  /** What went. */
  text: string;
  /** What was put in its place. */
  replacement?: string;
  /** How many words went or, after `tokenize()`, tokens. */
  words: number;
  /** Whether the whole document went. */
  whole: boolean;
}

const MOST_BARS = 15;
const SHOWN_OF_EACH_STEP = 4;
const SHOWN_WHOLE = 30;

/** The ids behind the `twin` hashes of the cuts at this place in the funnel. */
export async function twinIds(plan: Plan, run: Run, place: number, twins: Set<number>): Promise<Map<number, string>> {
  const ids = new Map<number, string>();
  for await (const batch of batchesOf(prefixOf(plan, place - 1), run)) {
    for (const { id } of unpack(batch.documents.read())) if (twins.has(idHash(id))) ids.set(idHash(id), id);
  }
  return ids;
}

/** The id of the page that a chunk comes from. A page's own id stays as it is. */
export function pageIdOf(id: string): string {
  return id.replace(/(?:#[0-9a-f]{12}(?:-\d+)?)+$/, "");
}

/** A cut's detail, with the document that was kept instead. */
export function detailWith(detail: string | undefined, twinId: string | undefined): string | undefined {
  return twinId === undefined ? detail : [`kept ${twinId}`, detail].filter(Boolean).join(", ");
}

/** Every cut made from this place in the funnel on, by document and then by step. */
export async function removedOf(plan: Plan, from = 0): Promise<Findings<RemovedRow>> {
  using run = new Run(plan);
  const { batches } = await hold(plan, run, { depth: DEPTH.cuts, from });
  const steps = ["read", ...plan.calls.map(({ step }) => step)];
  function* removals(): Generator<Removal> {
    for (const batch of batches) {
      const ofBatch = batch.removals.flatMap((kept) => unpack(kept.read())).filter(({ place }) => place >= from);
      for (const ofDocument of Map.groupBy(ofBatch, ({ id }) => id).values()) yield* ofDocument;
    }
  }

  const twinsByPlace = new Map<number, Set<number>>();
  const wordsByReason = new Map<string, number>();
  const samples: Removal[][] = steps.map(() => []);
  let [size, words] = [0, 0];
  for (const removal of removals()) {
    if (samples[removal.place].length < SHOWN_OF_EACH_STEP) samples[removal.place].push(removal);
    size++;
    words += removal.words;
    const label = `${steps[removal.place]}: ${removal.reason}`;
    wordsByReason.set(label, (wordsByReason.get(label) ?? 0) + removal.words);
    if (removal.twin !== undefined) twinsByPlace.getOrInsertComputed(removal.place, () => new Set()).add(removal.twin);
  }
  const ids = new Map<number | undefined, string>();
  for (const [place, twins] of twinsByPlace) {
    for (const [hash, id] of await twinIds(plan, run, place, twins)) ids.set(hash, id);
  }

  const rowOf = ({ id, place, reason, detail, twin, text, replacement, words, whole }: Removal): RemovedRow => {
    const about = detailWith(detail, ids.get(twin));
    return {
      ...{ id, step: steps[place], reason },
      ...about === undefined ? {} : { detail: about },
      text,
      ...replacement === undefined ? {} : { replacement },
      ...{ words, whole },
    };
  };
  // The first rows would all be the first page's menus.
  const digest = { rows: samples.flat().map(rowOf), note: `The first few of each step, of ${counted(size, "row")}.` };
  return {
    title: "Every removal",
    summary: `${counted(size, "cut")} took ${counted(words, "word")}.`,
    columns: ["id", "step", "reason", "detail", "text", "replacement", "words", "whole"],
    size,
    rows: () => removals().map(rowOf),
    digest: size > SHOWN_WHOLE ? digest : undefined,
    chart: (): Chart => ({
      kind: "bars",
      title: "Words removed, by reason",
      along: { title: "reason" },
      measure: { title: "words" },
      note: partNote(MOST_BARS, wordsByReason.size, "reasons"),
      points: [...wordsByReason].sort(([, a], [, b]) => b - a).slice(0, MOST_BARS).map(([label, value]) => ({
        label,
        value,
      })),
    }),
  };
}
