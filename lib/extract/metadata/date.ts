/** Finds the day of publication, in the page's own time zone. */
import { dayInValue, daysIn } from "../../text/days.ts";
import { isLowerCase } from "../../text/letters.ts";
import { attributesOf, blockText, startTagOf } from "../scan/page.ts";
import { Tag } from "../scan/tags.ts";
import type { Evidence } from "./evidence.ts";
import { BYLINE, distanceOf, FARTHEST, type Landmarks, linesNear, LONGEST_LINE } from "./landmarks.ts";
import { isInResponse } from "./responses.ts";

const PUBLISHED_NAME = /publi(?:sh|cation)|pub[-_]?date|issued|creat(?:ed|ion)|^(?:[a-z]+[.:]|citation_)?date$/;
const MODIFIED_NAME = /modified|updated|revised/;
const PAGE_LABEL = /(?:Published|Posted|Last [Uu]pdated|Veröffentlicht|Publié|Publicado|发布时间)/y;
const DAY_IN_PATH = /\/((?:19|20)\d\d[-/]\d\d[-/]\d\d)(?!\d)/;
/** A time with an offset other than UTC's. */
const LOCAL_TIME = /:\d\d[+-](?!00)\d\d:?\d\d$/;
const MODIFIED_LABEL =
  /updat|modif|edited|revi[se]|aktualis|geändert|stand:|mise? à jour|actualiza|atualiza|aggiorna|bijgewerkt|обновл|更新/i;
const ABOUT_THE_PAGE = /^by |post|publi|writ|updat|modif|edit|creat|veröffentlicht|erstellt|geändert|aktualis/i;
const OTHER_LABEL =
  /joined|regist|since|seit|accessed|retrieved|until|expires|deadline|born|review date|last (?:post|visit)/i;

/** A day that may be the page's. */
export interface PossibleDate {
  day: string;
  /** Its wording, to compare with other pages'. An article's own date has none, since a day's news shares it. */
  written?: string;
}

/** A date that the page shows. The lower its cost, the likelier it is to be the page's own. */
interface Shown {
  day: string;
  at: number;
  element: number;
  cost: number;
  isUpdate: boolean;
  /** The line that it stands in. */
  line: string;
}

const { time: TIME, abbr: ABBR } = Tag;
const DAY = 86_400_000;
const MOST_DATES = 3;
const BEFORE_THE_WEB = "1980";

/** The days that may be the page's, the likeliest first. A page that shows only when it was updated has that day. */
export function datesOf(evidence: Evidence, landmarks: Landmarks): PossibleDate[] {
  const { page, locale, address } = evidence, stated = statedDate(evidence);
  if (stated && (LOCAL_TIME.test(stated.value) || isEchoed(stated.day, page.text, landmarks))) return [stated];
  const inAddress = !stated && dayInValue(DAY_IN_PATH.exec(address?.pathname ?? "")?.[1], locale);
  if (inAddress) return [{ day: inAddress }];

  const all = shownDays(evidence, landmarks, stated ? BYLINE : FARTHEST).sort((a, b) => a.cost - b.cost);
  if (stated && all.some(({ day }) => day === stated.day)) return [stated];
  const shown = all.slice(0, MOST_DATES).filter(({ element, at }) => !isInResponse(page, element, at, landmarks));
  const possible = ({ day, at, isUpdate, line }: Shown): PossibleDate => {
    const isByline = !isUpdate && at >= landmarks.headline && at <= landmarks.headline + BYLINE;
    const isOwn = isByline && !/version/i.test(line) || /posted|published/i.test(line);
    // The pages of one build differ in their time of day.
    return isOwn ? { day } : { day, written: day + line.replace(/\d/g, "") };
  };
  if (!stated) return shown.length === 0 ? labelledDay(evidence, landmarks) : isFeed(all) ? [] : shown.map(possible);
  const byline = shown.find(({ isUpdate }) => !isUpdate);
  if (!byline) return [stated];
  // Machines are often told the time in UTC, a day off the publisher's, or when the page was moved to its system.
  const isBylineRight = Date.parse(byline.day) <= Date.parse(stated.day) + DAY;
  return isBylineRight ? [possible(byline), stated] : [stated, possible(byline)];
}

/** The date that the page gives to machines, with the value that gives it. */
function statedDate(evidence: Evidence): PossibleDate & { value: string } | undefined {
  const { declared: { meta }, locale } = evidence;
  const ofArticle = (value: string | undefined): PossibleDate & { value: string } | undefined => {
    const day = dayInValue(value, locale);
    if (day) return { day, value: value! };
  };
  const stated = ofArticle(meta.get("article:published_time")) ?? ofArticle(evidence.linked.published);
  if (stated) return stated;
  for (const [name, value] of meta) {
    const day = PUBLISHED_NAME.test(name) && dayInValue(value, locale);
    // Generators write the day of the build in such tags.
    if (day) return { day, value, written: day < BEFORE_THE_WEB ? undefined : day };
  }
}

/** Whether a day's number stands just before its year near the headline, so that the byline need not be parsed. */
function isEchoed(day: string, text: string, { headline }: Landmarks): boolean {
  const byline = text.slice(Math.max(0, headline - BYLINE), headline + BYLINE),
    year = byline.lastIndexOf(day.slice(0, 4));
  const numbers = byline.slice(Math.max(0, year - 16), Math.max(0, year)).match(/\d+/g);
  return Number(numbers?.[0]) === Number(day.slice(8));
}

/** Whether the nearest dates run back in time, one after another, as those of a list of articles do. */
function isFeed(shown: readonly Shown[]): boolean {
  const following = shown.filter(({ at, isUpdate }) => !isUpdate && at >= shown[0].at && at < shown[0].at + 1000);
  const days = [...new Set(following.sort((a, b) => a.at - b.at).map(({ day }) => day))];
  return days.length >= 3 && days.every((day, index) => index === 0 || day < days[index - 1]);
}

/** The day that follows "Published" or the like at the start of any block, if there is only one. */
function labelledDay({ page, locale }: Evidence, landmarks: Landmarks): PossibleDate[] {
  const { text, blocks } = page;
  let only: PossibleDate & { block: number } | undefined;
  for (let block = 0; block < blocks.count; block++) {
    PAGE_LABEL.lastIndex = blocks.start[block];
    if (!PAGE_LABEL.test(text)) continue;
    const after = text.slice(PAGE_LABEL.lastIndex, PAGE_LABEL.lastIndex + 40), [found] = daysIn(after, locale);
    if (!found || found.start >= 16) continue;
    if (only && only.day !== found.day) return [];
    only ??= { day: found.day, written: after.slice(0, found.end), block };
  }
  if (!only || isInResponse(page, blocks.holder[only.block], blocks.start[only.block], landmarks)) return [];
  return [{ day: only.day, written: only.written }];
}

/** The dates in `time` elements and in short lines, within a distance of where a byline is expected. */
function shownDays({ page, locale }: Evidence, landmarks: Landmarks, farthest: number): Shown[] {
  const { elements, blocks, text } = page, shown: Shown[] = [];
  const add = (day: string | undefined, at: number, element: number, line: string, penalty: number): void => {
    const cost = distanceOf(at, landmarks) + penalty;
    if (!day || cost > farthest) return;
    // A label before an earlier date is that date's.
    const label = text.slice(Math.max(0, at - 24), at).split(/\d{4}/).at(-1)!;
    if (OTHER_LABEL.test(label)) return;
    const markup = penalty < 0 ? startTagOf(page, element) : "";
    const isUpdate = MODIFIED_LABEL.test(label) || MODIFIED_NAME.test(markup) && !/publish/i.test(markup);
    shown.push({ day, at, element, cost: cost + (isUpdate ? 400 : 0), isUpdate, line });
  };
  for (let element = 1; element < elements.count; element++) {
    const at = elements.textStart[element], tag = elements.tag[element];
    if (tag !== TIME && tag !== ABBR || distanceOf(at, landmarks) > farthest) continue;
    const line = text.slice(at, Math.min(at + 80, elements.textEnd[element]));
    const day = daysIn(line, locale)[0]?.day ?? dayInAttributes(attributesOf(page, element), locale);
    add(day, at, element, line, -50);
  }
  for (const block of linesNear(page, landmarks, farthest)) {
    const line = blockText(page, block), lengthPenalty = Math.max(0, line.length - 80) * 8;
    for (const { day, start, end } of daysIn(line, locale)) {
      const isDateline = end - start === line.length && distanceOf(blocks.start[block], landmarks) < LONGEST_LINE;
      if (!isDateline && !ABOUT_THE_PAGE.test(line.slice(0, start)) && isEvent(line, day)) continue;
      add(day, blocks.start[block] + start, blocks.holder[block], line, lengthPenalty);
    }
  }
  return shown;
}

function dayInAttributes(attributes: ReadonlyMap<string, string>, locale: string): string | undefined {
  return dayInValue(attributes.get("datetime") ?? attributes.get("title"), locale);
}

/** An unlabelled date is an event's if it is from before the web, or in a sentence: "The pier opened on 3 May 1998." */
function isEvent(line: string, day: string): boolean {
  return day < BEFORE_THE_WEB || /[.!?]$/.test(line) && line.split(" ").filter(isLowerCase).length >= 3;
}
