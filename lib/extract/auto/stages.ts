/** The page model's stages. Each scores again, with more features, the units that the one before left in doubt. */
import { describeContent } from "./features/content.ts";
import { describeAtAGlance } from "./features/glance.ts";
import { describeGroups } from "./features/groups.ts";
import { describeInline } from "./features/inline.ts";
import { describeMarkup } from "./features/markup.ts";
import { massOf } from "./features/mass.ts";
import { describeNeighbours } from "./features/neighbours.ts";
import { describePlace } from "./features/place.ts";
import { describeRelatives } from "./features/relatives.ts";
import type { Sheet } from "./features/table.ts";
import { describeText } from "./features/text.ts";
import { predict } from "./forest.ts";
import type { ModelStage } from "./model.ts";
import { infer } from "./network.ts";
import { floats } from "./scratch.ts";

/** For each stage, the log odds below and above which a unit is settled, and that stage skips it. */
const SETTLED = [[-Infinity, Infinity], [-4.2, 3.6], [-2.8, 2.8]];

/** Each unit's log odds of being content after these stages. */
export function runStages(sheet: Sheet, stages: readonly ModelStage[]): Float32Array {
  const { rows, width } = sheet, odds = floats(sheet.reading.units.count);
  stages.forEach(({ forest, network }, stage) => {
    for (const unit of prepareStage(sheet, odds, stage)) {
      odds[unit] = predict(forest, rows, unit * width);
      if (network) odds[unit] = (odds[unit] + infer(network, rows, unit * width)) / 2;
    }
  });
  return odds;
}

/** The units still in doubt for this `stage`. Their rows get its features, given the `odds` so far. */
export function prepareStage(sheet: Sheet, odds: Float32Array, stage: number): number[] {
  const doubted: number[] = [], [low, high] = SETTLED[stage];
  for (let unit = 0; unit < odds.length; unit++) if (odds[unit] > low && odds[unit] < high) doubted.push(unit);
  if (stage === 0) describeAtAGlance(sheet);
  if (stage === 0 || doubted.length === 0) return doubted;
  if (stage === 1) {
    for (const describe of [describeText, describeMarkup, describeInline, describePlace, describeGroups]) {
      describe(sheet, doubted);
    }
  }
  const mass = massOf(sheet.reading, odds);
  for (const describe of [describeNeighbours, describeRelatives, describeContent]) describe(sheet, doubted, mass);
  return doubted;
}
