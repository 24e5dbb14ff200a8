import { distance } from "fastest-levenshtein";
import { UsageError } from "../core/errors.ts";
import { rowOf } from "../core/row.ts";
import type { Entry } from "../core/source.ts";
import type { Story } from "../core/story.ts";
import { completed } from "../read/entries.ts";
import { loaded } from "../run/apply.ts";
import { wordsOf } from "../run/outcome.ts";
import { type Plan, prefixOf, Run } from "../run/plan.ts";
import { replay } from "../run/replay.ts";
import { idOf, inputBatchesOf } from "../run/source.ts";
import { countWords } from "../text/words.ts";
import { detailWith, twinIds } from "./removed.ts";
import { Version } from "./versions.ts";

/** Replays one document through a plan's steps. */
export async function storyOf(plan: Plan, id: string): Promise<Story> {
  using run = new Run(plan);
  const { entry, batch } = await find(plan, run, id);
  const page = await completed(loaded(entry));
  if (!("document" in page)) {
    const why = "skipped" in page ? { reason: page.skipped } : { reason: "failed", detail: page.failed };
    return { id, row: { id, text: "" }, steps: [], dropped: { step: "read", ...why }, versions: [] };
  }

  let { document } = page;
  const steps = [{ step: "read", words: wordsOf(document) }] as Story["steps"][number][];
  const versions = document.html === undefined ? [new Version("read", document.text)] : [];
  const versionWith = (step: string, text: string): Version => {
    if (!versions.at(-1)?.respace(text)) versions.push(new Version(step, text));
    return versions.at(-1)!;
  };
  const story = (dropped?: Story["dropped"]): Story => ({
    ...{ id, row: rowOf(document), steps },
    ...dropped && { dropped },
    versions: versions.map((version) => ({ from: version.from, passages: version.passages() })),
  });

  for (const [index, { step }] of plan.calls.entries()) {
    const outcome = await replay(prefixOf(plan, index + 1), run, batch, document);
    if (outcome.dropped) {
      const { reason, detail, twin } = outcome.dropped;
      const twinId = twin === undefined ? undefined : (await twinIds(plan, run, index + 1, new Set([twin]))).get(twin);
      return story({ step, reason, detail: detailWith(detail, twinId) });
    }
    if (outcome.document.html === undefined) {
      const trace = outcome.trace();
      if (document.html !== undefined) steps.forEach((earlier) => earlier.words = countWords(trace.text));
      versionWith(step, trace.text).record(step, trace, !outcome.document.tokens);
      versionWith(step, outcome.document.text);
    }
    document = outcome.document;
    steps.push({ step, words: wordsOf(document), ...outcome.spared && { spared: outcome.spared } });
  }
  return story();
}

/** The entry with this id, and which batch it is in. */
async function find({ source }: Plan, run: Run, id: string): Promise<{ entry: Entry; batch: number }> {
  let nearest = { id: "", slips: Infinity };
  let [batch, pages] = [0, 0];
  for await (const { entries, share } of inputBatchesOf(source)) {
    const entry = entries.find((entry) => idOf(entry) === id);
    if (entry) return { entry, batch };
    for (const other of entries.map(idOf)) {
      const slips = other.includes(id) || id.includes(other) ? 0 : distance(id, other);
      if (slips < nearest.slips) nearest = { id: other, slips };
    }
    batch++;
    await run.report({ label: "find", share, pages: pages += entries.length });
  }
  const hint = nearest.slips < Infinity ? ` The nearest is "${nearest.id}".` : "";
  throw new UsageError(`No page has the id "${id}".${hint}`);
}
