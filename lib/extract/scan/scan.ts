import { Buffer } from "node:buffer";
import { utf8Of } from "../../core/decode.ts";
import { BlockWriter } from "./block_writer.ts";
import { Candidate } from "./candidate.ts";
import { Elements, type PageSource, type ScannedPage } from "./page.ts";
import { commentEnd, rawTextEnd } from "./raw_text.ts";
import { flagsOfCandidate, formulaOfCandidate } from "./reading.ts";
import { TagReader } from "./tag_reader.ts";
import { Flag, knownTag, Tag, TAG_NAMES, Trait, traitsOf } from "./tags.ts";
import { TreeBuilder } from "./tree_builder.ts";

const BANG = 33, HASH = 35, SLASH = 47, LESS_THAN = 60, QUESTION_MARK = 63;

/** Elements of a drawing or a formula that may hold HTML. */
const HOLD_HTML = [Tag.foreignobject, Tag.desc, Tag.annotation];

/**
 * Hears of each run of text in `html`, shown or not, and the element that it stands in. In a `literal` run, such as a
 * script's, an ampersand begins no entity.
 */
export type TextListener = (from: number, to: number, element: number, literal: boolean) => void;

/** What those who read the source itself may ask of a scan. */
export interface ScanOptions {
  onText?: TextListener;
  /** Takes any tag that ends in a slash as empty, as XHTML does. Default: only where browsers do. */
  xhtml?: boolean;
}

/**
 * Reads a page into its blocks of text and their tree, in one pass. `charset` is the one in its HTTP header, if known.
 * Throws a `LimitError` for a page nested too deeply.
 */
export function scan(
  page: Uint8Array | string,
  charset?: string,
  options: ScanOptions = {},
): ScannedPage {
  const utf8 = utf8Of(page, charset);
  const bom = utf8[0] === 0xef && utf8[1] === 0xbb && utf8[2] === 0xbf ? 3 : 0;
  const bytes = Buffer.from(utf8.buffer, utf8.byteOffset + bom, utf8.length - bom);
  return new Scanner({ bytes, html: bytes.toString("latin1") }, options).run();
}

function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

class Scanner {
  private readonly elements: Elements;
  private readonly writer: BlockWriter;
  private readonly tree: TreeBuilder;
  private readonly reader: TagReader;
  private readonly candidate: Candidate;
  private readonly otherTags = new Map<number, number>();

  constructor(private readonly source: PageSource, private readonly options: ScanOptions) {
    this.elements = new Elements().reserve(32 + (source.html.length >> 7));
    this.writer = new BlockWriter(source, this.elements);
    this.tree = new TreeBuilder(this.elements, this.writer);
    this.reader = new TagReader(source);
    this.candidate = new Candidate(source);
  }

  run(): ScannedPage {
    const { source: { html, bytes }, tree } = this;
    let textStart = 0;
    for (let at = 0; at < html.length;) {
      if (bytes[at] !== LESS_THAN) at = html.indexOf("<", at);
      if (at < 0 || at + 2 >= html.length) break;
      const next = bytes[at + 1];
      if (!isLetter(next) && next !== SLASH && next !== BANG && next !== QUESTION_MARK) {
        at++;
        continue;
      }
      if (at > textStart) this.text(textStart, at);
      if (isLetter(next)) at = this.startTag(at);
      else if (next === SLASH && isLetter(bytes[at + 2])) at = this.endTag(at);
      else at = commentEnd(html, at, (tree.flags & Flag.foreign) !== 0);
      textStart = at;
    }
    if (textStart < html.length) this.text(textStart, html.length);
    tree.finish(html.length);
    return { html, bytes, text: this.writer.text(), elements: this.elements, blocks: this.writer.blocks };
  }

  private text(from: number, to: number): void {
    this.tree.text(from, to, false);
    this.options.onText?.(from, to, this.tree.current, false);
  }

  private startTag(at: number): number {
    const { source: { html }, reader, tree, elements } = this;
    const end = reader.read(at + 1);
    if (end > html.length) return end;
    let tag = knownTag(reader.nameHash);
    if (tree.flags & Flag.foreign && !HOLD_HTML.some((holder) => tree.isOpen(holder))) {
      if (traitsOf(tag) & Trait.leavesForeign) tree.leaveForeign(at);
      // A drawing's `title` or `a` is not the page's.
      else if (traitsOf(tag) & ~Trait.scope) tag = 0;
    }
    if (tag === 0) tag = this.otherTag(reader.nameHash);

    const isRaw = (traitsOf(tag) & Trait.raw) !== 0;
    // XHTML's `<script/>` is empty, but code after one means that the slash was a slip.
    const isCode = tag === Tag.script || tag === Tag.style;
    const selfClosed = reader.selfClosed &&
      (!isCode || this.writer.isBlank(end, Math.max(end, html.indexOf("<", end))));
    const roles = tree.flags & Flag.unseen ? 0 : reader.rolesFor(tag);
    const own = reader.flagsFor(tag);
    const isDoubtful = !(tree.flags & Flag.unseen) &&
      (roles !== 0 || own & Flag.hidden || this.isDoubtfulTag(tag));
    const candidate = isDoubtful ? this.candidateAt(at, end, tag, roles) : undefined;
    const formula = candidate && formulaOfCandidate(candidate);
    const flags = formula ? own | Flag.formula | Flag.unseen : candidate ? flagsOfCandidate(candidate, own) : own;
    const element = tree.open(tag, at, end, flags, roles, selfClosed);
    if (formula && element > 0) tree.formula(formula, element);
    if (element === 0) return end;
    elements.attributeCount[element] = reader.attributeCount;
    elements.classAt[element] = reader.classAt;
    elements.idAt[element] = reader.idAt;
    elements.roleAt[element] = reader.roleAt;
    elements.hrefAt[element] = reader.hrefAt;
    if (selfClosed && this.options.xhtml && tree.current === element) tree.close(tag, end);
    if (!isRaw || selfClosed) return end;

    const contentEnd = rawTextEnd(html, tag, end, tree.isOpen(Tag.noscript));
    if (tag === Tag.xmp || tag === Tag.plaintext) tree.text(end, contentEnd, true);
    this.options.onText?.(end, contentEnd, element, tag !== Tag.title && tag !== Tag.textarea);
    return contentEnd;
  }

  /** Code may be a block, an image a formula, a button part of a highlighter, and a link a heading's permalink. */
  private isDoubtfulTag(tag: number): boolean {
    if (tag !== Tag.a) return tag === Tag.img || tag === Tag.code || tag === Tag.button;
    return (this.tree.flags & Flag.heading) !== 0 || this.source.bytes[this.reader.hrefAt] === HASH;
  }

  private candidateAt(from: number, to: number, tag: number, roles: number): Candidate {
    const { candidate, tree, elements } = this;
    candidate.from = from;
    candidate.to = to;
    candidate.tag = tag;
    candidate.roles = roles;
    candidate.hrefAt = this.reader.hrefAt;
    candidate.outerFlags = tree.flags;
    candidate.parentTag = elements.tag[tree.current];
    candidate.parentRoles = elements.roles[tree.current];
    candidate.startsBlock = this.writer.isBetweenBlocks;
    return candidate;
  }

  private endTag(at: number): number {
    const { reader, tree } = this;
    const end = reader.read(at + 2);
    let tag = knownTag(reader.nameHash);
    if (tag === 0 || tree.flags & Flag.foreign) {
      const other = this.otherTags.get(reader.nameHash);
      if (other !== undefined && tree.isOpen(other)) tag = other;
    }
    if (tag !== 0 && end <= this.source.html.length) tree.close(tag, at);
    return end;
  }

  private otherTag(nameHash: number): number {
    let tag = this.otherTags.get(nameHash);
    if (tag === undefined) {
      tag = TAG_NAMES.length + this.otherTags.size;
      this.otherTags.set(nameHash, tag);
      this.tree.admit(tag);
    }
    return tag;
  }
}
