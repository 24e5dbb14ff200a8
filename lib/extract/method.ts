import type { ScannedPage } from "./scan/page.ts";

/** What a method made of a page, with one entry for each block. */
export interface Verdict {
  /** From 0 to 1: how much the block looks like content. It is NaN where something else decided. */
  scores: Float32Array;
  /** 1 for a block that is kept, else 0. */
  keep: Uint8Array;
  /** Why a dropped block was dropped, in a few words. It is worked out only when asked for. */
  reason(block: number): string;
  /** Why a kept block was kept, where there is more to say than that it is content. */
  whyKept?(block: number): string | undefined;
  /** What lies behind a block's fate, such as "in this place on 212 of 214 pages". Else its score is given. */
  detail?(block: number): string | undefined;
  /** A hash of each block's place in its site's template. */
  places?: Int32Array;
  /** Why what was kept should not be trusted, when it should not. */
  suspect?: string;
  /** From 0 to 1: the share of the text that the method expects to have misjudged. */
  doubt?: number;
}

/** Which way to lean on blocks in doubt. */
export type Favor = "precision" | "recall";

/** A way to tell a page's content from the rest. */
export type Method = (page: ScannedPage) => Verdict;
