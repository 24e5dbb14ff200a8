import { checkNesting, LIMITS } from "../../core/limits.ts";
import type { BlockWriter } from "./block_writer.ts";
import type { Formula } from "./formulas.ts";
import type { Elements } from "./page.ts";
import { Role } from "./roles.ts";
import { Flag, flagsOf, Tag, Trait, traitsOf } from "./tags.ts";

// The stack of open elements, by depth. Each level also holds the depth of the nearest element of each kind that the
// standard's rules look for, so that no rule walks the stack. A scan is synchronous, so all scans share it.
const level = (): Int32Array => new Int32Array(LIMITS.nesting + 2);
const OPEN = level(), FLAGS = level(), CONTAINER = level(), SAME_TAG = level(), TRAITS = level();
const SCOPE = level(), SPECIAL = level(), ITEM_LIMIT = level();

/** Nests a page's tags by the HTML standard's rules for omitted and misplaced tags, and passes its text on. */
export class TreeBuilder {
  private depth = 0;
  /** For each tag, the depth of its innermost open element, or 0. */
  private readonly depthOf: number[] = new Array(256).fill(0);
  private inBody = false;
  private inForm = false;
  /** Where in the text an inline element last ended, and whether another has begun right there. */
  private closedAt = -1;
  private touches = false;

  constructor(private readonly elements: Elements, private readonly writer: BlockWriter) {
    elements.parent[elements.add()] = -1;
  }

  /** The `Flag` bits in force. */
  get flags(): number {
    return FLAGS[this.depth];
  }

  /** The innermost open element. */
  get current(): number {
    return OPEN[this.depth];
  }

  /** Makes room for a tag number that this page has introduced. */
  admit(tag: number): void {
    if (tag === this.depthOf.length) this.depthOf.push(0);
  }

  /** A run of text. Entities in `literal` text stay as written. */
  text(from: number, to: number, literal: boolean): void {
    if (!this.inBody) {
      if (this.writer.isBlank(from, to)) return;
      this.leaveHead(from);
    }
    const flags = FLAGS[this.depth];
    if (flags & Flag.unseen) return;
    // Most runs are the indentation between blocks.
    if (this.writer.isBetweenBlocks && !(flags & Flag.code) && this.writer.isBlank(from, to)) return;
    if (this.isHiddenInline(flags)) return;
    if (this.touches && !(flags & Flag.code) && !this.isOpen(Tag.code)) this.writer.partIfWords(from);
    this.touches = false;
    this.closedAt = -1;
    if (flags & Flag.code) {
      this.writer.leaveLine(from, to);
      from = this.writer.afterLayout(from, to, OPEN[this.depth], this.isOpen(Tag.pre));
    }
    this.writer.write(from, to, OPEN[this.depth], CONTAINER[this.depth], flags, literal);
  }

  /** A hidden block may yet be wanted whole, but hidden words inside a visible one never are. */
  private isHiddenInline(flags: number): boolean {
    return (flags & Flag.hidden) !== 0 && !(this.elements.flags[CONTAINER[this.depth]] & Flag.hidden);
  }

  /** Writes the formula that stands for the content of the element just opened. */
  formula(formula: Formula, element: number): void {
    const flags = this.elements.flags[element] & ~(Flag.unseen | Flag.foreign);
    if (this.inBody && !this.isHiddenInline(flags)) {
      this.writer.writeFormula(formula, element, CONTAINER[this.depth], flags);
    }
    // An image has been closed already.
    if (this.elements.end[element] > 0) this.elements.textEnd[element] = this.writer.length;
  }

  /** A start tag from `from` to `to`, with the flags that it gives. Returns its element, or 0 if it is ignored. */
  open(tag: number, from: number, to: number, ownFlags: number, roles: number, selfClosed: boolean): number {
    const traits = traitsOf(tag) | (ownFlags & Flag.code ? Trait.block : 0);
    if (!this.inBody && !(traits & Trait.head) && tag !== Tag.html && tag !== Tag.head) this.leaveHead(from);
    if (traits & Trait.ruled && !this.makeWayFor(tag, traits, from)) return 0;
    checkNesting(this.depth + 1);

    const { elements, writer } = this;
    const outer = this.depth, depth = ++this.depth;
    let flags = FLAGS[outer];
    // Pages hide their whole body until a script has run.
    if (tag !== Tag.body && tag !== Tag.html) flags |= ownFlags;
    this.markEdge(traits, FLAGS[outer], flags);
    if (roles & Role.line && FLAGS[outer] & Flag.code && !(flags & Flag.unseen)) writer.startLine(elements.count);
    if (this.closedAt === writer.length) this.touches = tag !== Tag.sub && tag !== Tag.sup && tag !== Tag.wbr;
    const element = elements.add();
    elements.tag[element] = tag;
    elements.parent[element] = OPEN[outer];
    elements.flags[element] = flags;
    elements.roles[element] = roles;
    elements.tagStart[element] = from;
    elements.contentStart[element] = to;
    elements.textStart[element] = writer.length;

    OPEN[depth] = element;
    FLAGS[depth] = flags;
    TRAITS[depth] = traits;
    CONTAINER[depth] = traits & Trait.block && !(FLAGS[outer] & Flag.code) ? element : CONTAINER[outer];
    SCOPE[depth] = traits & Trait.scope ? depth : SCOPE[outer];
    SPECIAL[depth] = traits & Trait.special ? depth : SPECIAL[outer];
    const limitsItems = traits & Trait.special && tag !== Tag.div && tag !== Tag.p && tag !== Tag.address;
    ITEM_LIMIT[depth] = limitsItems ? depth : ITEM_LIMIT[outer];
    SAME_TAG[depth] = this.depthOf[tag];
    this.depthOf[tag] = depth;

    if (tag === Tag.br && !(flags & (Flag.unseen | ownFlags & Flag.hidden))) {
      writer.lineBreak((flags & Flag.code) !== 0);
    }
    if (traits & Trait.void || selfClosed && (flags & Flag.foreign || traits & Trait.raw)) this.closeTo(depth, to);
    return element;
  }

  /** An end tag at `at`. */
  close(tag: number, at: number): void {
    const { depth, depthOf } = this;
    const traits = traitsOf(tag);
    let found = depthOf[tag];
    // Browsers keep reading after these, into whatever is still open.
    if (tag === Tag.body || tag === Tag.html) return;
    if (tag === Tag.form) this.inForm = false;
    if (found === depth && depth > 0) return this.closeTo(depth, at);

    if (tag === Tag.br) this.open(tag, at, at, 0, 0, false);
    else if (tag === Tag.p) {
      if (!this.closeParagraph(at)) this.markEdge(traits, FLAGS[depth], FLAGS[depth]);
    } else if (tag === Tag.table || traits & Trait.tablePart) {
      if (found > depthOf[Tag.template] && found >= depthOf[Tag.table]) this.closeTo(found, at);
      else if (tag === Tag.tr || tag === Tag.tbody) this.closeImplied(tag, at);
    } else if (tag === Tag.template || tag === Tag.noscript) {
      // With scripts on, a browser ends `noscript` here whatever it left open.
      if (found > 0) this.closeTo(found, at);
    } else if (traits & Trait.special) {
      if (flagsOf(tag) & Flag.heading) {
        for (let rank = Tag.h1; rank <= Tag.h6; rank++) found = Math.max(found, depthOf[rank]);
      }
      if (found === 0 || found < SCOPE[depth]) return;
      if (tag === Tag.li && found < Math.max(depthOf[Tag.ul], depthOf[Tag.ol])) return;
      if (tag === Tag.form) this.endForm(found, at);
      else this.closeTo(found, at);
    } else if (found > SPECIAL[depth]) this.closeTo(found, at);
    else if (traits & Trait.formatting && found > SCOPE[depth]) this.endAcrossBlocks(tag, at);
  }

  /** Closes `svg` and `math` for a tag that cannot be inside them. */
  leaveForeign(at: number): void {
    while (FLAGS[this.depth] & Flag.foreign) this.closeTo(this.depth, at);
  }

  /** Whether an element with this tag is open. */
  isOpen(tag: number): boolean {
    return this.depthOf[tag] > 0;
  }

  /** Closes everything, at the end of the page. */
  finish(at: number): void {
    this.closeTo(1, at);
    this.writer.endBlock();
    this.elements.end[0] = this.elements.count;
    this.elements.contentEnd[0] = at;
    this.elements.textEnd[0] = this.writer.length;
  }

  /** Closes the element at `depth` and all inside it. */
  private closeTo(depth: number, at: number): void {
    const { elements, writer, depthOf } = this;
    for (; this.depth >= depth; this.depth--) {
      const element = OPEN[this.depth], tag = elements.tag[element];
      elements.end[element] = elements.count;
      elements.contentEnd[element] = Math.max(at, elements.contentStart[element]);
      elements.textEnd[element] = writer.length;
      if (writer.length > elements.textStart[element] + 1) this.closedAt = writer.length;
      if (depthOf[tag] === this.depth) depthOf[tag] = SAME_TAG[this.depth];
      this.markEdge(TRAITS[this.depth], FLAGS[this.depth - 1], FLAGS[this.depth]);
    }
  }

  private markEdge(traits: number, outerFlags: number, flags: number): void {
    if (!(traits & (Trait.block | Trait.box)) || outerFlags & Flag.unseen) return;
    if (traits & Trait.box) {
      if (!(flags & (Flag.code | Flag.hidden))) this.writer.space();
    } else if (outerFlags & Flag.code) {
      if (!(flags & Flag.unseen)) this.writer.endLine();
    } else this.writer.endBlock();
  }

  private leaveHead(at: number): void {
    if (this.isOpen(Tag.template) || this.isOpen(Tag.noscript)) return;
    if (this.isOpen(Tag.head)) this.closeTo(this.depthOf[Tag.head], at);
    this.inBody = true;
  }

  /** Closes what a new `tag` ends by implication. False means that browsers ignore the tag here. */
  private makeWayFor(tag: number, traits: number, at: number): boolean {
    const depthOf = this.depthOf;
    if (traits & Trait.tablePart) return this.makeWayInTable(tag, at);
    if (traits & Trait.closesParagraph) {
      if (tag === Tag.form) {
        if (this.inForm) return false;
        this.inForm = true;
      } else if (flagsOf(tag) & Flag.item) {
        const limit = ITEM_LIMIT[this.depth], other = this.tagAt(limit);
        if (flagsOf(other) & Flag.item && (other === Tag.li) === (tag === Tag.li)) this.closeTo(limit, at);
      } else if (tag === Tag.table && this.tagAt(SCOPE[this.depth]) === Tag.table) this.closeTo(SCOPE[this.depth], at);
      this.closeParagraph(at);
      if (flagsOf(tag) & flagsOf(this.tagAt(this.depth)) & Flag.heading) this.closeTo(this.depth, at);
    } else if (tag === Tag.a || tag === Tag.button || tag === Tag.nobr) {
      if (depthOf[tag] > 0) this.close(tag, at);
    } else if (tag === Tag.html) return this.depth === 0 && !this.inBody;
    else if (tag === Tag.head) return !this.inBody && depthOf[tag] === 0;
    else if (tag === Tag.body) return this.depth === depthOf[Tag.html] && this.writer.length === 0;
    else if (tag === Tag.select || tag === Tag.input) {
      if (depthOf[Tag.select] <= SCOPE[this.depth]) return true;
      this.closeTo(depthOf[Tag.select], at);
      return tag === Tag.input;
    } else {
      // Options and ruby annotations end the one before.
      const current = this.tagAt(this.depth);
      if (current === Tag.option || current >= Tag.rb && current <= Tag.rt) this.closeTo(this.depth, at);
    }
    return true;
  }

  private makeWayInTable(tag: number, at: number): boolean {
    const depthOf = this.depthOf;
    let parent = depthOf[Tag.table];
    if (parent <= depthOf[Tag.template]) return false;
    const isCell = tag === Tag.td || tag === Tag.th;
    if (isCell || tag === Tag.tr) parent = Math.max(parent, depthOf[Tag.tbody], depthOf[Tag.thead], depthOf[Tag.tfoot]);
    if (isCell) parent = Math.max(parent, depthOf[Tag.tr]);
    if (tag === Tag.col) parent = Math.max(parent, depthOf[Tag.colgroup]);
    this.closeTo(parent + 1, at);
    return true;
  }

  /** The end of a row or row group whose start tag was left out. */
  private closeImplied(tag: number, at: number): void {
    const depthOf = this.depthOf, table = depthOf[Tag.table];
    if (table <= Math.max(depthOf[Tag.template], depthOf[Tag.caption])) return;
    const group = Math.max(table, depthOf[Tag.tbody], depthOf[Tag.thead], depthOf[Tag.tfoot]);
    if (tag === Tag.tr || group === table) this.closeTo(group + 1, at);
  }

  private closeParagraph(at: number): boolean {
    const found = this.depthOf[Tag.p];
    const inScope = found > SCOPE[this.depth] && found > this.depthOf[Tag.button];
    if (inScope) this.closeTo(found, at);
    return inScope;
  }

  /** A form's end tag closes paragraphs and items, and leaves other elements open. */
  private endForm(found: number, at: number): void {
    while (this.tagAt(this.depth) === Tag.p || flagsOf(this.tagAt(this.depth)) & Flag.item) {
      this.closeTo(this.depth, at);
    }
    if (found === this.depth) this.closeTo(found, at);
  }

  /** As in `<a><p>one</a>two`: the blocks stay open, and their further text is outside the inline element. */
  private endAcrossBlocks(tag: number, at: number): void {
    const found = this.depthOf[tag];
    this.closeTo(SPECIAL[this.depth] + 1, at);
    this.depthOf[tag] = SAME_TAG[found];
    const ended = FLAGS[found] & ~FLAGS[found - 1];
    // The standard, too, gives up after a few levels.
    if (this.depth - found <= 32) { for (let depth = found; depth <= this.depth; depth++) FLAGS[depth] &= ~ended; }
  }

  private tagAt(depth: number): number {
    return this.elements.tag[OPEN[depth]];
  }
}
