/** Recognises text that is no part of the sentence round it: permalinks, hints for screen readers, and icons. */
import { type Candidate, NEAR } from "./candidate.ts";
import { textIn } from "./markup.ts";
import { sourceBetween } from "./page.ts";
import { Role } from "./roles.ts";
import { Flag, Trait, traitsOf } from "./tags.ts";

/** "¶", "§", "#", a chain, an anchor, or a character of an icon font. */
const PERMALINK_SIGN = /^[¶§#🔗⚓\ue000-\uf8ff]\ufe0f?$/u;
/** The content of a link that is one short word, perhaps inside a few elements. */
const ONE_SHORT_WORD = /(?:\s*<[^/<>][^<>]*>){0,3}\s*([^\s<]{1,10})\s*(?:<\/[^a<>][^<>]*>\s*){0,3}<\/a>/dy;
/** The full names behind a claim to be a hint, for which a word such as "sr" or "screen" was enough. */
const HINT =
  /sr[-_]?only|for-sr|screen[-_]?reader|visually|offscreen|a11y-(?:hidden|text)|invisible|assistive|mw-|popup|tooltip|hover/i;
const SHOWN_ON_WIDE_SCREENS = /(?:sm|md|lg):not-sr-only/;
/** What only a screen reader gets may be the slash of a fraction, or the one readable form of a formula. */
const NEEDED_BY_ALL = /\s*(?:<math|[/.,:+-]<)/y;
const ICON_NAME = /\s*([a-z][a-z\d_]{1,40})\s*<\//y;

/** Whether a link is only a way to copy the address of the heading or paragraph that it stands in. */
export function isPermalink(link: Candidate): boolean {
  const { source, hrefAt } = link;
  const isInHeading = (link.outerFlags & Flag.heading) !== 0, isNamed = (link.roles & Role.permalink) !== 0;
  if (
    isInHeading && isNamed && !link.startsBlock && /link|anchor|section|heading/i.test(textIn(link.content(NEAR) ?? ""))
  ) return true;
  if (hrefAt === 0 || !isInHeading && !isNamed && source.html[hrefAt] !== "#") return false;
  const word = link.matchAt(ONE_SHORT_WORD, link.to)?.indices?.[1];
  return word !== undefined && PERMALINK_SIGN.test(textIn(sourceBetween(source, ...word)));
}

/** Whether an element with such a name is a hint beside other text. */
export function isHint(element: Candidate): boolean {
  const { startTag, outerFlags } = element;
  if (!HINT.test(startTag) || SHOWN_ON_WIDE_SCREENS.test(startTag) || element.matchAt(NEEDED_BY_ALL, element.to)) {
    return false;
  }
  if (outerFlags & Flag.link) return true;
  // A hint that is a block may be the page's title, and one that is all of a cell says what its icon means.
  return !(traitsOf(element.tag) & Trait.block) && !(outerFlags & Flag.cell && element.startsBlock);
}

/** Whether an element holds a name, such as "open_in_new", that an icon font draws as one picture. */
export function isIconName(element: Candidate): boolean {
  const name = element.matchAt(ICON_NAME, element.to)?.[1];
  return name !== undefined &&
    (name.includes("_") || /^<i\s|^<\w+-icon|aria-hidden|material|symbols/i.test(element.startTag));
}
