// What one example cannot show: that its slot holds more on other pages, or that another place holds the same by
// chance.
import { holderOf, isAboutOtherThings, linkAround, subjectOf } from "../page/boxes.ts";
import { isCaption, labelOf, stopAt } from "../page/labels.ts";
import { isInFurniture, kindOf } from "../page/names.ts";
import { blockAround, elementAround, lineageOf, STRUCK_OUT } from "../page/page.ts";
import { elementRegion, hasWords, linesOf, overlaps, type Region, textNodesOf, textOf } from "../page/region.ts";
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
    const stops = [...new Set([...firsts.flatMap(stopsAfter), ...site ? labelsInSlot(site, firsts[0]) : []])];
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
  const holders = tail[0].following ? new Set([link!.parent!, blockAround(link!)]) : [];
  const blocks = [...holders].flatMap((holder) => selectorsFor(holder, filled[0].scope).slice(0, FEW));
  return [...rules, ...blocks.map((rule) => ({ ...rule, prior: Math.max(rule.prior, Trust.fair) }))].map((rule) => // The lead and the form of the links tell the value from its neighbours, so the rule no longer goes by position.
  ({ ...chain(rule, { steps: tail }), positional: rule.positional && !tail[0].following }));
}

/** What ends a passage: the text after it, and the next headings for the pages on which that text is missing. */
function stopsAfter(passage: Region): string[] {
  const { page, end } = passage;
  const [next, ...later] = textNodesOf({ page, start: end, end: Math.min(page.stream.length, end + SOME * NEARBY) })
    .filter(hasWords);
  if (!next) return [];
  const isHeading = (node: Region): boolean => {
    const label = labelOf(node), holder = holderOf(node);
    if (!label || /\d/.test(label.text) || linkAround(node)) return false;
    // Bold text may also be a reviewer's name.
    const isMarked = /^(b|strong)$/.test(holder.name)
      ? label.colon || holder.name === holderOf(next).name
      : isCaption(holder);
    return isMarked || !/\p{Ll}/u.test(label.text);
  };
  // If the example stops before another paragraph of its text, that paragraph's words are no part of the template.
  const isMoreText = textOf(next).length > SHORT && kindOf(holderOf(next)) === kindOf(holderOf(passage));
  return [...isMoreText || /\d/.test(stopAt(next)) ? [] : [next], ...later.filter(isHeading)].slice(0, FEW).map(stopAt);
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
  // A link that says more than the value, such as "E-book $9.99", describes the page that it leads to.
  const link = linkAround(place), isInTeaser = link && textOf(elementRegion(page, link)) !== textOf(place);
  return 2 * Number(isAside(place)) + Number(end <= subject.start) + Number(!!isInTeaser) +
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
  return STRUCK_OUT.includes(holder.name) || isInFurniture(place.page, holder, /comment|(?<!p)review/i) ||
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
    if (!isElsewhere) return 1;
    const further = remoteness(found, sample) - remoteness(main, sample);
    return further < 1 / FEW ? Trust.fair : further < 1 ? Trust.low : Trust.low ** 2;
  });
  return Math.min(...trusts);
}
