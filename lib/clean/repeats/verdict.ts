import type { Hash } from "../../text/hash.ts";
import { ROLES, type SentenceRole, type Setting, SIGNS } from "./setting.ts";
import { type Reading, SENTENCE_WEIGHT, SLOT } from "./template.ts";

/** What a page knows of its site. */
export interface Site {
  /** How many pages it has. */
  sitePages: number;
  /** How many of them have code or defined terms. */
  referencePages: number;
  /** The fewest pages that make a repeat there. */
  least: number;
}

/** Whether a site is a manual, or is written like one. */
export function isManual({ sitePages, referencePages }: Omit<Site, "least">): boolean {
  return referencePages >= sitePages / 2;
}

/** What is counted of each phrase. `times` and `fixed` count every occurrence, and the others each page once. */
export const COUNTS = [
  "times",
  "fixed",
  "pages",
  "isWorded",
  ...SIGNS,
  ...Object.keys(ROLES) as SentenceRole[],
] as const;

/** What the pages of a site report of one phrase, summed. */
export type Votes = Record<typeof COUNTS[number], number>;

/** One page's votes on a phrase. Where it holds the phrase again, only the occurrence counts. */
export function votesOf({ fixed, isWorded }: Reading, setting: Setting, isFirstOnPage: boolean): Partial<Votes> {
  const votes: Partial<Votes> = { times: 1, fixed: Math.round(fixed) };
  if (!isFirstOnPage) return votes;
  Object.assign(votes, { pages: 1, isWorded: Number(isWorded ?? false) });
  for (const sign of SIGNS) votes[sign] = Number(setting[sign]);
  if (setting.role) votes[setting.role] = 1;
  return votes;
}

/** A reading of a sentence as a repeat, with its setting on the page and the votes of the site. */
export interface Voted extends Reading {
  /** The same for the same phrase on every page of the site. */
  key: Hash;
  /** How this page holds it. */
  setting: Setting;
  /** How all pages hold it. */
  votes: Votes;
  /** How many of the site's sentences have its anchor, whether they fit it or not. */
  groupSize: number;
}

/** Of the readings of one sentence, the narrowest template that holds on most of its pages, or else the very words. */
export function bestReading(readings: readonly Voted[], least: number): Voted | undefined {
  const sound = readings.filter((reading) => isRepeat(reading, least));
  const most = Math.max(...sound.map(({ votes }) => votes.pages));
  const mostFixed = Math.max(...sound.map(({ fixed }) => fixed));
  const templates = sound.filter(({ phrase, isDated, fixed, votes }) =>
    (isDated || phrase.includes(SLOT)) && votes.pages >= 0.6 * most &&
    (fixed >= mostFixed / 2 || mostFixed < SENTENCE_WEIGHT)
  );
  return (templates.length > 0 ? templates : sound).sort((a, b) => a.groupSize - b.groupSize || a.key[0] - b.key[0])[0];
}

/** Whether the site's pages bear a reading out. Most sentences that start alike go on in their own ways, and do not. */
function isRepeat({ phrase, fixed, votes, groupSize, isWorded }: Voted, least: number): boolean {
  if (votes.pages < least || votes.times < 0.7 * groupSize) return false;
  // A sentence that merely starts like the others lacks some of their fixed words.
  if (Math.round(fixed) < 0.7 * votes.fixed / votes.times) return false;
  if (!phrase.includes(SLOT) || fixed >= SENTENCE_WEIGHT) return true;
  // A label with free words after it is as likely a heading, unless it stands above or below the text.
  const isAtEdge = Math.max(votes.opens, votes.closes) >= 0.8 * votes.pages;
  return !isWorded || votes.isWorded <= 0.7 * votes.pages || (isAtEdge && fixed >= 2);
}

/** Why a phrase is content that a site's pages share, judging by how most of them hold it. Boilerplate has no such reason. */
export function reasonToShare(
  { phrase, fixed, isDated, votes }: Voted,
  { sitePages, referencePages }: Site,
): string | undefined {
  const mostly = (count: number): boolean => count > votes.pages / 2;
  const share = votes.pages / sitePages;
  const roles = Object.keys(ROLES) as SentenceRole[];

  if (mostly(votes.isMostOfPage)) return "its pages say little else";
  if (mostly(roles.reduce((sum, role) => sum + votes[role], 0))) return ROLES[commonestRole(votes)!];
  if (mostly(votes.inSection)) return "it heads a section, or is the text of one";
  if (votes.amongData > 0.8 * votes.pages) return "it is among specifications";
  if (mostly(votes.isTitle)) return "it is the title of its pages";
  if (mostly(votes.isQuoted) && share <= 0.5) return "it is a quotation";
  // A forum has many dated bylines on a page. "Step 2" and "New in version 3.2" come many times too, and are content.
  const isFrequent = votes.times > 1.5 * votes.pages;
  if (isFrequent && phrase.includes(SLOT) && fixed < SENTENCE_WEIGHT && !isDated) {
    return "it numbers or labels parts of the text";
  }

  const isByline = isDated && mostly(votes.opens + votes.closes);
  const isEverywhere = share >= 0.8;
  // A manual repeats its content freely, so there only a byline or a sentence that frames nearly every page goes.
  if (isManual({ sitePages, referencePages }) || votes.inReference > 0.7 * votes.pages) {
    const isAbove = mostly(votes.opens) && (isByline ? !mostly(votes.inContent) : mostly(votes.isApart));
    const isFrame = (isAbove || mostly(votes.closes)) && !mostly(votes.underHeading) && !mostly(votes.inPassage);
    const isNotice = isByline || (fixed >= SENTENCE_WEIGHT && !isFrequent && !/[:：]$/.test(phrase));
    // Text without places was not extracted by site, so it may still have its menus.
    const isMenu = votes.inContent + votes.isApart === 0 && share >= 0.95 &&
      votes.opens + votes.closes >= 0.9 * votes.pages && !phrase.includes(SLOT);
    if (!isMenu && !(isEverywhere && isFrame && isNotice)) return "it is a manual's stock text";
  }
  if (mostly(votes.closes) || isByline) return undefined;
  const isTemplate = mostly(votes.opens) || (isEverywhere && !mostly(votes.inContent));
  if (!isTemplate && (mostly(votes.inPassage) || mostly(votes.amongMany))) return "its pages share much of their text";
  if (mostly(votes.inParagraph) && (share < 0.5 || fixed < SENTENCE_WEIGHT)) return "it is part of a paragraph";
  if (mostly(votes.inContent) && share < 0.5) return "it stands among the page's own paragraphs";
  return undefined;
}

/** Why a phrase that goes from other pages stays on this one, if it does. */
export function reasonToStay({ setting, votes, fixed, groupSize }: Voted, timesHere: number): string | undefined {
  if (setting.role) return ROLES[setting.role];
  if (groupSize > 0 && fixed < SENTENCE_WEIGHT && timesHere > 3 * (votes.times - timesHere) / votes.pages + 1) {
    return ROLES.item;
  }
  const isRare = (count: number): boolean => count <= Math.max(1, votes.pages / 10);
  const isSource = (setting.isTitle && isRare(votes.isTitle)) ||
    (setting.opens && isRare(votes.opens) && (setting.inParagraph || fixed >= 2 * SENTENCE_WEIGHT));
  return isSource ? SOURCE : undefined;
}

const SOURCE = "it is the page's own text, which the others quote";

function commonestRole(votes: Votes): SentenceRole | undefined {
  const role = (Object.keys(ROLES) as SentenceRole[]).reduce((most, role) => votes[role] > votes[most] ? role : most);
  return votes[role] > 0 ? role : undefined;
}

/** The usual reason why a phrase stays on some of the pages that hold it. */
export function usualReasonToStay(votes: Votes): string {
  const role = commonestRole(votes);
  return role ? ROLES[role] : SOURCE;
}
