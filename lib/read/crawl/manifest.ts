import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { statOf } from "../paths.ts";
import type { StoredPage } from "./store.ts";

/** The hidden file that lists what a crawl wrote in its folder, as JSON Lines. */
export const MANIFEST = ".crawled";

/** One file of a crawl's folder. */
export interface Listed extends Pick<StoredPage, "sha256" | "headers"> {
  file: string;
  url?: string;
}

/** The files that a crawl wrote in a folder. */
export function readManifest(folder: string): Listed[] {
  const path = join(folder, MANIFEST);
  const lines = statOf(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : [];
  return lines.map((line) => line.startsWith("{") ? JSON.parse(line) : { file: line, url: savedUrl(folder, line) });
}

/** Lists the files of a folder. */
export function writeManifest(folder: string, files: Iterable<Listed>): void {
  writeFileSync(join(folder, MANIFEST), Array.from(files, (listed) => `${JSON.stringify(listed)}\n`).join(""));
}

/** winnow 0.1 listed only names, so a page's URL comes from the comment that opens it. */
function savedUrl(folder: string, file: string): string | undefined {
  const path = join(folder, file);
  return statOf(path) && /^<!-- saved from url=\(\d+\)(\S+) -->/.exec(readFileSync(path, "utf8"))?.[1];
}
