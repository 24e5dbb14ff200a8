import { linkedData, typesOf } from "../../extract/scan/json.ts";
import { followPath } from "./json.ts";
import type { FlatPage } from "./page.ts";

/** The scripts that hold JSON-LD. */
export const LINKED_DATA = 'script[type*="ld+json" i]';

/** Types that describe the site around a page, and those that may only frame its real subject. */
const SITE_TYPES = /^(WebSite|BreadcrumbList|(NewsMedia)?Organization|SiteNavigationElement|ImageObject|WP\w+)$/;
const FRAME_TYPES = [/Page$|^(Person|ItemList|VideoObject|Comment|Review|AggregateRating)$/, /Article$|BlogPosting$/];

/** The rank of a product, a recipe, an event and their like. */
export const SUBJECT_RANK = 3;

/** The values at a path of the thing that a page is about: its product or recipe, say, else its article. */
export function declaredValues(page: FlatPage, path: string): unknown[] {
  const things = page.scanned ? linkedData(page.scanned) : [];
  const candidates = [...things, ...followPath(things, "mainEntity")];
  const ranks = candidates.map(rankOf);
  const best = ranks.reduce((best, rank, index) => rank > ranks[best] ? index : best, 0);
  return ranks[best] > 0 ? followPath(things, path, candidates[best]) : [];
}

/** How likely a thing is to be what its page is about, from 0 to {@link SUBJECT_RANK}. */
export function rankOf(thing: unknown): number {
  const ranks = typesOf(thing).map((type) => {
    if (SITE_TYPES.test(type)) return 0;
    return FRAME_TYPES.findIndex((frame) => frame.test(type)) + 1 || SUBJECT_RANK;
  });
  return ranks.reduce((highest, rank) => Math.max(highest, rank), 0);
}
