/**
 * The candidates for a page's title, given its site. What many pages' titles start or end with is the site's name, and
 * so is a heading that they all have. The page's own heading stands in the slot that follows the title from page to page.
 */
import type { Span } from "../../core/span.ts";
import { keyOf, tidy, wordsOf } from "../../text/letters.ts";
import { blockText, type ScannedPage } from "../scan/page.ts";
import { Flag } from "../scan/tags.ts";
import { Candidates, type FieldCandidate, type Guess } from "./choice.ts";
import type { Evidence } from "./evidence.ts";
import { headingText, isAside, isLinked, LONGEST_TITLE, rankOf } from "./headings.ts";
import { isSiteWide, markOf, type Siblings, slotOf } from "./marks.ts";
import { shareIn } from "./title.ts";
import { piecesOf, SEPARATOR } from "./title_parts.ts";

/** What is kept of a page until its site's marks are counted. */
export interface TitleNotes {
  /** The text of its `title` element. */
  declared: string;
  headings: Heading[];
  /** What the page alone suggests. */
  guesses: Guess[];
}

interface Heading {
  value: string;
  /** From 1 for `h1`. It is 0 for a plain block, which then outranks the headings of the sections below it. */
  rank: number;
  slot: number;
  isLikeTitle: boolean;
  /** The signs that it is a menu's or a section's heading, which the page alone can give. */
  signs: string[];
}

const SEVERAL = "one of several in its slot";
const HEADINGS_READ = 24, MOST_HEADINGS = 6, MOST_AFFIXES = 3;
/** A text on this share of the pages is the site's. So is an affix on this many, since each section may have its own. */
const SITE_SHARE = 0.3, SITE_PAGES = 10;
/** The chance of a candidate that the page alone did not suggest. */
const LEAST_CHANCE = 0.03;
/** How much the page's own log odds count. The manuals that the weights are fitted to would make this too little. */
const PRIOR_WEIGHT = 0.8;

/** Notes the first heading in each slot, and the second `h1`. */
export function titleNotesOf(
  { page, declared }: Evidence,
  all: readonly number[],
  guesses: readonly Guess[],
  prose: Span,
): TitleNotes {
  const title = (declared.title ?? "").slice(0, LONGEST_TITLE), lowerCase = title.toLowerCase();
  const read = all.filter((heading, index) => index < HEADINGS_READ || rankOf(page, heading) === 1);
  const headings: Heading[] = blocksInTitle(page, title, prose).map((block) => {
    const slot = slotOf(page, page.blocks.element[block]);
    return { value: tidy(blockText(page, block)), rank: 0, slot, isLikeTitle: true, signs: [] };
  });
  for (const [slot, elements] of Map.groupBy(read, (heading) => slotOf(page, heading))) {
    const rank = rankOf(page, elements[0]);
    const isInProse = page.elements.textStart[elements[0]] > prose.start + 100;
    if (rank > 1 && isInProse && elements.length > 1) continue;
    if (headings.length >= MOST_HEADINGS + (rank <= 2 ? 3 : 0)) continue;
    for (const element of elements.slice(0, rank === 1 ? 2 : 1)) {
      const value = headingText(page, element), words = wordsOf(value), signs: string[] = [];
      if (value === "") continue;
      if (elements.length > 1) signs.push(SEVERAL);
      if (isLinked(page, element)) signs.push("link");
      if (isAside(page, element)) signs.push("aside");
      if (isInProse) signs.push("inside the prose");
      const isLikeTitle = 2 * words.filter((word) => lowerCase.includes(word)).length >= words.length;
      headings.push({ value, rank, slot, isLikeTitle, signs });
    }
  }
  const likely = guesses.filter(({ chance }) => chance > LEAST_CHANCE).map(({ value, chance }) => ({ value, chance }));
  return { declared: title, headings, guesses: likely };
}

/** Some sites set a page's heading in a `div`. These are the last blocks above the prose that the title also has. */
function blocksInTitle(page: ScannedPage, title: string, prose: Span): number[] {
  const { start, end, flags, count } = page.blocks, found: number[] = [];
  for (let block = 0; block < count && start[block] <= prose.start; block++) {
    const length = end[block] - start[block];
    if (flags[block] & (Flag.link | Flag.heading | Flag.item) || length > title.length || 3 * length < title.length) {
      continue;
    }
    if (title.includes(blockText(page, block))) found.push(block);
  }
  return found.slice(-2);
}

/** The marks that {@link titlesOnSite} asks about. */
export function titleMarks({ declared, headings, guesses }: TitleNotes): number[] {
  const { prefixes, suffixes } = affixesOf(piecesOf(declared));
  return [
    markOf("title", declared),
    ...prefixes,
    ...suffixes,
    ...guesses.map(({ value }) => textMark(value)),
    ...headings.flatMap(({ value, slot, isLikeTitle }) => [textMark(value), slot, isLikeTitle ? ~slot : slot]),
  ];
}

function textMark(value: string): number {
  return markOf("text", value);
}

/** The marks of a title's first piece, first two pieces and so on, and the same from its end. */
function affixesOf(pieces: readonly string[]): { prefixes: number[]; suffixes: number[] } {
  const prefixes: number[] = [], suffixes: number[] = [];
  for (let length = 2; length < pieces.length && prefixes.length < MOST_AFFIXES; length += 2) {
    prefixes.push(markOf("prefix", pieces.slice(0, length).join("")));
    suffixes.push(markOf("suffix", pieces.slice(-length).join("")));
  }
  return { prefixes, suffixes };
}

/** The declared title without the affixes that it shares with other titles, and the pieces that were cut. */
export function ownTitle(declared: string, { count, having }: Siblings): { own: string; siteNames: string[] } {
  const pieces = piecesOf(declared), { prefixes, suffixes } = affixesOf(pieces);
  // Pages with the very same title say nothing of where to cut it.
  const twins = having(markOf("title", declared));
  const isShared = (mark: number): boolean =>
    having(mark) > twins && having(mark) >= Math.min(SITE_SHARE * count, SITE_PAGES);
  let start = 2 * (prefixes.findLastIndex(isShared) + 1);
  let end = pieces.length - 2 * (suffixes.findLastIndex(isShared) + 1);
  // A section's front page has nothing else, so it keeps the rarer end.
  if (start >= end) [start, end] = having(prefixes[0]) > having(suffixes[0]) ? [end, pieces.length] : [0, start - 1];
  const cut = [...pieces.slice(0, start), ...pieces.slice(end)];
  return { own: pieces.slice(start, end).join(""), siteNames: cut.map(keyOf).filter(Boolean) };
}

/** The page's guesses, its headings and its own part of the declared title, with the signs that its site gives. */
export function titlesOnSite({ declared, headings, guesses }: TitleNotes, siblings: Siblings): FieldCandidate[] {
  const { count, having } = siblings, candidates = new Candidates();
  const { own, siteNames } = ownTitle(declared, siblings), ownKey = keyOf(own), ownWords = wordsOf(own);
  const titleMark = markOf("title", declared), hasOwnTitle = own !== "" && !isSiteWide(titleMark, siblings, SITE_SHARE);
  const isOwn = ({ value }: Guess | Heading): boolean =>
    hasOwnTitle && keyOf(value) === ownKey ||
    !isSiteWide(textMark(value), siblings, SITE_SHARE) && !siteNames.includes(keyOf(value));

  for (const { value, chance } of guesses.filter(isOwn)) {
    const hasSiteName = declared.includes(value) && value.length > own.length && value.includes(own);
    const candidate = candidates.note(hasSiteName ? own : value, "guess");
    candidate.prior ??= PRIOR_WEIGHT * Math.log(chance / LEAST_CHANCE);
    if (value.length < own.length && own.includes(value)) candidate.signs.set("part of the title", 1);
  }
  if (hasOwnTitle) {
    const { signs } = candidates.note(own, siteNames.length > 0 ? "title without affixes" : "title", ownKey);
    signs.set("title recurs", Math.sqrt(having(titleMark) / count));
    if (SEPARATOR.test(own)) signs.set("title has parts", 1);
  }
  const ownHeadings = inOrderOfRank(headings.filter(isOwn), ownKey), first = ownHeadings[0];
  for (const heading of ownHeadings) {
    const { value, rank, slot, isLikeTitle } = heading, key = keyOf(value), words = wordsOf(value);
    if (candidates.get(key)?.signs.has("heading")) continue;
    const { signs } = Object.assign(candidates.note(value, "heading", key), { value });
    signs.set(`h${Math.min(rank, 3)}`, 1).set("slot recurs", having(slot) / count);
    if (heading === first) signs.set(hasOwnTitle ? "first of top rank" : "first of top rank, and no title", 1);
    if (rank > first.rank) signs.set("below top rank", 1);
    for (const sign of heading.signs) signs.set(sign, 1);
    if (key !== ownKey) signs.set("text recurs", Math.sqrt(having(textMark(value)) / count));
    if (!hasOwnTitle) continue;
    if (isLikeTitle) signs.set("slot follows the titles", having(~slot) / (having(slot) + 1));
    signs.set(key === ownKey ? "is the title" : key.includes(ownKey) ? "holds the title" : "differs from title", 1);
    signs.set("words in title", shareIn(words, ownWords)).set("title's words in it", shareIn(ownWords, words));
  }
  return [...candidates.values()];
}

/** Plain blocks go first if they open the page's own title, and are left out if a real heading does their job. */
function inOrderOfRank(headings: readonly Heading[], ownKey: string): Heading[] {
  const isHeadline = ({ value, rank, isLikeTitle, signs }: Heading): boolean =>
    rank === 1 && isLikeTitle && !signs.includes(SEVERAL) || rank > 0 && rank < 3 && keyOf(value).includes(ownKey);
  const needsBlock = !headings.some(isHeadline);
  return headings.filter(({ value, rank }) => rank > 0 || needsBlock && ownKey.startsWith(keyOf(value)))
    .sort((a, b) => a.rank - b.rank);
}
