/** The text of a stretch of a page as a document has it, with its inline marks. */
import type { Mark } from "../../core/blocks.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Span } from "../../core/span.ts";
import { attributeAt, type ScannedPage } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";
import { countBelow, elementFrom, trimmed } from "../scan/lookup.ts";
import { texInText } from "./tex.ts";

/** Some text with its marks, which count from its start. */
export interface MarkedText {
  text: string;
  marks: Mark[];
}

/** A stretch of a page's text that is marked, or replaced by other text, or both. */
export interface InlineEdit extends Span, Partial<Pick<Mark, "kind" | "target" | "alt">> {
  text?: string;
}

// deno-fmt-ignore
const STYLES = new Map<number, Mark["kind"]>([
  [Tag.a, "link"], [Tag.b, "strong"], [Tag.strong, "strong"], [Tag.i, "emphasis"], [Tag.em, "emphasis"],
  [Tag.code, "code"], [Tag.kbd, "code"], [Tag.samp, "code"], [Tag.tt, "code"], [Tag.s, "deleted"],
  [Tag.strike, "deleted"], [Tag.del, "deleted"], [Tag.sub, "subscript"], [Tag.sup, "superscript"],
]);

/** How many ancestors are searched for styles that begin before a block. */
const STYLE_HEIGHT = 16;
/** Raised text that is no exponent: signs, what is in brackets already, and trade marks. */
const NO_EXPONENT = /^(?:[^\p{L}\p{N}+−-]+|\[.*\]|\$\$.*|TM|SM|MD|MC|\(R\))$/su;
/** The endings of "2nd", "1er", "3ème", "1º" and "Mme". */
const ORDINAL = /^(?:st|nd|rd|th|er?s?|res?|[eè]res?|[eè]mes?|[ºªo]|mes?|lles?)$/;

/** Writes stretches of one page, with the edits that hold throughout it. */
export class InlineWriter {
  private readonly edits: readonly InlineEdit[];
  private readonly starts: readonly number[];
  private readonly tex: (start: number, end: number) => InlineEdit[];

  constructor(private readonly page: ScannedPage, edits: readonly InlineEdit[]) {
    this.edits = edits.toSorted(inOrder);
    this.starts = this.edits.map((edit) => edit.start);
    this.tex = texInText(page);
  }

  /** The text from `start` to `end`, which lie in one block, with some more edits. */
  write(start: number, end: number, more: readonly InlineEdit[] = []): MarkedText {
    const { edits, starts } = this;
    const styles = this.stylesIn(start, end), formulas = this.tex(start, end);
    const first = countBelow(starts, starts.length, start), last = countBelow(starts, starts.length, end + 1);
    if (first < last || more.length + formulas.length > 0) {
      const all = [...more, ...edits.slice(first, last), ...outsideCode(formulas, styles), ...styles];
      return applied(this.page.text, start, end, all.sort(inOrder));
    }
    const changesText = styles.some(({ kind }) => kind === "superscript" || kind === "subscript");
    return changesText ? applied(this.page.text, start, end, styles) : styled(this.page.text, start, end, styles);
  }

  /** The styles of the elements that hold some of the text from `start` to `end`, the outer first. */
  private stylesIn(start: number, end: number): InlineEdit[] {
    const { page } = this, { count, tag, parent, textStart, textEnd } = page.elements;
    const styles: InlineEdit[] = [];
    const first = elementFrom(page, start), around: number[] = [];
    for (let outer = first - 1, height = 0; outer > 0 && height < STYLE_HEIGHT; outer = parent[outer], height++) {
      if (textEnd[outer] > start && STYLES.has(tag[outer])) around.push(outer);
    }
    // A link round many blocks stays on the first, or a long address would be written once for each.
    for (const element of around.reverse()) this.addStyle(styles, element, start, end, textStart[element] >= start - 1);
    for (let element = first; element < count && textStart[element] < end; element++) {
      this.addStyle(styles, element, start, end, true);
    }
    return styles;
  }

  private addStyle(styles: InlineEdit[], element: number, from: number, to: number, mayLink: boolean): void {
    const { page } = this, { tag, flags, textStart, textEnd, hrefAt } = page.elements;
    const kind = flags[element] & Flag.formula ? "formula" : STYLES.get(tag[element]);
    if (!kind) return;
    const { start, end } = trimmed(page.text, Math.max(from, textStart[element]), Math.min(to, textEnd[element]));
    if (start >= end) return;
    if (kind !== "link") return void styles.push({ kind, start, end, target: undefined });
    const target = mayLink ? attributeAt(page, hrefAt[element]).trim() : "";
    if (target !== "" && target[0] !== "#" && target.length <= LIMITS.urlLength) {
      styles.push({ kind, start, end, target });
    }
  }
}

/** The formulas that begin in no code, and in no formula that the scanner found. Both lists are in order. */
function outsideCode(formulas: InlineEdit[], styles: readonly InlineEdit[]): InlineEdit[] {
  let next = 0, reached = 0;
  return formulas.filter(({ start }) => {
    for (; next < styles.length && styles[next].start <= start; next++) {
      if (styles[next].kind === "code" || styles[next].kind === "formula") {
        reached = Math.max(reached, styles[next].end);
      }
    }
    return start >= reached;
  });
}

/** By start, the outer first. An edit that covers no text goes before those that begin there. */
function inOrder(a: InlineEdit, b: InlineEdit): number {
  return a.start - b.start || Number(a.end > a.start) - Number(b.end > b.start) || b.end - a.end;
}

/** The text from `from` to `to` with styles that leave it as it is, which is all that most blocks have. */
function styled(source: string, from: number, to: number, styles: readonly InlineEdit[]): MarkedText {
  const marks: Mark[] = [], reached = new Map<Mark["kind"] | undefined, number>();
  for (const { kind, start, end, target } of styles) {
    // No style lies inside itself.
    if (start < (reached.get(kind) ?? 0)) continue;
    reached.set(kind, end);
    marks.push({ kind: kind!, start: start - from, end: end - from, target, alt: undefined });
  }
  return { text: source.slice(from, to), marks };
}

/** The text from `from` to `to` with edits made, which are in order. An edit inside a replacement is lost with it. */
export function applied(source: string, from: number, to: number, edits: readonly InlineEdit[]): MarkedText {
  const marks: Mark[] = [], open = new Set<Mark["kind"]>();
  let text = "", at = from, next = 0;
  const copyTo = (end: number): void => {
    // Where something was left out between two spaces, one is enough.
    if (at < end && source[at] === " " && at > from && (text === "" || text.endsWith(" ")) && source[at - 1] !== " ") {
      at++;
    }
    if (at < end && text === "" && source[at] === "\n") at++;
    if (at < end) text += source.slice(at, at = end);
  };
  const writeTo = (limit: number, isLast: boolean): void => {
    while (next < edits.length && (edits[next].start < limit || isLast)) {
      const edit = edits[next++], { kind, target, alt } = edit, end = Math.min(edit.end, limit);
      if (edit.start < at && end <= at || kind && open.has(kind)) continue;
      copyTo(Math.min(edit.start, limit));
      const mark = kind && { kind, start: text.length, end: 0, target, alt };
      if (mark) marks.push(mark);
      if (edit.text !== undefined || kind === "formula") {
        text += edit.text ?? source.slice(at, end);
        at = Math.max(at, end);
      } else if (mark) {
        const signs = kind === "superscript"
          ? exponentSigns(source, at, end, edits[next])
          : kind === "subscript"
          ? indexSigns(source, at, end)
          : ["", ""];
        if (!signs) {
          marks.pop();
          continue;
        }
        text += signs[0];
        open.add(mark.kind);
        writeTo(end, false);
        open.delete(mark.kind);
        text += signs[1];
      }
      if (mark) mark.end = text.length;
    }
    copyTo(limit);
  };
  writeTo(to, true);
  const { end } = trimmed(text, 0, text.length), length = text.trim() === "" ? 0 : end;
  for (const mark of marks) {
    Object.assign(mark, { start: Math.min(mark.start, length), end: Math.min(mark.end, length) });
  }
  return { text: text.slice(0, length), marks: marks.filter((mark) => mark.end > mark.start || mark.kind === "image") };
}

/** "H2O" reads well as it is, but lowered digits must not join other digits. */
function indexSigns(source: string, start: number, end: number): [string, string] {
  if (/^\d\d$/.test(source.substr(end - 1, 2))) return ["_(", ")"];
  return /^\d\d$/.test(source.substr(start - 1, 2)) ? ["_", ""] : ["", ""];
}

/** What goes before and after raised text so that it joins no number or word. Undefined if it needs no caret. */
function exponentSigns(source: string, start: number, end: number, inner?: InlineEdit): [string, string] | undefined {
  const raised = source.slice(start, end);
  if (inner?.text !== undefined && inner.start < end || NO_EXPONENT.test(raised)) return undefined;
  if (ORDINAL.test(raised) && /[\p{L}\d.]/u.test(source[start - 1] ?? "")) return undefined;
  const isOneToken = /^[−-]?[\p{L}\p{N}]+$/u.test(raised) && !/[\p{L}\p{N}]/u.test(source[end] ?? "");
  return isOneToken ? ["^", ""] : ["^(", ")"];
}
