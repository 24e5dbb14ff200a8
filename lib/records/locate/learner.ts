import type { LabelledPage } from "./locate.ts";
import type { FlatPage } from "../page/page.ts";
import type { Catalog } from "../wrapper/format.ts";

/** What a learner is given besides the labelled pages. */
export interface LearnerOptions {
  /** Other pages of the same site. There may be none. */
  unlabelled: readonly FlatPage[];
  /** Whether a page holds a list of records, where the user said so. */
  many?: boolean;
}

/** A method of learning. It throws a `UsageError` when no wrapper of its kind fits the examples. */
export type Learner = (examples: readonly LabelledPage[], options: LearnerOptions) => Catalog | Promise<Catalog>;
