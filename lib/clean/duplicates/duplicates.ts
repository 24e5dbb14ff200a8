import type { Chart } from "../../core/chart.ts";
import { UsageError } from "../../core/errors.ts";
import { findingsOf, type Survey, type View, view } from "../../core/view.ts";
import { counted, excerpt, formatNumber } from "../../text/format.ts";
import { idHash } from "../../text/hash.ts";
import { countWords } from "../../text/words.ts";
import { dedupe, type DedupeOptions, similarity } from "./dedupe.ts";

/** A page that `dedupe()` drops. The rows of one cluster share `kept`. */
export interface DuplicateRow {
  /** The id of the copy that stays or, for a page made of others, of the largest of those. */
  kept: string;
  /** The id of the copy that goes. */
  dropped: string;
  /** "exact copy", "same address", "near copy", "source of a page" or "made of other pages". */
  reason: string;
  /** The estimated Jaccard index of the two. */
  similarity: number;
  /** How many pages the cluster has, the kept one included. */
  copies: number;
  /** How many words the dropped copy has. */
  words: number;
  /** How the dropped copy starts. */
  text: string;
}

type Copy = Omit<DuplicateRow, "kept" | "copies">;

/** The corpus as far as its last `dedupe()`, or with one added. */
function deduped(survey: Survey, options: DedupeOptions): Survey {
  const last = survey.steps.lastIndexOf(dedupe.name);
  if (last < 0) return survey.followedBy(dedupe, { ...options });
  if (options.similarity === undefined) return survey.upTo(last + 1);
  throw new UsageError('duplicates() shows what this corpus\'s dedupe() found. Give "similarity" to dedupe() instead.');
}

function clusterChart(sizes: readonly number[]): Chart {
  const bySize = [...Map.groupBy(sizes, (size) => size)].sort(([a], [b]) => a - b).slice(0, 200);
  return {
    kind: "bars",
    title: "Clusters of copies",
    along: { title: "size of cluster" },
    measure: { title: "clusters" },
    points: bySize.map(([size, clusters]) => ({ label: `${size} copies`, value: clusters.length })),
  };
}

/** Groups the cuts of `dedupe()` by the page that each names as its twin. */
export const duplicates: View<DedupeOptions, DuplicateRow> = view({
  name: "duplicates",
  options: { similarity: similarity.optional() },
  async find(survey, options) {
    const corpus = deduped(survey, options);
    const copiesOf = new Map<number, Copy[]>();
    const twins = new Map<number, number>();
    for await (const { document: { id, text }, cuts: [{ twin, reason, facts }] } of corpus.verdicts()) {
      const similarity = Math.floor(Number(facts!.similarity) * 100) / 100;
      const copy = { dropped: id, reason, similarity, words: countWords(text), text: excerpt(text, 80) };
      copiesOf.getOrInsert(twin!, []).push(copy);
      twins.set(idHash(id), twin!);
    }
    // The largest part of a page made of others may itself have gone as a copy.
    for (const [twin, copies] of copiesOf) {
      if (twins.has(twin)) copiesOf.getOrInsert(twins.get(twin)!, []).push(...copies);
    }
    const clusters: { kept: string; copies: Copy[] }[] = [];
    let pages = twins.size;
    for await (const { id } of corpus.documents()) {
      const copies = copiesOf.get(idHash(id));
      if (copies) clusters.push({ kept: id, copies: copies.sort((a, b) => a.dropped < b.dropped ? -1 : 1) });
      pages++;
    }
    clusters.sort((a, b) => b.copies.length - a.copies.length || (a.kept < b.kept ? -1 : 1));
    const byCluster = clusters.map(({ kept, copies }) =>
      copies.map(({ words, text, ...copy }) => ({ kept, ...copy, copies: copies.length + 1, words, text }))
    );
    const rows = [...byCluster.map(([first]) => first), ...byCluster.flatMap((cluster) => cluster.slice(1))];
    return findingsOf(rows, {
      title: "Duplicates",
      summary: `Copies to drop: ${counted(rows.length, "page")} of ${formatNumber(pages)}, ` +
        `in ${counted(clusters.length, "cluster")}.`,
      columns: ["kept", "dropped", "reason", "similarity", "copies", "words", "text"],
      chart: () => clusterChart(clusters.map(({ copies }) => copies.length + 1)),
    });
  },
});
