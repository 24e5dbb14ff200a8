import * as z from "zod";
import { matches, matchesAt } from "../page/taxonomy.ts";
import { type PageToken, tokensOf } from "../page/tokens.ts";
import { eachRegion, type StepKind, stepKind } from "./kind.ts";

/** The stretches between the matches of a landmark, empty ones included. */
export function splitTokens(tokens: readonly PageToken[], landmark: readonly string[]): { from: number; to: number }[] {
  const pieces = [{ from: 0, to: tokens.length }];
  for (let index = 0; index < tokens.length; index++) {
    if (index < pieces.at(-1)!.from || !matchesAt(landmark, tokens, index)) continue;
    pieces.at(-1)!.to = index;
    pieces.push({ from: index + landmark.length, to: tokens.length });
  }
  return pieces;
}

/** The step that keeps the attribute that a region starts with, if a symbol such as `@href` matches it. */
export const ATTRIBUTE_STEP: StepKind = stepKind({
  argument: z.string().min(1),
  run: eachRegion(({ page, start, end }, symbol) => {
    const [token] = tokensOf({ page, start, end: Math.min(end, start + 1) });
    return token && matches(symbol, token) ? [{ page, start: token.start, end: token.end }] : [];
  }),
  describe: (symbol) => `the attribute ${symbol}`,
});

/** The step that splits a list into its items. */
export const ITEMS_STEP: StepKind = stepKind({
  argument: z.array(z.string().min(1)).min(1),
  run: eachRegion((region, landmark) => {
    const tokens = tokensOf(region);
    return splitTokens(tokens, landmark).filter(({ from, to }) => from < to)
      .map(({ from, to }) => ({ page: region.page, start: tokens[from].start, end: tokens[to - 1].end }));
  }),
  describe: (landmark) => `split at each ${JSON.stringify(landmark.join(" "))}`,
});
