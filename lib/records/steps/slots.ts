// Steps that stretch what a rule found over all of its slot in the template. One example cannot show that a list has
// more items on other pages, or a description more paragraphs.
import * as z from "zod";
import { holderOf, isAboutOtherThings, linkAround, linkFormOf } from "../page/boxes.ts";
import { labelKey, labelOf } from "../page/labels.ts";
import { kindOf } from "../page/names.ts";
import { blockAround, firstFrom, type FlatPage, isInline, lineageOf, type PageElement } from "../page/page.ts";
import {
  contains,
  elementRegion,
  hasWords,
  linesOf,
  type Region,
  stringRegion,
  textNodesOf,
  textOf,
} from "../page/region.ts";
import { select } from "../page/select.ts";
import { splitAt } from "./text.ts";
import { eachRegion, type RuleStep, type StepKind, stepKind } from "./kind.ts";

/** How far apart two items of a list may stand, in characters of the stream. */
const LONGEST_GAP = 500;
/** How many words may come before the last word of a lead, as in "Edited and translated by". */
const LONGEST_LEAD = 3;
const RUNNING_TEXT = /^(h\d|[ou]l|blockquote|figure|pre)$/;
const BETWEEN_ITEMS = /^[\s,;&+/·•、，]*(?:(?:and|with|und|et|en|och|og|[eiyи])\s*)?$/i;

/** A role may stand beside a name, as in "Ada Quill (Editor)" and "By (author) Paul Kent". */
function withoutRoles(text: string): string {
  return text.replace(/\([^()]*\)/g, "");
}

function lastWord(text: string): string | undefined {
  return withoutRoles(text).toLowerCase().match(/\p{L}+(?=[:\s]*$)/u)?.[0];
}

/** The word just before a position on its line, such as "by". */
function leadOf(page: FlatPage, start: number): string | undefined {
  const before = page.stream.slice(Math.max(0, start - LONGEST_GAP), start);
  const from = start - before.match(/(?<![^\uFDD2-\uFDD4])[^\uFDD2-\uFDD4]*$/)![0].length;
  const line = { page, start: from, end: start };
  return hasWords(line) ? lastWord(textOf(line)) : undefined;
}

/** The steps that take the run of items which starts at a place. */
export function runFrom(place: Region): RuleStep[] {
  const link = linkAround(place), lead = link && leadOf(place.page, link.start);
  return [...lead ? [{ following: lead }] : [], { alike: link ? linkFormOf(place.page, link) : "" }];
}

/** The element that opens a list: the first link of some form in or round the regions, else the first region's own. */
function firstItem(regions: readonly Region[], form: string): PageElement | undefined {
  const [first] = regions, { page } = first;
  const isOpener = (link: PageElement): boolean =>
    hasWords(elementRegion(page, link)) && linkFormOf(page, link) === form;
  const link = form === ""
    ? undefined
    : regions.values().flatMap((region) => [linkAround(region) ?? select(region, "a[href]")].flat()).find(isOpener);
  const holder = holderOf(first);
  return link ?? (isInline(holder) && textOf(elementRegion(page, holder)) === textOf(first) ? holder : undefined);
}

/** Whether two elements open neighbouring items of a list, whatever follows each in its item. */
function opensNextItem(page: FlatPage, ...elements: [PageElement, PageElement]): boolean {
  const [first, second] = elements.map(({ parent, start }) =>
    parent!.name === "li" && !hasWords({ page, start: parent!.start, end: start }) ? parent : null
  );
  return !!first && first.parent!.children[first.position + 1] === second;
}

/** The first item that some regions hold, and the like elements that follow it with only separators between. */
function itemsAlike(regions: readonly Region[], form: string): Region[] {
  const first = regions.length > 0 && firstItem(regions, form);
  // Where the names are no links, only commas part them.
  if (!first) {
    return regions.flatMap((region) =>
      form && !region.element ? splitAt(region, ", ").flatMap((part) => splitAt(part, " and ")) : region
    );
  }
  const { page } = regions[0];
  const markupOf = (element: PageElement): string =>
    `${kindOf(element.parent!)} ${kindOf(element)} ${element.name === "a" && linkFormOf(page, element)}`;
  const lead = leadOf(page, first.start);
  // A list that starts in mid-line ends with its line. Bare tags, which may hold anything, also need a separator.
  const isMarked = first.name === "a" || first.parent!.name === "li" || !!first.attributes.class;
  const mayBreak = !lead && isMarked;
  const hasRole = ({ name, end }: PageElement): boolean =>
    name === "a" && /^\(\p{L}+\)/u.test(textOf({ page, start: end, end: end + LONGEST_GAP }));
  const items = [first];
  for (let index = firstFrom(page.elements, first.end); index < page.elements.length; index++) {
    const next = page.elements[index], gap = { page, start: items.at(-1)!.end, end: next.start };
    if (gap.end - gap.start > LONGEST_GAP) break;
    if (gap.end < gap.start || next.name !== first.name) continue;
    const between = withoutRoles(textOf(gap));
    const leaves = !mayBreak && /[\uFDD2-\uFDD4]/.test(page.stream.slice(gap.start, gap.end));
    const isSeparated = BETWEEN_ITEMS.test(between) || lead && lastWord(between) === lead ||
      isMarked && opensNextItem(page, items.at(-1)!, next);
    if (leaves || !isSeparated) break;
    const isAlike = markupOf(next) === markupOf(first) || next.parent === first.parent && [first, next].every(hasRole);
    if (isAlike && !isMarked && between === "") break;
    if (isAlike && hasWords(elementRegion(page, next))) items.push(next);
  }
  return items.map((item) => elementRegion(page, item));
}

/** The items of a run as one text. Their separators stay, unless a lead or a role stands between them. */
function joined(regions: readonly Region[]): Region[] {
  const [first] = regions, items = regions.filter(({ page }) => page === first.page);
  if (items.length < 2) return items;
  const { page } = first;
  const isPlain = items.slice(1).every(({ start }, at) =>
    BETWEEN_ITEMS.test(textOf({ page, start: items[at].end, end: start }))
  );
  return [isPlain ? { page, start: first.start, end: items.at(-1)!.end } : stringRegion(items.map(textOf).join(", "))];
}

/** The running text that starts with a region. It ends at a box, at a row of links, or at a stop: a label, or the first words of a line followed by "…". */
function proseFrom(region: Region, stops: readonly string[]): Region[] {
  const { page, start, element } = region;
  const slot = element?.parent && (element.name === "p" || isInline(element)) ? element.parent : holderOf(region);
  const lines = linesOf({ page, start, end: element ? slot.end : region.end });
  const keys = new Set(stops.map(labelKey));
  const starts = stops.filter((stop) => stop.endsWith("…")).map((stop) => stop.slice(0, -1));
  const isLabel = (node: Region): boolean => keys.has(labelKey(labelOf(node)?.text ?? ""));
  const isStop = (node: Region): boolean => isLabel(node) || starts.some((start) => textOf(node).startsWith(start));
  // On a page with no such text, the rule may have found what stands under the next label.
  const before = textNodesOf({ page, start: Math.max(slot.start, start - LONGEST_GAP), end: start }).filter(hasWords);
  if (before.some(isLabel)) return [];
  const opener = before.length > 0 ? blockAround(holderOf(before.at(-1)!)) : undefined;
  const prose: Region[] = [];
  for (const line of lines) {
    const [node, ...later] = textNodesOf(line);
    if (isStop(node)) break;
    const blocks = lineageOf(holderOf(node)).filter((block) =>
      block !== slot && contains(slot, block) && !isInline(block)
    );
    const isHeading = blocks.some(({ name }) => /^h\d$/.test(name));
    if (isAboutOtherThings(page, holderOf(node))) break;
    // A heading like the one over the text starts another section.
    if (isHeading && opener && opener.name !== "h1" && blocks.some((block) => kindOf(block) === kindOf(opener))) break;
    if (prose.length === 0 && isHeading) continue;
    // A list or a heading with a class is a part of the text if a paragraph follows it.
    const isMoreText = ({ name, parent, position }: PageElement): boolean =>
      name === "p" || name === "li" ||
      RUNNING_TEXT.test(name) && parent!.children.slice(position + 1, position + 3).some((next) => next.name === "p");
    const opensBox = (block: PageElement): boolean =>
      prose.length > 0 && block.start > prose[0].start && kindOf(block) !== kindOf(holderOf(prose[0])) &&
      !isMoreText(block) && !!(block.attributes.class || block.attributes.id);
    if (blocks.some(opensBox) || isRowOfLinks(blocks[0] ? elementRegion(page, blocks[0]) : line)) break;
    // A link such as "Read more" may end the text in mid-line.
    const last = later.at(-1), isCut = last && isStop(last);
    prose.push(isCut ? { ...line, end: last.start } : line);
    if (isCut) break;
  }
  return prose.length > 0 ? [{ page, start: prose[0].start, end: prose.at(-1)!.end }] : [];
}

/** Whether all the words of a region are in links, but for a label before them. */
function isRowOfLinks(region: Region): boolean {
  const [first, ...rest] = textNodesOf(region).filter(hasWords);
  const label = first && labelOf(first);
  return !!label?.colon && !hasWords({ ...first, start: label.end }) && rest.length > 0 && rest.every(linkAround);
}

const leads = new Map<string, RegExp>();

/** A region without the words that lead up to its value, which end with `word`. */
function withoutLead(region: Region, word: string): Region {
  const gap = String.raw`[\s\uFDD0-\uFDD4]`;
  const lead = leads.getOrInsertComputed(word, () =>
    new RegExp(
      String.raw`^${gap}*(?:\p{L}+${gap}+){0,${LONGEST_LEAD}}?${RegExp.escape(word)}(?![\p{L}\p{N}])(?:${gap}*[:：])?`,
      "iu",
    ));
  const text = region.page.stream.slice(region.start, Math.min(region.end, region.start + LONGEST_GAP));
  const length = lead.exec(text)?.[0].length;
  return length ? { page: region.page, start: region.start + length, end: region.end } : region;
}

/** Some regions if a word leads up to the first. Otherwise, what follows that word on a nearby line of its block. */
function following(regions: readonly Region[], word: string): Region[] {
  const [first] = regions;
  if (!first || first.element !== blockAround(holderOf(first)) && leadOf(first.page, first.start) === word) {
    return [...regions];
  }
  const { page } = first, block = blockAround(holderOf(first));
  const near = {
    page,
    start: Math.max(block.start, first.start - LONGEST_GAP),
    end: Math.min(block.end, first.start + LONGEST_GAP * LONGEST_LEAD),
  };
  const led = linesOf(near).flatMap((line) =>
    withoutLead(line, word).start > line.start ? withoutLead(line, word) : []
  );
  // A whole block without that word does not hold the value.
  return led.length > 0 || first.element === block ? led.slice(0, 1) : [...regions];
}

/** Steps that fill a slot. */
export const SLOT_STEPS: Record<string, StepKind> = {
  alike: stepKind({
    argument: z.string(),
    run: itemsAlike,
    describe: (form) => form ? `the run of links like ${JSON.stringify(form)}` : "with the like items after it",
  }),
  joined: stepKind({
    argument: z.literal(true),
    run: joined,
    describe: () => "as one text",
  }),
  prose: stepKind({
    argument: z.array(z.string().min(1)),
    run: (regions, labels) => regions.slice(0, 1).flatMap((region) => proseFrom(region, labels)),
    describe: (labels) =>
      `all its paragraphs${labels.map((label, at) => `${at ? " or" : " up to"} ${JSON.stringify(label)}`).join("")}`,
  }),
  following: stepKind({
    argument: z.string().min(1),
    run: following,
    describe: (word) => `after any ${JSON.stringify(word)}`,
  }),
  dropLead: stepKind({
    argument: z.string().min(1),
    run: eachRegion((region, word) => [withoutLead(region, word)]),
    describe: (word) => `less any words up to ${JSON.stringify(word)} at its start`,
  }),
};
