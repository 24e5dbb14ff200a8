/** The candidates for a page's title, by the page alone. */
import type { Span } from "../../core/span.ts";
import { keyOf, tidy, wordsOf } from "../../text/letters.ts";
import { attributeAt, elementText, type ScannedPage } from "../scan/page.ts";
import { Flag } from "../scan/tags.ts";
import { Candidates, type FieldCandidate, undisputed } from "./choice.ts";
import type { Evidence } from "./evidence.ts";
import { headingText, isLinked, LONGEST_TITLE, rankOf } from "./headings.ts";
import { type Part, partsOf, SEPARATOR } from "./title_parts.ts";

/** A possible title. One that a heading shows has the end of that heading in the page's text. */
export interface Title extends FieldCandidate {
  end?: number;
}

const MOST_H1S = 6;
/** A shorter heading may be the name of the site or of a section. */
const SHORTEST_HEADLINE = 16;

/** The headings and the parts of the declared titles that might be the page's title. */
export function titleCandidates(evidence: Evidence, headings: readonly number[], prose: Span): Title[] {
  const { page, declared: { title, meta } } = evidence, og = meta.get("og:title"), twitter = meta.get("twitter:title");
  const agreed = agreedHeading(page, headings, [og ?? "", title ?? ""]);
  if (agreed) return [agreed];

  const logo = keyOf(logoText(page));
  const isSiteName = (key: string): boolean => evidence.isSiteName(key) || key === logo && key !== "home";
  const candidates = new Candidates<Title>(), parts = new Map<string, Part[]>();
  for (
    const [source, written] of [["og", og], ["title", title], ["linked", evidence.linked.headline], [
      "twitter",
      twitter,
    ]]
  ) {
    if (!written || written.length > LONGEST_TITLE) continue;
    const cuts = parts.getOrInsertComputed(written, () => partsOf(tidy(written), isSiteName));
    for (const [sign, value, key] of cuts) candidates.note(value, `${source} ${sign}`, key);
  }
  const declaredKeys = [...candidates.keys()];
  const h1Keys = noteHeadings(candidates, page, headings, prose, declaredKeys);
  candidates.delete("");
  if (candidates.size === 1) return [...candidates.values()].map(({ value, end }) => ({ ...undisputed(value), end }));

  const declaredWords = wordsOf([...parts.keys()].join(" "));
  const longest = Math.max(...declaredKeys.map((key) => key.length));
  const opening = page.text.slice(Math.max(0, prose.start - 1500), prose.start + 500);
  const path = evidence.address?.pathname ?? "", slug = wordsOf(path.slice(-LONGEST_TITLE));
  const kind = meta.get("og:type") === "article" ? "article" : path === "/" ? "home" : "other";
  for (const [key, { value, signs, end }] of candidates) {
    const words = wordsOf(value), origin = end === undefined ? "declared" : "heading";
    if (end === undefined) {
      signs.set("declared inside h1", cover(key, h1Keys)).set("declared length", key.length / longest);
      signs.set(h1Keys.length > 0 ? "declared despite h1" : "declared without h1", 1);
      if (value.length > 8 && opening.includes(value)) signs.set("declared and shown", 1);
    } else if (declaredKeys.includes(key)) {
      signs.set("heading and declared", 1);
      signs.set("heading covers declared", cover(key, declaredKeys.filter((other) => other !== key)));
    } else {
      const share = shareIn(words, declaredWords);
      signs.set(`heading alone on ${kind}`, 1).set("heading inside declared", cover(key, declaredKeys));
      signs.set(share > 0 ? "heading words declared" : "heading unlike declared", share || 1);
    }
    const doublings = Math.min(4, Math.round(Math.log2(Math.max(words.length, key.length / 8))));
    const inAddress = shareIn(words, slug);
    signs.set(`${origin} on ${kind}`, 1).set(`${origin} of ${doublings} doublings`, 1);
    if (inAddress > 0) {
      signs.set("words in address", inAddress);
      signs.set("covers the address", inAddress * words.length / Math.max(words.length, slug.length));
    }
    if (value.endsWith(".")) signs.set("sentence", 1);
    if (isSiteName(key)) signs.set(`site name on ${kind}`, 1);
    if (SEPARATOR.test(value)) signs.set(`${origin} with ${value.includes("|") ? "bar" : "dash"}`, 1);
  }
  return [...candidates.values()];
}

/** On most pages a heading is the start and the greater part of a declared title, and there is nothing to weigh. */
function agreedHeading(page: ScannedPage, headings: readonly number[], declared: string[]): Title | undefined {
  const { textStart, textEnd } = page.elements;
  const hasH1 = headings.some((heading) => rankOf(page, heading) === 1);
  const isAgreed = (heading: number): boolean => {
    if (textEnd[heading] - textStart[heading] < SHORTEST_HEADLINE || hasH1 && rankOf(page, heading) > 1) return false;
    const text = elementText(page, heading), isLink = isLinked(page, heading);
    const opens = (title: string): boolean =>
      title === text && !isLink ||
      title.startsWith(text) && 2 * text.length > title.length && title.slice(text.length).search(SEPARATOR) === 0;
    return declared.some(opens) && !text.includes("|");
  };
  const heading = headings.findLast(isAgreed);
  return heading ? { ...undisputed(headingText(page, heading)), end: textEnd[heading] } : undefined;
}

/** The share of `words` that are among `others`. */
export function shareIn(words: readonly string[], others: readonly string[]): number {
  return words.filter((word) => others.includes(word)).length / (words.length || 1);
}

/** The largest share that `key` makes up of one of `others`. */
function cover(key: string, others: readonly string[]): number {
  return others.reduce((most, other) => other.includes(key) ? Math.max(most, key.length / other.length) : most, 0);
}

/** Notes each `h1`, and the lesser headings that lead the prose or are in a declared title. Gives the keys of the `h1`s. */
function noteHeadings(
  candidates: Candidates<Title>,
  page: ScannedPage,
  headings: readonly number[],
  prose: Span,
  declaredKeys: readonly string[],
): string[] {
  const { flags, textStart, textEnd } = page.elements, h1Keys: string[] = [];
  for (const heading of headings) {
    const rank = rankOf(page, heading), gap = prose.start - textStart[heading], leads = gap > -300 && gap < 400;
    if (h1Keys.length === MOST_H1S || rank > 3 || rank > 1 && gap < -500) continue;
    const value = headingText(page, heading), key = keyOf(value);
    if (key === "" || rank > 1 && /^by /i.test(value)) continue;
    const isLikeDeclared = cover(key, declaredKeys) >= 0.3 ||
      h1Keys.length === 0 && declaredKeys.some((other) => other.startsWith(key.slice(0, 4)));
    if (rank > 1 && !isLikeDeclared && !(leads && h1Keys.length === 0)) continue;

    const candidate = candidates.note(value, rank > 1 ? "lesser heading" : h1Keys[0] ? "later h1" : "first h1", key);
    if (rank === 1) h1Keys.push(key);
    if (candidate.end !== undefined && !leads) continue;
    candidate.value = value;
    candidate.end = textEnd[heading];
    candidate.signs.set(leads ? "leads the prose" : gap > 0 ? "above the prose" : "inside the prose", 1);
    if (flags[heading] & Flag.hidden) candidate.signs.set("hidden", 1);
    if (textStart[heading] < 60) candidate.signs.set("top of the page", 1);
    if (isLinked(page, heading)) candidate.signs.set("link", 1);
  }
  if (h1Keys.length === 1) candidates.get(h1Keys[0])!.signs.set("only h1", 1);
  return h1Keys;
}

/** The text of a link to the site's root among the first few blocks, which is usually the site's name. */
function logoText(page: ScannedPage): string {
  const { textStart, textEnd, hrefAt, count } = page.elements;
  for (let element = 1; element < count && textStart[element] < 100; element++) {
    if (hrefAt[element] === 0 || textEnd[element] === textStart[element]) continue;
    const isRoot = /^(?:https?:\/\/[\w.-]+\/?|\/)$/.test(attributeAt(page, hrefAt[element]));
    if (isRoot) return elementText(page, element).slice(0, LONGEST_TITLE);
  }
  return "";
}
