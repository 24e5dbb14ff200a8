import { readdirSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { UsageError } from "../core/errors.ts";
import { WITHIN } from "../read/exports.ts";
import { statOf } from "../read/paths.ts";
import { cardText, recipeText } from "./card.ts";
import { DraftFolder } from "./draft.ts";
import { refuseInputsAt, refuseToReplace } from "./guard.ts";
import type { ExportJob } from "./job.ts";
import { holdsRows, type TEXT_FORMATS } from "./options.ts";
import { checksumOf, refuseToLose, type Replaced } from "./ownership.ts";
import { type Layout, writeShards } from "./shards.ts";
import { writeTexts } from "./texts.ts";

function fill(
  draft: DraftFolder,
  { documents, options, census, target: { format, isGzipped } }: ExportJob,
): Promise<Layout> {
  if (!holdsRows(format)) return writeTexts(documents, draft, format as keyof typeof TEXT_FORMATS);
  const form = { format, isGzipped };
  return options.shards?.(draft, form, census) ??
    writeShards(documents, draft, form, options.shardBytes, options.inputs);
}

/** Writes a dataset as a folder that Hugging Face `datasets` loads, and gives the paths of its files. */
export async function writeFolder(job: ExportJob): Promise<string[]> {
  const { path, about, options, target: { format }, census } = job;
  const [cardPath, listPath, dataPath] = [WITHIN.card, WITHIN.checksums, WITHIN.data].map((name) => join(path, name));
  const file = [path, dataPath].find((folder) => statOf(folder)?.isDirectory === false);
  if (file) throw new UsageError(`"${file}" is not a folder. For one file, give a name such as "pages.jsonl".`);
  refuseToReplace([cardPath, listPath, join(path, WITHIN.recipe)], options.inputs);
  refuseInputsAt([dataPath], options.inputs);
  const checkAgain = options.overwrite ? undefined : await refuseToLose(() => replacedIn(path), cardPath, listPath);

  using draft = new DraftFolder(dataPath);
  Deno.mkdirSync(draft.pathOf(WITHIN.data));
  const { files, splits, pattern, settings, features, mark, checksums = [] } = await fill(draft, job);

  const made = about();
  await draft.write(WITHIN.recipe, recipeText(made));
  for (const file of [...files.slice(checksums.length), WITHIN.recipe]) {
    checksums.push(await checksumOf(draft.pathOf(file), file));
  }
  await draft.write(WITHIN.checksums, checksums.map(({ sha256, name }) => `${sha256}  ${name}\n`));

  const ordered = new Map(
    [...splits].sort(([a], [b]) => Number(b === "train") - Number(a === "train") || (a < b ? 1 : -1)),
  );
  const data_files = [...ordered.keys()].map((split) => ({ split, path: pattern(split) }));
  const card = cardText({
    ...made,
    name: basename(resolve(path)),
    path: cardPath,
    inputs: options.inputs,
    census,
    mark,
    splits: ordered,
    recipeFile: WITHIN.recipe,
    files: [...holdsRows(format) ? checksums : [], await checksumOf(draft.pathOf(WITHIN.checksums), WITHIN.checksums)],
    header: {
      configs: [{ config_name: "default", data_files, ...settings }],
      ...features && { dataset_info: { features } },
    },
  });
  await draft.write(WITHIN.card, card);
  await checkAgain?.();
  draft.publish(Object.values(WITHIN).map((name) => [name, join(path, name)]));
  return [...files, WITHIN.recipe, WITHIN.checksums, WITHIN.card].map((file) => join(path, file));
}

/** The files that an export to this folder would replace. Any others in it stay. */
function replacedIn(folder: string): Replaced[] {
  const data = join(folder, WITHIN.data);
  const below = statOf(data)?.isDirectory
    ? readdirSync(data, { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory() && entry.name !== ".DS_Store")
      .map((entry) => join(entry.parentPath, entry.name))
    : [data];
  const beside = [WITHIN.card, WITHIN.checksums, WITHIN.recipe].map((name) => join(folder, name));
  return [...beside, ...below].map((file) => [file, relative(folder, file).replaceAll(sep, "/").normalize()]);
}
