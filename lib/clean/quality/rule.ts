import type { Line, Lines } from "./prose.ts";

/** A rule on a whole page. A name that starts with "min" is a floor, and any other a ceiling. */
export interface PageRule<Input = Lines> {
  /** The published limit. */
  limit: number;
  /** The page's figure, or nothing where the rule does not suit its language. It may skip work that `limit` allows. */
  measure(page: Input, limit: number): number | undefined;
}

/** A rule that removes lines. */
export interface LineRule {
  /** The published limit, or true for a rule that has none. */
  limit: number | true;
  rejects(line: Line, limit: number, page: Lines): boolean;
}
