import { Buffer } from "node:buffer";
import { decodeHTML } from "entities/decode";
import { LimitError, LIMITS } from "../../core/limits.ts";
import type { Formula } from "./formulas.ts";
import { Blocks, type Elements, type PageSource } from "./page.ts";
import { Flag } from "./tags.ts";

const NEWLINE = 10, RETURN = 13, TAB = 9, SPACE = 32, HASH = 35, SLASH = 47, AMPERSAND = 38, SEMICOLON = 59;

/** What becomes of a byte or a character. Any other is 0, and is copied as it is. */
const BLANK = 1, INVISIBLE = 2, ENTITY = 3, MULTIBYTE = 4;
const BYTES = new Uint8Array(256).fill(INVISIBLE, 0, SPACE).fill(INVISIBLE, 0x7f).fill(MULTIBYTE, 0x80);
for (const blank of "\t\n\f\r ") BYTES[blank.charCodeAt(0)] = BLANK;
BYTES[AMPERSAND] = ENTITY;

function treatmentOf(code: number): number {
  if (code <= 0xa0) return code === 0xa0 ? BLANK : code >= 0x7f ? INVISIBLE : code === AMPERSAND ? 0 : BYTES[code];
  // Hints on where to break a line are no part of a word's spelling.
  if (code === 0xad || code === 0x200b || code === 0x2060 || code === 0xfeff) return INVISIBLE;
  return code >= 0x2000 && code <= 0x3000 && /\s/.test(String.fromCharCode(code)) ? BLANK : 0;
}

/** Working memory for all but the largest pages, kept from one scan to the next. */
const SHARED = new Uint16Array(1 << 21);

const LINE_TAG = /^<\/?(?:div|table|tbody|t[rd]|[ou]l|li|pre|button)\b/;
const TWO_WORDS = /[\p{Ll}\d.!?:)%]\p{Lu}|[\p{Ll}][\d\p{Sc}]|\d[$£]/u;

function isAlphanumeric(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122 || code >= 48 && code <= 57;
}

/** Turns a page's runs of text into blocks, as a browser lays them out. */
export class BlockWriter {
  readonly blocks: Blocks;
  private output: Uint16Array;
  private readonly html: string;
  private readonly bytes: Uint8Array;
  /** How much text has been written. */
  length = 0;
  /** Where the open block starts in the text. The block is empty while this equals `length`. */
  private start = 0;
  /** The open block's row, or -1 before its first visible character. */
  private block = -1;

  /** Where in the text a tag last ended a line of code, and whether that tag was a `br`. */
  private lineEndedAt = -1;
  private isAfterBreak = false;
  /** The last element that was one line of code, and where its text began. */
  private lastLine = { element: 0, start: -1 };
  private lastFormula = { tex: "", end: -1 };

  constructor({ html, bytes }: PageSource, private readonly elements: Elements) {
    this.html = html;
    this.bytes = bytes;
    // Text is never longer than its source, but for its last newline.
    this.output = html.length < SHARED.length ? SHARED : new Uint16Array(html.length + 1);
    this.blocks = new Blocks().reserve(16 + (html.length >> 9));
  }

  /** Whether nothing has been written since the last block ended. */
  get isBetweenBlocks(): boolean {
    return this.length === this.start;
  }

  /** Whether the source from `from` to `to` would add nothing but white space. */
  isBlank(from: number, to: number): boolean {
    const bytes = this.bytes;
    while (from < to && bytes[from] <= SPACE) from++;
    return from === to;
  }

  /** Writes the source from `from` to `to`, which is inside `element` and the block-level `container`. */
  write(from: number, to: number, element: number, container: number, flags: number, literal: boolean): void {
    if (this.block >= 0 && (flags ^ this.blocks.flags[this.block]) & Flag.noscript && !this.isBlank(from, to)) {
      this.endBlock();
    }
    const before = this.length;
    if (flags & Flag.code) this.copyVerbatim(from, to, literal);
    else this.copyCollapsed(from, to);
    this.addToBlock(before, from, to, element, container, flags);
  }

  /** Writes a formula between dollar signs. One that is displayed gets a block of its own. */
  writeFormula({ tex, isDisplay }: Formula, element: number, container: number, flags: number): void {
    // Pages follow a formula with a picture of it, for browsers that cannot show the first.
    if (tex === this.lastFormula.tex && this.length <= this.lastFormula.end + 1) return;
    const isApart = isDisplay && !(flags & (Flag.heading | Flag.code));
    const text = isApart ? `$$${tex}$$` : `$${tex}$`, from = this.elements.tagStart[element];
    const needed = this.length + text.length + this.html.length - from + 4;
    if (needed > this.output.length) {
      const larger = new Uint16Array(2 * needed);
      larger.set(this.output);
      this.output = larger;
    }
    if (isApart) this.endBlock();
    // Two that touch would read as the start of a displayed one.
    else if (this.length === this.lastFormula.end) this.space();
    const before = this.elements.textStart[element] = this.length;
    for (let index = 0; index < text.length; index++) this.put(text.charCodeAt(index), true);
    this.addToBlock(before, from, this.elements.contentStart[element], element, container, flags);
    if (isApart) this.endBlock();
    this.lastFormula = { tex, end: this.length };
  }

  /** Takes the text written since `before` into the open block, or into a new one. */
  private addToBlock(
    before: number,
    from: number,
    to: number,
    element: number,
    container: number,
    flags: number,
  ): void {
    const { blocks, output } = this;
    let last = this.length;
    while (last > before && output[last - 1] <= SPACE) last--;
    if (last === before) return;

    if (this.block < 0) {
      // Blank lines before the first line of code are not part of it, but that line's indentation is.
      for (let index = this.start; output[index] <= SPACE; index++) {
        if (output[index] === NEWLINE) this.start = index + 1;
      }
      if (blocks.count === LIMITS.blocks) throw new LimitError(`over ${LIMITS.blocks} blocks of text`);
      this.block = blocks.add();
      blocks.start[this.block] = this.start;
      blocks.element[this.block] = container;
      blocks.holder[this.block] = element;
      blocks.flags[this.block] = flags;
      blocks.sourceStart[this.block] = from;
    }
    const block = this.block;
    // An element that is still open has no end yet, and is an ancestor of this text.
    let holder = blocks.holder[block];
    while (this.elements.end[holder] !== 0) holder = this.elements.parent[holder];
    blocks.holder[block] = holder;
    blocks.flags[block] &= flags;
    blocks.end[block] = last;
    blocks.sourceEnd[block] = to;
    if (flags & Flag.link) blocks.linkLength[block] += last - before;
  }

  /**
   * Parts two inline elements that touch, as in `<span>Berlin</span><span>Monday</span>`, where the letters show that
   * they are two words. A style sheet keeps those apart in the browser. The second one's source starts at `from`.
   */
  partIfWords(from: number): void {
    if (this.length === this.start) return;
    const pair = String.fromCharCode(this.output[this.length - 1], this.characterAt(from));
    if (TWO_WORDS.test(pair)) this.space();
  }

  /** Parts the words on either side. */
  space(): void {
    if (this.length > this.start && this.output[this.length - 1] > SPACE) this.output[this.length++] = SPACE;
  }

  /** A `br`. Outside code, two in a row end the block. */
  lineBreak(inCode: boolean): void {
    if (this.block < 0) return;
    const last = this.output[this.length - 1];
    if (inCode) this.addLine(true);
    else if (last > SPACE) this.output[this.length++] = NEWLINE;
    else if (last === NEWLINE) this.endBlock();
    else this.output[this.length - 1] = NEWLINE;
  }

  /** The edge of a block-level element inside code, where highlighters give each line one. */
  endLine(): void {
    if (this.block >= 0 && this.output[this.length - 1] !== NEWLINE) this.addLine(false);
  }

  /** An element that its class makes one line of code. If the one before it was empty, that is a blank line. */
  startLine(element: number): void {
    const { lastLine, elements } = this;
    // A line may be wrapped in another element of the same class.
    if (lastLine.element > 0 && elements.end[lastLine.element] === 0) return;
    if (this.block >= 0 && lastLine.start >= this.start) {
      if (lastLine.start === this.length) this.addLine(false);
      else this.endLine();
    }
    this.lastLine = { element, start: this.length };
  }

  private addLine(isBreak: boolean): void {
    this.output[this.length++] = NEWLINE;
    this.lineEndedAt = this.length;
    this.isAfterBreak = isBreak;
  }

  /** Begins a new line for a run of code that follows, with no newline between, an element that was a line. */
  leaveLine(from: number, to: number): void {
    const { elements, lastLine: { element } } = this;
    const hasJustEnded = element > 0 && elements.end[element] === elements.count &&
      elements.textEnd[element] === this.length;
    if (hasJustEnded && !/^[ \t]*[\r\n<]/.test(this.html.slice(from, to + 1))) this.endLine();
  }

  /** Where code begins in a run of source, after the newline and indentation that only lay out the tags of its lines. */
  afterLayout(from: number, to: number, element: number, isInPre: boolean): number {
    const { bytes } = this;
    const isAtLineStart = this.length === this.lineEndedAt && !(isInPre && this.isAfterBreak) ||
      this.block < 0;
    if (!isAtLineStart || bytes[from] !== NEWLINE && bytes[from] !== RETURN) return from;
    // An element that holds one newline and nothing else is a blank line.
    if (to === from + 1 && from === this.elements.contentStart[element] && bytes[to + 1] === SLASH) {
      if (this.block >= 0) this.addLine(false);
      return to;
    }
    if (this.isBlank(from, to) && (!isInPre || LINE_TAG.test(this.html.substr(to, 8)))) return to;
    if (isInPre) this.lineEndedAt = -1;
    return from + (bytes[from] === RETURN && bytes[from + 1] === NEWLINE ? 2 : 1);
  }

  /** Ends the open block, if it has any text. */
  endBlock(): void {
    if (this.block >= 0) {
      if (this.output[this.length - 1] <= SPACE) this.length--;
      this.output[this.length++] = NEWLINE;
      this.block = -1;
    }
    this.start = this.length;
  }

  /** All that was written. */
  text(): string {
    return Buffer.from(this.output.buffer, 0, 2 * this.length).toString("utf16le");
  }

  private copyCollapsed(from: number, to: number): void {
    const { bytes, output, start } = this;
    let length = this.length;
    let afterWord = +(length > start && output[length - 1] > SPACE);
    for (let index = from; index < to; index++) {
      const code = bytes[index], kind = BYTES[code];
      if (kind <= BLANK) {
        // Where words end cannot be predicted, so this takes no branch: a blank after a blank is written over.
        output[length] = code + kind * (SPACE - code);
        length += afterWord | kind ^ BLANK;
        afterWord = kind ^ BLANK;
      } else if (kind !== INVISIBLE) {
        this.length = length;
        index = (kind === ENTITY ? this.copyEntity(index, to, false) : this.copyMultibyte(index, false)) - 1;
        length = this.length;
        afterWord = +(length > start && output[length - 1] > SPACE);
      }
    }
    this.length = length;
  }

  private copyVerbatim(from: number, to: number, literal: boolean): void {
    const bytes = this.bytes;
    for (let index = from; index < to; index++) {
      const code = bytes[index];
      if (code === AMPERSAND && !literal) index = this.copyEntity(index, to, true) - 1;
      else if (code >= 0x80) index = this.copyMultibyte(index, true) - 1;
      else if (code !== RETURN) this.put(code, true);
      else if (bytes[index + 1] !== NEWLINE) this.put(NEWLINE, true);
    }
  }

  /** Writes one UTF-16 code unit. White space collapses unless it is `verbatim`. */
  private put(code: number, verbatim: boolean): void {
    const treatment = treatmentOf(code);
    if (treatment === 0) this.output[this.length++] = code;
    else if (treatment === INVISIBLE) return;
    else if (verbatim) this.output[this.length++] = code === NEWLINE || code === TAB ? code : SPACE;
    else this.space();
  }

  /** The code point whose UTF-8 begins at `at`. The source is known to be valid. */
  private characterAt(at: number): number {
    const bytes = this.bytes, first = bytes[at];
    if (first < 0x80) return first;
    const second = bytes[at + 1] & 63;
    if (first < 0xe0) return (first & 31) << 6 | second;
    const rest = second << 6 | bytes[at + 2] & 63;
    return first < 0xf0 ? (first & 15) << 12 | rest : (first & 7) << 18 | rest << 6 | bytes[at + 3] & 63;
  }

  /** Writes the character of several bytes at `at`, and returns its end. */
  private copyMultibyte(at: number, verbatim: boolean): number {
    const code = this.characterAt(at);
    if (code <= 0xffff) {
      this.put(code, verbatim);
      return at + (code < 0x800 ? 2 : 3);
    }
    this.output[this.length++] = 0xd7c0 + (code >> 10);
    this.output[this.length++] = 0xdc00 + (code & 0x3ff);
    return at + 4;
  }

  /** Writes the character reference at `from`, or the same characters if they are none, and returns its end. */
  private copyEntity(from: number, to: number, verbatim: boolean): number {
    const bytes = this.bytes;
    let end = from + 1;
    if (end < to && bytes[end] === HASH) end++;
    while (end < to && isAlphanumeric(bytes[end])) end++;
    if (end < to && bytes[end] === SEMICOLON) end++;
    const decoded = decodeHTML(this.html.slice(from, end));
    for (let index = 0; index < decoded.length; index++) this.put(decoded.charCodeAt(index), verbatim);
    return end;
  }
}
