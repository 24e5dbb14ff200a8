import type { FunnelStage } from "./funnel.ts";
import type { Row } from "./row.ts";

/** A corpus at a glance. */
export interface Overview {
  /** The inputs, as they were typed. */
  sources: readonly string[];
  /** Each step as it would be typed, such as `tokenize({ minLength: 2 })`. */
  calls: readonly string[];
  /** Documents and words left after reading, then after each step. */
  funnel: readonly FunnelStage[];
  /** For each stage of the funnel, the reasons that the user's patterns would have given, had they removed anything. */
  unused: readonly (readonly string[])[];
  documents: number;
  /** How many pages the documents come from. It differs from their number only after `chunk()`. */
  pages: number;
  /** Words, or tokens after `tokenize()`. There are none before `extract()`. */
  words?: number;
  sites: number;
  /** How many documents are flagged as suspect. */
  suspects: number;
  /** The first few documents. */
  head: readonly Row[];
}

/** A stretch of a page's text, and what became of it. */
export interface Passage {
  /** As it stood before any step. */
  text: string;
  /** The step that removed it. Text that stays has none. */
  step?: string;
  /** Why it was removed. */
  reason?: string;
  /** What is particular to it or, for text that stays, why it does. */
  detail?: string;
  /** A CSS selector for where it stood in the page, to give to `extract()` as `keep` or `drop`. */
  place?: string;
  /** What was put in its place. */
  replacement?: string;
}

/** One page through every step. */
export interface Story {
  /** The page's id. */
  id: string;
  /** The page as it ends, or as it was when it was dropped. */
  row: Row;
  /** Words left after each step that the page reached, why a step left it alone, and how many chunks it has. */
  steps: readonly { step: string; words: number; spared?: string; chunks?: number }[];
  /** Set when the whole page was removed, or failed. */
  dropped?: { step: string; reason: string; detail?: string };
  /** The whole text in order, removals included. A step that rewrites the text, such as `map`, starts a new version. */
  versions: readonly { from: string; passages: readonly Passage[] }[];
}
