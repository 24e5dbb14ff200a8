/** Scores each page with the model of its fold, which has not seen its site. */
import { judgePage } from "../../lib/extract/auto/auto.ts";
import type { Model } from "../../lib/extract/auto/model.ts";
import { verdictOf } from "../../lib/extract/auto/verdict.ts";
import { blockText } from "../../lib/extract/scan/page.ts";
import { scoresOnSite } from "../../lib/extract/site/judge.ts";
import { sketchOf } from "../../lib/extract/site/sketch.ts";
import { tally } from "../../lib/extract/site/tally.ts";
import type { Example } from "./example.ts";
import { Dice } from "./invented/dice.ts";
import { isRight, type ManualPage } from "./manual_labels.ts";
import { type Metric, metricFor, type Tally } from "./metrics.ts";

/** The blocks that stay on each page, when these are judged as one site. */
export function keptOnSite(pages: Example[], models: Model[]): Uint8Array[] {
  const sketches = pages.map(({ page, fold }) => {
    const { sheet, judgement } = judgePage(page, models[fold]);
    return sketchOf(sheet, judgement);
  });
  return tally(sketches).evidence.map((evidence, index) => {
    const sketch = sketches[index], { judgement } = sketch;
    const scores = evidence ? scoresOnSite(sketch, evidence, models[pages[index].fold].site) : judgement.scores;
    return verdictOf({ ...judgement, scores }).keep;
  });
}

/** The same, in sites of `size` pages. */
function keptInSitesOf(size: number, pages: Example[], models: Model[]): Uint8Array[] {
  const parts = Map.groupBy(pages, (_, index) => Math.floor(index / size));
  return [...parts.values()].flatMap((part) => keptOnSite(part, models));
}

/** The heading of the Markdown table whose rows {@link scoreRows} gives. */
export const TABLE_HEADING =
  "| set | pages | metric | precision | recall | F1 | 95% interval |\n|---|---|---|---|---|---|---|";

/** How a set scores page by page, then for each type of page, then as one folder of unrelated pages. */
export function scoreRows(name: string, examples: Example[], models: Model[]): string[] {
  const metric = metricFor(examples.map((example) => example.truth));
  const [alone, together] = [1, Infinity].map((size) =>
    keptInSitesOf(size, examples, models).map((keep, index) => {
      const { page, truth } = examples[index], kept = [...keep.keys()].filter((block) => keep[block]);
      return metric.tally(truth, kept.map((block) => blockText(page, block)).join("\n"));
    })
  );
  const types = Map.groupBy(alone, (_, index) => examples[index].truth.type);
  const parts = types.size > 1 ? [...types].map(([type, part]) => row(`${name}: ${type}`, metric, part)).sort() : [];
  return [row(name, metric, alone), ...parts, row(`${name}, judged as one site`, metric, together)];
}

function row(name: string, metric: Metric, tallies: Tally[]): string {
  const { precision, recall, f1 } = metric.score(tallies), dice = new Dice(0);
  const resampled = Float64Array.from({ length: 1000 }, () => metric.score(tallies.map(() => dice.pick(tallies))).f1)
    .sort();
  const figures = [precision, recall, f1].map((figure) => figure.toFixed(3)).join(" | ");
  const interval = `${resampled[25].toFixed(3)} to ${resampled[974].toFixed(3)}`;
  return `| ${name} | ${tallies.length} | ${metric.name} | ${figures} | ${interval} |`;
}

/** A Markdown table of the share of each manual's pages that are right: alone, in sites of five, and all together. */
export function manualsTable(manuals: Map<string, ManualPage[]>, models: Model[]): string {
  const shares = [...manuals.values()].map((pages) =>
    [1, 5, Infinity].map((size) => {
      const kept = keptInSitesOf(size, pages, models), scored = pages.filter((page) => page.isScored).length;
      return pages.filter((page, index) => page.isScored && isRight(page, kept[index])).length / scored;
    })
  );
  const means = shares[0].map((_, column) => shares.reduce((sum, row) => sum + row[column], 0) / shares.length);
  const line = (name: string, row: number[]): string => `| ${name} | ${row.map((one) => one.toFixed(3)).join(" | ")} |`;
  const rows = [...manuals.keys()].map((name, index) => line(name, shares[index]));
  return ["| manual | alone | with 4 others | with its site |", "|---|---|---|---|", ...rows, line("mean", means)].join(
    "\n",
  );
}
