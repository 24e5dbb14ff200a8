// What one example cannot show: that its slot holds more on other pages, or that another place holds the same by
// chance.
import { holderOf, isAboutOtherThings, linkAround, subjectOf } from "../page/boxes.ts";
import { isCaption, labelOf } from "../page/labels.ts";
import { isInFurniture } from "../page/names.ts";
import { elementAround, lineageOf } from "../page/page.ts";
import { hasWords, linesOf, overlaps, type Region, textNodesOf } from "../page/region.ts";
import { type Evidence, pieceAt, wordingKey } from "../page/template.ts";
import type { RuleStep } from "../steps/kind.ts";
import { runFrom } from "../steps/slots.ts";
import type { Proposal, Sample, Task } from "./proposal.ts";
import { FEW, NEARBY, SHORT, SOME, Trust } from "./settings.ts";

/** A way to stretch a rule over its whole slot. */
export type Widening = (steps: readonly RuleStep[]) => RuleStep[];

/** The places where a reader sees a value whole. */
function shownPlaces({ everywhere }: Sample["wanted"][number]): Region[] {
  return everywhere.filter(({ region, inner, element }) => inner === region && element.name !== "title")
    .map(({ region }) => region);
}

/** How to stretch the rules of a field of a detail page, if its examples could be the start of something longer. */
export function wideningFor({ many, samples, site }: Task): Widening | undefined {
  const filled = samples.filter(({ wanted }) => wanted.length > 0);
  const firsts = filled.map((sample) => mainPlace(sample));
  if (!firsts.every((place) => place !== undefined)) return undefined;
  const values = filled.flatMap(({ wanted }) => wanted.map(({ text }) => text));
  const isProse = (text: string): boolean =>
    text.length > SHORT || /\s.*\p{Ll}{3}[.!?。]$/u.test(text) && holderOf(firsts[0]).name === "p";
  if (values.every(isProse) && !many) {
    if (firsts.some((place) => lineageOf(holderOf(place)).some(({ name }) => /^(h\d|a)$/.test(name)))) return undefined;
    const stops = [...new Set([...firsts.flatMap(labelsAfter), ...site ? labelsInSlot(site, firsts[0]) : []])];
    // The step finds the end by itself, so those that cut the example short are dropped.
    return (
      steps,
    ) => [...steps.filter((step) => step.css || step.label || step.after || Number(step.nth) > 0), { prose: stops }];
  }
  const isOneLine = filled.every(({ wanted }) =>
    wanted.length === 1 || linesOf({ ...wanted[0].region, end: wanted.at(-1)!.region.end }).length === 1
  );
  const link = linkAround(firsts[0]);
  if (!isOneLine || values.some(({ length }) => length > SHORT) || !link && !many) return undefined;
  const alike = runFrom(firsts[0]);
  // Bare text has no markup between its items.
  const isBare = !link && values.length === 1 && !/,| and /.test(values[0]) && holderOf(firsts[0]).name !== "li";
  const tail = !many ? [...alike, { joined: true }] : isBare ? [...alike, { split: ", " }, { split: " and " }] : alike;
  return (steps) => [...steps, ...tail];
}

/** The next headings and labels, which end a passage on the pages where what stands between is missing. */
function labelsAfter({ page, end }: Region): string[] {
  const nodes = textNodesOf({ page, start: end, end: Math.min(page.stream.length, end + SOME * NEARBY) });
  return nodes.filter(hasWords).flatMap((node) => {
    const label = labelOf(node), holder = holderOf(node);
    const isLabel = label && (isCaption(holder) || !/\p{Ll}/u.test(label.text)) && !/\d/.test(label.text);
    return isLabel && !linkAround(node) ? [label.text] : [];
  }).slice(0, FEW);
}

/** The labels of the template that end a place's text on the site's other pages. */
function labelsInSlot(site: Evidence, place: Region): string[] {
  const own = pieceAt(site, place);
  const alike = site.pieces.flat().filter(({ block, previous }) =>
    block === own?.block && wordingKey(previous) === wordingKey(own.previous)
  );
  const labels = alike.flatMap(({ next }) =>
    next?.names && wordingKey(next) !== wordingKey(own!.previous) ? next.names.text : []
  );
  return [...new Set(labels)].slice(0, SOME);
}

/** Of the places that show a sample's first value, the one most likely meant: outside boxes, and near the subject. */
function mainPlace({ wanted: [value], scope: { page } }: Sample): Region | undefined {
  const subject = subjectOf(page) ?? value.region;
  const distance = ({ start, end }: Region): number => {
    const around = elementAround(page, Math.min(start, subject.start), Math.max(end, subject.end));
    return around.end - around.start;
  };
  const places = shownPlaces(value).map((place) => ({ place, isAside: isAside(place), distance: distance(place) }));
  return places.sort((a, b) => Number(a.isAside) - Number(b.isAside) || a.distance - b.distance)[0]?.place;
}

/**
 * Whether a place is in a page's comments, its menus or a box about other things, where a value may stand by chance.
 */
function isAside(place: Region): boolean {
  const holder = holderOf(place);
  return isInFurniture(place.page, holder, /comment|(?<!p)review/i) || isAboutOtherThings(place.page, holder);
}

const mainPlaces = new WeakMap<Sample, Region | undefined>();

/** How far a rule of a detail page can be trusted for where it reads: less if that is not the value's main place. */
export function trustInPlace({ steps }: Proposal, { samples, trials }: Task): number {
  const trusts = samples.filter(({ wanted }) => wanted.length > 0).map((sample) => {
    const main = mainPlaces.getOrInsertComputed(sample, mainPlace);
    const [found] = trials.regions(steps, sample.scope);
    const isElsewhere = main && found && !overlaps(found, main) &&
      shownPlaces(sample.wanted[0]).some((place) => overlaps(found, place));
    if (!isElsewhere) return 1;
    return isAside(found) && !isAside(main) ? Trust.low ** 2 : Trust.fair;
  });
  return Math.min(...trusts);
}
