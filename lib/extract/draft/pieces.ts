/** Turns a page's blocks, footnotes and images into the blocks of a document. */
import type { Container } from "../../core/blocks.ts";
import type { Span } from "../../core/span.ts";
import type { NewBlock } from "../../structure/builder.ts";
import type { ScannedPage } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";
import { codeOf, isCodeClutter, languageOf } from "./code.ts";
import { type Footnote, type Footnotes, markerEdit } from "./footnotes.ts";
import { type Image, imagesOf } from "./images.ts";
import { applied, type InlineEdit, InlineWriter } from "./inline.ts";
import { blockAt, blocksIn, isBlockLevel, lengthOf, spanOf, trimmed } from "../scan/lookup.ts";
import { Nesting } from "./nesting.ts";

/** A block of the document. It is written if any of the page's blocks from `from` up to `to` stays. */
export interface DraftBlock {
  text: string;
  block: NewBlock;
  from: number;
  to: number;
}

/** What else goes into the pieces. */
export interface PieceOptions {
  /** Whether images are marked. Default: false. */
  images?: boolean;
}

/** The pieces of the blocks for which `wanted` is 1, in order. Notes from inside sentences come last. */
export function piecesOf(
  page: ScannedPage,
  wanted: Uint8Array,
  footnotes: Footnotes,
  options: PieceOptions,
): DraftBlock[] {
  const { blocks } = page, { notes } = footnotes;
  const images = Map.groupBy(options.images ? imagesOf(page) : [], (image) => blockHolding(page, image) < 0);
  const alone = images.get(true) ?? [], amidText = (images.get(false) ?? []).map((image) => imageEdit(page, image));
  const writer = new PieceWriter(page, new InlineWriter(page, [...footnotes.edits, ...amidText]));
  const nesting = new Nesting(page);
  let nextNote = 0, nextImage = 0;
  const addImagesUpTo = (at: number): void => {
    while (nextImage < alone.length && page.elements.textStart[alone[nextImage].element] <= at) {
      writer.addImage(alone[nextImage++], nesting);
    }
  };
  for (let block = 0; block < blocks.count; block++) {
    if (!wanted[block] && nextNote === notes.length) continue;
    const start = blocks.start[block], end = blocks.end[block];
    addImagesUpTo(start);
    while (nextNote < notes.length && notes[nextNote].end <= start) nextNote++;
    const inside: Footnote[] = [];
    for (let index = nextNote; index < notes.length && notes[index].start < end; index++) inside.push(notes[index]);
    if (wanted[block] && !isCodeClutter(page, block)) {
      writer.add(block, { start, end }, nesting, inside.map((note) => standInFor(note, start)));
    }
    for (const note of inside) if (!note.isInline && note.start >= start) writer.addNote(note, wanted);
  }
  addImagesUpTo(page.text.length);
  for (const note of notes) if (note.isInline) writer.addNote(note, wanted);
  return writer.pieces;
}

/** What is left of a note in the block that starts at `blockStart`: its marker, if it has no other. */
function standInFor({ start, end, label, isOwnMarker }: Footnote, blockStart: number): InlineEdit {
  return isOwnMarker && start >= blockStart ? markerEdit({ start, end }, label) : { start, end, text: "" };
}

/** The block in whose run of text an image stands, or -1 if it stands between blocks. */
function blockHolding(page: ScannedPage, { element }: Image): number {
  const { blocks, elements: { parent, textStart, tagStart } } = page;
  let container = parent[element];
  while (container > 0 && !isBlockLevel(page, container)) container = parent[container];
  const block = blockAt(page, textStart[element] - 2), at = tagStart[element];
  const isAmid = block < blocks.count && at > blocks.sourceStart[block] && at < blocks.sourceEnd[block];
  return isAmid && blocks.element[block] === container ? block : -1;
}

function imageEdit({ elements }: ScannedPage, { element, target, alt }: Image): InlineEdit {
  const at = elements.textStart[element];
  return { kind: "image", start: at, end: at, text: "", target, alt };
}

class PieceWriter {
  readonly pieces: DraftBlock[] = [];

  constructor(
    private readonly page: ScannedPage,
    private readonly inline: InlineWriter,
  ) {}

  /** Adds a span of one of the page's blocks, less what is `omitted`. */
  add(from: number, { start, end }: Span, nesting: Nesting, omitted: readonly InlineEdit[] = []): void {
    const { page } = this, { blocks } = page;
    if (start >= end || omitted.some((edit) => edit.start <= start && edit.end >= end && !edit.text)) return;
    const { parent, level, isTerm, cell } = nesting.of(blocks.element[from]);
    const isCode = (blocks.flags[from] & Flag.code) !== 0;
    if (isCode && !cell) {
      const code = codeOf(page, from), language = languageOf(page, from);
      // Markdown's fence for a formula.
      if (language === "math") this.push(from, `$$${code.replace(/\s+/g, " ")}$$`, { kind: "formula", parent });
      else this.push(from, code, { kind: "code", parent, language });
      return;
    }
    let { text, marks } = isCode
      ? applied(page.text, start, end, [{ kind: "code", ...trimmed(page.text, start, end) }])
      : this.inline.write(start, end, omitted);
    const isFormula = marks.some((mark) => mark.kind === "formula" && mark.start === 0 && mark.end === text.length);
    // Wikis display a formula by indenting it as a definition.
    const isDisplayed = isFormula && (text.startsWith("$$") || page.elements.tag[blocks.element[from]] === Tag.dd);
    const kind = cell ? "cell" : level ? "heading" : isDisplayed ? "formula" : isTerm ? "term" : "paragraph";
    if (isDisplayed) {
      const tex = text.replace(/^\$\$?|\$?\$$/g, "");
      text = kind === "formula" ? `$$${tex}$$` : `$${tex}$`;
      marks = kind === "formula" ? [] : [{ kind: "formula", start: 0, end: text.length }];
    }
    this.push(from, text, { kind, parent, level: kind === "heading" ? level : undefined, cell, marks });
  }

  private push(from: number, text: string, block: NewBlock): void {
    this.pieces.push({ text, block, from, to: from + 1 });
  }

  addNote({ body, label, element, isInline, end, stored }: Footnote, wanted: Uint8Array): void {
    const { page } = this, { text, blocks } = page;
    const container: Container = { kind: "note", label }, [from, to] = blocksIn(page, body);
    const host = blockAt(page, end - 1);
    if (stored && wanted[host]) {
      this.push(host, stored, { kind: "note", parent: container });
    }
    // A note may have lists and quotations of its own, but the list, term or table that lays it out is no part of it.
    const root = isInline || page.elements.tag[element] === Tag.li ? element : Math.max(element, blocks.element[from]);
    const nesting = new Nesting(page, root, container);
    for (let block = from; block < to; block++) {
      const start = Math.max(body.start, blocks.start[block]), end = Math.min(body.end, blocks.end[block]);
      if (wanted[block]) {
        this.add(block, blocks.flags[block] & Flag.code ? { start, end } : trimmed(text, start, end), nesting);
      }
    }
  }

  /** An image between blocks goes with the text of the nearest element that has any, other than its caption. */
  addImage(image: Image, nesting: Nesting): void {
    const { page } = this, { parent: parents, tag } = page.elements;
    let around = image.element;
    while (around > 0 && (lengthOf(page, around) < 2 || tag[around] === Tag.figure)) around = parents[around];
    const [first, last] = blocksIn(page, spanOf(page, around)),
      next = blockAt(page, page.elements.textStart[image.element]);
    const { parent, cell } = nesting.of(image.element);
    const marks = [{ kind: "image" as const, start: 0, end: 0, target: image.target, alt: image.alt }];
    this.pieces.push({
      text: "",
      block: { kind: cell ? "cell" : "paragraph", parent, cell, marks },
      from: Math.max(first, Math.min(next - IMAGE_REACH, last)),
      to: Math.min(last, next + IMAGE_REACH),
    });
  }
}

/** An image stays with text that is no more blocks away than this: a caption and a credit may stand between. */
const IMAGE_REACH = 3;
