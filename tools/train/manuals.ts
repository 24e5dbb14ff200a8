/** Debian's HTML manuals as labelled sites. Each generator's own markup says what is content: see manuals.json. */
import { copyFileSync, existsSync, globSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { UsageError } from "../../lib/core/errors.ts";
import { hashText } from "../../lib/text/hash.ts";

/** One manual. The selectors are model-written. */
export interface Manual {
  name: string;
  /** The program or theme that wrote its pages. A model is only scored on generators that it has not seen. */
  generator: string;
  /** The Debian package, the folder in it, and a pattern for the pages in that folder. */
  package: string;
  folder: string;
  pages: string;
  /** Selectors: the content, the template's parts inside it, and what may go either way, inside or outside it. */
  content: string;
  template?: string;
  either?: string;
  outside?: string;
  /** The selector of a page's own heading. */
  heading: string;
}

/** Every manual. */
export const MANUALS: Manual[] = JSON.parse(readFileSync(new URL("manuals.json", import.meta.url), "utf8"));

/** Larger manuals are sampled, and longer pages left out, so that training stays quick. */
const MOST_PAGES = 60, MOST_BYTES = 300_000;

/** The folder that holds a manual's pages and nothing else. Its package is downloaded on first use. */
export function folderOf(manual: Manual): string {
  const root = join(tmpdir(), "winnow-manuals"), folder = join(root, manual.name);
  if (existsSync(folder)) return folder;
  const unpacked = join(root, `.${manual.name}`),
    source = join(unpacked, manual.folder),
    draft = join(unpacked, "draft");
  mkdirSync(draft, { recursive: true });
  run("apt-get", ["download", "-qq", manual.package], unpacked);
  run("dpkg", ["-x", globSync("*.deb", { cwd: unpacked })[0], "."], unpacked);
  const files = globSync(manual.pages, { cwd: source }).filter((file) => {
    const status = lstatSync(join(source, file));
    return status.isFile() && status.size < MOST_BYTES;
  });
  for (const file of files.sort((a, b) => hashText(a)[0] - hashText(b)[0]).slice(0, MOST_PAGES)) {
    mkdirSync(dirname(join(draft, file)), { recursive: true });
    copyFileSync(join(source, file), join(draft, file));
  }
  renameSync(draft, folder);
  rmSync(unpacked, { recursive: true });
  return folder;
}

/** A manual's pages, by their paths in its folder. */
export function pagesOf(manual: Manual): { id: string; html: Uint8Array }[] {
  const folder = folderOf(manual);
  return globSync("**/*.html", { cwd: folder }).sort().map((id) => ({ id, html: readFileSync(join(folder, id)) }));
}

function run(command: string, args: string[], cwd: string): void {
  const { success, stderr } = new Deno.Command(command, { args, cwd }).outputSync();
  if (success) return;
  const cause = new TextDecoder().decode(stderr).trim();
  throw new UsageError(`"${command} ${args.join(" ")}" failed. It needs Debian 12, after "apt-get update". ${cause}`);
}
