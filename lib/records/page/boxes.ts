// Which part of a detail page is about its subject, and which parts are about other things.
import { labelOf } from "./labels.ts";
import { isFurniture, kindOf } from "./names.ts";
import { elementAround, type FlatPage, lineageOf, type PageElement } from "./page.ts";
import { contains, elementRegion, hasWords, linesOf, pageRegion, type Region, textNodesOf, textOf } from "./region.ts";
import { select } from "./select.ts";

/** What sites call a box of other things, in its class or its heading. */
export const OTHER_THINGS =
  /related|recommend|similar|(up|cross)[-_]?sell|\balso.?(avail|bought|purchased|like|viewed)|(may|might) (also )?like|(other|more).{0,12}(formats|editions)|see.also|best.?sellers|recently.?viewed/i;
/** What sites call their readers' contributions. */
const BY_READERS = /(?<!p|editorial.)reviews?(?![-_]?(count|rating|average|summary))|comments?(?![-_]?count)/i;
const HOME_PAGE = /^((https?:)?\/\/[^/]+\/?|\/)$/;
const LONGEST_HEADING = 200;
/** Cards of one list differ in size by less than this factor. The columns of a layout differ by more. */
const CARD_SPREAD = 3;

const subjects = new WeakMap<FlatPage, Region | undefined>();
const forms = new WeakMap<PageElement, string>();
const boxes = new WeakMap<PageElement, boolean>();

/** The text node that names what a page is about. */
export function subjectOf(page: FlatPage): Region | undefined {
  return subjects.getOrInsertComputed(page, () => subjectAmong(page, textNodesOf(pageRegion(page)).filter(hasWords)));
}

/** Of some text nodes, the heading or other text that the page's `<title>` repeats, else the one in its `<h1>`. */
export function subjectAmong<Node extends Region>(page: FlatPage, nodes: readonly Node[]): Node | undefined {
  const title = titleOf(page).toLowerCase();
  let best: Node | undefined, most = 0;
  for (const node of nodes) {
    const text = textOf(node).toLowerCase(), at = title.indexOf(text);
    const names = lineageOf(holderOf(node)).map(({ name }) => name);
    if (names.includes("title") || !names.includes("h1") && (at < 0 || names.includes("a"))) continue;
    // Many sites put their logo in an `<h1>`, as a link to the home page.
    if (HOME_PAGE.test(linkAround(node)?.attributes.href ?? "")) continue;
    const prominence = names.includes("h1") ? 4 : names.some((name) => /^h\d$/.test(name)) ? 2 : 1;
    // A title starts with the subject more often than with the site's name.
    const score = at < 0 ? 1 : text.length * prominence * (at === 0 ? 4 : 1);
    if (score > most) [best, most] = [node, score];
  }
  return best;
}

/** The text of a page's `<title>`. */
export function titleOf(page: FlatPage): string {
  const [title] = select(pageRegion(page), "title");
  return title ? textOf(elementRegion(page, title)) : "";
}

/** The innermost element round a region. */
export function holderOf({ page, start, end, element }: Region): PageElement {
  return element ?? elementAround(page, start, end);
}

/** The link that a region is, or lies in. */
export function linkAround(region: Region): PageElement | undefined {
  return lineageOf(holderOf(region)).slice(0, 3).find(({ name, attributes }) => name === "a" && attributes.href);
}

/** Whether an element lies in a box about something other than the page's subject, such as a recommendation. */
export function isAboutOtherThings(page: FlatPage, element: PageElement): boolean {
  const holdsSubject = (box: PageElement): boolean => {
    const subject = subjectOf(page);
    return subject ? contains(box, subject) : 2 * (box.end - box.start) > page.stream.length;
  };
  return lineageOf(element).some((box) =>
    boxes.getOrInsertComputed(box, () => (isNamedSo(page, box) || isOneOfCards(page, box)) && !holdsSubject(box))
  );
}

/**
 * Gives the test for text that is not about a page's subject: menus, readers' reviews, and boxes about other things.
 */
export function elsewhereTest(page: FlatPage): (node: Region) => boolean {
  const subject = subjectOf(page);
  const isOwn = (box: PageElement): boolean => !!subject && contains(box, subject);
  const main = subject && lineageOf(holderOf(subject)).find(({ name }) => name === "main" || name === "article");
  const sections = select(pageRegion(page), "h2, h3, h4, h5, h6").flatMap((heading) => {
    const text = textOf(elementRegion(page, heading)), parent = heading.parent!;
    if (text.length > LONGEST_HEADING / 3 || isOwn(heading) || !BY_READERS.test(text) && !OTHER_THINGS.test(text)) {
      return [];
    }
    const next = parent.children.slice(heading.position + 1).find((other) =>
      isOwn(other) || /^h\d$/.test(other.name) && other.name <= heading.name
    );
    return { start: heading.start, end: next?.start ?? parent.end };
  });
  let previous: Region | undefined;
  return (node) => {
    const holder = holderOf(node), lineage = lineageOf(holder).filter((box) => !isOwn(box));
    // A side bar may hold the subject's price or its facts, which a label or their place in the main part gives away.
    const isFact = [node, previous].some((text) => text && labelOf(text)?.colon) ||
      main && contains(main, node) && !linkAround(node);
    previous = node;
    return sections.some((section) => contains(section, node)) || isAboutOtherThings(page, holder) ||
      lineage.some((box) =>
        BY_READERS.test(`${box.attributes.class} ${box.attributes.id}`) ||
        isFurniture(page, box) && (!isFact || box.name === "footer")
      );
  };
}

function isNamedSo(page: FlatPage, box: PageElement): boolean {
  const [first] = box.children, opens = first && !hasWords({ page, start: box.start, end: first.start });
  const headings = [opens ? first : undefined, box.parent!.children[box.position - 1]].filter((
    near,
  ): near is PageElement =>
    !!near && (near.parent === box ? near.name !== "a" : /^h[2-6]$/.test(near.name)) &&
    near.end - near.start < LONGEST_HEADING
  );
  const names = [box.attributes.class, box.attributes.id, ...headings.map((near) => textOf(elementRegion(page, near)))];
  // Other things have pages of their own, and a "recommended age" has not.
  return OTHER_THINGS.test(names.join(" ")) && select(elementRegion(page, box), "a[href]").length > 0;
}

/** Whether an element and a sibling each open with a link to another page of one kind, and say more about it. */
function isOneOfCards(page: FlatPage, box: PageElement): boolean {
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

/** The link that a card opens with, if a picture, a price or a second line goes with it. */
function openingLink(page: FlatPage, card: PageElement): PageElement | undefined {
  const region = elementRegion(page, card);
  const link = card.name === "a" ? card : select(region, "a[href]")[0];
  // Only a rank may come before the link.
  if (!link || /\p{L}/u.test(page.stream.slice(card.start, link.start))) return undefined;
  return linesOf(region).length + select(region, "img").length > 1 || /\p{Sc}/u.test(textOf(region)) ? link : undefined;
}

/**
 * What a link's address shares with those of other links to the same kind of page: its words, without the ones that
 * name this target. "/author/paul-kent-7" has the form "author", and "?type=series&q=Tides" has "type series q". With no such words it is "/".
 */
export function linkFormOf(page: FlatPage, link: PageElement): string {
  return forms.getOrInsertComputed(link, () => formOf(page, link));
}

function plain(text: string): string {
  return (/[^ -~]/.test(text) ? text.normalize("NFKD").replace(/\p{M}/gu, "") : text).toLowerCase();
}

function formOf(page: FlatPage, link: PageElement): string {
  const own = plain(textOf(elementRegion(page, link))).match(/\p{L}{3,}/gu) ?? [];
  const [address, search = ""] = (link.attributes.href ?? "").replace(/^(\w+:)?\/\/[^/?]*|#.*/g, "").split("?", 2);
  const path = address.split("/").filter((part) => /\w/.test(part));
  const query = search.split("&").filter(Boolean).flatMap((pair) => {
    const [key, value = ""] = pair.split("=", 2);
    return /^$|\W|\d/.test(value) || own.some((word) => plain(value).includes(word)) ? [key] : [key, value];
  });
  const folders = search && path.length < 2 ? path : path.slice(0, -1);
  return [...folders.filter((part) => !/\d|%/.test(part) && !own.some((word) => plain(part).includes(word))), ...query]
    .join(" ") || "/";
}
