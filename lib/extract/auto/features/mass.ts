import { probabilityOf } from "../forest.ts";
import type { PageReading } from "../reading.ts";
import { floats } from "../scratch.ts";

/** Where an earlier stage expects the content to be. A unit's mass is its size times its score. */
export interface Mass {
  odds: Float32Array;
  scores: Float32Array;
  /** The mass of all units before each one, and last of the whole page. */
  before: Float32Array;
  /** The page's mass, and never 0. */
  total: number;
}

/** Adds up the mass for some log odds. */
export function massOf({ units: { count }, measures: { size } }: PageReading, odds: Float32Array): Mass {
  const scores = floats(count), before = floats(count + 1);
  for (let unit = 0; unit < count; unit++) {
    scores[unit] = probabilityOf(odds[unit]);
    before[unit + 1] = before[unit] + scores[unit] * size[unit];
  }
  return { odds, scores, before, total: before[count] + 1 };
}
