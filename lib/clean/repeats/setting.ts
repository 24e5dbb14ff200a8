// How one page holds a repeat: in what kind of block, and where among the text that is the page's own.
import type { Block } from "../../core/blocks.ts";
import type { Document } from "../../core/document.ts";
import type { Span } from "../../core/span.ts";
import { blocksOf } from "../../core/structure.ts";
import { overlaps } from "../spans.ts";

/** What shows a repeat to be content on one page, whatever the site's other pages say, and how `repeats()` words it. */
export const ROLES = {
  code: "it is code or a formula, or has some",
  cell: "it is in a table",
  label: "it names a part of the text",
  term: "it is a term, or explains one",
  note: "it is in a note",
  item: "it is in a list of the page's own",
  measure: "it gives a measure or a price",
  leadIn: "it leads into the page's own text",
} as const;

/** One of {@link ROLES}. */
export type SentenceRole = keyof typeof ROLES;

/** What a page reports of a repeat, for the site to judge it by. */
export const SIGNS = [
  "opens", // None of the page's own prose comes before it.
  "closes", // None comes after it.
  "inParagraph", // The page's own words go on from it in the same block.
  "inContent", // It has the same place in the template as the page's own prose.
  "isApart", // It has another place. Plain text has no places, so it shows neither sign.
  "inSection", // It is a heading like those of the page's own sections, or stands under one with nothing else.
  "underHeading", // It is a heading, or only repeats stand between it and one that is not the headline.
  "inPassage", // It is part of a long run of repeats, such as the options that two commands share.
  "amongMany", // Many other repeats stand inside the page's own text.
  "inReference", // The page has code or defined terms, as a manual's pages do.
  "amongData", // The lines round it are properties or their values.
  "isQuoted",
  "isTitle",
  "isMostOfPage", // The page is written to a formula, as release notes are, or is a copy.
] as const;

/** How a page holds a repeat. */
export type Setting = Record<typeof SIGNS[number], boolean> & { role?: SentenceRole };

/** A stretch of one block that may be a repeat. */
export interface Stretch extends Span {
  /** The index of its block. */
  block: number;
}

/** Characters of a block's own text that make it prose, and not a label or a date. */
const PROSE = 60;
/** A cell with more characters holds a paragraph, such as a forum's post, and may end in a signature. */
export const LONGEST_DATUM = 160;
/** As many sentences as a site may add to the text of a short page. */
const SLOGANS = 3;
/** More repeats than a site puts inside an article's text. */
const MANY = 10;
/** Characters of repeats in a row that are more than a site's slogans and notices come to. */
const PASSAGE = 800;

const UNITS =
  "[kmµ]?g|[kcmµn]?m|[mc]?l|L|mL|lbs?|oz|ft|inch(?:es)?|[kKMGT]i?B|[kMG]?Hz|[km]?[WV]|k?Wh|m?Ah|°[CF]?|degrees|кг|г|мм|см";
const MEASURE = new RegExp(
  `[$€£¥] ?\\d|\\d ?(?:[€£]|(?:${UNITS})(?![\\p{L}\\d.]\\S|\\p{L})|毫米|厘米|千克|公斤|克|毫升)`,
  "u",
);
const PROPERTY = /^[^:：.!?|]{1,32}(?:: |：)\S.{0,47}$/;
const SHORT_LINE = 48;

/** Plain text does not mark its headings, and these would look like "Advertisement" there. */
const SIGNPOST = new RegExp(
  "^(?:notes?|tips?|warning|caution|important|examples?|see also|abstract|summary|synopsis|overview|description|" +
    "introduction|background|methods?|results|discussion|conclusions?|references|pros|cons|verdict|ingredients|" +
    "instructions|directions|specifications|features|question|answer|problem|solution|(?:step|part|day) \\d+):?$",
  "i",
);

/** Gives the setting of each of a page's possible repeats, which are in order and apart. */
export function settingsOf(document: Document, repeats: readonly (Stretch & { isExact: boolean })[]): Setting[] {
  const { text, title } = document;
  const blocks = blocksOf(document);
  const textOf = (span: Span | undefined): string => span ? text.slice(span.start, span.end) : "";
  /** For each block, how many of its characters are in no repeat. */
  const own = blocks.map(({ start, end }) => end - start);
  for (const { block, start, end } of repeats) own[block] -= end - start + 1;
  const isOwn = (index: number): boolean => own[index] > 2;
  const isProse = blocks.map((block, index) =>
    block.kind !== "heading" && isOwn(index) &&
    (own[index] >= PROSE || block.kind === "code" || /\p{STerm}/u.test(text[block.end - 1]))
  );
  const [firstProse, lastProse] = [isProse.indexOf(true), isProse.lastIndexOf(true)];
  const contentPlaces = new Set(
    blocks.filter((block, index) => isProse[index] && block.place).map(({ place }) => place),
  );
  const inOwnList = ownLists(blocks, isOwn);
  const sections = sectionOpenings(blocks, isOwn);
  const inPassage = passages(blocks, isOwn);
  const inReference = isReference(blocks);
  const amongMany = repeats.filter(({ block }) => block >= firstProse && block < lastProse).length > MANY;
  const shareOf = (spans: readonly Span[]): number =>
    spans.reduce((sum, { start, end }) => sum + end - start + 1, 0) / text.length;
  const exact = repeats.filter(({ isExact }) => isExact);
  const [repeatedShare, exactShare] = [shareOf(repeats), shareOf(exact)];
  const isCopy = exactShare > 0.95;
  // Where templates are most of a page, they are how it says what it has to say. A slogan beside them still goes.
  const isFilledForm = repeatedShare - exactShare > 2 * (1 - repeatedShare);
  const isFormulaic = repeatedShare > 0.5 && repeats.length > SLOGANS;

  function roleOf(repeat: Stretch): SentenceRole | undefined {
    const index = repeat.block, block = blocks[index];
    const written = textOf(repeat);
    const verbatim = [block, ...block.marks].filter(({ kind }) => kind === "code" || kind === "formula");
    if (overlaps(verbatim, repeat)) return "code";
    if (block.kind === "cell" && (own[index] < LONGEST_DATUM / 2 || repeat.end < block.end)) return "cell";
    if (block.kind === "term" || block.kind === "note") return block.kind;
    if (SIGNPOST.test(written)) return "label";
    if (blocks[index - 1]?.kind === "term") return "term";
    if (inOwnList[index] && !isOwn(index) && index > firstProse) return "item";
    if (written.length < 2 * SHORT_LINE && MEASURE.test(written)) return "measure";
    const leadsOn = repeat.end === block.end && /[:：]$/.test(written) && index < blocks.length - 1;
    return leadsOn && (isOwn(index + 1) || blocks[index + 1].kind !== "paragraph") ? "leadIn" : undefined;
  }

  // The repeats that follow one directly do not make it part of the page's own paragraph.
  const ends = repeats.map(({ end }) => end);
  for (let at = repeats.length - 2; at >= 0; at--) {
    if (repeats[at + 1].block === repeats[at].block && repeats[at + 1].start <= repeats[at].end + 2) {
      ends[at] = ends[at + 1];
    }
  }
  return repeats.map((repeat, at) => {
    const index = repeat.block, block = blocks[index];
    const inParagraph = isProse[index] && ends[at] < block.end;
    return {
      role: roleOf(repeat),
      opens: index < firstProse ||
        (index === firstProse && inParagraph && repeat.start - block.start <= block.end - block.start - own[index]),
      closes: index >= lastProse && !inParagraph,
      inParagraph,
      inContent: contentPlaces.has(block.place),
      isApart: block.place !== 0 && !contentPlaces.has(block.place),
      inSection: sections[index] === "section",
      underHeading: sections[index] !== undefined,
      inPassage: inPassage[index],
      amongMany,
      inReference,
      amongData: isAmongData(text, repeat, index > firstProse, index < lastProse),
      isQuoted: block.kind === "quotation" || /^["“„«「『]|["”»」』]$/.test(textOf(repeat)),
      isTitle: title !== undefined && repeat.end - repeat.start > title.length / 2 && title.includes(textOf(repeat)),
      isMostOfPage: isCopy || (!repeat.isExact && (isFilledForm || lastProse < 0)) ||
        (isFormulaic && contentPlaces.has(block.place)),
    };
  });
}

/**
 * Whether a short line stands beside a measure or a price, or in a run of "Label: value" lines. Bylines and tags come in
 * short runs of those too, above or below the text, so there a run must be longer.
 */
function isAmongData(text: string, { start, end }: Span, hasProseAbove: boolean, hasProseBelow: boolean): boolean {
  if (end - start > 2 * SHORT_LINE) return false;
  const above = text.slice(Math.max(0, start - 8 * SHORT_LINE), start).split("\n").reverse();
  const below = text.slice(end, end + 8 * SHORT_LINE).split("\n");
  const line = above.shift() + text.slice(start, end) + below.shift();
  const isValue = (other: string): boolean => other.length <= SHORT_LINE && MEASURE.test(other);
  if (line.length <= SHORT_LINE && [...above.slice(0, 2), ...below.slice(0, 2)].some(isValue)) return true;
  const runOf = (lines: string[]): number => [...lines, ""].findIndex((other) => !PROPERTY.test(other));
  const needed = !hasProseAbove ? 4 : hasProseBelow ? 2 : 3;
  return PROPERTY.test(line) && runOf(above) + 1 + runOf(below) >= needed;
}

/** Whether a page has code or defines terms, as the pages of a manual do. */
export function isReference(blocks: readonly Block[]): boolean {
  let signs = 0;
  for (const { kind, marks, place } of blocks) {
    // Code in plain text, which has no places, is only a guess.
    if (kind === "code") signs += place === 0 ? 2 : 3;
    else if (kind === "term" || marks.some((mark) => mark.kind === "code")) signs++;
  }
  return signs >= 3;
}

/** For each block, whether it is in a list of which a third or more is the page's own. */
function ownLists(blocks: readonly Block[], isOwn: (index: number) => boolean): boolean[] {
  const isItem = ({ kind, parent }: Block): boolean => kind === "item" || parent?.kind === "item";
  return byRuns(blocks, (index) => isItem(blocks[index]), (run) => run.filter(isOwn).length >= run.length / 3);
}

/** For each block, whether it is in a long run of blocks that have nothing of the page's own. */
function passages(blocks: readonly Block[], isOwn: (index: number) => boolean): boolean[] {
  return byRuns(blocks, (index) => !isOwn(index), (run) => blocks[run.at(-1)!].end - blocks[run[0]].start >= PASSAGE);
}

/** For each block, whether it is in a run of members that passes a test. */
function byRuns(
  blocks: readonly Block[],
  isMember: (index: number) => boolean,
  test: (run: number[]) => boolean,
): boolean[] {
  const passed = blocks.map(() => false);
  let run: number[] = [];
  for (let index = 0; index <= blocks.length; index++) {
    if (index < blocks.length && isMember(index)) run.push(index);
    else if (run.length > 0) {
      passed.fill(test(run), run[0], index);
      run = [];
    }
  }
  return passed;
}

/**
 * For each heading, and each repeated block that follows it directly, what it opens. It opens a section if it leads into
 * the page's own text, or if another heading of its level and place does. "Newsletter" under an article opens a box.
 */
function sectionOpenings(
  blocks: readonly Block[],
  isOwn: (index: number) => boolean,
): ("section" | "box" | undefined)[] {
  const likeness = ({ level, place }: Block): string => `${level} ${place}`;
  const sectional = new Set<string>();
  let heading: Block | undefined;
  blocks.forEach((block, index) => {
    if (block.kind === "heading") heading = block;
    else if (heading && isOwn(index)) sectional.add(likeness(heading));
  });
  // What follows the headline is a byline as often as it is the text.
  const headline = blocks.findIndex(({ kind }, index) => kind === "heading" && index < 3 && isOwn(index));
  let opened: "section" | "box" | undefined;
  return blocks.map((block, index) => {
    if (block.kind === "heading" && index !== headline) opened = sectional.has(likeness(block)) ? "section" : "box";
    else if (isOwn(index)) opened = undefined;
    return opened;
  });
}
