// What comparing a site's pages says of each text on them: whether it is template, a label, or a value.
import { learnTemplate } from "../../extract/site/template.ts";
import { largestGroup } from "../numbers.ts";
import { elsewhereTest, holderOf, linkAround, linkFormOf, subjectAmong, subjectOf } from "./boxes.ts";
import { isCaption, type Label, labelKey, labelOf, opensRow } from "./labels.ts";
import { kindOf } from "./names.ts";
import { blockAround, firstFrom, type FlatPage, lineageOf, type PageElement } from "./page.ts";
import { contains, hasWords, linesOf, pageRegion, type Region, textNodesOf, textOf } from "./region.ts";

/** One text node of a page, and its part in the template. */
export interface ComparedNode extends Region {
  /** The node without any label that it starts with. */
  value: Region;
  holder: PageElement;
  /** Its place in the template. Links to different kinds of page are in different places. */
  place: string;
  /** The place of the block that it stands in. */
  block: string;
  role: "template" | "value" | "elsewhere";
  /** The label that it is. */
  names?: Label;
  /** The label of which it is the value, or the start of the value. */
  label?: Label;
  /** Its first word, if that is the template's and has no colon, as in "ISBN 0141036141". */
  lead?: string;
  /** The nearest texts of the template before and after it. */
  previous?: ComparedNode;
  next?: ComparedNode;
}

/** A site's pages, compared. */
export interface Comparison {
  pages: FlatPage[];
  /** Each page's nodes, in order. */
  nodes: ComparedNode[][];
  /** The node that names each page's subject. */
  subjects: Set<ComparedNode>;
  /** The fewest pages that a field must be on. */
  least: number;
}

/** A text is template if it is on this share of the pages that have any text in its place. */
export const CONSTANT = 0.9;
/** A field or a label on a smaller share of the pages is passed over. */
const RARE = 0.05;
/** A heading is a label if this share of the pages have it. */
const USUAL_HEADING = 0.3;
/** A longer text is prose, whose first word says nothing about the template. */
const LONGEST_LINE = 80;
const UNREAD = /^(head|title|button|select|textarea|noscript|template|svg|iframe)$/;
/** Text that is nested deeper than this is passed over, which bounds the work for each text. */
const DEEPEST = 200;

/** Compares a site's pages. Copies count once, and pages of another kind than most, such as lists, are left out. */
export function compare(given: readonly FlatPage[]): Comparison {
  const distinct = [...new Map(given.filter(({ scanned }) => scanned).map((page) => [page.stream, page])).values()];
  const template = learnTemplate(distinct.map(({ scanned }) => scanned!));
  const places = new Map(distinct.map((page) => [page, template.placesOf(page.scanned!)]));
  const placeOf = (page: FlatPage, { number }: PageElement): number => places.get(page)![number];
  const pages = ofOneKind(distinct);
  const nodes = pages.map((page) => nodesOf(page, (element) => placeOf(page, element)));
  const least = Math.max(2, Math.ceil(RARE * pages.length));
  splitPlaces(nodes);
  markTemplate(nodes, least);
  for (const ofPage of nodes) link(ofPage);
  return { pages, nodes, subjects: subjectsOf(nodes), least };
}

/** The value that each page's title or `<h1>` names. If few pages have one, the first heading that varies. */
function subjectsOf(nodes: readonly ComparedNode[][]): Set<ComparedNode> {
  const values = nodes.map((ofPage) => ofPage.filter(({ role }) => role === "value"));
  const named = values.map((ofPage) => ofPage[0] && subjectAmong(ofPage[0].page, ofPage));
  const withPlace = pagesWith(values, ({ place }) => place);
  const isTitle = ({ holder, place }: ComparedNode): boolean =>
    /^h\d$/.test(blockAround(holder).name) && withPlace.get(place)! >= CONSTANT * nodes.length;
  const found = named.filter((node) => node !== undefined);
  if (2 * found.length <= nodes.length) return new Set(values.flatMap((ofPage) => ofPage.find(isTitle) ?? []));
  // Where a `<title>` shortens the subject, it may repeat only the author. The other pages show the right place.
  const [{ place: usual }] = largestGroup(found, ({ place }) => place);
  return new Set(
    values.flatMap((ofPage, page) =>
      named[page]?.place === usual ? named[page] : ofPage.find(({ place }) => place === usual) ?? named[page] ?? []
    ),
  );
}

/** The pages whose subject is marked up as most have it, or all of them if no markup is usual. */
function ofOneKind(pages: FlatPage[]): FlatPage[] {
  const kindOfPage = (page: FlatPage): string | undefined =>
    subjectOf(page) && kindOf(blockAround(holderOf(subjectOf(page)!)));
  const usual = largestGroup(pages, kindOfPage);
  return usual.length > 1 && 3 * usual.length > pages.length && kindOfPage(usual[0]) ? usual : pages;
}

function nodesOf(page: FlatPage, placeOf: (element: PageElement) => unknown): ComparedNode[] {
  const isElsewhere = elsewhereTest(page);
  return textNodesOf(pageRegion(page)).filter(hasWords).flatMap((region): ComparedNode[] => {
    const holder = holderOf(region), lineage = lineageOf(holder), link = linkAround(region);
    if (lineage.length > DEEPEST || lineage.some(({ name }) => UNREAD.test(name))) return [];
    const place = `${placeOf(holder)} ${link ? linkFormOf(page, link) : ""}`,
      block = String(placeOf(blockAround(holder)));
    return [{ ...region, value: region, holder, place, block, role: isElsewhere(region) ? "elsewhere" : "value" }];
  });
}

/** For each key, how many pages have a node with it. */
function pagesWith(nodes: readonly ComparedNode[][], keyOf: (node: ComparedNode) => unknown): Map<unknown, number> {
  const counts = new Map<unknown, number>();
  for (const ofPage of nodes) {
    for (const key of new Set(ofPage.map(keyOf))) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/** Gives a line such as "ISBN 0141036141" a place of its own, if nearly every page has a line with that first word. */
function splitPlaces(nodes: readonly ComparedNode[][]): void {
  const leadOf = (node: ComparedNode): string | undefined => {
    const text = textOf(node), word = text.length <= LONGEST_LINE && text.match(/^\p{L}+(?= )/u)?.[0];
    return word ? `${node.place} ${word}` : undefined;
  };
  const withLead = pagesWith(nodes, leadOf);
  for (const shared of nodes.flatMap((ofPage) => [...Map.groupBy(ofPage, ({ place }) => place).values()])) {
    for (const node of shared.length > 1 ? shared : []) {
      const lead = leadOf(node);
      if (lead && withLead.get(lead)! >= CONSTANT * nodes.length) {
        [node.place, node.lead] = [lead, textOf(node).split(" ")[0]];
      }
    }
  }
}

function markTemplate(nodes: readonly ComparedNode[][], least: number): void {
  const labels = new Map(nodes.flat().map((node) => [node, labelOf(node)]));
  const keyOf = (node: ComparedNode): string | undefined => labels.get(node) && labelKey(labels.get(node)!.text);
  const textAt = (node: ComparedNode): string => `${node.place} ${textOf(node)}`;
  const [withLabel, withText, withPlace] = [keyOf, textAt, ({ place }: ComparedNode) => place].map((key) =>
    pagesWith(nodes, key)
  );
  for (const ofPage of nodes) {
    const byPlace = Map.groupBy(ofPage, ({ place }) => place);
    for (const [index, node] of ofPage.entries()) {
      const label = labels.get(node), count = label ? withLabel.get(keyOf(node))! : 0;
      const same = withText.get(textAt(node))!;
      const isConstant = same >= least && same >= CONSTANT * withPlace.get(node.place)!;
      // A place with one text on each page holds a value, however few different ones there are.
      const isUsual = count >= USUAL_HEADING * nodes.length && byPlace.get(node.place)!.length > 1;
      const isNamed = ofPage[index - 1]?.names?.colon && ofPage[index - 1].role === "template";
      const isLabel = label && count >= least && node.start !== subjectOf(node.page)?.start &&
        (label.colon || !isNamed && looksLikeLabel(node, isConstant || isUsual));
      if (isLabel) [node.names, node.value] = [label, { page: node.page, start: label.end, end: node.end }];
      if (isLabel ? !hasWords(node.value) : isConstant || same >= least && leadsTo(node, ofPage[index + 1])) {
        node.role = "template";
      }
      if (isLabel || node.role === "template") node.lead = undefined;
    }
  }
}

/** Whether text with no colon is marked up as a label: in a row of names and values, or as a heading that is usual. */
function looksLikeLabel(node: ComparedNode, isUsual: boolean): boolean {
  const around = lineageOf(node.holder).slice(0, 3).filter(({ start, end }) =>
    !hasWords({ page: node.page, start, end: node.start }) && !hasWords({ page: node.page, start: node.end, end })
  );
  return around.some(opensRow) && !linkAround(node) || isUsual && (around.some(isCaption) || around.some(opensPair));
}

/** Whether a node is a few bare words that lead to a marked-up value on its line, as "edited by" and "and" do. */
function leadsTo(node: ComparedNode, next?: ComparedNode): boolean {
  return !!next && next.holder !== node.holder && contains(node.holder, next) &&
    /^[^\p{L}\d]*(\p{L}+\s){0,3}\p{L}+$/u.test(textOf(node)) && /(^|\P{L})(\p{Ll}+|By)$/u.test(textOf(node)) &&
    linesOf({ ...node, end: next.end }).length === 1;
}

function opensPair({ position, parent }: PageElement): boolean {
  return position === 0 && parent!.children.length === 2;
}

/** Gives each node of a page its label and its neighbours in the template. */
function link(nodes: readonly ComparedNode[]): void {
  const isFixed = (node: ComparedNode): boolean => node.role === "template" || !!node.names || !!node.lead;
  let previous: ComparedNode | undefined, next: ComparedNode | undefined;
  for (const [index, node] of nodes.entries()) {
    const before = nodes[index - 1];
    // A heading that follows another of its kind is no value of it.
    const follows = before?.names && before.role === "template" &&
      !(/^h\d$/.test(node.holder.name) && node.place === before.place);
    if (node.names) node.label = node.role === "template" ? undefined : node.names;
    else if (follows) node.label = before.names;
    node.previous = previous;
    if (isFixed(node)) previous = node;
  }
  for (const node of nodes.toReversed()) {
    node.next = next;
    if (isFixed(node)) next = node;
  }
}

/** The nodes of a page whose values a region holds some of. */
export function nodesIn(nodes: readonly ComparedNode[], { start, end }: Region): ComparedNode[] {
  const first = firstFrom(nodes, start);
  const from = nodes[first - 1]?.end > start && hasWords({ ...nodes[first - 1], start }) ? first - 1 : first;
  return nodes.slice(from, firstFrom(nodes, end));
}

/** The node in which a region of one of the compared pages starts. */
export function nodeAt({ pages, nodes }: Comparison, region: Region): ComparedNode | undefined {
  return nodesIn(nodes[pages.indexOf(region.page)] ?? [], region)[0];
}

/** What tells one text of the template from another. */
export function wordingKey(node?: ComparedNode): string {
  return node ? labelKey(node.names?.text ?? node.lead ?? textOf(node)) : "";
}
