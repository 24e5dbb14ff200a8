import { rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Document } from "../core/document.ts";
import { METADATA_FIELDS, rowOf } from "../core/row.ts";
import { BESIDE, hiddenCardOf } from "../read/exports.ts";
import { cardText, recipeText } from "./card.ts";
import { Census } from "./census.ts";
import { batched, clearAbandonedDrafts, DraftFolder, type FileContent } from "./draft.ts";
import { realPathOf, refuseToReplace } from "./guard.ts";
import type { ExportJob, ExportSettings } from "./job.ts";
import { jsonLines } from "./json.ts";
import { matrixContent } from "./matrix.ts";
import { type ExportTarget, holdsRows, targetOf } from "./options.ts";
import { checksumOf, refuseToLose, type Replaced } from "./ownership.ts";
import { encodeRowFile, packed } from "./rows.ts";
import { conlluLines, sentenceLines } from "./sentences.ts";

/** Writes documents as a dataset with its recipe and its card, whole or not at all. */
export async function writeDataset(
  path: string,
  documents: AsyncIterable<Document>,
  about: ExportJob["about"],
  options: ExportSettings,
): Promise<{ files: string[]; rows: number }> {
  const target = targetOf(path, options);
  clearAbandonedDrafts(target.isFolder ? realPathOf(path) : dirname(realPathOf(path)));
  const census = new Census();
  const write = target.isFolder ? (await import("./folder.ts")).writeFolder : writeFile;
  const files = await write({ path, documents: census.of(documents, target.format), about, options, target, census });
  return { files, rows: census.rows };
}

async function writeFile({ path, documents, about, options, target, census }: ExportJob): Promise<string[]> {
  const { inputs, overwrite } = options;
  const beside = [...target.format === "matrix" ? ["vocabulary", "ids"] as const : [], "recipe", "card"] as const;
  const moves = [["data", path], ...beside.map((part) => [part, path + BESIDE[part]] as const)] as const;
  const paths = moves.map(([, path]) => path);
  refuseToReplace(paths, inputs);
  const replaced = (): Replaced[] => paths.map((file) => [file, basename(file)]);
  const checkAgain = overwrite ? undefined : await refuseToLose(replaced, path + BESIDE.card);

  using draft = new DraftFolder(path);
  const { content, mark } = await contentOf(documents, target, draft, inputs);
  await draft.write("data", packed(content, target.isGzipped));
  const made = about();
  await draft.write("recipe", recipeText(made));
  const files = await Promise.all(
    moves.slice(0, -1).map(([part, path]) => checksumOf(draft.pathOf(part), basename(path))),
  );
  const name = basename(path);
  const recipeFile = name + BESIDE.recipe;
  await draft.write(
    "card",
    cardText({ ...made, name, path: path + BESIDE.card, inputs, census, files, recipeFile, mark }),
  );
  await checkAgain?.();
  // The data comes last: without its card, a later run would take it for input.
  draft.publish(moves.toReversed());
  rmSync(hiddenCardOf(path), { force: true });
  return paths;
}

async function contentOf(
  documents: AsyncIterable<Document>,
  { format }: ExportTarget,
  draft: DraftFolder,
  inputs: readonly string[],
): Promise<{ content: FileContent; mark?: string }> {
  async function* each<T>(convert: (document: Document) => T): AsyncGenerator<T> {
    for await (const document of documents) yield convert(document);
  }
  if (holdsRows(format)) {
    return await encodeRowFile(each(rowOf), draft, { format, always: ["id", "text"], early: METADATA_FIELDS, inputs });
  }
  if (format === "matrix") return { content: await matrixContent(documents, draft) };
  return { content: each(format === "conllu" ? (document) => conlluLines(document, document.tokens!) : sentenceLines) };
}

/** Writes rows to a stream, which stays open. If its reader has gone, as `head` does, it stops without an error. */
export async function writeJsonLines(rows: AsyncIterable<object>, stream: WritableStream<Uint8Array>): Promise<void> {
  const writer = stream.getWriter();
  try {
    for await (const bytes of batched(jsonLines(rows))) await writer.write(bytes);
  } catch (error) {
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  } finally {
    writer.releaseLock();
  }
}
