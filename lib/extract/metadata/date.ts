import { attributesOf, blockText } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";
import { dayInValue, daysIn } from "../../text/days.ts";
import type { Evidence } from "./evidence.ts";
import { distanceOf, FARTHEST, type Landmarks, startTagOf } from "./landmarks.ts";
import { isLowerCase } from "../../text/letters.ts";

const PUBLISHED_NAME = /publi(?:sh|cation)|pub[-_]?date|issued|creat(?:ed|ion)|^(?:[a-z]+[.:]|citation_)?date$/;
const MODIFIED_NAME = /modified|updated|revised/;
const PAGE_LABEL = /\n(?:Published|Posted|Last [Uu]pdated|Veröffentlicht|Publié|Publicado|发布时间)/g;
/** A time with an offset other than UTC's. */
const LOCAL_TIME = /:\d\d[+-](?!00)\d\d:?\d\d$/;
const MODIFIED_LABEL =
  /updat|modif|edited|revi[se]|aktualis|geändert|stand:|mise? à jour|actualiza|atualiza|aggiorna|bijgewerkt|обновл|更新/i;
const ABOUT_THE_PAGE = /post|publi|writ|updat|modif|edit|creat|veröffentlicht|erstellt|geändert|aktualis/i;
const OTHER_LABEL = /joined|regist|since|seit|accessed|retrieved|until|expires|deadline|born|last (?:post|visit)/i;

/** A date that the page shows. The lower its cost, the likelier it is to be the page's own. */
interface Shown {
  day: string;
  at: number;
  cost: number;
  isUpdate: boolean;
}

/** A date this close under the headline is the byline's. */
const BYLINE = 250;
/** A longer line is prose, whose dates are those of events. */
const LONGEST_LINE = 160;
const { time: TIME, abbr: ABBR } = Tag;
const DAY = 86_400_000;

/** The day of publication, in the page's own time zone. A page that shows only when it was updated has that day. */
export function dateOf(evidence: Evidence, landmarks: Landmarks): string | undefined {
  const { declared: { meta }, linked, locale, address } = evidence;
  const values = [meta.get("article:published_time"), linked.published];
  for (const [name, value] of meta) if (PUBLISHED_NAME.test(name)) values.push(value);
  const value = values.find((value) => dayInValue(value, locale)), stated = dayInValue(value, locale);
  if (stated && LOCAL_TIME.test(value!)) return stated;

  const shown = shownDays(evidence, landmarks, stated ? BYLINE : FARTHEST).sort((a, b) => a.cost - b.cost);
  if (stated) {
    const byline = shown.find(({ isUpdate }) => !isUpdate)?.day;
    if (!byline || shown.some(({ day }) => day === stated)) return stated;
    // Machines are often told the time in UTC, a day off the publisher's, or when the page was moved to its system.
    return Date.parse(byline) <= Date.parse(stated) + DAY ? byline : stated;
  }
  const inAddress = /\/((?:19|20)\d\d[-/]\d\d[-/]\d\d)(?!\d)/.exec(address?.pathname ?? "")?.[1];
  return dayInValue(inAddress, locale) ?? (isFeed(shown) ? undefined : shown[0]?.day ?? labelledDay(evidence));
}

/** Whether the nearest dates run back in time, one after another, as those of a list of articles do. */
function isFeed(shown: readonly Shown[]): boolean {
  const following = shown.filter(({ at, isUpdate }) => !isUpdate && at >= shown[0].at && at < shown[0].at + 1000);
  const days = [...new Set(following.sort((a, b) => a.at - b.at).map(({ day }) => day))];
  return days.length >= 3 && days.every((day, index) => index === 0 || day < days[index - 1]);
}

/** The day that follows "Published" or the like anywhere on the page, if there is only one. */
function labelledDay({ page: { text }, locale }: Evidence): string | undefined {
  const days = new Set<string>();
  for (const { 0: label, index } of text.matchAll(PAGE_LABEL)) {
    const [found] = daysIn(text.slice(index + label.length, index + label.length + 40), locale);
    if (found?.start < 16) days.add(found.day);
    if (days.size > 1) return undefined;
  }
  return [...days][0];
}

function shownDays({ page, locale }: Evidence, landmarks: Landmarks, farthest: number): Shown[] {
  const { elements, blocks, text } = page;
  const shown: Shown[] = [];
  const add = (day: string | undefined, at: number, markup: string, penalty: number): void => {
    // A label before an earlier date is that date's.
    const label = text.slice(Math.max(0, at - 24), at).split(/\d{4}/).at(-1)!;
    if (!day || OTHER_LABEL.test(label)) return;
    const isUpdate = MODIFIED_LABEL.test(label) || MODIFIED_NAME.test(markup) && !/publish/i.test(markup);
    const cost = distanceOf(at, landmarks) + penalty;
    if (cost <= farthest) shown.push({ day, at, cost: cost + (isUpdate ? 400 : 0), isUpdate });
  };
  for (let element = 1; element < elements.count; element++) {
    const at = elements.textStart[element], tag = elements.tag[element];
    if (tag !== TIME && tag !== ABBR || distanceOf(at, landmarks) > farthest) continue;
    const attributes = attributesOf(page, element);
    const day = daysIn(text.slice(at, Math.min(at + 80, elements.textEnd[element])), locale)[0]?.day ??
      dayInValue(attributes.get("datetime") ?? attributes.get("title"), locale);
    add(day, at, startTagOf(page, element), -50);
  }
  for (let block = 0; block < blocks.count; block++) {
    const start = blocks.start[block], length = blocks.end[block] - start;
    if (length > LONGEST_LINE || blocks.flags[block] & Flag.code || distanceOf(start, landmarks) > farthest) continue;
    const line = blockText(page, block);
    for (const found of daysIn(line, locale)) {
      // A day from before the web is that of an event, unless the line says that the text was published then.
      if (found.day < "1980" && !ABOUT_THE_PAGE.test(line.slice(0, found.start))) continue;
      if (!isSentence(line, found.start)) add(found.day, start + found.start, "", Math.max(0, length - 80) * 8);
    }
  }
  return shown;
}

/** "The bridge opened on 3 May 1998." tells of an event, and "Posted by Ann in News on 3 May 1998." of the page. */
function isSentence(line: string, dateStart: number): boolean {
  if (ABOUT_THE_PAGE.test(line.slice(0, dateStart))) return false;
  return /[.!?]$/.test(line) && line.split(" ").filter(isLowerCase).length >= 3;
}
