/** A page's metadata, by the page alone. `site.ts` then corrects it by the page's site. */
import type { Metadata } from "../../core/document.ts";
import type { ScannedPage } from "../scan/page.ts";
import { type Author, authorCandidates } from "./author.ts";
import { choose, type Chooser, type Choosers, type Guess, ranked, shippedChoosers } from "./choice.ts";
import { datesOf } from "./date.ts";
import { declaredLanguage } from "./declarations.ts";
import { Evidence } from "./evidence.ts";
import { headingsOf } from "./headings.ts";
import { type Landmarks, proseSpan } from "./landmarks.ts";
import { slotOf } from "./marks.ts";
import { type AuthorGuess, LEAST_AUTHOR_CHANCE, type MetadataNotes, notesOf } from "./site.ts";
import { titleCandidates } from "./title.ts";
import { titleNotesOf } from "./title_on_site.ts";

/** A heading with less chance of being the title does not say where the byline is. */
const LEAST_HEADLINE_CHANCE = 0.02;

/** What is known about a page. A field that is `given` wins over the page's own, and one in doubt is left out. */
export function metadataOf(page: ScannedPage, given: Metadata): Metadata {
  return readMetadata(page, given).metadata;
}

/** The same as {@link metadataOf}, with a function that notes what the page's site may correct. */
export function readMetadata(
  page: ScannedPage,
  given: Metadata,
  choosers: Choosers = shippedChoosers(),
): { metadata: Metadata; notes(): MetadataNotes } {
  const evidence = new Evidence(page, given), { canonical, address } = evidence;
  const { headings, titles, landmarks } = headlineOf(evidence, choosers.title);
  const authors = given.author === undefined && ranked(authorCandidates(evidence, landmarks), choosers.author);
  const dates = given.date === undefined ? datesOf(evidence, landmarks) : undefined;
  // Many a `base` element names only the root of its site.
  const isBaseOwn = !given.url && !given.canonical && !canonical && (address?.pathname !== "/" || address.search);
  const base = isBaseOwn ? address?.href : undefined;
  const metadata: Metadata = {};
  const set = (field: keyof Metadata, own: string | undefined): void => {
    const value = given[field] ?? own;
    if (value !== undefined) metadata[field] = value;
  };
  set("url", undefined);
  set("canonical", canonical?.href ?? base);
  set("site", address?.hostname);
  set("title", choose(titles, choosers.title));
  set("author", choose(authors || [], choosers.author));
  set("date", dates?.[0]?.day);
  set("language", declaredLanguage(evidence.declared));
  const notes = (): MetadataNotes =>
    notesOf({
      title: given.title === undefined ? titleNotesOf(evidence, headings, titles, landmarks) : undefined,
      authors: authors ? authorGuesses(page, authors) : undefined,
      dates,
      base,
    });
  return { metadata, notes };
}

/** A page's headings, its possible titles, and the landmarks that follow from the likeliest heading among those. */
export function headlineOf(
  evidence: Evidence,
  chooser: Chooser,
): { headings: number[]; titles: Guess[]; landmarks: Landmarks } {
  const headings = headingsOf(evidence.page), prose = proseSpan(evidence.page);
  const titles = ranked(titleCandidates(evidence, headings, prose), chooser);
  const headline = titles.find(({ end, chance }) => end !== undefined && chance > LEAST_HEADLINE_CHANCE)?.end;
  return { headings, titles, landmarks: { start: prose.start, end: prose.end, headline: headline ?? prose.start } };
}

function authorGuesses(page: ScannedPage, authors: readonly (Author & Guess)[]): AuthorGuess[] {
  return authors.filter(({ chance }) => chance >= LEAST_AUTHOR_CHANCE)
    .map(({ value, chance, element }) => ({ value, chance, slot: element && slotOf(page, element) }));
}
