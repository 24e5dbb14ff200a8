import { decodePage } from "../../core/decode.ts";
import { BlockWriter } from "./block_writer.ts";
import { Elements, type ScannedPage } from "./page.ts";
import { commentEnd, rawTextEnd } from "./raw_text.ts";
import { TagReader } from "./tag_reader.ts";
import { Flag, knownTag, Tag, TAG_NAMES, Trait, traitsOf } from "./tags.ts";
import { TreeBuilder } from "./tree_builder.ts";

const BANG = 33, SLASH = 47, LESS_THAN = 60, QUESTION_MARK = 63;

/** Elements of a drawing or a formula that may hold HTML. */
const HOLD_HTML = [Tag.foreignobject, Tag.desc, Tag.annotation];

/**
 * Hears of each run of text in `html`, shown or not, and the element that it stands in. In a `literal` run, such as a
 * script's, an ampersand begins no entity.
 */
export type TextListener = (from: number, to: number, element: number, literal: boolean) => void;

/**
 * Reads a page into its blocks of text and their tree, in one pass. `charset` is the one in its HTTP header, if known.
 * Throws a `LimitError` for a page nested too deeply.
 */
export function scan(page: Uint8Array | string, charset?: string, onText?: TextListener): ScannedPage {
  return new Scanner(decodePage(page, charset), onText).run();
}

function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

class Scanner {
  private readonly elements: Elements;
  private readonly writer: BlockWriter;
  private readonly tree: TreeBuilder;
  private readonly reader: TagReader;
  private readonly otherTags = new Map<number, number>();

  constructor(private readonly html: string, private readonly onText?: TextListener) {
    this.elements = new Elements().reserve(32 + (html.length >> 6));
    this.writer = new BlockWriter(html, this.elements);
    this.tree = new TreeBuilder(this.elements, this.writer);
    this.reader = new TagReader(html);
  }

  run(): ScannedPage {
    const { html, tree } = this;
    let textStart = 0;
    for (let at = 0; at < html.length;) {
      if (html.charCodeAt(at) !== LESS_THAN) at = html.indexOf("<", at);
      if (at < 0 || at + 2 >= html.length) break;
      const next = html.charCodeAt(at + 1);
      if (!isLetter(next) && next !== SLASH && next !== BANG && next !== QUESTION_MARK) {
        at++;
        continue;
      }
      if (at > textStart) this.text(textStart, at);
      if (isLetter(next)) at = this.startTag(at);
      else if (next === SLASH && isLetter(html.charCodeAt(at + 2))) at = this.endTag(at);
      else at = commentEnd(html, at, (tree.flags & Flag.foreign) !== 0);
      textStart = at;
    }
    if (textStart < html.length) this.text(textStart, html.length);
    tree.finish(html.length);
    return { html, text: this.writer.text(), elements: this.elements, blocks: this.writer.blocks };
  }

  private text(from: number, to: number): void {
    this.tree.text(from, to, false);
    this.onText?.(from, to, this.tree.current, false);
  }

  private startTag(at: number): number {
    const { html, reader, tree, elements } = this;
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
    const element = tree.open(tag, at, end, reader.flagsFor(tag), selfClosed);
    if (element === 0) return end;
    elements.classAt[element] = reader.classAt;
    elements.idAt[element] = reader.idAt;
    elements.roleAt[element] = reader.roleAt;
    elements.hrefAt[element] = reader.hrefAt;
    if (!isRaw || selfClosed) return end;

    const contentEnd = rawTextEnd(html, tag, end, tree.isOpen(Tag.noscript));
    if (tag === Tag.xmp || tag === Tag.plaintext) tree.text(end, contentEnd, true);
    this.onText?.(end, contentEnd, element, tag !== Tag.title && tag !== Tag.textarea);
    return contentEnd;
  }

  private endTag(at: number): number {
    const { reader, tree } = this;
    const end = reader.read(at + 2);
    let tag = knownTag(reader.nameHash);
    if (tag === 0 || tree.flags & Flag.foreign) {
      const other = this.otherTags.get(reader.nameHash);
      if (other !== undefined && tree.isOpen(other)) tag = other;
    }
    if (tag !== 0 && end <= this.html.length) tree.close(tag, at);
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
