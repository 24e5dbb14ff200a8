/** The tags that the scanner knows, and what the HTML standard says of each. */

// deno-fmt-ignore
const NAMES = [
  "#document", "a", "abbr", "address", "annotation", "annotation-xml", "applet", "area", "article", "aside", "audio",
  "b", "base", "basefont", "bgsound", "big", "blockquote", "body", "br", "button", "canvas", "caption", "center",
  "cite", "code", "col", "colgroup", "datalist", "dd", "del", "desc", "details", "dialog", "dir", "div", "dl", "dt",
  "em", "embed", "fieldset", "figcaption", "figure", "font", "footer", "foreignobject", "form", "frame", "frameset",
  "h1", "h2", "h3", "h4", "h5", "h6", "head", "header", "hgroup", "hr", "html", "i", "iframe", "image", "img", "input",
  "ins", "kbd", "keygen", "label", "legend", "li", "link", "listing", "main", "mark", "marquee", "math", "menu",
  "meta", "nav", "nobr", "noembed", "noframes", "noscript", "object", "ol", "optgroup", "option", "p", "param",
  "picture", "plaintext", "pre", "q", "rb", "rp", "rt", "rtc", "ruby", "s", "samp", "script", "search", "section",
  "select", "small", "source", "span", "strike", "strong", "style", "sub", "summary", "sup", "svg", "table", "tbody",
  "td", "template", "textarea", "tfoot", "th", "thead", "time", "title", "tr", "track", "tt", "u", "ul", "var",
  "video", "wbr", "xmp",
] as const;

/** The name of a tag that has a fixed number. */
export type TagName = typeof NAMES[number];

/** The names of the fixed numbers. Other tags get higher numbers, which hold for one page. */
export const TAG_NAMES: readonly TagName[] = NAMES;

/** Each known tag's number, as in `page.elements.tag[element] === Tag.h1`. */
export const Tag: Readonly<Record<TagName, number>> = Object.freeze(
  Object.fromEntries(NAMES.map((name, number) => [name, number])) as Record<TagName, number>,
);

/** What a tag does, as bits of {@link traitsOf}. */
export const Trait = {
  /** It starts and ends a block of text. */
  block: 1,
  /** It has no content and no end tag. */
  void: 2,
  /** Its content is text up to its end tag, whatever that text looks like. */
  raw: 4,
  closesParagraph: 8,
  /** The end tag of an inline element cannot close it. */
  special: 16,
  /** End tags inside it cannot reach outside it. */
  scope: 32,
  formatting: 64,
  tablePart: 128,
  /** It ends an `svg` or `math` left open. */
  leavesForeign: 256,
  /** It may stand in `head`. */
  head: 512,
  /** It is drawn as a box in the line, which parts the words beside it. */
  box: 1024,
  /** Opening it may close other elements, or it may be ignored. */
  ruled: 2048,
} as const;

/** What an element is, or lies inside: the bits of `elements.flags` and `blocks.flags`. */
export const Flag = {
  /** Hidden by the `hidden` attribute or an inline style, or a closed `dialog`. A script may reveal it. */
  hidden: 1,
  /** Its text is never part of the page's: `head`, `template`, `svg`, `select`, ruby readings and the like. */
  unseen: 2,
  noscript: 4,
  /** An `a` that has an `href`. */
  link: 8,
  /** Preformatted, or a block of code by its markup. */
  code: 16,
  heading: 32,
  item: 64,
  quote: 128,
  cell: 256,
  /** Inside `svg` or `math`. */
  foreign: 512,
  /** A `button` or a `label`. */
  control: 1024,
  emphasis: 2048,
  ariaHidden: 4096,
  /** A formula, whose text is its LaTeX between dollar signs, whatever its markup holds. */
  formula: 8192,
} as const;

function table(groups: [bit: number, names: string][]): Uint16Array {
  const bits = new Uint16Array(NAMES.length);
  for (const [bit, names] of groups) for (const name of names.split(" ")) bits[Tag[name as TagName]] |= bit;
  return bits;
}

const HEADINGS = "h1 h2 h3 h4 h5 h6";
const SECTIONS = `address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure \
footer form header hgroup hr li listing main menu nav ol p plaintext pre search section summary table ul xmp ${HEADINGS}`;
const TABLE_PARTS = "caption col colgroup tbody td tfoot th thead tr";

const TRAITS = table([
  [Trait.block | Trait.special | Trait.closesParagraph | Trait.ruled, SECTIONS],
  [Trait.block | Trait.special | Trait.tablePart | Trait.ruled, TABLE_PARTS],
  [Trait.block, "#document body html legend"],
  [Trait.void, "area base basefont bgsound br col embed frame hr image img input keygen link meta param source track"],
  [Trait.void, "wbr"],
  [Trait.raw, "iframe noembed noframes plaintext script style textarea title xmp"],
  [Trait.special, "body button head noscript select"],
  [Trait.special | Trait.scope, "#document applet caption html marquee object table td template th"],
  [Trait.scope, "desc foreignobject"],
  [Trait.formatting, "a b big code em font i nobr s small strike strong tt u"],
  [Trait.leavesForeign, `b big blockquote body br center code dd div dl dt em embed ${HEADINGS} head hr i img li`],
  [Trait.leavesForeign, "listing menu meta nobr ol p pre ruby s small span strike strong sub sup table tt u ul var"],
  [Trait.head, "base basefont bgsound link meta noframes noscript script style template title"],
  [Trait.box, "button iframe input marquee select textarea"],
  [Trait.ruled, "a body button head html input nobr optgroup option rb rp rt rtc select"],
]);

const FLAGS = table([
  [Flag.unseen, "annotation annotation-xml audio canvas datalist head rp rt rtc select svg template video"],
  [Flag.noscript, "noscript"],
  [Flag.code, "listing plaintext pre xmp"],
  [Flag.heading, HEADINGS],
  [Flag.item, "dd dt li"],
  [Flag.quote, "blockquote"],
  [Flag.cell, "td th"],
  [Flag.foreign, "math svg"],
  [Flag.control, "button label"],
  [Flag.emphasis, "b em i strong"],
]);

/** The {@link Trait} bits of a tag. */
export function traitsOf(tag: number): number {
  return tag < TRAITS.length ? TRAITS[tag] : 0;
}

/** The {@link Flag} bits that a tag gives to its content. */
export function flagsOf(tag: number): number {
  return tag < FLAGS.length ? FLAGS[tag] : 0;
}

/** Adds a character to the hash of a name, ignoring ASCII case. */
export function hashStep(hash: number, code: number): number {
  return Math.imul(hash ^ (code | 32), 0x01000193) + 0x3779b1 | 0;
}

/** The hash of a whole name, so that the scanner can tell names apart without making strings. */
export function hashName(name: string): number {
  let hash = 0;
  for (let index = 0; index < name.length; index++) hash = hashStep(hash, name.charCodeAt(index));
  return hash;
}

const SLOTS = 1024;
const HASHES = Int32Array.from(NAMES, hashName);
const TAG_IN_SLOT = new Uint8Array(SLOTS);
for (let tag = 1; tag < NAMES.length; tag++) {
  let slot = HASHES[tag] >>> 22;
  while (TAG_IN_SLOT[slot] !== 0) slot = (slot + 1) % SLOTS;
  TAG_IN_SLOT[slot] = tag;
}

/** The number of the known tag whose name has this hash, else 0. */
export function knownTag(hash: number): number {
  let slot = hash >>> 22;
  while (TAG_IN_SLOT[slot] !== 0 && HASHES[TAG_IN_SLOT[slot]] !== hash) slot = (slot + 1) % SLOTS;
  return TAG_IN_SLOT[slot];
}
