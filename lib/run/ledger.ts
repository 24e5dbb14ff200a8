import type { FunnelStage, Loss } from "../core/funnel.ts";

const KINDS = ["removed", "spared", "failed"] as const;

/** Adds up what one step did. */
export class Ledger {
  readonly #losses = {
    removed: new Map<string, Loss>(),
    spared: new Map<string, Loss>(),
    failed: new Map<string, Loss>(),
  };
  #documents = 0;
  #words = 0;

  constructor(readonly step: string, readonly countsWords: boolean) {}

  /** Counts documents that the step passed on. */
  keep(documents: number, words: number): void {
    this.#documents += documents;
    this.#words += words;
  }

  /** Counts what was removed, was left alone or failed. */
  note(kind: typeof KINDS[number], reason: string, documents: number, words: number): void {
    const loss = this.#losses[kind].getOrInsertComputed(reason, () => ({ reason, documents: 0, words: 0 }));
    loss.documents += documents;
    loss.words! += words;
  }

  /** Adds the same step's figures from another batch. */
  add(stage: FunnelStage): void {
    this.keep(stage.documents, stage.words ?? 0);
    for (const kind of KINDS) {
      for (const loss of stage[kind]) this.note(kind, loss.reason, loss.documents, loss.words ?? 0);
    }
  }

  /** The figures, in an order that does not depend on the order of the pages. */
  stage(): FunnelStage {
    const [removed, spared, failed] = KINDS.map((kind) =>
      [...this.#losses[kind].values()]
        .filter((loss) => this.countsWords || loss.documents > 0)
        .map((loss): Loss => this.countsWords ? { ...loss } : { reason: loss.reason, documents: loss.documents })
        .sort((a, b) => (b.words ?? 0) - (a.words ?? 0) || b.documents - a.documents || (a.reason < b.reason ? -1 : 1))
    );
    const words = this.countsWords ? { words: this.#words } : {};
    return { step: this.step, documents: this.#documents, ...words, removed, spared, failed };
  }
}

/** Adds up the funnels of a run's batches. */
export class FunnelSum {
  readonly #ledgers: Ledger[];

  constructor(calls: readonly { step: string }[], countsWords: boolean) {
    this.#ledgers = ["read", ...calls.map(({ step }) => step)].map((step) => new Ledger(step, countsWords));
  }

  /** Adds one batch. */
  add(funnel: readonly FunnelStage[]): void {
    funnel.forEach((stage, index) => this.#ledgers[index].add(stage));
  }

  /** The funnel so far. */
  stages(): FunnelStage[] {
    return this.#ledgers.map((ledger) => ledger.stage());
  }
}
