// What comparing a site's pages says of each text on them: whether it is template, a label, or a value.
import { learnTemplate } from "../../extract/site/template.ts";
import { elsewhereTest, holderOf, linkAround, linkFormOf, subjectOf } from "./boxes.ts";
import { isCaption, type Label, labelKey, labelOf, opensRow } from "./labels.ts";
import { kindOf } from "./names.ts";
import { blockAround, type Element, firstFrom, type FlatPage, lineageOf } from "./page.ts";
import { contains, hasWords, linesOf, pageRegion, type Region, textNodesOf, textOf } from "./region.ts";

/** One text node of a page, and its part in the template. */
export interface SiteText extends Region {
  /** The node without any label that it starts with. */
  value: Region;
  holder: Element;
  /** Its place in the template. Links to different kinds of page are in different places. */
  place: string;
  /** The place of the block that it stands in. */
  block: string;
  role: "template" | "value" | "elsewhere";
  /** The label that it is. */
  names?: Label;
  /** The label of which it is the value, or the start of the value. */
  label?: Label;
  /** The nearest texts of the template before and after it. */
  previous?: SiteText;
  next?: SiteText;
}

/** A site's pages, compared. */
export interface Comparison {
  pages: FlatPage[];
  /** Each page's pieces, in order. */
  pieces: SiteText[][];
  /** The piece that names each page's subject. */
  subjects: Set<SiteText>;
  /** The fewest pages that a field must be on. */
  least: number;
}

/** A text is template if it is on this share of the pages that have any text in its place. */
export const CONSTANT = 0.9;
/** A field or a label on a smaller share of the pages is passed over. */
const RARE = 0.05;
/** A heading is a label if this share of the pages have it. */
const USUAL_HEADING = 0.3;
const UNREAD = /^(head|title|button|select|textarea|noscript|template|svg|iframe)$/;
/** Text that is nested deeper than this is passed over, which bounds the work for each text. */
const DEEPEST = 200;

/** Compares a site's pages. Copies count once, and pages of another kind than most, such as lists, are left out. */
export function compare(given: readonly FlatPage[]): Comparison {
  const distinct = [...new Map(given.filter(({ scanned }) => scanned).map((page) => [page.stream, page])).values()];
  const template = learnTemplate(distinct.map(({ scanned }) => scanned!));
  const places = new Map(distinct.map((page) => [page, template.placesOf(page.scanned!)]));
  const placeOf = (page: FlatPage, { number }: Element): number => places.get(page)![number];
  const pages = ofOneKind(distinct, (page) => {
    const subject = subjectOf(page);
    return subject && kindOf(blockAround(holderOf(subject)));
  });
  const pieces = pages.map((page) => piecesOf(page, (element) => placeOf(page, element)));
  const least = Math.max(2, Math.ceil(RARE * pages.length));
  markTemplate(pieces, least);
  for (const ofPage of pieces) link(ofPage);
  return { pages, pieces, subjects: subjectsOf(pieces), least };
}

/** What each page's title or `<h1>` names, if that varies. Otherwise the first heading that varies on most pages. */
function subjectsOf(pieces: readonly SiteText[][]): Set<SiteText> {
  const values = pieces.map((ofPage) => ofPage.filter(({ role }) => role === "value"));
  const named = values.flatMap((ofPage) => ofPage.find(({ page, start }) => start === subjectOf(page)?.start) ?? []);
  if (2 * named.length > pieces.length) return new Set(named);
  const withPlace = pagesWith(values, ({ place }) => place);
  const isTitle = ({ holder, place }: SiteText): boolean =>
    /^h\d$/.test(blockAround(holder).name) && withPlace.get(place)! >= CONSTANT * pieces.length;
  return new Set(values.flatMap((ofPage) => ofPage.find(isTitle) ?? []));
}

/** The pages whose subject is marked up as most have it. */
function ofOneKind(pages: FlatPage[], kindOfPage: (page: FlatPage) => unknown): FlatPage[] {
  const groups = Map.groupBy(pages, kindOfPage);
  const [[kind, largest] = []] = [...groups].sort((a, b) => b[1].length - a[1].length);
  return kind !== undefined && largest!.length > 1 && 3 * largest!.length > pages.length ? largest! : pages;
}

function piecesOf(page: FlatPage, placeOf: (element: Element) => unknown): SiteText[] {
  const isElsewhere = elsewhereTest(page);
  return textNodesOf(pageRegion(page)).filter(hasWords).flatMap((node): SiteText[] => {
    const holder = holderOf(node), lineage = lineageOf(holder), link = linkAround(node);
    if (lineage.length > DEEPEST || lineage.some(({ name }) => UNREAD.test(name))) return [];
    const place = `${placeOf(holder)} ${link ? linkFormOf(page, link) : ""}`,
      block = String(placeOf(blockAround(holder)));
    return [{ ...node, value: node, holder, place, block, role: isElsewhere(node) ? "elsewhere" : "value" }];
  });
}

/** For each key, how many pages have a piece with it. */
function pagesWith(pieces: readonly SiteText[][], keyOf: (piece: SiteText) => unknown): Map<unknown, number> {
  const counts = new Map<unknown, number>();
  for (const ofPage of pieces) {
    for (const key of new Set(ofPage.map(keyOf))) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

function markTemplate(pieces: readonly SiteText[][], least: number): void {
  const labels = new Map(pieces.flat().map((piece) => [piece, labelOf(piece)]));
  const keyOf = (piece: SiteText): string | undefined => labels.get(piece) && labelKey(labels.get(piece)!.text);
  const textAt = (piece: SiteText): string => `${piece.place} ${textOf(piece)}`;
  const [withLabel, withText, withPlace] = [keyOf, textAt, ({ place }: SiteText) => place].map((key) =>
    pagesWith(pieces, key)
  );
  for (const ofPage of pieces) {
    const byPlace = Map.groupBy(ofPage, ({ place }) => place);
    for (const [index, piece] of ofPage.entries()) {
      const label = labels.get(piece), count = label ? withLabel.get(keyOf(piece))! : 0;
      const same = withText.get(textAt(piece))!;
      const isConstant = same >= least && same >= CONSTANT * withPlace.get(piece.place)!;
      // A place with one text on each page holds a value, however few different ones there are.
      const isUsual = count >= USUAL_HEADING * pieces.length && byPlace.get(piece.place)!.length > 1;
      const isNamed = ofPage[index - 1]?.names?.colon && ofPage[index - 1].role === "template";
      const isLabel = label && count >= least && piece.start !== subjectOf(piece.page)?.start &&
        (label.colon || !isNamed && looksLikeLabel(piece, isConstant || isUsual));
      if (isLabel) [piece.names, piece.value] = [label, { page: piece.page, start: label.end, end: piece.end }];
      if (isLabel ? !hasWords(piece.value) : isConstant || same >= least && leadsTo(piece, ofPage[index + 1])) {
        piece.role = "template";
      }
    }
  }
}

/** Whether text with no colon is marked up as a label: in a row of names and values, or as a heading that is usual. */
function looksLikeLabel(piece: SiteText, isUsual: boolean): boolean {
  const around = lineageOf(piece.holder).slice(0, 3).filter(({ start, end }) =>
    !hasWords({ page: piece.page, start, end: piece.start }) && !hasWords({ page: piece.page, start: piece.end, end })
  );
  return around.some(opensRow) && !linkAround(piece) || isUsual && (around.some(isCaption) || around.some(opensPair));
}

/** Whether a piece is a few bare words that lead to a marked-up value on its line, as "edited by" and "and" do. */
function leadsTo(piece: SiteText, next?: SiteText): boolean {
  return !!next && next.holder !== piece.holder && contains(piece.holder, next) &&
    /^[^\p{L}\d]*(\p{L}+\s){0,3}\p{L}+$/u.test(textOf(piece)) && /(^|\P{L})(\p{Ll}+|By)$/u.test(textOf(piece)) &&
    linesOf({ ...piece, end: next.end }).length === 1;
}

function opensPair({ position, parent }: Element): boolean {
  return position === 0 && parent!.children.length === 2;
}

/** Gives each piece of a page its label and its neighbours in the template. */
function link(pieces: readonly SiteText[]): void {
  const isFixed = (piece: SiteText): boolean => piece.role === "template" || !!piece.names;
  let previous: SiteText | undefined, next: SiteText | undefined;
  for (const [index, piece] of pieces.entries()) {
    const before = pieces[index - 1];
    // A heading that follows another of its kind is no value of it.
    const follows = before?.names && before.role === "template" &&
      !(/^h\d$/.test(piece.holder.name) && piece.place === before.place);
    if (piece.names) piece.label = piece.role === "template" ? undefined : piece.names;
    else if (follows) piece.label = before.names;
    piece.previous = previous;
    if (isFixed(piece)) previous = piece;
  }
  for (const piece of pieces.toReversed()) {
    piece.next = next;
    if (isFixed(piece)) next = piece;
  }
}

/** The pieces of a page whose values a region holds some of. */
export function piecesIn(pieces: readonly SiteText[], { start, end }: Region): SiteText[] {
  const first = firstFrom(pieces, start);
  const from = pieces[first - 1]?.end > start && hasWords({ ...pieces[first - 1], start }) ? first - 1 : first;
  return pieces.slice(from, firstFrom(pieces, end));
}

/** The piece in which a region of one of the compared pages starts. */
export function pieceAt({ pages, pieces }: Comparison, region: Region): SiteText | undefined {
  return piecesIn(pieces[pages.indexOf(region.page)] ?? [], region)[0];
}

/** What tells one text of the template from another. */
export function wordingKey(piece?: SiteText): string {
  return piece ? labelKey(piece.names?.text ?? textOf(piece)) : "";
}
