/** How much went for one reason. */
export interface Loss {
  /** As the step gave it. */
  reason: string;
  /** Whole documents. */
  documents: number;
  /** Counted only for `funnel()`. */
  words?: number;
}

/** What one step did to the corpus. The first is "read". */
export interface FunnelStage {
  /** The method's name. */
  step: string;
  /** Documents left after it. */
  documents: number;
  /** Words left after it, or tokens. Counted only for `funnel()`. */
  words?: number;
  /** What it removed, by reason. */
  removed: Loss[];
  /** Documents that the step left alone, by why. */
  spared: Loss[];
  /** Documents on which it failed, by cause. */
  failed: Loss[];
}

/** How many whole documents the losses come to. */
export function documentsIn(losses: readonly Loss[]): number {
  return losses.reduce((total, loss) => total + loss.documents, 0);
}

/** How many words the losses come to. */
export function wordsIn(losses: readonly Loss[]): number {
  return losses.reduce((total, loss) => total + (loss.words ?? 0), 0);
}
