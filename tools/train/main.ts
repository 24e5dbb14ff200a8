/** Rebuilds the model of the `auto` method from labelled pages, and prints its cross-validated scores. */
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import { UsageError } from "../../lib/core/errors.ts";
import { encodeModel, MODEL_FILE } from "../../lib/extract/auto/model.ts";
import { FEATURE_TABLES } from "../../lib/extract/site/model.ts";
import { manualsTable, scoreRows, TABLE_HEADING } from "./cross_validate.ts";
import { readTrainingData } from "./data.ts";
import { FOLDS } from "./example.ts";
import { fitPageModels } from "./fit_page.ts";
import { fitSiteStages } from "./fit_site.ts";

interface TrainOptions {
  output: string;
  manuals?: boolean;
  gains?: boolean;
}

async function train(folders: string[], options: TrainOptions): Promise<void> {
  const data = readTrainingData(folders, options.manuals ?? false), { sets, manuals } = data;
  const pageModels = await fitPageModels(data), siteStages = await fitSiteStages(data, pageModels);
  const models = pageModels.map((model, fold) => ({ ...model, site: siteStages[fold].forest }));
  const bytes = encodeModel(models[FOLDS], FEATURE_TABLES);
  await Deno.writeFile(options.output, bytes);
  console.error(`Wrote ${options.output} (${Math.round(bytes.length / 1000)} KB)`);

  console.log(
    [TABLE_HEADING, ...[...sets].flatMap(([name, examples]) => scoreRows(name, examples, models))].join("\n"),
  );
  if (options.manuals) console.log(`\n${manualsTable(manuals, models)}`);
  if (!options.gains) return;
  console.log(`\n${gainsTable(FEATURE_TABLES.page.names, pageModels[FOLDS].stages.map((stage) => stage.gains))}`);
  console.log(`\n${gainsTable(FEATURE_TABLES.site.names, [siteStages[FOLDS].gains])}`);
}

/** A Markdown table of each feature's greatest share of a stage's gain, the most useful first. */
function gainsTable(names: string[], stages: number[][]): string {
  const totals = stages.map((gains) => gains.reduce((sum, gain) => sum + gain, 0));
  const shares = names.map((_, column) => Math.max(...stages.map((gains, stage) => gains[column] / totals[stage])));
  const order = [...names.keys()].sort((a, b) => shares[b] - shares[a]);
  const rows = order.map((column) => `| ${names[column]} | ${(100 * shares[column]).toFixed(2)}% |`);
  return ["| feature | gain |", "|---|---|", ...rows].join("\n");
}

const command = new Command("deno task train")
  .description("Rebuilds the extraction model, and scores it in cross-validation by site.")
  .argument("[folder...]", "labelled pages: truth.jsonl and html/ID.html, or subfolders that hold those")
  .option("--manuals", "also learn from Debian's HTML manuals, which are downloaded on first use")
  .option("--gains", "also print what each feature is worth")
  .option("-o, --output <file>", "where the model goes", fileURLToPath(MODEL_FILE))
  .action((folders, options) => {
    if (folders.length === 0 && !options.manuals) {
      throw new UsageError("Name a folder of labelled pages, or --manuals.");
    }
    return train(folders, options);
  });
try {
  await command.parseAsync(Deno.args, { from: "user" });
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  command.error(error.message);
}
