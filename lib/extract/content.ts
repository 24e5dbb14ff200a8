/** A page's content on its way to a document: the verdict on its blocks, what overrules that, and the trace of both. */
import type { Cut, SpanCut } from "../core/cuts.ts";
import type { Verdict } from "./method.ts";
import type { ScannedPage } from "./scan/page.ts";
import type { Rulings } from "./select.ts";

/** The text of all of a page's blocks, with what was cut from it and notes on what stayed. */
export interface PageTrace {
  text: string;
  cuts: Cut[];
  kept: Cut[];
}

/** A page's content, as a user's function found it. */
export interface Content {
  /** What became of each block of the page. */
  verdict: Verdict;
  /** What to write: a new page, since the content need not be made of whole blocks. */
  kept: { page: ScannedPage; keep: Uint8Array };
  trace?(): PageTrace;
}

/** Finds the content of a page. */
export type ContentFinder = (page: ScannedPage) => Content | Promise<Content>;

/** All that a trace needs of a page. */
export interface PageText {
  text: string;
  blocks: { start: Int32Array; end: Int32Array };
}

/** Copies the text of a page's blocks, and where each starts and ends. */
export function pageTextOf({ text, blocks: { count, start, end } }: ScannedPage): PageText {
  return { text, blocks: { start: start.slice(0, count), end: end.slice(0, count) } };
}

/** What a user's selectors decided, as plain data. */
export interface Overruled {
  /** For each block: 1 if it must stay, -1 if it must go, and 0 if that is for the method to say. */
  rulings: Int8Array;
  /** The reason for each block's ruling, or "". */
  reasons: string[];
  /** What the selectors cut from inside blocks, should those stay. */
  inside: SpanCut[];
}

/** Copies rulings off their page. */
export function overruledOf({ rulings, reason, cuts }: Rulings): Overruled {
  const reasons = Array.from(rulings, (ruling, block) => ruling === 0 ? "" : reason(block));
  return { rulings, reasons, inside: cuts(Uint8Array.from(rulings, (ruling) => Number(ruling >= 0))) };
}

/** The verdict with some blocks' fates settled for other reasons, which their scores would only contradict. */
export function amended(verdict: Verdict, keep: Uint8Array, newReason: (block: number) => string | undefined): Verdict {
  return {
    ...verdict,
    keep,
    scores: verdict.scores.map((score, block) => newReason(block) ? NaN : score),
    reason: (block) => newReason(block) || verdict.reason(block),
    whyKept: (block) => newReason(block) || verdict.whyKept?.(block),
  };
}

/** The verdict with the user's rulings in place of the method's. */
export function overrule(verdict: Verdict, { rulings, reasons }: Overruled): Verdict {
  const keep = verdict.keep.map((kept, block) => rulings[block] === 0 ? kept : Number(rulings[block] > 0));
  return amended(verdict, keep, (block) => reasons[block]);
}

/** A finished verdict as plain data, which can wait in the cache until somebody asks why. */
export interface Fates {
  keep: Uint8Array;
  /** NaN where a score did not decide. */
  scores: Float32Array;
  /** The distinct reasons, and the index of each block's own. */
  reasons: string[];
  reasonOf: Uint8Array;
}

/** Packs the verdict on a page that was judged alone. */
export function fatesOf(verdict: Verdict): Fates {
  const { keep, scores } = verdict, reasons: string[] = [], reasonOf = new Uint8Array(keep.length);
  for (let block = 0; block < keep.length; block++) {
    const reason = reasonFor(verdict, block), index = reasons.indexOf(reason);
    reasonOf[block] = index < 0 ? reasons.push(reason) - 1 : index;
  }
  return { keep, scores, reasons, reasonOf };
}

/** The verdict that {@link fatesOf} packed. */
export function verdictOfFates({ keep, scores, reasons, reasonOf }: Fates): Verdict {
  const reason = (block: number): string => reasons[reasonOf[block]];
  return { keep, scores, reason, whyKept: reason };
}

function reasonFor(verdict: Verdict, block: number): string {
  return verdict.keep[block] ? verdict.whyKept?.(block) ?? "content" : verdict.reason(block);
}

/** A cut for each dropped block and a note on each kept one. `inside` are further cuts, in order, within blocks. */
export function traceOf(
  { text, blocks }: PageText,
  verdict: Verdict,
  inside: readonly SpanCut[] = [],
): PageTrace {
  const cuts: Cut[] = [], kept: Cut[] = [], { keep } = verdict;
  for (let block = 0, next = 0; block < keep.length; block++) {
    const span = { start: blocks.start[block], end: blocks.end[block] };
    const score = verdict.scores[block],
      detail = Number.isNaN(score) ? undefined : verdict.detail?.(block) ?? scoreInWords(score);
    (keep[block] ? kept : cuts).push({ span, reason: reasonFor(verdict, block), detail });
    for (; next < inside.length && inside[next].span.start < span.end; next++) if (keep[block]) cuts.push(inside[next]);
  }
  return { text: text.trimEnd(), cuts, kept };
}

/** A score is rounded down, so that a block which just failed does not seem to have passed. */
function scoreInWords(score: number): string {
  return `score ${(Math.floor(100 * score) / 100).toFixed(2)}`;
}
