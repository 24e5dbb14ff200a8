/** Finds the places near a page's headline and prose where it may name its author. */
import { attributeAt, blockText, elementText, type ScannedPage, startTagOf, tagName } from "../scan/page.ts";
import { Tag } from "../scan/tags.ts";
import type { Evidence } from "./evidence.ts";
import { distanceOf, type Landmarks, LONGEST_LINE } from "./landmarks.ts";
import { AND, isPerson, labelIn } from "./names.ts";

/** A name as the page shows it: what marks it as an author's, and where it is. */
export interface Mention {
  text: string;
  sign: string;
  element: number;
  at: number;
  /** Whether it joins several names that are each marked. */
  isList?: boolean;
}

const MARKED =
  /author(?!i[zst])|byline|autor|auteur|writer|user|member|creator|poster|contributor|profil|\/(?:u|people|staff|team|by)\//i;
const LANDMARK_TAGS = [Tag.article, Tag.aside, Tag.footer, Tag.form, Tag.header, Tag.li, Tag.main, Tag.nav];

/** The mentions in these short blocks, the nearest to the headline first. */
export function mentionsIn(evidence: Evidence, lines: readonly number[], landmarks: Landmarks): Mention[] {
  const marked = markedElements(evidence.page, lines);
  return [...listsOf(evidence.page, marked), ...marked, ...labelledLines(evidence, lines, landmarks)]
    .sort((a, b) => distanceOf(a.at, landmarks) - distanceOf(b.at, landmarks));
}

/** Short elements whose start tag speaks of an author, in a class, a link's address or any other attribute. */
function markedElements(page: ScannedPage, lines: readonly number[]): Mention[] {
  const { blocks, elements: { tag, textStart, textEnd, attributeCount, count } } = page, mentions: Mention[] = [];
  for (let element = 1, line = 0; element < count; element++) {
    const at = textStart[element], length = textEnd[element] - at;
    if (length < 2 || length > LONGEST_LINE || attributeCount[element] === 0) continue;
    while (line < lines.length && blocks.end[lines[line]] <= at) line++;
    if (line === lines.length) break;
    if (at + 1 < blocks.start[lines[line]]) continue;
    const word = MARKED.exec(startTagOf(page, element))?.[0].toLowerCase();
    if (!word) continue;
    const sign = `${tag[element] === Tag.a ? "link" : "element"} ${word}`;
    mentions.push({ text: elementText(page, element), sign, element, at });
  }
  return mentions;
}

/** Joins the names of people that are marked alike, and stand side by side or with a comma or "and" between them. */
function listsOf(page: ScannedPage, marked: readonly Mention[]): Mention[] {
  const { textEnd, classAt, tag } = page.elements, lists: Mention[] = [];
  const people = marked.filter(({ text }) => isPerson(text));
  if (people.every(({ text }) => text === people[0].text)) return lists;
  const markupOf = ({ element }: Mention): string => tag[element] + attributeAt(page, classAt[element]);
  for (const alike of Map.groupBy(people, markupOf).values()) {
    let list = { ...alike[0] };
    for (let next = 1; next < alike.length; next++) {
      const { text, at } = alike[next], gap = page.text.slice(textEnd[alike[next - 1].element], at).trim();
      const and = AND.exec(` ${gap} `.replace(" ,", ","))?.[0];
      if (gap.length > (and?.trim().length ?? 1)) list = { ...alike[next] };
      else if (!list.text.includes(text)) {
        if (!list.isList) lists.push(list);
        Object.assign(list, { text: list.text + (and ?? ", ") + text, isList: true });
      }
    }
  }
  return lists;
}

/** Lines that introduce an author in words, and bare names beside a date under the headline. */
function labelledLines({ page, locale }: Evidence, lines: readonly number[], { headline }: Landmarks): Mention[] {
  const { blocks, elements } = page, mentions: Mention[] = [];
  const isHeader = (block: number): boolean => elements.tag[blocks.element[block]] === Tag.th;
  for (const block of lines) {
    const at = blocks.start[block], element = blocks.holder[block];
    const text = blockText(page, block), label = labelIn(text, locale);
    // In a row of column headers, "Started by" is followed by another header.
    if (label && !(isHeader(block) && isHeader(block + 1))) {
      const after = label.end, isAlone = after === text.length && block + 1 < blocks.count;
      const sign = label.start > 0 ? "inner label" : text.slice(0, after).trim().includes(" ") ? "long label" : "label";
      const name = isAlone ? blockText(page, block + 1) : text.slice(after);
      mentions.push({ text: name, sign, element, at: at + after + Number(isAlone) });
    } else if (at >= headline && at < headline + 300 && isPerson(text) && isBesideDate(page, at, text)) {
      mentions.push({ text, sign: "bare name", element, at });
    }
  }
  return mentions;
}

function isBesideDate(page: ScannedPage, at: number, text: string): boolean {
  const around = page.text.slice(Math.max(0, at - 40), at + text.length + 70);
  return /\d(?:st|nd|rd|th)?[,./] ?(?:19|20)\d\d|\d\.? \S{3,10} 20\d\d|\d:\d\d|20\d\d-\d| ago/.test(around);
}

/** Signs from the words before a mention, and from the tags and class names round it. */
export function surroundings(page: ScannedPage, { text, element, at }: Mention): string[] {
  const { parent, classAt, tag } = page.elements;
  const before = page.text.slice(Math.max(0, at - 24), at).toLowerCase();
  const signs = (before.match(/[a-zà-ÿ]+/g) ?? []).slice(-2).map((word) => `after ${word}`);
  if (isBesideDate(page, at, text)) signs.push("beside a date");
  for (let outer = element, level = 0; outer > 0 && level < 12; outer = parent[outer], level++) {
    if (LANDMARK_TAGS.includes(tag[outer])) signs.push(`inside ${tagName(page, outer)}`);
    if (level > 3 || classAt[outer] === 0) continue;
    const names = attributeAt(page, classAt[outer]).slice(0, 80).toLowerCase();
    for (const word of names.match(/[a-z]{4,}/g) ?? []) signs.push(`class ${word}`);
  }
  return signs;
}
