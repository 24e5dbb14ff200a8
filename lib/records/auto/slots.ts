// What one example cannot show: that its slot holds more on other pages, or that another place holds the same by
// chance.
import { holderOf, isAboutOtherThings, linkAround, subjectOf } from "../page/boxes.ts";
import { isCaption, labelOf } from "../page/labels.ts";
import { isInFurniture } from "../page/names.ts";
import { blockAround, elementAround, lineageOf } from "../page/page.ts";
import { hasWords, linesOf, overlaps, type Region, textNodesOf } from "../page/region.ts";
import { type Comparison, nodeAt, wordingKey } from "../page/template.ts";
import type { RuleStep } from "../steps/kind.ts";
import { runFrom } from "../steps/slots.ts";
import { chain, type FieldTask, type Proposal, type Sample } from "./proposal.ts";
import { selectorsFor } from "./selectors.ts";
import { FEW, NEARBY, SHORT, SOME, Trust } from "./settings.ts";

/** The places where a reader sees a value whole. */
function shownPlaces({ everywhere }: Sample["wanted"][number]): Region[] {
  return everywhere.filter(({ region, inner, element }) => inner === region && element.name !== "title")
    .map(({ region }) => region);
}

/** A detail page's rules, stretched over their slot. There are none unless the examples could start something longer. */
export function widenedRules(rules: readonly Proposal[], { many, samples, site }: FieldTask): Proposal[] {
  const filled = samples.filter(({ wanted }) => wanted.length > 0);
  const firsts = filled.map((sample) => mainPlace(sample));
  if (!firsts.every((place) => place !== undefined)) return [];
  const values = filled.flatMap(({ wanted }) => wanted.map(({ text }) => text));
  const isProse = (text: string): boolean =>
    text.length > SHORT || /\s.*\p{Ll}{3}[.!?。]$/u.test(text) && holderOf(firsts[0]).name === "p";
  if (values.every(isProse) && !many) {
    if (firsts.some((place) => lineageOf(holderOf(place)).some(({ name }) => /^(h\d|a)$/.test(name)))) return [];
    const stops = [...new Set([...firsts.flatMap(labelsAfter), ...site ? labelsInSlot(site, firsts[0]) : []])];
    // The step finds the end by itself, so those that cut the example short are dropped.
    const isRoute = (step: RuleStep): unknown => step.css || step.label || step.after || Number(step.nth) > 0;
    return rules.map((rule) => ({ ...rule, steps: [...rule.steps.filter(isRoute), { prose: stops }] }));
  }
  const isOneLine = filled.every(({ wanted }) =>
    wanted.length === 1 || linesOf({ ...wanted[0].region, end: wanted.at(-1)!.region.end }).length === 1
  );
  const link = linkAround(firsts[0]);
  if (!isOneLine || values.some(({ length }) => length > SHORT) || !link && !many) return [];
  const alike = runFrom(firsts[0]);
  // Bare text has no markup between its items.
  const isBare = !link && values.length === 1 && !/,| and /.test(values[0]) && holderOf(firsts[0]).name !== "li";
  const tail = !many ? [...alike, { joined: true }] : isBare ? [...alike, { split: ", " }, { split: " and " }] : alike;
  // A word such as "by" finds the items within their block, whatever stands before it on another page.
  const blocks = tail[0].following ? selectorsFor(blockAround(holderOf(firsts[0])), filled[0].scope).slice(0, FEW) : [];
  return [...rules, ...blocks.map((rule) => ({ ...rule, prior: Math.max(rule.prior, Trust.fair) }))].map((rule) =>
    chain(rule, { steps: tail })
  );
}

/** The next headings and labels, which end a passage on the pages where what stands between is missing. */
function labelsAfter({ page, end }: Region): string[] {
  const nodes = textNodesOf({ page, start: end, end: Math.min(page.stream.length, end + SOME * NEARBY) });
  return nodes.filter(hasWords).flatMap((node, index) => {
    const label = labelOf(node), holder = holderOf(node);
    const isLabel = label && (index === 0 || isCaption(holder) || !/\p{Ll}/u.test(label.text)) &&
      !/\d/.test(label.text);
    return isLabel && !linkAround(node) ? [label.text] : [];
  }).slice(0, FEW);
}

/** The labels of the template that end a place's text on the site's other pages. */
function labelsInSlot(site: Comparison, place: Region): string[] {
  const own = nodeAt(site, place);
  const alike = site.nodes.flat().filter(({ block, previous }) =>
    block === own?.block && wordingKey(previous) === wordingKey(own.previous)
  );
  const labels = alike.flatMap(({ next }) =>
    next?.names && wordingKey(next) !== wordingKey(own!.previous) ? next.names.text : []
  );
  return [...new Set(labels)].slice(0, SOME);
}

/** From 0 up, how unlikely a place is to be the one meant: it is an aside, or above the subject, or far from it. */
function remoteness(place: Region, { data }: Sample): number {
  const { page, start, end } = place,
    subject = subjectOf(page) ?? data.find((value) => /^h\d$/.test(holderOf(value).name)) ?? place;
  const around = elementAround(page, Math.min(start, subject.start), Math.max(end, subject.end));
  return 2 * Number(isAside(place)) + Number(end <= subject.start) +
    (around.end - around.start) / (page.stream.length + 1);
}

/** Of the places that show a sample's first value, the one most likely meant. */
function mainPlace(sample: Sample): Region | undefined {
  return shownPlaces(sample.wanted[0]).map((place) => ({ place, rank: remoteness(place, sample) })).sort((a, b) =>
    a.rank - b.rank
  )[0]
    ?.place;
}

/** Whether a value may stand in a place by chance: in comments, a menu or a box about other things, or struck out. */
function isAside(place: Region): boolean {
  const holder = holderOf(place);
  return /^(s|strike|del)$/.test(holder.name) || isInFurniture(place.page, holder, /comment|(?<!p)review/i) ||
    isAboutOtherThings(place.page, holder);
}

const mainPlaces = new WeakMap<Sample, Region | undefined>();

/** How far a rule of a detail page can be trusted for where it reads: less if that is not the value's main place. */
export function trustInPlace({ steps }: Proposal, { samples, trials }: FieldTask): number {
  const trusts = samples.filter(({ wanted }) => wanted.length > 0).map((sample) => {
    const main = mainPlaces.getOrInsertComputed(sample, mainPlace);
    const [found] = trials.regions(steps, sample.scope);
    const isElsewhere = main && found && !overlaps(found, main) &&
      shownPlaces(sample.wanted[0]).some((place) => overlaps(found, place));
    // Between two places that are as likely the vote stays close, so that rows on which they differ are doubted.
    const further = isElsewhere ? remoteness(found, sample) - remoteness(main, sample) : 0;
    return further <= 0 ? 1 : further < 1 ? Trust.fair : Trust.low ** 2;
  });
  return Math.min(...trusts);
}
