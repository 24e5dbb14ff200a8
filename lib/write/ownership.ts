// Tells the files that an export wrote from those that a user made or edited. The card holds the checksum of each file,
// or in a folder that of SHA256SUMS, and ends with a checksum of its own text.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { UsageError } from "../core/errors.ts";
import { chunksOf } from "../read/bytes.ts";
import { sourceFolderOf } from "../read/exports.ts";
import { statOf } from "../read/paths.ts";

/** A file of a dataset. */
export interface Checksum {
  name: string;
  bytes: number;
  sha256: string;
}

/** The size and the SHA-256 of the file at `path`, which will be called `name`. */
export async function checksumOf(path: string, name: string): Promise<Checksum> {
  using file = Deno.openSync(path);
  const hash = createHash("sha256");
  for await (const chunk of chunksOf(file)) hash.update(chunk);
  return { name, bytes: file.statSync().size, sha256: hash.digest("hex") };
}

/** A card's text, followed by its own checksum and by `mark`. */
export function sealed(text: string, mark: string): string {
  return `${text}<!-- SHA-256 of the text above: ${createHash("sha256").update(text).digest("hex")} -->\n${mark}`;
}

/** A card of winnow 0.1 has no checksum of its own. It counts as unchanged if it still has exactly this form. */
const UNSEALED_CARD = new RegExp(
  String.raw`^---\n(?:(?:pretty_name|language|configs|dataset_info): .*\n)+---\n\n# .*\n\n` +
    String.raw`[\d,]+ documents?, made by winnow 0\.1\.0 with .* this card grants no licence\.\n\n` +
    String.raw`## Sources\n\n(?:(?:- .*\n)+\n)?(?:(?:## (?:Funnel|Languages|Splits|Files)\n\n)?(?:\| .* \|\n)+\n)+` +
    String.raw`<!-- Exported by winnow.*\n$`,
);

function isUnchanged(card: string): boolean {
  const [, text, mark] = /^([^]*\n)<!-- SHA-256 of the text above: \w+ -->\n(.*\n)$/.exec(card) ?? [];
  return text === undefined ? UNSEALED_CARD.test(card) : sealed(text, mark) === card;
}

/** Tells whether the file at `path`, whose name in the dataset is `name`, is as an export wrote it. */
export type OwnFileTest = (path: string, name: string) => Promise<boolean>;

/** The test for the files of the dataset that has this card and, if it is a folder, this list of checksums. */
export function ownFileTest(cardPath: string, listPath?: string): OwnFileTest {
  const card = sourceFolderOf(cardPath) === undefined ? "" : Deno.readTextFileSync(cardPath);
  const onCard = new Set(card.match(/(?<=\| )[\da-f]{64}(?= \|)/g));
  const list = listPath && card && existsSync(listPath) ? Deno.readTextFileSync(listPath) : "";
  const isListOwn = onCard.has(createHash("sha256").update(list).digest("hex"));
  const listed = new Set(isListOwn ? list.split("\n") : []);
  return async (path, name) => {
    if (path === cardPath) return isUnchanged(card);
    if (card === "" || !statOf(path)?.isFile) return false;
    const { sha256 } = await checksumOf(path, name);
    return listPath === undefined || path === listPath ? onCard.has(sha256) : listed.has(`${sha256}  ${name}`);
  };
}

/** A file that an export would replace, and its name in the dataset. */
export type Replaced = readonly [path: string, name: string];

/**
 * Throws unless each of the files is missing, empty, or as an export wrote it. It gives a function to call before
 * publishing, which looks again at whatever has changed while the export ran.
 */
export async function refuseToLose(
  files: () => readonly Replaced[],
  cardPath: string,
  listPath?: string,
): Promise<() => Promise<void>> {
  const passed = new Set<string>();
  async function check(): Promise<void> {
    const isOwn = ownFileTest(cardPath, listPath);
    for (const [path, name] of files()) {
      const info = statOf(path);
      const version = JSON.stringify([path, info?.size, info?.mtime]);
      if (!info || (info.isFile && info.size === 0) || passed.has(version)) continue;
      if (!await isOwn(path, name)) throw wouldLose(path, sourceFolderOf(cardPath) !== undefined);
      passed.add(version);
    }
  }
  await check();
  return check;
}

function wouldLose(path: string, hasCard: boolean): UsageError {
  return new UsageError(
    `The export would replace "${path}", which no export wrote${hasCard ? ", or which was changed since" : ""}. ` +
      "Choose another output, or replace it with { overwrite: true } or --overwrite.",
  );
}
