/** The candidates for a page's author: the names that it declares, and those that it shows where a byline may be. */
import { keyOf } from "../../text/letters.ts";
import { Candidates, type FieldCandidate, undisputed } from "./choice.ts";
import type { Evidence } from "./evidence.ts";
import { BYLINE, FARTHEST, type Landmarks, linesNear } from "./landmarks.ts";
import { type Mention, mentionsIn, surroundings } from "./mentions.ts";
import { endsInOtherCredit, isPerson, labelIn, nameIn, peopleIn, shapeOf } from "./names.ts";
import { isInResponse } from "./responses.ts";

/** A possible author, or several. One that the page shows has the element where it first does. */
export interface Author extends FieldCandidate {
  element?: number;
  /** Whether it is surely several names, and not one name and a job or an agency. */
  isList?: boolean;
}

const META_NAMES = ["parsely-author", "sailthru.author", "dc.creator", "dcterms.creator", "citation_author", "byl"];
/** Only so many mentions are read, and so many names weighed, the nearest to the headline first. */
const MOST_MENTIONS = 12, MOST_NAMES = 3;

/** Every candidate, with its signs. */
export function authorCandidates(evidence: Evidence, landmarks: Landmarks): Author[] {
  const { page: { text }, declared: { meta } } = evidence, { headline } = landmarks;
  const nearHeadline = text.slice(Math.max(0, headline - 300), headline + 800);
  const candidates = statedAuthors(evidence);
  for (const { value, signs } of candidates.values()) {
    // Most articles declare one person and show that name, and then the byline needs no reading.
    if (candidates.size === 1 && isSoleAuthor(value, nearHeadline)) return [undisputed(value)];
    if (nearHeadline.includes(value)) signs.set("stated and shown", 1);
  }
  noteMentions(candidates, evidence, landmarks);
  foldIntoLists(candidates);

  const isArticle = meta.get("og:type") === "article" || meta.has("article:published_time");
  for (const [key, { value, signs, isList }] of candidates) {
    signs.set(isArticle ? "on article" : "on other", 1).set(`shape ${isList ? "person" : shapeOf(value)}`, 1);
    if (isList) signs.set("list", 1);
    for (const word of value.toLowerCase().split(" ", 4)) signs.set(`name ${word}`, 1);
    if (evidence.isSiteName(key)) signs.set("site name", 1);
    for (const [otherKey, other] of candidates) {
      if (otherKey === key) continue;
      if (otherKey.includes(key)) signs.set(`part of ${shapeOf(other.value)}`, 1);
      else if (key.includes(otherKey)) signs.set(`${shapeOf(value)} round another`, 1);
    }
  }
  return [...candidates.values()];
}

/** Whether a text shows this person's name, with no sign of another beside it. */
function isSoleAuthor(name: string, text: string): boolean {
  const at = isPerson(name) ? text.indexOf(name) : -1;
  return at >= 0 && !/(?:,|&|\b(?:and|und|et|y|e))\s?$/.test(text.slice(Math.max(0, at - 6), at)) &&
    !/^\s?(?:[,;&]|(?:and|und|et|y|e)\s)/.test(text.slice(at + name.length));
}

/** "Ann Lee, Bo Chen" and "Ann Lee and Bo Chen" have one key. */
function keyOfNames(names: string): string {
  return keyOf(peopleIn(names).join(""));
}

function statedAuthors({ declared: { meta }, linked, locale }: Evidence): Candidates<Author> {
  const candidates = new Candidates<Author>(), cardLabel = meta.get("twitter:label1")?.slice(0, 50);
  const stated = {
    "linked": [...new Set(linked.authors)].join(", "),
    "meta author": meta.get("author"),
    "meta article": meta.get("article:author"),
    "meta other": META_NAMES.map((name) => meta.get(name)).find(Boolean),
    "meta card": cardLabel && labelIn(cardLabel, locale) && meta.get("twitter:data1"),
  };
  for (const [sign, written] of Object.entries(stated)) {
    const name = written && nameIn(written, locale);
    if (!name) continue;
    const candidate = candidates.note(name, sign, keyOfNames(name));
    candidate.signs.set("stated", 1);
    candidate.isList = shapeOf(name) === "people";
  }
  return candidates;
}

function noteMentions(
  candidates: Candidates<Author>,
  evidence: Evidence,
  landmarks: Landmarks,
): void {
  // A name far from the headline would lose to a declared one.
  const { page, locale } = evidence, lines = linesNear(page, landmarks, candidates.size > 0 ? 2 * BYLINE : FARTHEST);
  const isSomeoneElse = ({ element, at }: Mention): boolean =>
    endsInOtherCredit(page.text.slice(Math.max(0, at - 30), at)) || isInResponse(page, element, at, landmarks);
  let shown = 0, name: string | undefined, lastText = "";
  for (const mention of mentionsIn(evidence, lines, landmarks).slice(0, MOST_MENTIONS)) {
    // Nested elements mention the same text.
    if (mention.text !== lastText) name = nameIn(lastText = mention.text, locale);
    if (!name) continue;
    const key = keyOfNames(name), isNew = candidates.get(key)?.element === undefined;
    if (isNew && shown >= MOST_NAMES) break;
    if (isNew && isSomeoneElse(mention)) continue;
    const candidate = candidates.note(name, mention.sign, key), { signs } = candidate;
    if (!isNew) continue;
    candidate.element = mention.element;
    // What follows a comma may be the author's paper.
    candidate.isList ||= mention.isList ||
      shapeOf(name) === "people" && !peopleIn(name).some((one) => /^The /.test(one) || evidence.isSiteName(keyOf(one)));
    if (candidate.isList) candidate.value = name;
    signs.set(`shown as number ${++shown}`, 1).set(placeOf(mention.at, landmarks), 1);
    for (const sign of surroundings(page, mention)) signs.set(sign, 1);
  }
}

/** What speaks for one of several authors speaks for them all. */
function foldIntoLists(candidates: Candidates<Author>): void {
  for (const [listKey, list] of candidates) {
    if (!list.isList) continue;
    for (const [key, { signs }] of candidates) {
      if (key === listKey || !listKey.includes(key)) continue;
      for (const sign of signs.keys()) if (!sign.startsWith("shown as")) list.signs.set(sign, 1);
      candidates.delete(key);
    }
  }
}

function placeOf(at: number, { headline, start, end }: Landmarks): string {
  if (at >= headline && at < headline + 1000) {
    return `under the headline by ${Math.floor(Math.log10(at - headline + 10) * 2)}`;
  }
  if (at < headline && at > headline - 300) return "over the headline";
  return Math.abs(at - start) < Math.abs(at - end) ? "at the start" : "at the end";
}
