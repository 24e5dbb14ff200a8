import { redactionOf } from "../clean/redact.ts";
import type { FunnelStage } from "../core/funnel.ts";
import { type Call, encodeOptions, optionsOf } from "../run/call.ts";
import { FunnelSum } from "../run/ledger.ts";
import { outputOf, type Runner } from "../run/pipeline.ts";
import { inputsOf, type Plan } from "../run/plan.ts";
import { shownAs } from "../show/kernel.ts";
import { counted, excerpt } from "../text/format.ts";
import type { About } from "../write/card.ts";
import type { ExportOptions } from "../write/options.ts";
import { recipeOf } from "./recipe.ts";

/** What an export wrote. */
export interface Exported {
  /** The paths of the dataset, its recipe and its card. */
  files: string[];
  /** How many rows the dataset has. */
  rows: number;
  /** How many documents each step kept, and why the others went. */
  funnel: FunnelStage[];
}

/** Writes a plan's documents as a dataset. */
export async function exportPlan(
  plan: Plan,
  path: string,
  options: ExportOptions,
  runner: Runner = { documents: outputOf },
): Promise<Exported> {
  const funnel = new FunnelSum(plan.calls, false);
  const redact = await redactionOf(plan.calls);
  const recipe = recipeOf(plan.calls, redact);
  const steps = recipe.steps.map(({ step, options }, index) => {
    return { step, options: { ...defaultsOf(plan.calls[index]), ...options } };
  });
  const about = (): About => ({ recipe, steps, funnel: funnel.stages(), sources: [...plan.source.names], redact });
  const { writeDataset } = await import("../write/dataset.ts");
  const settings = { ...options, inputs: inputsOf(plan), shards: runner.shards?.bind(runner, plan, funnel) };
  const written = await writeDataset(path, runner.documents(plan, funnel), about, settings);
  const summary = `Wrote ${counted(written.rows, "row")}: ${excerpt(written.files.join(", "), 400)}`;
  const spared = funnel.stages().flatMap(({ step, spared }) =>
    spared.map(({ documents, reason }) => `${step} passed over ${counted(documents, "document")}: ${reason}`)
  );
  return shownAs({ ...written, funnel: funnel.stages() }, [summary, ...spared].join("\n"));
}

/** The options that a call left to their defaults, which a reader of the card cannot be expected to know. */
function defaultsOf({ step, options }: Call): Record<string, unknown> {
  const checked = Object.entries(optionsOf({ step, options }));
  return encodeOptions({ step, options: Object.fromEntries(checked.filter(([name]) => options[name] === undefined)) });
}
