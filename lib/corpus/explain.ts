import { distance } from "fastest-levenshtein";
import type { Document } from "../core/document.ts";
import { UsageError } from "../core/errors.ts";
import { rowOf } from "../core/row.ts";
import type { Entry } from "../core/source.ts";
import type { Story } from "../core/story.ts";
import { completed } from "../read/complete.ts";
import { loaded } from "../run/apply.ts";
import { type Outcome, wordsOf } from "../run/outcome.ts";
import { type Plan, prefixOf, Run } from "../run/plan.ts";
import { replay } from "../run/replay.ts";
import { idOf, inputBatchesOf } from "../run/source.ts";
import { countWords } from "../text/words.ts";
import { detailWith, pageIdOf, twinIds } from "./removed.ts";
import { Version } from "./versions.ts";

/** A document on its way through the steps, with each text that it has had. */
interface Followed {
  document: Document;
  versions: Version[];
}

/** Replays one page through a plan's steps. The id may be that of one of its chunks, which is then followed alone. */
export async function storyOf(plan: Plan, id: string): Promise<Story> {
  using run = new Run(plan);
  const { entry, batch } = await find(plan, run, id);
  const read = await completed(loaded(entry));
  if (!("document" in read)) {
    const why = "skipped" in read ? { reason: read.skipped } : { reason: "failed", detail: read.failed };
    return { id, row: { id, text: "" }, steps: [], dropped: { step: "read", ...why }, versions: [] };
  }

  const page = startFollowing("read", read.document);
  const steps: Story["steps"][number][] = [{ step: "read", words: wordsOf(page.document) }];
  const chunks: Followed[] = [];
  let current = [page];
  let dropped: Story["dropped"];
  for (const [index, { step }] of plan.calls.entries()) {
    const next: Followed[] = [];
    let spared: string | undefined;
    for (const followed of current) {
      const outcome = await replay(prefixOf(plan, index + 1), run, batch, followed.document);
      if (outcome.dropped) {
        const { reason, detail, twin } = outcome.dropped;
        const twins = twin === undefined ? undefined : await twinIds(plan, run, index + 1, new Set([twin]));
        dropped = { step, reason, detail: detailWith(detail, twins?.get(twin!)) };
        if (followed !== page) followed.versions.at(-1)!.dropWhole(dropped);
      } else if (outcome.pieces) {
        const pieces = piecesFor(id, followed.document.id, outcome.pieces);
        const made = pieces.map((piece) => startFollowing(`${step}, in ${piece.id}`, piece));
        chunks.push(...made);
        next.push(...made);
      } else {
        const wasHtml = followed.document.html !== undefined;
        follow(followed, step, outcome);
        // A page's words are known only once extraction has looked at it.
        if (wasHtml) steps.forEach((earlier) => earlier.words = countWords(followed.versions[0]?.text ?? ""));
        spared ??= outcome.spared;
        next.push(followed);
      }
    }
    if (next.length === 0) break;
    [current, dropped] = [next, undefined];
    const words = current.reduce((sum, { document }) => sum + wordsOf(document), 0);
    steps.push({ step, words, ...spared && { spared }, ...chunks.length > 0 && { chunks: current.length } });
  }

  const isChunk = id !== page.document.id && chunks.length > 0;
  // A chunk that no later step touched would only repeat the page.
  const touched = chunks.flatMap(({ versions }) => isChunk || versions.length > 1 || versions[0].isCut ? versions : []);
  return {
    ...{ id, row: rowOf((isChunk ? current[0] : page).document), steps },
    ...dropped && { dropped },
    versions: [...page.versions, ...touched].map((version) => ({ from: version.from, passages: version.passages() })),
  };
}

function startFollowing(step: string, document: Document): Followed {
  return { document, versions: document.html === undefined ? [new Version(step, document.text)] : [] };
}

/** Notes what a step did to a document that stays. */
function follow(followed: Followed, step: string, outcome: Outcome & { dropped?: undefined }): void {
  const { versions } = followed;
  const versionWith = (text: string): Version => {
    if (!versions.at(-1)?.respace(text)) versions.push(new Version(step, text));
    return versions.at(-1)!;
  };
  followed.document = outcome.document;
  if (outcome.document.html !== undefined) return;
  const trace = outcome.trace();
  versionWith(trace.text).record(step, trace, !outcome.document.tokens);
  versionWith(outcome.document.text);
}

/** The pieces to follow: all of them, unless `id` names one. A piece's id starts with that of its document. */
function piecesFor(id: string, wholeId: string, pieces: readonly Document[]): readonly Document[] {
  if (!id.startsWith(`${wholeId}#`)) return pieces;
  const named = pieces.filter((piece) => id === piece.id || id.startsWith(`${piece.id}#`));
  if (named.length > 0) return named;
  throw new UsageError(`No chunk has the id "${id}". For all of its page's, use explain("${wholeId}").`);
}

/** The entry with this id, or that the chunk with this id comes from, and which batch it is in. */
async function find({ source, calls }: Plan, run: Run, id: string): Promise<{ entry: Entry; batch: number }> {
  const isChunked = calls.some(({ step }) => step === "chunk");
  let nearest = { id: "", slips: Infinity };
  let [batch, pages] = [0, 0];
  for await (const { entries, share } of inputBatchesOf(source)) {
    const entry = entries.find((entry) => idOf(entry) === id || (isChunked && idOf(entry) === pageIdOf(id)));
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
