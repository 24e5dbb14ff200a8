import { applyCuts, type SpanCut } from "../core/cuts.ts";
import type { Document } from "../core/document.ts";
import type { Revision } from "../core/step.ts";
import { blocksOf, packBlocks } from "../core/structure.ts";
import type { StructuredText } from "../structure/builder.ts";
import { isMarkdown, parseMarkdown } from "../structure/parse.ts";
import { differences } from "./rewrite.ts";

/**
 * A document with the text that a user's function gave for it, in the format that the function was given. `opening` is
 * the line that rendering put before its Markdown, which stays out of the plain text as it did before.
 */
export async function withNewText(document: Document, written: string, opening: string): Promise<Revision> {
  const cutsTo = (text: string): SpanCut[] => differences(document.text, text, "changed by map");
  const { format = "text" } = document;
  // Plain text that is only added to is still a block to a line, which Markdown would run together.
  const isPlain = format === "text" && (!isMarkdown(written) || written.includes(document.text));
  if (isPlain) {
    const cuts = cutsTo(written);
    return { document: applyCuts(document, cuts), trace: () => ({ cuts }) };
  }

  const hasOpening = opening !== "" && written.startsWith(`${opening}\n\n`) &&
    !document.text.startsWith(document.title ?? "\0");
  const parsed = format === "html" ? await parseHtml(written) : await parseMarkdown(
    hasOpening ? written.slice(opening.length) : written,
  );
  const structure = { ...withPlaces(parsed, document), markdown: format === "html" ? undefined : written };
  return {
    document: { ...document, text: parsed.text, structure, format: format === "html" ? "html" : "markdown" },
    trace: () => ({ cuts: cutsTo(parsed.text) }),
  };
}

async function parseHtml(html: string): Promise<StructuredText> {
  const [{ scan }, { draftOf, writeDraft }] = await Promise.all([
    import("../extract/scan/scan.ts"),
    import("../extract/draft/draft.ts"),
  ]);
  const page = scan(html);
  const everything = new Uint8Array(page.blocks.count).fill(1);
  return writeDraft(draftOf(page, everything, { images: true }), everything);
}

/** Markup does not say where a block stood in its page, so each takes the place of the old block with its text. */
function withPlaces(parsed: StructuredText, old: Document): StructuredText["structure"] {
  const places = new Map(blocksOf(old).map(({ start, end, place }) => [old.text.slice(start, end), place]));
  return packBlocks(
    blocksOf(parsed).map((block) => ({ ...block, place: places.get(parsed.text.slice(block.start, block.end)) ?? 0 })),
  );
}
