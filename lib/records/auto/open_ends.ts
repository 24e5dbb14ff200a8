import { contains, type Region, textNodesOf } from "../page/region.ts";
import { tokensOf } from "../page/tokens.ts";
import type { Rule } from "../wrapper/format.ts";
import { rounded, type Sample } from "./proposal.ts";
import { FEW, Trust } from "./settings.ts";

/**
 * Last resorts for a value that shares its text with later fields. In "Bow saw - $9.99 (Birk)" the name ends at the
 * price's dash, so without a price it ends at the maker's bracket, and without either at the end.
 */
export function openEndedRules({ steps, weight }: Rule, { scope, wanted: [{ region }], data }: Sample): Rule[] {
  const at = steps.findIndex((step) => step.before || step.beforeLast);
  const node = at >= 0 && textNodesOf(scope).find((node) => contains(node, region));
  if (!node) return [];
  const followers = data.filter((other) => other.start >= region.end && contains(node, other))
    .sort((a, b) => a.start - b.start).slice(0, FEW);
  if (followers.length === 0) return [];
  const leadIns = followers.slice(1).map((follower, index) => leadIn(followers[index], follower));
  const ends = [...leadIns.filter(({ length }) => length > 0).map((landmark) => [{ before: [landmark] }]), []];
  // Each weighs far less than the one before, so the first that finds something wins.
  return ends.map((end, rank) => ({
    steps: steps.toSpliced(at, 1, ...end),
    weight: rounded(weight! * (Trust.low ** 2) ** (rank + 1)),
  }));
}

/** The tokens between two values, less those that close the first. */
function leadIn({ page, end }: Region, next: Region): string[] {
  return tokensOf({ page, start: end, end: next.start }).map(({ text }) => text).filter((text) =>
    !/\p{Pe}/u.test(text)
  );
}
