/** Corrects a page's metadata by what the other pages of its site have. */
import type { Metadata } from "../../core/document.ts";
import { type Choosers, type Guess, ranked, shippedChoosers } from "./choice.ts";
import type { PossibleDate } from "./date.ts";
import { isSiteWide, markOf, type Siblings } from "./marks.ts";
import { titleMarks, type TitleNotes, titlesOnSite } from "./title_on_site.ts";

/** A possible author. One that the page shows has the slot where it stands. */
export interface AuthorGuess extends Guess {
  slot?: number;
}

/** What a page's fields might be, as plain data. A field that came with the page is left out. */
export interface Possibilities {
  title?: TitleNotes;
  authors?: AuthorGuess[];
  dates?: PossibleDate[];
  /** The address of its `base` element, if that was taken for its own. */
  base?: string;
}

/** What is kept of a page until its site is known. */
export interface MetadataNotes extends Possibilities {
  /** Distinct hashes. The site's rounds count the pages that have each. */
  marks: Int32Array;
}

/** A date or a name on this share of a site's pages is the template's. */
const TEMPLATE_SHARE = 0.7;
const ANY_DATE = "any";
/** A name with less chance than this is not the author, whatever the site says. */
export const LEAST_AUTHOR_CHANCE = 0.08;

/** Adds the marks that {@link metadataOnSite} asks about. */
export function notesOf(possible: Possibilities): MetadataNotes {
  const { title, authors = [], dates = [], base } = possible, marks = new Set(title && titleMarks(title));
  for (const { value, slot } of authors) {
    marks.add(markOf("author", value));
    if (slot !== undefined) marks.add(slot);
  }
  for (const { written } of dates) marks.add(markOf("date", written ?? ANY_DATE)).add(markOf("date", ANY_DATE));
  if (base) marks.add(markOf("base", base));
  return { ...possible, marks: Int32Array.from(marks) };
}

/** The other pages of a site of so many `pages`, given how many have each of one page's marks. */
export function siblingsOf({ marks }: MetadataNotes, counts: ArrayLike<number>, pages: number): Siblings {
  return { count: Math.max(1, pages - 1), having: (mark) => Math.max(0, (counts[marks.indexOf(mark)] ?? 0) - 1) };
}

/** The document with the metadata that its site suggests. */
export function metadataOnSite<Page extends Metadata>(
  document: Page,
  { title, authors, dates, base }: MetadataNotes,
  siblings: Siblings,
  choosers: Choosers = shippedChoosers(),
): Page {
  const result = { ...document };
  const set = (field: keyof Metadata, value: string | undefined): void => {
    if (value === undefined) delete result[field];
    else result[field] = value;
  };
  const isOwn = (kind: string, text?: string, among = siblings): boolean =>
    !text || !isSiteWide(markOf(kind, text), among, TEMPLATE_SHARE);
  if (title) set("title", ranked(titlesOnSite(title, siblings), choosers.titleOnSite)[0]?.value ?? document.title);
  // A footer's date is within reach only on some pages, so only those that have a date are counted.
  const dated = { ...siblings, count: Math.max(2, siblings.having(markOf("date", ANY_DATE))) };
  if (dates) set("date", dates.find(({ written }) => isOwn("date", written, dated))?.day);
  if (base && siblings.having(markOf("base", base)) > 0) set("canonical", undefined);
  // A name that changes from page to page, in a slot that most pages have, beats the one that all declare.
  if (authors && !isOwn("author", document.author)) {
    const isByline = ({ value, slot }: AuthorGuess): boolean =>
      slot !== undefined && isSiteWide(slot, siblings, TEMPLATE_SHARE) && isOwn("author", value);
    set("author", authors.find(isByline)?.value ?? document.author);
  }
  return result;
}
