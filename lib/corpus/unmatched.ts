import { documentsIn, type FunnelStage } from "../core/funnel.ts";
import { counted, formatNumber } from "../text/format.ts";

/** Says how many documents each `join()` found no row for, since a script shows no funnel. */
export function warnOfUnmatched(funnel: readonly FunnelStage[]): void {
  for (const { step, spared, documents } of funnel) {
    if (step !== "join" || spared.length === 0) continue;
    console.warn(
      `join() found no match for ${formatNumber(documentsIn(spared))} of ${counted(documents, "document")}.`,
    );
  }
}
