import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { ListedFile } from "../core/source.ts";
import { formatOf } from "./formats.ts";

/** What is added to a dataset's file name to name the files beside it. */
export const BESIDE = { card: ".card.md", recipe: ".recipe.json", vocabulary: ".vocab.txt", ids: ".ids.txt" } as const;

/** What a folder export puts in its folder. */
export const WITHIN = { card: "README.md", recipe: "recipe.json", checksums: "SHA256SUMS", data: "data" } as const;

/** Why a dataset is skipped when it lies among the pages that it was made from. */
export const OWN_OUTPUT = "an earlier export of these pages";

/** The last line of a dataset card. `levels` is how many folders up from the card its nearest input lies. */
export function cardMark(levels: number): string {
  return `<!-- Exported by winnow. Folders up to the input: ${levels}. -->\n`;
}

/** The line of a card that names the columns of a CSV or TSV export whose cells are JSON, and not text. */
export function jsonColumnsMark(names: readonly string[]): string {
  // No name may end the comment.
  return `<!-- Columns of JSON: ${JSON.stringify(names).replaceAll(">", "\\u003e")} -->\n`;
}

/** The columns of JSON in a CSV or TSV file, if it is an export whose card names them. */
export function jsonColumnsOf(path: string): string[] | undefined {
  const isShard = basename(dirname(path)) === WITHIN.data && /-\d{5}-of-\d{5}\./.test(basename(path));
  for (const card of [path + BESIDE.card, ...isShard ? [join(path, "../..", WITHIN.card)] : []]) {
    try {
      return JSON.parse(/^<!-- Columns of JSON: (\[.*\]) -->$/m.exec(Deno.readTextFileSync(card))![1]);
    } catch {
      // There is no such card, or it has no such line.
    }
  }
}

/** The path of the hidden card that marks a table or a report as winnow's output. */
export function hiddenCardOf(path: string): string {
  return join(dirname(path), `.${basename(path)}${BESIDE.card}`);
}

/** The nearest folder that holds both a card and an input of its dataset. Nothing, if the file is not winnow's card. */
export function sourceFolderOf(card: string): string | undefined {
  try {
    const levels = /<!-- Exported by winnow\. Folders up to the input: (\d+)\. -->/.exec(Deno.readTextFileSync(card));
    return levels ? resolve(dirname(card), "../".repeat(Number(levels[1]))) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a path is this folder or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/**
 * The files found below `root`, without cards and recipes. Datasets that were made from the others are to be skipped.
 * A folder that holds only exports is read like any other.
 */
export function withoutOwnOutput(root: string, files: readonly ListedFile[]): ListedFile[] {
  const known = new Map<string, string | undefined>();
  const sourceOf = (card: string): string | undefined =>
    known.has(card) ? known.get(card) : known.set(card, sourceFolderOf(card)).get(card);

  const isAboutData = ({ path, name }: ListedFile): boolean => {
    if (/(?:^|\/)\.[^/]*\.partial$/.test(name)) return true;
    const ending = Object.values(BESIDE).find((ending) => path.endsWith(ending));
    if (ending) return sourceOf(path.slice(0, -ending.length) + BESIDE.card) !== undefined;
    return [WITHIN.card, WITHIN.recipe, WITHIN.checksums].some((own) => own === basename(path)) &&
      sourceOf(join(dirname(path), WITHIN.card)) !== undefined;
  };
  const hidden = new Set(files.filter(({ skipped }) => skipped).map(({ path }) => path));
  const isDerived = ({ path, name }: ListedFile): boolean => {
    const parts = name.split("/");
    const cards = parts.flatMap((part, index) =>
      part === WITHIN.data ? [join(root, ...parts.slice(0, index), WITHIN.card)] : []
    );
    if (formatOf(name) !== "html") cards.push(path + BESIDE.card);
    if (hidden.size > 0 && hidden.has(hiddenCardOf(path))) cards.push(hiddenCardOf(path));
    return cards.map(sourceOf).some((source) => source !== undefined && isWithin(root, source));
  };

  const data = files.filter((file) => !isAboutData(file));
  const derived = new Set(data.filter(isDerived));
  if (!data.some((file) => !derived.has(file) && !file.skipped && formatOf(file.name))) return data;
  return data.map((file) => derived.has(file) ? { ...file, bytes: 0, changed: 0, skipped: OWN_OUTPUT } : file);
}
