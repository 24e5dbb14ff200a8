/**
 * The candidates for a page's title, given its site. What many pages' titles start or end with is the site's name, and
 * so is a heading that they all have. The page's own heading stands in the slot that follows the title from page to page.
 */
import { keyOf, wordsOf } from "../../text/letters.ts";
import { Flag } from "../scan/tags.ts";
import { type Candidate, Candidates, type Guess } from "./choice.ts";
import type { Evidence } from "./evidence.ts";
import { headingText, isLinked, LONGEST_TITLE, rankOf } from "./headings.ts";
import { markOf, type Siblings, slotOf } from "./marks.ts";
import { shareIn } from "./title.ts";
import { piecesOf } from "./title_parts.ts";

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
  rank: number;
  slot: number;
  isLikeTitle: boolean;
  /** Whether it is a link, or hidden. */
  isOdd: boolean;
}

const HEADINGS_READ = 24, MOST_HEADINGS = 6, MOST_AFFIXES = 3;
/** An affix is the site's on this share of its pages, or on this many, since a site may have several sections. */
const AFFIX_SHARE = 0.3, AFFIX_PAGES = 10;
/** The chance of a candidate that the page alone did not suggest. */
const LEAST_CHANCE = 0.03;

/** Notes the page's `h1`s, the headings that are like its title, and the first heading in each other slot. */
export function titleNotesOf({ page, declared }: Evidence, all: readonly number[], guesses: Guess[]): TitleNotes {
  const title = (declared.title ?? "").slice(0, LONGEST_TITLE), lowerCase = title.toLowerCase();
  const headings: Heading[] = [];
  for (const element of all.filter((heading, index) => index < HEADINGS_READ || rankOf(page, heading) === 1)) {
    const rank = rankOf(page, element), slot = slotOf(page, element);
    const inSlot = headings.filter((heading) => heading.slot === slot).length;
    if (inSlot > Number(rank === 1) || headings.length >= MOST_HEADINGS + (rank <= 2 ? 3 : 0)) continue;
    const value = headingText(page, element), words = wordsOf(value);
    if (words.length === 0) continue;
    const isLikeTitle = 2 * words.filter((word) => lowerCase.includes(word)).length >= words.length;
    const isOdd = isLinked(page, element) || (page.elements.flags[element] & Flag.hidden) !== 0;
    headings.push({ value, rank, slot, isLikeTitle, isOdd });
  }
  const likely = guesses.filter(({ chance }) => chance > LEAST_CHANCE).map(({ value, chance }) => ({ value, chance }));
  return { declared: title, headings, guesses: likely };
}

/** The marks that {@link titlesOnSite} asks about. */
export function titleMarks({ declared, headings, guesses }: TitleNotes): number[] {
  const { prefixes, suffixes } = affixesOf(piecesOf(declared));
  return [
    markOf("title", declared),
    ...prefixes,
    ...suffixes,
    ...guesses.map(({ value }) => textMark(value)),
    ...headings.flatMap(({ value, slot, isLikeTitle }) => [textMark(value), slot, ...isLikeTitle ? [~slot] : []]),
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

/** The declared title without the affixes that it shares with other titles, and the keys of what was cut. */
export function ownTitle(declared: string, { count, having }: Siblings): { own: string; siteNames: string[] } {
  const pieces = piecesOf(declared), { prefixes, suffixes } = affixesOf(pieces);
  // Pages with the very same title say nothing of where to cut it.
  const twins = having(markOf("title", declared));
  const isShared = (mark: number): boolean =>
    having(mark) > twins && having(mark) >= Math.min(AFFIX_SHARE * count, AFFIX_PAGES);
  let start = 2 * (prefixes.findLastIndex(isShared) + 1),
    end = pieces.length - 2 * (suffixes.findLastIndex(isShared) + 1);
  if (start >= end) {
    [start, end] = having(prefixes[0]) > having(suffixes[0]) ? [2, pieces.length] : [0, pieces.length - 2];
  }
  const siteNames = [...pieces.slice(0, start), ...pieces.slice(end)].map(keyOf).filter(Boolean);
  return { own: pieces.slice(start, end).join(""), siteNames };
}

/** The page's guesses, its headings and its own part of the declared title, with the signs that its site gives. */
export function titlesOnSite({ declared, headings, guesses }: TitleNotes, siblings: Siblings): Candidate[] {
  const { count, having } = siblings, candidates = new Candidates();
  const { own, siteNames } = ownTitle(declared, siblings), ownKey = keyOf(own), ownWords = wordsOf(own);
  const titleRecurs = having(markOf("title", declared)) / count;
  for (const { value, chance } of guesses) candidates.note(value, "guess").prior = Math.log(chance / LEAST_CHANCE);
  if (ownKey) {
    const { signs } = candidates.note(own, siteNames.length > 0 ? "title without affixes" : "title", ownKey);
    signs.set("title recurs", Math.sqrt(titleRecurs));
  }

  let isFirst = true;
  const isOwn = ({ value }: Heading): boolean => having(textMark(value)) / count < AFFIX_SHARE;
  const topRank = Math.min(...headings.filter(isOwn).map(({ rank }) => rank));
  for (const heading of headings) {
    const { value, rank, slot, isLikeTitle, isOdd } = heading, key = keyOf(value);
    const candidate = candidates.note(value, "heading", key), { signs } = candidate;
    candidate.value = value;
    if (!isOwn(heading) || signs.has("slot recurs")) continue;
    const words = wordsOf(value), slotRecurs = having(slot) / count;
    signs.set("slot recurs", slotRecurs).set(`h${Math.min(rank, 3)}`, 1);
    if (isLikeTitle) signs.set("slot follows the titles", having(~slot) / (having(slot) + 1));
    if (key === ownKey) signs.set("heading is the title", 1);
    else if (ownKey && key.includes(ownKey)) signs.set("heading holds the title", 1);
    signs.set("heading's words in title", shareIn(words, ownWords));
    signs.set("title's words in heading", shareIn(ownWords, words));
    if (isOdd) signs.set("linked or hidden", 1);
    if (rank === topRank && isFirst) signs.set("first of top rank", 1).set("first where titles recur", titleRecurs);
    isFirst &&= rank !== topRank;
  }

  for (const [key, { value, signs }] of candidates) {
    const recurs = having(textMark(value)) / count;
    signs.set(key === ownKey ? "own text recurs" : "text recurs", Math.sqrt(recurs));
    if (key === ownKey) continue;
    if (siteNames.includes(key)) signs.set("the site's name", 1);
    else if (key.includes(ownKey) && piecesOf(value).some((piece) => siteNames.includes(keyOf(piece)))) {
      signs.set("with the site's name", 1);
    } else if (ownKey.includes(key) && !signs.has("heading")) signs.set("part of the title", 1);
  }
  return [...candidates.values()];
}
