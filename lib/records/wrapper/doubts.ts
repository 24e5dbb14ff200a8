// The reasons to doubt a record that its own page gives.
import { holderOf, isAboutOtherThings, linkAround, linkFormOf, titleOf } from "../page/boxes.ts";
import { lineageOf } from "../page/page.ts";
import { type Region, textOf } from "../page/region.ts";
import { runStep } from "../steps/run.ts";
import { shapeOf, USUAL } from "./expectation.ts";
import type { FieldResult } from "./interpret.ts";

/** Below this share of its rules' weight, few rules stand behind a value. */
export const DOUBTFUL = 0.28;
/** An answer with this share of the winner's weight contests it. */
const CONTESTED = 0.5;

/** How the doubt about a value in a box of other things ends. */
export const IN_OTHER_BOX = "is from a box about something else";

/** Whether a field has no value, though nearly all the examples had one. */
export function isMissed({ values, field }: FieldResult): boolean {
  return values.length === 0 && (field.expect?.present ?? 0) >= USUAL;
}

/** Whether the field that should name the page's subject has the text of a link to some other page. */
function isOtherTitle(name: string, value: Region): boolean {
  if (!/^(title|name|headline)$/i.test(name) || !linkAround(value)) return false;
  const isHeading = lineageOf(holderOf(value)).some(({ name }) => name === "h1");
  return !isHeading && !titleOf(value.page).includes(textOf(value));
}

/** Why a field's value may be wrong. `isDetail` says that its record is a whole page. */
export function doubtOf(outcome: FieldResult, isDetail: boolean): string | undefined {
  const { name, field, values, regions, support, rivalry } = outcome;
  if (values.length === 0) return undefined;
  // What was written by hand has nothing expected of it, and is taken as meant.
  if (isDetail && field.expect) {
    const shown = regions[0].page.origin ?? regions[0];
    if (!field.many && (isAboutOtherThings(shown.page, holderOf(shown)) || isOtherTitle(name, shown))) {
      return `${name} ${IN_OTHER_BOX}`;
    }
    const fillsSlot = field.rules.some(({ steps, weight }) =>
      !weight || steps.some((step) => step.prose || "alike" in step)
    );
    if (!fillsSlot && !field.expect.partial && goesOn(regions, field.many)) {
      return `${name} is only a part of what stands there`;
    }
  }
  if (rivalry > CONTESTED) return `the rules disagree on ${name}`;
  // Unusual markup leaves many rules silent, and the few that speak are mostly right if no other contradicts them.
  if (rivalry > CONTESTED / 3 ? support < DOUBTFUL : isDetail && support < DOUBTFUL / 3) {
    return `few rules agree on ${name}`;
  }
  return values.some((value) => value.includes("\uFFFD")) ? `${name} has characters that could not be read` : undefined;
}

/**
 * Whether more of the same follows a field's value: another paragraph, another link of its list, or another in JSON.
 */
export function goesOn(regions: readonly Region[], many = false): boolean {
  const last = many ? regions.at(-1)! : regions[0], holder = holderOf(last), link = linkAround(last);
  if (!last.page.scanned && !last.page.origin) {
    return !many && shapeOf(textOf(last)) === "words" && regions.some((other) => textOf(other) !== textOf(last));
  }
  if (link) return runStep({ alike: linkFormOf(last.page, link) }, [last]).length > 1;
  const next = holder.parent?.children[holder.position + 1];
  const isParagraph = holder.name === "p" && next?.name === "p" && next.attributes.class === holder.attributes.class;
  return isParagraph && shapeOf(textOf(last)) === "words" && runStep({ prose: [] }, [last])[0]?.end > holder.end;
}
