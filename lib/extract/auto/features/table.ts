/**
 * The features that a model sees, by name. To add one, put its name in the `declare` list of the file that it belongs
 * in, write its value there, and run `deno task train`. A model file names the features that it uses, so the order of
 * columns does not matter, and the shipped model keeps working until it is trained again.
 */
import type { PageReading } from "../reading.ts";
import type { TokenScores } from "../token_scores.ts";

/** A tree stores a column's number in a byte. */
const MOST_FEATURES = 256;

/** The columns of a row of features. */
export class FeatureTable {
  /** Each column's name. */
  readonly names: string[] = [];

  /** Adds columns, and gives the number of each by its name. */
  declare<const Name extends string>(...names: Name[]): Readonly<Record<Name, number>> {
    const taken = names.find((name) => this.names.includes(name));
    if (taken) throw new Error(`There are two features named "${taken}".`);
    if (this.names.length + names.length > MOST_FEATURES) throw new Error(`There are over ${MOST_FEATURES} features.`);
    return { ...Object.fromEntries(names.map((name) => [name, this.names.push(name) - 1])) } as Record<Name, number>;
  }

  /** Adds a column for each of a list, named as in "role.footer", and gives the number of the first. */
  declareEach(prefix: string, list: readonly string[]): number {
    this.declare(...list.map((item) => `${prefix}.${item}`));
    return this.names.length - list.length;
  }
}

/** The features of a unit on its page. */
export const PAGE_FEATURES: FeatureTable = new FeatureTable();

/** A page's rows of features, and what they are made from. */
export interface Sheet {
  reading: PageReading;
  tokens: TokenScores;
  /** The row of a unit starts at `unit * width`. */
  rows: Float32Array;
  width: number;
  /** For each unit, the share of its words that are in the page's title, and in its description. */
  inTitle: Float32Array;
  inDescription: Float32Array;
  /** The unit that is most like the title, else -1. */
  headline: number;
}
