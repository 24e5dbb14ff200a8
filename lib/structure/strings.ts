import type { Document } from "../core/document.ts";
import { blocksOf, packBlocks } from "../core/structure.ts";

/**
 * The document with a change made to each string that Markdown or HTML would show besides its text and metadata:
 * addresses, what images show, labels, languages and a chunk's headings. A link whose address is changed loses it.
 */
export function mapStrings(document: Document, change: (text: string) => string): Document {
  const changed = (text: string | undefined): string | undefined => text && change(text);
  const ifUnchanged = (address: string | undefined): string | undefined => {
    const readable = address?.replace(/%([2-7][\da-f])/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
    return changed(readable) === readable ? address : undefined;
  };
  const blocks = blocksOf(document);
  for (const block of blocks) {
    block.language = changed(block.language);
    for (let outer = block.parent; outer; outer = outer.parent) outer.label = changed(outer.label);
    for (const mark of block.marks) {
      mark.target = mark.kind === "noteMarker" ? changed(mark.target) : ifUnchanged(mark.target);
      mark.alt = changed(mark.alt);
    }
  }
  const { base, headings } = document;
  return { ...document, structure: packBlocks(blocks), base: ifUnchanged(base), headings: headings?.map(change) };
}
