import type { Buffer } from "node:buffer";
import { decodeHTMLAttribute } from "entities/decode";
import { attributesIn } from "./markup.ts";
import { TAG_NAMES } from "./tags.ts";

/** Columns of integers in one buffer, which grows. Only the first `count` rows mean anything. */
abstract class Columns {
  count = 0;
  private capacity = 0;
  private cells = new Int32Array(0);

  constructor(private readonly width: number) {}

  /** Adds a row of zeros and returns its number. */
  add(): number {
    if (this.count === this.capacity) this.reserve(this.capacity * 2);
    return this.count++;
  }

  /** Makes room for `capacity` rows. */
  reserve(capacity: number): this {
    const cells = new Int32Array(capacity * this.width);
    let index = 0;
    this.bind(() => {
      const column = cells.subarray(index * capacity, (index + 1) * capacity);
      if (this.count > 0) column.set(this.cells.subarray(index * this.capacity, (index + 1) * this.capacity));
      index++;
      return column;
    });
    this.cells = cells;
    this.capacity = capacity;
    return this;
  }

  protected abstract bind(next: () => Int32Array): void;
}

const NONE: Int32Array = new Int32Array(0);

/** A page's elements, in the order of their start tags. Element 0 is the document; implied elements are not listed. */
export class Elements extends Columns {
  /** A number of `Tag`, or a higher one for an unknown tag and for anything inside `svg`. */
  tag = NONE;
  /** The parent's number, which is always lower; -1 for the document. */
  parent = NONE;
  /** One past its last descendant. Its children are `element + 1`, `end[element + 1]` and so on. */
  end = NONE;
  /** Bits of `Flag`, its own and its ancestors'. */
  flags = NONE;
  /** Bits of `Role`: what its names claim that it is. */
  roles = NONE;
  /** How many attributes its start tag has. */
  attributeCount = NONE;
  /** Where its start tag begins in `html`. */
  tagStart = NONE;
  /** Its content in `html`, such as a script's code. */
  contentStart = NONE;
  contentEnd = NONE;
  /** Its content in `text`, perhaps with white space at either end. */
  textStart = NONE;
  textEnd = NONE;
  /** Where the value of `class`, of `id`, and of `role` or else `itemprop` begins in `html`; 0 for none. */
  classAt = NONE;
  idAt = NONE;
  roleAt = NONE;
  /** The same for `href`. */
  hrefAt = NONE;

  constructor() {
    super(15);
  }

  protected bind(next: () => Int32Array): void {
    this.tag = next();
    this.parent = next();
    this.end = next();
    this.flags = next();
    this.roles = next();
    this.attributeCount = next();
    this.tagStart = next();
    this.contentStart = next();
    this.contentEnd = next();
    this.textStart = next();
    this.textEnd = next();
    this.classAt = next();
    this.idAt = next();
    this.roleAt = next();
    this.hrefAt = next();
  }
}

/** A page's runs of text between block-level tags or double line breaks. A cell is a block, and so is a whole `pre`. */
export class Blocks extends Columns {
  /** Its place in `text`. It is never empty, and a `br` is a newline in it. */
  start = NONE;
  end = NONE;
  /** The nearest block-level element around it. */
  element = NONE;
  /** The innermost element, inline or not, that holds all of its text. */
  holder = NONE;
  /** The bits of `Flag` that hold for all of its text. */
  flags = NONE;
  /** How much of its text is inside links. */
  linkLength = NONE;
  /** Where its first character begins and its last one ends in `html`. */
  sourceStart = NONE;
  sourceEnd = NONE;

  constructor() {
    super(8);
  }

  protected bind(next: () => Int32Array): void {
    this.start = next();
    this.end = next();
    this.element = next();
    this.holder = next();
    this.flags = next();
    this.linkLength = next();
    this.sourceStart = next();
    this.sourceEnd = next();
  }
}

/** A page's source. Little of it is ever text, so it is decoded only where it is used. */
export interface PageSource {
  /** The source in UTF-8. */
  bytes: Buffer;
  /** The same with a character for each byte, to search for ASCII in. Take text from it with {@link sourceBetween}. */
  html: string;
}

/** A page after its one pass: everything that methods, metadata and records work from. */
export interface ScannedPage extends PageSource {
  /** The text of every block, each followed by a newline, with entities decoded and white space collapsed. */
  text: string;
  elements: Elements;
  blocks: Blocks;
}

/** The text of one block. */
export function blockText({ text, blocks }: ScannedPage, block: number): string {
  return text.slice(blocks.start[block], blocks.end[block]);
}

/** The text that an element shows. It is empty for `title` and `script`: see {@link sourceInside}. */
export function elementText({ text, elements }: ScannedPage, element: number): string {
  return text.slice(elements.textStart[element], elements.textEnd[element]).trim();
}

/** The source between two places in `html`, with its entities as written. Unlike a slice, it keeps no page alive. */
export function sourceBetween({ bytes }: PageSource, from: number, to: number): string {
  return bytes.toString("utf8", from, to);
}

/** The source between an element's tags. */
export function sourceInside(page: ScannedPage, element: number): string {
  return sourceBetween(page, page.elements.contentStart[element], page.elements.contentEnd[element]);
}

/** An element's start tag, to search for ASCII in. It is quicker to get than its attributes. */
export function startTagOf({ html, elements }: ScannedPage, element: number): string {
  return html.slice(elements.tagStart[element], elements.contentStart[element]);
}

/** An element's tag name, in lower case. */
export function tagName(page: ScannedPage, element: number): string {
  const { tag, tagStart, contentStart } = page.elements;
  return TAG_NAMES[tag[element]] ??
    /[^\t\n\f\r />]*/.exec(sourceBetween(page, tagStart[element] + 1, contentStart[element]))![0].toLowerCase();
}

/** An element's attributes, read from its start tag on each call: names in lower case, values decoded. */
export function attributesOf(page: ScannedPage, element: number): Map<string, string> {
  return attributesIn(sourceBetween(page, page.elements.tagStart[element], page.elements.contentStart[element]));
}

/** The attribute value that begins at a place in `html`, such as `classAt` gives. It is empty for 0. */
export function attributeAt(source: PageSource, at: number): string {
  if (at === 0) return "";
  const quote = source.html[at - 1];
  UNQUOTED.lastIndex = at;
  const end = quote === '"' || quote === "'"
    ? source.html.indexOf(quote, at)
    : at + UNQUOTED.exec(source.html)![0].length;
  const value = sourceBetween(source, at, end);
  return value.includes("&") ? decodeHTMLAttribute(value) : value;
}

const UNQUOTED = /[^\t\n\f\r >]*/y;
const attributesByPage = new WeakMap<Elements, Map<string, string>[]>();

/** The value of one attribute. An element's start tag is read once, however many are asked for. */
export function attributeOf(page: ScannedPage, element: number, name: string): string | undefined {
  const { classAt, idAt } = page.elements;
  const at = name === "class" ? classAt[element] : name === "id" ? idAt[element] : 0;
  if (at > 0) return attributeAt(page, at);
  const known = attributesByPage.getOrInsertComputed(page.elements, () => new Array(page.elements.count));
  return (known[element] ??= attributesOf(page, element)).get(name);
}
