import type { Block } from "../../core/blocks.ts";
import type { Document } from "../../core/document.ts";
import { max } from "../../core/merges.ts";
import { blocksOf } from "../../core/structure.ts";
import { hashText } from "../../text/hash.ts";
import { keyOf } from "../../text/letters.ts";
import { declaredLanguage, isTextFile } from "./rank.ts";
import type { PageComparison } from "./sketch.ts";

/** What a page tells another about itself, besides its shingles. Each is a hash or a flag, and 0 where it has none. */
export const TRAITS = {
  textHigh: max,
  textLow: max,
  site: max,
  origin: max,
  address: max,
  fileName: max,
  title: max,
  figures: max,
  edition: max,
  isTextFile: max,
  hasHeadline: max,
  isReference: max,
} as const;

/** A page's {@link TRAITS}. */
export type Traits = Record<keyof typeof TRAITS, number>;

/** No page is dropped for one that is less alike than this. */
export const LEAST_SIMILARITY = 0.6;
/** How alike two pages at one address must be. */
const SAME_ADDRESS_SIMILARITY = 0.68;
/** How far under the promised similarity a page with no passage of its own is still a copy. */
const LEEWAY = 0.1;
/** How far under it any page is, so that no pair is missed for the way in which words are told apart. */
const LEAST_MARGIN = 0.025;
/** In a page of fewer words, a few changed ones may be all that it has to say. */
const SHORT_PAGE = 200;
/** A block of fewer characters is a label or an entry in a list. */
const SHORTEST_PROSE = 80;
/** A title of so many words is a headline, which editors reword. A shorter one is a name. */
const HEADLINE_WORDS = 4;
/** A page that lacks no more shingles than a headline has tells the same story. */
const HEADLINE_SHINGLES = 16;

/** A folder for one version or edition of a site, such as "v2", "3.11" or "second-edition". */
const EDITION_FOLDER = /(?<=^|\/)(?:v\d+|[^/]*\d\.[\dx][^/]*|[^/]*edition[^/]*|stable|latest|nightly|beta)(?=\/)/gi;
const VERSION = /\d+(?:\.\d+)+/g;

/** The address that a page declares or was fetched from, in one spelling. */
export function addressOf({ canonical, url }: Document): string | undefined {
  return (canonical ?? url)?.replace(/^https?:\/\/(?:www\.)?/i, "").replace(/\/?(?:#.*)?$/s, "");
}

/** What the paths of a page and of its source share: "os" of "library/os.html" and of "_sources/library/os.rst.txt". */
export function fileNameOf({ id }: Document): string | undefined {
  const name = id.replace(/(?<=^|\/)_sources\//, "").replace(/(?:\.(?:x?html?|txt|text|md|markdown|rst))+$/i, "");
  return name === id ? undefined : name;
}

/** The language, folders and version numbers that set one edition of a text apart from another. */
function editionOf(document: Document): string {
  const { id, url, title, text } = document;
  const path = (url ?? id).replace(/^\w+:\/\/[^/]*/, "");
  const heading = title ?? /^.{1,80}(?=\n)/.exec(text)?.[0] ?? "";
  return [declaredLanguage(document), path.match(EDITION_FOLDER), heading.match(VERSION)].join();
}

/** Whether a page has code, or is mostly lists, tables and labels. There one name or sign can make another page. */
function isReference(blocks: readonly Block[], length: number): boolean {
  let entries = 0;
  for (const { kind, start, end, marks, place } of blocks) {
    if (kind === "code" || marks.some((mark) => mark.kind === "code")) return true;
    // A line of plain text has no place, and may be short only because it was wrapped.
    const isLabel = (place !== 0 || kind !== "paragraph") && end - start < SHORTEST_PROSE;
    if (isLabel || kind === "cell" || kind === "term") entries += end - start;
  }
  return entries > length / 2;
}

/** A page's traits. */
export function traitsOf(document: Document): Traits {
  const { text, title = "" } = document;
  const blocks = blocksOf(document);
  // Some sites give all their pages one title.
  const heading = blocks[0]?.kind === "heading" ? text.slice(blocks[0].start, blocks[0].end) : title;
  const hashOf = (trait?: string): number => trait ? hashText(trait)[0] : 0;
  const [textHigh, textLow] = hashText(text);
  return {
    textHigh,
    textLow,
    site: hashOf(document.site),
    origin: hashOf(`from ${document.origin}`),
    address: hashOf(addressOf(document)),
    fileName: hashOf(fileNameOf(document)),
    title: hashOf(keyOf(title + heading)),
    figures: hashOf(`${title} ${text}`.match(/\d+/g)?.join()),
    edition: hashOf(editionOf(document)),
    isTextFile: Number(isTextFile(document)),
    hasHeadline: Number(heading.split(/\s+/).length >= HEADLINE_WORDS),
    isReference: Number(isReference(blocks, text.length)),
  };
}

/** Whether two pages have the very same text. */
export function isExactCopy(own: Traits, other: Traits): boolean {
  return own.textHigh === other.textHigh && own.textLow === other.textLow;
}

/** Why a page of so many words is a copy of another that is not the very same, or nothing if it is no copy. */
export function reasonToDrop(
  own: Traits,
  other: Traits,
  { similarity, error, ownShingles, hasOwnPassage }: PageComparison,
  words: number,
  promised: number,
): string | undefined {
  const share = (trait: keyof Traits): boolean => own[trait] !== 0 && own[trait] === other[trait];
  if (similarity < LEAST_SIMILARITY + 3.5 * error) return undefined;
  if (own.isTextFile && !other.isTextFile && share("fileName")) return "source of a page";

  // A page that names no site is taken to be from the site of the others in its folder.
  const isOneSite = own.site !== 0 && other.site !== 0 ? share("site") : share("origin");
  // A site fills one form many times, so its pages can be very alike and still be about different things.
  const areSiblings = isOneSite && own.isTextFile === other.isTextFile;
  const isRetitled = areSiblings && own.title !== 0 && other.title !== 0 && !share("title");
  const isReworded = own.hasHeadline && other.hasHeadline && own.figures === other.figures && words >= SHORT_PAGE &&
    ownShingles <= HEADLINE_SHINGLES;
  if (areSiblings && (own.edition !== other.edition || (isRetitled && !isReworded))) return undefined;

  // Some sites name their front page as the canonical address of every page.
  const mayBeTemplate = isRetitled || (hasOwnPassage && words < SHORT_PAGE);
  if (share("address") && !mayBeTemplate && similarity >= SAME_ADDRESS_SIMILARITY) return "same address";
  if (areSiblings && (own.isReference || other.isReference)) return undefined;

  const isEdited = !hasOwnPassage && !isRetitled && words >= SHORT_PAGE;
  const margin = promised === 1 ? 0 : isEdited ? LEEWAY : Math.max(LEAST_MARGIN, 3 * error);
  return similarity >= promised - margin ? "near copy" : undefined;
}
