// Which part of a detail page is about its subject, and which parts are about other things.
import { kindOf } from "./names.ts";
import { type Element, elementAround, type FlatPage, lineageOf } from "./page.ts";
import { contains, elementRegion, hasWords, linesOf, pageRegion, type Region, textNodesOf, textOf } from "./region.ts";
import { select } from "./select.ts";

/** What sites call a box of other things, in its class or its heading. */
export const OTHER_THINGS =
  /related|recommend|similar|(up|cross)[-_]?sell|\balso.?(avail|bought|like|viewed)|(may|might) (also )?like|other.?(formats|editions)|best.?sellers|recently.?viewed/i;
const LONGEST_HEADING = 200;
/** Cards of one list differ in size by less than this factor. The columns of a layout differ by more. */
const CARD_SPREAD = 3;

const subjects = new WeakMap<FlatPage, Region | undefined>();
const forms = new WeakMap<Element, string>();
const boxes = new WeakMap<Element, boolean>();

/** The text that names what a page is about: the heading or other text that its `<title>` repeats, else its `<h1>`. */
export function subjectOf(page: FlatPage): Region | undefined {
  return subjects.getOrInsertComputed(page, () => {
    const [title] = select(pageRegion(page), "title");
    const titleText = title ? textOf(elementRegion(page, title)).toLowerCase() : "";
    let best: Region | undefined, most = 0;
    for (const node of textNodesOf({ page, start: title?.end ?? 0, end: page.stream.length }).filter(hasWords)) {
      const text = textOf(node).toLowerCase(), at = titleText.indexOf(text);
      const names = lineageOf(holderOf(node)).map(({ name }) => name);
      if (at < 0 && !names.includes("h1") || names.includes("a") && !names.includes("h1")) continue;
      const prominence = names.includes("h1") ? 4 : names.some((name) => /^h\d$/.test(name)) ? 2 : 1;
      // A title starts with the subject more often than with the site's name.
      const score = at < 0 ? 1 : text.length * prominence * (at === 0 ? 4 : 1);
      if (score > most) [best, most] = [node, score];
    }
    return best;
  });
}

/** The innermost element round a region. */
export function holderOf({ page, start, end, element }: Region): Element {
  return element ?? elementAround(page, start, end);
}

/** The link that a region is, or lies in. */
export function linkAround(region: Region): Element | undefined {
  return lineageOf(holderOf(region)).slice(0, 3).find(({ name, attributes }) => name === "a" && attributes.href);
}

/** Whether an element lies in a box about something other than the page's subject, such as a recommendation. */
export function isAboutOtherThings(page: FlatPage, element: Element): boolean {
  const holdsSubject = (box: Element): boolean => {
    const subject = subjectOf(page);
    return subject ? contains(box, subject) : 2 * (box.end - box.start) > page.stream.length;
  };
  return lineageOf(element).some((box) =>
    boxes.getOrInsertComputed(box, () => (isNamedSo(page, box) || isOneOfCards(page, box)) && !holdsSubject(box))
  );
}

function isNamedSo(page: FlatPage, box: Element): boolean {
  const headings = [box.children[0], box.parent!.children[box.position - 1]].filter((near) =>
    near && /^(h[2-6]|b|strong|caption)$/.test(near.name) && near.end - near.start < LONGEST_HEADING
  );
  const names = [box.attributes.class, box.attributes.id, ...headings.map((near) => textOf(elementRegion(page, near)))];
  return OTHER_THINGS.test(names.join(" "));
}

/** Whether an element and a sibling each open with a link to another page of one kind, and say more about it. */
function isOneOfCards(page: FlatPage, box: Element): boolean {
  const { parent, position, start, end } = box;
  const alike = parent!.children.slice(Math.max(0, position - 2), position + 3).filter((other) => {
    const ratio = (other.end - other.start) / (end - start);
    return other !== box && kindOf(other) === kindOf(box) && ratio < CARD_SPREAD && 1 / ratio < CARD_SPREAD;
  });
  const link = alike.length > 0 && openingLink(page, box);
  return !!link && alike.some((other) => {
    const theirs = openingLink(page, other);
    return theirs && theirs.attributes.href !== link.attributes.href &&
      linkFormOf(page, theirs) === linkFormOf(page, link);
  });
}

/** The link that a card opens with, if a picture or a second line goes with it. */
function openingLink(page: FlatPage, card: Element): Element | undefined {
  const region = elementRegion(page, card);
  const link = card.name === "a" ? card : select(region, "a[href]")[0];
  if (!link || hasWords({ page, start: card.start, end: link.start })) return undefined;
  return linesOf(region).length + select(region, "img").length > 1 ? link : undefined;
}

/**
 * What a link's address shares with those of other links to the same kind of page: its words, without the ones that
 * name this target. "/author/paul-kent-7" has the form "author", and "?type=series&q=Tides" has "type series q".
 */
export function linkFormOf(page: FlatPage, link: Element): string {
  return forms.getOrInsertComputed(link, () => formOf(page, link));
}

function plain(text: string): string {
  return (/[^ -~]/.test(text) ? text.normalize("NFKD").replace(/\p{M}/gu, "") : text).toLowerCase();
}

function formOf(page: FlatPage, link: Element): string {
  const own = plain(textOf(elementRegion(page, link))).match(/\p{L}{3,}/gu) ?? [];
  const [address, search = ""] = (link.attributes.href ?? "").replace(/^(\w+:)?\/\/[^/?]*|#.*/g, "").split("?", 2);
  const path = address.split("/").filter((part) => /\w/.test(part));
  const query = search.split("&").filter(Boolean).flatMap((pair) => {
    const [key, value = ""] = pair.split("=", 2);
    return /^$|\W|\d/.test(value) || own.some((word) => plain(value).includes(word)) ? [key] : [key, value];
  });
  const folders = search && path.length < 2 ? path : path.slice(0, -1);
  return [...folders.filter((part) => !/\d|%/.test(part) && !own.some((word) => plain(part).includes(word))), ...query]
    .join(" ");
}
