/** Decides how to read the elements whose tag does not say it all: formulas, code, and the clutter in and round them. */
import { type Formula, formulaOfElement, formulaOfImage, formulaOfScript } from "./formulas.ts";
import { Lookahead, textIn } from "./markup.ts";
import { type Elements, type PageSource, sourceBetween } from "./page.ts";
import { rawTextEnd } from "./raw_text.ts";
import { Role } from "./roles.ts";
import type { TagReader } from "./tag_reader.ts";
import { Flag, flagsOf, Tag, Trait, traitsOf } from "./tags.ts";
import type { TreeBuilder } from "./tree_builder.ts";

/** How far to look for the end of a formula or a block of code, and for that of a label. */
const FAR = 1_000_000, NEAR = 1_000;

/** MathJax 2 leaves a formula's source in a script after its preview and its drawing. */
const SOURCE_FOLLOWS = /(?:<\/\w+>\s*){1,3}<script[^<>]*math\/(?:tex|mml)/y;
const FORMULA_FOLLOWS = /<\/\w+>\s*<(?:script[^<>]*math\/|[^<>]{0,200}(?:MathJax|mjx-))/y;
/** "¶", "§", "#", a chain, an anchor, or a character of an icon font. */
const PERMALINK_SIGN = /^[¶§#🔗⚓\ue000-\uf8ff]\ufe0f?$/u;
const ONE_SHORT_WORD = /(?:\s*<[^/<>][^<>]*>){0,3}\s*([^\s<]{1,10})\s*(?:<\/[^a<>][^<>]*>\s*){0,3}<\/a>/dy;
const HINT =
  /sr[-_]?only|for-sr|screen[-_]?reader|visually[-_]?hidden|hidden-visually|offscreen|a11y-(?:hidden|text)|invisible|assistive|mw-|popup|tooltip|hover/i;
const ICON_NAME = /\s*([a-z][a-z\d_]{1,40})\s*<\//y;
/** Markup that no block of code holds, and markup that highlighters write. */
const NOT_IN_CODE = /<(?:pre|p|h[1-6]|img|section|input|script|ins)[\s>]/i;
const HIGHLIGHTED =
  /<code|class=["']?(?:hljs-|token|[^"'<>]{0,200}(?<![a-z])line[\s"'>]|k[a-z]?["'>]|n[a-z]?["'>]|mtk|keyword|enlighter)/;
const BLOCK_ENDS = /<\/code>\s*(?:<\/?(?:div|p|figure|section|article|main|h[1-6]|ul|ol|li|td|body)[\s>]|$)/iy;

function isFollowedBy(pattern: RegExp, html: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(html);
}

/** A quick test of an image's start tag. Few have any of these characters, and each is found faster than a pattern. */
function mayShowTex(tag: string): boolean {
  return tag.includes("\\") || tag.includes("%5C") || tag.includes("{") || tag.includes("$") ||
    tag.includes("?") && /tex|math|cht=tx/.test(tag);
}

/** Looks ahead at an element that may need it, and says how to read it. */
export class Reading {
  /** The formula that the element last asked about stands for. */
  formula?: Formula;
  private readonly lookahead: Lookahead;

  constructor(
    private readonly source: PageSource,
    private readonly elements: Elements,
    private readonly reader: TagReader,
    private readonly tree: TreeBuilder,
  ) {
    this.lookahead = new Lookahead(source.html);
  }

  /** The `Flag` bits of the element whose start tag lies from `from` to `to`, given those that the tag itself gives. */
  flagsFor(tag: number, flags: number, roles: number, from: number, to: number): number {
    if (flags & Flag.hidden && this.isPopUpNote(tag, roles)) flags &= ~Flag.hidden;
    return flags | this.addedFlags(tag, roles, from, to);
  }

  /** A note inside a sentence is content, though it may start hidden. */
  private isPopUpNote(tag: number, roles: number): boolean {
    const { elements, tree: { current } } = this;
    const outer = traitsOf(elements.tag[current]) & Trait.block ? 0 : elements.roles[current];
    return !(traitsOf(tag) & Trait.block) && ((roles | outer) & Role.note) !== 0;
  }

  private addedFlags(tag: number, roles: number, from: number, to: number): number {
    this.formula = undefined;
    const outer = this.tree.flags;
    if (outer & Flag.unseen) return 0;
    if (roles & Role.formula || tag === Tag.img) {
      const flags = this.formulaFlags(tag, roles, from, to);
      if (flags !== 0) return flags;
    }
    if (roles & Role.lineNumber && this.isLineNumbers(tag, from, to)) return Flag.unseen;
    if (roles & Role.hint && this.isHint(tag, from, to) || roles & Role.icon && this.isIconName(from, to)) {
      return Flag.hidden;
    }
    if (outer & Flag.code) return this.isToolbar(tag, roles, from, to) ? Flag.unseen : 0;
    if (tag === Tag.a) return this.isPermalink(roles, from, to) ? Flag.unseen : 0;
    return (roles & Role.code || tag === Tag.code) && this.isCodeBlock(tag, roles, from, to) ? Flag.code : 0;
  }

  private formulaFlags(tag: number, roles: number, from: number, to: number): number {
    const { source } = this, isNamed = (roles & Role.formula) !== 0;
    if (tag === Tag.img && !isNamed && !mayShowTex(source.html.slice(from, to))) return 0;
    const startTag = sourceBetween(source, from, to);
    if (tag === Tag.img) this.formula = formulaOfImage(startTag, isNamed);
    else if (tag === Tag.script) {
      const code = sourceBetween(source, to, rawTextEnd(source.html, tag, to, false));
      if (startTag.includes("math/")) this.formula = formulaOfScript(startTag, code);
    } else if (
      !(traitsOf(tag) & (Trait.void | Trait.raw | Trait.scope)) && !(this.tree.flags & Flag.code && tag === Tag.code)
    ) {
      const end = this.lookahead.endOf(from, FAR);
      if (end < to) return 0;
      if (
        /mathjax/i.test(startTag) &&
        isFollowedBy(/_Preview/.test(startTag) ? FORMULA_FOLLOWS : SOURCE_FOLLOWS, source.html, end)
      ) return Flag.unseen;
      this.formula = formulaOfElement(startTag, sourceBetween(source, to, end));
    }
    return this.formula ? Flag.formula | Flag.unseen : 0;
  }

  /** The source inside an element, if its end is within reach. */
  private contentOf(from: number, to: number, reach: number): string | undefined {
    const end = this.lookahead.endOf(from, reach);
    return end < to ? undefined : this.source.html.slice(to, end);
  }

  private isLineNumbers(tag: number, from: number, to: number): boolean {
    const isInCode = (this.tree.flags & Flag.code) !== 0;
    if (traitsOf(tag) & Trait.void || !isInCode && tag !== Tag.td && tag !== Tag.div) return false;
    // Grids have gutters too, and Prism calls the code itself "line-numbers".
    const content = this.contentOf(from, to, isInCode || tag === Tag.td ? FAR : 20 * NEAR);
    if (content === undefined || !isInCode && !/<pre|<br|line|cm-|\d\n\s*\d/i.test(content)) return false;
    return /^[\s\d.:|]*$/.test(textIn(content).replaceAll("\xc2\xa0", " "));
  }

  /** Icon fonts draw a name such as "open_in_new" as one picture. */
  private isIconName(from: number, to: number): boolean {
    ICON_NAME.lastIndex = to;
    const name = ICON_NAME.exec(this.source.html)?.[1];
    return name !== undefined &&
      (name.includes("_") || /^<i\s|aria-hidden|material|symbols|^<\w+-icon/i.test(this.source.html.slice(from, to)));
  }

  private isHint(tag: number, from: number, to: number): boolean {
    const { source: { html }, tree: { flags, isBetweenBlocks } } = this;
    const startTag = html.slice(from, to);
    if (!HINT.test(startTag) || /(?:sm|md|lg):not-sr/.test(startTag)) return false;
    // What a screen reader gets may be the slash of a fraction, or the only readable form of a formula.
    if (/^\s*(?:<math|[/.,:+-]<)/.test(html.substr(to, 80))) return false;
    // A hint that is all of a cell says what its icon means, and one that is a block may be the page's title.
    return (flags & Flag.link) !== 0 || !(traitsOf(tag) & Trait.block) && !(flags & Flag.cell && isBetweenBlocks);
  }

  private isToolbar(tag: number, roles: number, from: number, to: number): boolean {
    if (tag !== Tag.button && !(roles & Role.toolbar) || tag === Tag.code || traitsOf(tag) & Trait.void) return false;
    // Highlighters also have tokens with such names, and call a wrapper of the whole code "copy".
    if (tag === Tag.span && !/class=["']?[\w-]*(?:copy|clipboard)/i.test(this.source.html.slice(from, to))) {
      return false;
    }
    const content = this.contentOf(from, to, 20 * NEAR);
    return content !== undefined &&
      (tag === Tag.button || !HIGHLIGHTED.test(content) && textIn(content).trim().length < 60);
  }

  private isPermalink(roles: number, from: number, to: number): boolean {
    const { source, reader: { hrefAt }, tree } = this;
    const isInHeading = (tree.flags & Flag.heading) !== 0;
    if (isInHeading && roles & Role.permalink && !tree.isBetweenBlocks) {
      if (/link|anchor|section|heading/i.test(textIn(this.contentOf(from, to, NEAR) ?? ""))) return true;
    }
    if (hrefAt === 0 || !isInHeading && source.html[hrefAt] !== "#" && !(roles & Role.permalink)) return false;
    ONE_SHORT_WORD.lastIndex = to;
    const word = ONE_SHORT_WORD.exec(source.html)?.indices?.[1];
    return word !== undefined && PERMALINK_SIGN.test(textIn(sourceBetween(source, ...word)));
  }

  /** Whether an element outside `pre` holds lines of code, as an editor or a highlighter lays them out. */
  private isCodeBlock(tag: number, roles: number, from: number, to: number): boolean {
    const { source: { html }, tree } = this;
    if (tag === Tag.code) {
      if (!tree.isBetweenBlocks && !(roles & Role.code) || tree.flags & (Flag.heading | Flag.link)) return false;
    } else if (tag !== Tag.div && tag !== Tag.table && tag !== Tag.figure || flagsOf(tag) & Flag.code) return false;
    const content = this.contentOf(from, to, FAR), startTag = html.slice(from, to);
    if (content === undefined) return false;
    if (tag === Tag.code && NOT_IN_CODE.test(content)) return false;
    if (tag !== Tag.code) {
      if (/CodeMirror-code/.test(startTag) || /^\s*<div class=["']?cm-line/.test(content)) return true;
      const isMonospaced = /mono|courier|consolas/i.test(startTag) ||
        /class=["']?(?:code|programlisting)["'\s>]/.test(startTag) && /\n |<br/.test(content.trim());
      return !NOT_IN_CODE.test(content) && (HIGHLIGHTED.test(content) || isMonospaced);
    }
    const hasLines = /<br|<div|class=["']?line/i.test(content), hasNewlines = content.trim().includes("\n");
    if (
      roles & Role.code && (hasLines || hasNewlines && (tree.isBetweenBlocks || /white-?space|hljs/.test(startTag)))
    ) return true;
    if (tree.isBetweenBlocks && /[\s"':]block\b/.test(startTag)) return true;
    if (!tree.isBetweenBlocks || !isFollowedBy(BLOCK_ENDS, html, to + content.length)) return false;
    // In a paragraph, a term or a cell, a newline is only where the source was wrapped.
    const isLoose = !(tree.flags & (Flag.item | Flag.cell)) && !tree.isOpen(Tag.p);
    return hasLines && !(tree.flags & Flag.cell) || isLoose && (hasNewlines || /language-|hljs/.test(startTag));
  }
}
