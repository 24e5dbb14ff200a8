import { sheetOf } from "../../lib/extract/auto/features/sheet.ts";
import { PAGE_FEATURES } from "../../lib/extract/auto/features/table.ts";
import { readPage } from "../../lib/extract/auto/reading.ts";
import { prepareStage, runStages } from "../../lib/extract/auto/stages.ts";
import { scoreTokens } from "../../lib/extract/auto/token_scores.ts";
import type { Vocabulary } from "../../lib/extract/auto/vocabulary.ts";
import type { TrainingData } from "./data.ts";
import { type Example, FOLDS, labelsOfUnits } from "./example.ts";
import { type LearnedStage, learnStages, type Plan, TrainingRows } from "./learners.ts";
import { indexTokens } from "./page_tokens.ts";
import { learnVocabulary } from "./token_weights.ts";

/** The part of the model that judges a page alone. */
export interface PageModel {
  vocabulary: Vocabulary;
  stages: LearnedStage[];
}

const PLANS: Plan[] = [
  { trees: 16, rate: 0.5, parameters: { feature_fraction: 0.7 } },
  { trees: 32, rate: 0.25 },
  { trees: 48, rate: 0.18, units: 20 },
];

/**
 * A model for each fold that has not seen it, then the model of all the examples. Each stage learns from what the
 * stages before made of pages that they had not seen, as they will when in use.
 */
export async function fitPageModels({ realPages: real, inventedPages: invented }: TrainingData): Promise<PageModel[]> {
  console.error("Learning class names and words");
  const { hashes, pages } = indexTokens(real);
  const models = Array.from({ length: FOLDS + 1 }, (_, fold): PageModel => ({
    vocabulary: learnVocabulary(hashes, pages.filter((page) => page.example.fold !== fold)),
    stages: [],
  }));
  for (const [index, plan] of PLANS.entries()) {
    const rows = rowsOf([...real, ...invented], models, index);
    console.error(`Fitting stage ${index + 1} of ${PLANS.length} to ${rows.rows.length} units`);
    (await learnStages(rows, plan)).forEach((stage, fold) => models[fold].stages.push(stage));
  }
  return models;
}

function rowsOf(examples: Example[], models: PageModel[], stage: number): TrainingRows {
  const table = new TrainingRows(PAGE_FEATURES.names.length, 0.012);
  for (const example of examples) {
    const { vocabulary, stages } = models[example.fold], reading = readPage(example.page);
    const sheet = sheetOf(reading, scoreTokens(reading, vocabulary)), { rows, width } = sheet;
    const { targets, weights } = labelsOfUnits(example, reading.units.firstBlock, reading.units.count);
    for (const unit of prepareStage(sheet, runStages(sheet, stages), stage)) {
      table.add(example.fold, targets[unit], weights[unit], 0, () => rows.subarray(unit * width, (unit + 1) * width));
    }
  }
  return table;
}
