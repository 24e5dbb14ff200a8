import type { Document } from "../core/document.ts";
import { WITHIN } from "../read/exports.ts";
import { safeName } from "../read/paths.ts";
import { render } from "../structure/render.ts";
import { idHash } from "../text/hash.ts";
import type { DraftFolder } from "./draft.ts";
import { TEXT_FORMATS } from "./options.ts";
import { sentenceLines } from "./sentences.ts";
import { type Layout, splitOf } from "./shards.ts";

const MOST_FOLDERS = 8;

/** Writes a file for each document, in its split's folder, at a path that follows its id. */
export async function writeTexts(
  documents: AsyncIterable<Document>,
  draft: DraftFolder,
  format: keyof typeof TEXT_FORMATS,
): Promise<Layout> {
  const extension = TEXT_FORMATS[format];
  const splits = new Map<string, number>();
  const folderOf = (split: string): string => `${WITHIN.data}/${split}`;
  const files: string[] = [];
  // Some file systems do not tell upper from lower case.
  const taken = new Set<string>();
  for await (const document of documents) {
    const split = splitOf(document);
    splits.set(split, (splits.get(split) ?? 0) + 1);
    const stem = `${folderOf(split)}/${stemOf(document.id)}`;
    const file = taken.has(stem.toLowerCase()) ? `${stem}~${idHash(document.id).toString(36)}` : stem;
    taken.add(stem.toLowerCase());
    files.push(file + extension);
    await draft.write(file + extension, contentOf(document, format), { durable: false });
  }
  const pattern = (split: string): string => `${folderOf(split)}/**/*${extension}`;
  return { files, splits, pattern, settings: { sample_by: "document" } };
}

/** What a document's file holds. A text file holds what the document's row would. */
function contentOf(document: Document, format: keyof typeof TEXT_FORMATS): string {
  if (document.tokens && format !== "html") return sentenceLines(document);
  if (format === "text") return `${render(document)}\n`;
  const content = render(document, format, { title: true });
  // A chunk is drawn as a fragment, and a browser would have to guess its charset.
  const head = format === "html" && !/^<!doctype/i.test(content) ? '<!DOCTYPE html>\n<meta charset="utf-8">\n' : "";
  return head + content + (content.endsWith("\n") ? "" : "\n");
}

/** An id as a relative path without an extension. Whatever the id is, the path stays inside its folder. */
function stemOf(id: string): string {
  const parts = id.replace(/^https?:\/\//, "").replace(/\.(?:x?html?|txt|md)(?:\.gz)?$/i, "").split("/");
  const name = parts.pop() || "index";
  // A folder must not take the name of a document's file, nor start with "__", which `datasets` passes over.
  const folders = parts.filter(Boolean).slice(0, MOST_FOLDERS).map((folder) =>
    safeName(folder).replace(/\.(txt|md|html)$/i, "_$1").replace(/^_+/, "_")
  );
  return [...folders, safeName(name)].join("/");
}
