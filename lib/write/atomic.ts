import { existsSync, rmSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import { BESIDE, cardMark, hiddenCardOf, sourceFolderOf } from "../read/exports.ts";
import { DraftFolder, type FileContent } from "./draft.ts";
import { refuseToReplace } from "./guard.ts";
import { ownFileTest } from "./ownership.ts";

/**
 * Writes a file whole or not at all, and makes its folder. Until it succeeds, an earlier file at `path` stays as it
 * was. It refuses to replace one of `inputs`.
 */
export async function writeAtomically(
  path: string,
  content: FileContent,
  inputs: readonly string[] = [],
): Promise<void> {
  refuseToReplace([path], inputs);
  using draft = new DraftFolder(path);
  await draft.write("file", content);
  await publishAlone(draft, "file", path, inputs);
}

/** Publishes a file that has no card. In an input folder it gets a hidden card, so that later runs skip it. */
export async function publishAlone(
  draft: DraftFolder,
  name: string,
  path: string,
  inputs: readonly string[],
): Promise<void> {
  const absolute = resolve(path);
  const isAmongInputs = inputs.some((input) => absolute.startsWith(input + sep));
  if (isAmongInputs) await draft.write("mark", cardMark(0));
  draft.publish([...isAmongInputs ? [["mark", hiddenCardOf(path)] as const] : [], [name, path]]);
  await removeStaleCard(path);
}

/** Removes the card, and the files that it lists, of a dataset that was at `path`. Edited ones are kept as NAME.old. */
async function removeStaleCard(path: string): Promise<void> {
  const card = path + BESIDE.card;
  if (sourceFolderOf(card) === undefined) return;
  const isOwn = ownFileTest(card);
  for (const file of Object.values(BESIDE).map((ending) => path + ending).filter((file) => existsSync(file))) {
    if (await isOwn(file, basename(file))) rmSync(file);
    else Deno.renameSync(file, `${file}.old`);
  }
}
