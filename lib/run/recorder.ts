import type { Cut } from "../core/cuts.ts";
import type { Document } from "../core/document.ts";
import type { FunnelStage } from "../core/funnel.ts";
import { Ledger } from "./ledger.ts";
import { type Outcome, wordsCut, wordsOf } from "./outcome.ts";

/** How much of what the steps do is written down. Each level includes those before it. */
export const DEPTH = { documents: 0, words: 1, cuts: 2 } as const;
export type Depth = typeof DEPTH[keyof typeof DEPTH];

/** How much is written down, of the steps from place `from` in the funnel on. */
export interface Recording {
  depth: Depth;
  from: number;
}

/** The least recording: how many documents each step kept, and why the others went. */
export const PLAIN: Recording = { depth: DEPTH.documents, from: Infinity };

/** One cut, as it is written down. */
export interface Removal extends Omit<Cut, "span" | "facts" | "place"> {
  id: string;
  /** The step's place in the funnel, where reading is 0. */
  place: number;
  text: string;
  words: number;
  /** Whether the whole document went. */
  whole: boolean;
}

/** Writes down what one step does to a batch, to the depth asked for. */
export class Recorder {
  readonly removals: Removal[] = [];
  /** A line for each document that failed. */
  readonly warnings: string[] = [];
  readonly #ledger: Ledger;

  constructor(readonly step: string, readonly place: number, readonly depth: Depth) {
    this.#ledger = new Ledger(step, depth >= DEPTH.words);
  }

  /** The step's figures so far. */
  stage(): FunnelStage {
    return this.#ledger.stage();
  }

  /** Counts a document that goes on to the next step. */
  kept(document: Document): void {
    this.#ledger.keep(1, this.#wordsOf(document));
  }

  /** Notes a document that could not be read or worked on. */
  failed(document: Document, cause: string): void {
    this.warnings.push(`Could not ${this.place === 0 ? "read" : `run ${this.step}() on`} ${document.id}: ${cause}`);
    this.#ledger.note("failed", cause, 1, this.#wordsOf(document));
    this.#listWhole(document, { reason: "failed", detail: cause });
  }

  /** Notes a document that was dropped whole. */
  dropped(document: Document, cut: Cut): void {
    this.#ledger.note("removed", cut.reason, 1, this.#wordsOf(document));
    this.#listWhole(document, cut);
  }

  /** Notes what was cut from a document that stays. */
  passed(input: Document, outcome: Outcome & { dropped?: undefined }): void {
    for (const document of outcome.pieces ?? [outcome.document]) this.kept(document);
    if (outcome.spared) this.#ledger.note("spared", outcome.spared, 1, 0);
    if (this.depth < DEPTH.words) return;
    const { text, cuts } = outcome.trace();
    for (const { span, facts: _facts, place: _place, ...cut } of cuts) {
      const words = wordsCut(input, text, span);
      this.#ledger.note("removed", cut.reason, 0, words);
      if (this.depth < DEPTH.cuts) continue;
      const removed = text.slice(span.start, span.end);
      this.removals.push({ ...cut, id: input.id, place: this.place, text: removed, words, whole: false });
    }
  }

  #listWhole(document: Document, { facts: _facts, place: _place, ...cut }: Cut): void {
    if (this.depth < DEPTH.cuts) return;
    const { id, text } = document;
    this.removals.push({ ...cut, id, place: this.place, text, words: this.#wordsOf(document), whole: true });
  }

  #wordsOf(document: Document): number {
    return this.depth >= DEPTH.words ? wordsOf(document) : 0;
  }
}
