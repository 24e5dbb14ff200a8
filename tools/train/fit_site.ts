/** Fits the last stage, on sites of every size whose pages were judged by a model that had not seen them. */
import { judgePage } from "../../lib/extract/auto/auto.ts";
import { describeOnSite, layoutOf, SITE_FEATURES } from "../../lib/extract/site/features.ts";
import { openUnits, startingOdds } from "../../lib/extract/site/judge.ts";
import { type Sketch, sketchOf } from "../../lib/extract/site/sketch.ts";
import { tally } from "../../lib/extract/site/tally.ts";
import type { TrainingData } from "./data.ts";
import { type Example, labelsOfUnits } from "./example.ts";
import type { PageModel } from "./fit_page.ts";
import { Dice } from "./invented/dice.ts";
import { siblingsOf } from "./invented/siblings.ts";
import type { Labels } from "./labels.ts";
import { type LearnedStage, learnStages, type Plan, TrainingRows } from "./learners.ts";

const PLAN: Plan = {
  trees: 128,
  rate: 0.12,
  // Random thresholds keep this stage from learning the few generators that it is trained on.
  parameters: { extra_trees: true, feature_fraction: 0.5, max_bin: 63, lambda_l2: 0.3 },
};

/** A page's sketch, with the labels of its units. */
export interface SketchedPage extends Labels {
  sketch: Sketch;
  fold: number;
}

/** Sketches a page with the model of its fold. */
export function sketched(example: Example, models: PageModel[]): SketchedPage {
  const { sheet, judgement } = judgePage(example.page, models[example.fold]);
  const { targets, weights } = labelsOfUnits(example, judgement.firstBlock, judgement.scores.length);
  return { sketch: sketchOf(sheet, judgement), fold: example.fold, targets, weights };
}

/** The sizes of the small sites that are drawn from each whole one, and of the folders of unrelated pages. */
const SMALL_SITES = [2, 2, 3, 5, 10], FOLDERS = [2, 3, 5, 10, 30, 300];
/** How many pages of a whole site are learned from. All of them vote. */
const PAGES_PER_SITE = 24;

/** The last stage for each fold, then that of all the examples. */
export function fitSiteStages(data: TrainingData, models: PageModel[]): Promise<LearnedStage[]> {
  const sketchAll = (pages: Example[]): SketchedPage[] => pages.map((page) => sketched(page, models));
  const sites = data.sites.map(sketchAll),
    smallSites = data.smallSites.map(sketchAll),
    singles = sketchAll(data.singles);
  const rows = new TrainingRows(SITE_FEATURES.names.length, 0.04), dice = new Dice(1);
  for (const site of sites) {
    addSite(rows, dice.shuffled(site), PAGES_PER_SITE);
    for (const size of SMALL_SITES) if (size < site.length) addSite(rows, dice.shuffled(site).slice(0, size));
    // A folder may hold several sites.
    addSite(rows, [site, dice.pick(sites), dice.pick(sites)].flatMap((one) => dice.shuffled(one).slice(0, 12)), 4);
  }
  for (const site of smallSites) addSite(rows, site);
  for (const page of singles) addSite(rows, [page], 1, siblingsOf(page, dice));
  // Unrelated pages say nothing of each other, so the right answer there is the page's own verdict.
  const unrelated = dice.shuffled(singles).map((page) => ({ ...page, targets: page.sketch.judgement.scores }));
  while (unrelated.length > 0) {
    addSite(rows, unrelated.splice(0, dice.pick(dice.chance(0.05) ? FOLDERS : FOLDERS.slice(0, -1))));
  }
  console.error(`Fitting the site's stage to ${rows.rows.length} units`);
  return learnStages(rows, PLAN);
}

/** Adds the units of the first `learned` pages, judged with the rest of `pages` and with `others`. */
function addSite(rows: TrainingRows, pages: SketchedPage[], learned = Infinity, others: Sketch[] = []): void {
  const { evidence } = tally([...pages.map((page) => page.sketch), ...others]), row = new Float32Array(rows.width);
  pages.slice(0, learned).forEach(({ sketch, fold, targets, weights }, index) => {
    if (!evidence[index]) return;
    const layout = layoutOf(sketch, evidence[index]);
    for (const unit of openUnits(sketch, evidence[index])) {
      rows.add(fold, targets[unit], weights[unit], startingOdds(sketch.judgement.scores[unit]), () => {
        describeOnSite(layout, unit, row);
        return row;
      });
    }
  });
}
