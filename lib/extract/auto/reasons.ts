import { Flag } from "../scan/tags.ts";
import type { Sheet } from "./features/table.ts";
import { totalIn } from "./outline.ts";
import { integers } from "./scratch.ts";
import { type NameRole, roleBits } from "./vocabulary.ts";

/** Where the boxes above a unit announce several of these roles, the first one names it. */
const ROLE_REASONS: [NameRole, string][] = [
  ["consent", "in a consent notice"],
  ["signup", "in a sign-up box"],
  ["advert", "in an advert"],
  ["navigation", "in a menu"],
  ["header", "in a header"],
  ["footer", "in a footer"],
  ["aside", "in a sidebar"],
  ["comment", "in the comments"],
  ["related", "among links to other pages"],
  ["share", "among sharing buttons"],
  ["byline", "a byline or label"],
  ["caption", "a caption"],
  ["form", "in a form"],
  ["review", "among reviews"],
  ["signature", "a signature"],
  ["filter", "among filters and options"],
  ["dialog", "in a dialog"],
];
const ROLE_BITS = ROLE_REASONS.map(([role]) => roleBits(role));

/** Why a unit may be dropped. */
export const REASONS: readonly string[] = [
  "unlike the main content",
  "hidden",
  "mostly links",
  "repeats earlier text",
  ...ROLE_REASONS.map(([, reason]) => reason),
];
const UNLIKE = 0, HIDDEN = 1, LINKS = 2, FIRST_ROLE = 4;
/** The index of the reason for a unit whose text came earlier on its page. */
export const REPEAT = 3;

/** A box with more of the page's text than this is the page, whatever it is named. */
const PART_SHARE = 0.9;

/** For each unit, the plainest sign that it is clutter, as an index into {@link REASONS}. The trees weigh many more. */
export function reasonsOf({ reading: { units, boxes, measures, likeness }, tokens: { roles } }: Sheet): Uint8Array {
  const named = integers(boxes.count), most = PART_SHARE * measures.sizeBefore[units.count];
  for (let box = 1; box < boxes.count; box++) {
    named[box] = named[boxes.parent[box]];
    if (roles[box] === 0 || totalIn(boxes, box, measures.sizeBefore) >= most) continue;
    const role = ROLE_BITS.findIndex((bit) => roles[box] & bit);
    if (role >= 0 && (named[box] === 0 || FIRST_ROLE + role < named[box])) named[box] = FIRST_ROLE + role;
  }
  const reasons = new Uint8Array(units.count);
  for (let unit = 0; unit < units.count; unit++) {
    const plain = measures.linkShare[unit] > 0.5 ? LINKS : likeness.original[unit] < unit ? REPEAT : UNLIKE;
    reasons[unit] = units.flags[unit] & Flag.hidden ? HIDDEN : named[units.box[unit]] || plain;
  }
  return reasons;
}
