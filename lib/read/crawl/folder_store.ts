import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unescape } from "node:querystring";
import { utf8Of } from "../../core/decode.ts";
import { UsageError } from "../../core/errors.ts";
import { safeName, statOf } from "../paths.ts";
import { type Listed, MANIFEST, readManifest, writeManifest } from "./manifest.ts";
import type { CrawlSettings } from "./options.ts";
import type { Reply } from "./request.ts";
import { type EarlierCopy, type Store, type StoredPage, wouldLose } from "./store.ts";

/** A folder with a UTF-8 file for each page, below its host, as in a mirror. */
export class FolderStore implements Store {
  readonly #part: string;
  /** The new and the earlier output's files, by their names in lower case, which is all that some systems tell apart. */
  #files = new Map<string, Listed>();
  #earlier = new Map<string, Listed>();
  #earlierByUrl = new Map<string | undefined, Listed>();
  #copies = new Map<string, number>();

  constructor(readonly output: string, readonly settings: CrawlSettings) {
    this.#part = `${output}.part`;
  }

  readEarlier(): Promise<string[]> {
    if (statOf(this.output)?.isDirectory === false) {
      throw new UsageError(`The crawl would replace "${this.output}", which is a file. Choose another folder.`);
    }
    const listed = readManifest(this.output);
    this.#earlier = new Map(listed.map((page) => [page.file.toLowerCase(), page]));
    this.#earlierByUrl = new Map(listed.map((page) => [page.url, page]));
    this.#checkReplaceable();
    return Promise.resolve(listed.flatMap(({ url }) => url ?? []));
  }

  earlierCopy(url: URL): Promise<EarlierCopy | undefined> {
    const listed = this.#listedEarlier(url);
    if (!listed || !existsSync(join(this.output, listed.file))) return Promise.resolve(undefined);
    const { file } = listed;
    const body = readFileSync(join(this.output, file));
    const sha256 = sha256Of(body);
    // Without its headers, a file that was edited is fetched whole again.
    const headers = sha256 === listed.sha256 && listed.headers || {};
    const keep = (): StoredPage => {
      cpSync(join(this.output, file), join(this.#part, file), { preserveTimestamps: true });
      return this.#list(url.href, { file, size: body.length, sha256, headers });
    };
    return Promise.resolve({ headers, type: file.endsWith(".txt") ? "text/plain" : "text/html", body, keep });
  }

  holds({ file, size }: StoredPage): boolean {
    return statOf(join(this.#part, file!))?.size === size;
  }

  resumeWith(pages: ReadonlyMap<string, StoredPage>): Promise<void> {
    mkdirSync(this.#part, { recursive: true });
    for (const [url, stored] of pages) this.#list(url, stored);
    for (const path of strangers(this.#part, pages.values().map(({ file }) => file!))) rmSync(path);
    return Promise.resolve();
  }

  add(url: URL, { type, body, charset, headers }: Reply): Promise<StoredPage> {
    const isText = type.startsWith("text/") && type !== "text/html";
    const file = this.#nameFor(url, isText ? ".txt" : ".html");
    // A browser's "save page" keeps the address in the same comment.
    const address = isText ? "" : `<!-- saved from url=(${String(url.href.length).padStart(4, "0")})${url.href} -->\n`;
    const bytes = Buffer.concat([Buffer.from(address), utf8Of(body, charset)]);
    mkdirSync(dirname(join(this.#part, file)), { recursive: true });
    writeFileSync(join(this.#part, file), bytes);
    const needed = Object.fromEntries(["etag", "last-modified", "x-robots-tag"].map((name) => [name, headers[name]]));
    return Promise.resolve(
      this.#list(url.href, { file, size: bytes.length, sha256: sha256Of(bytes), headers: needed }),
    );
  }

  finish(): void {
    writeManifest(this.#part, this.#files.values());
    this.#checkReplaceable();
    // No system renames one folder over another, so the earlier one steps aside first.
    const earlier = `${this.#part}.earlier`;
    if (existsSync(this.output)) {
      rmSync(earlier, { recursive: true, force: true });
      renameSync(this.output, earlier);
    }
    renameSync(this.#part, this.output);
    rmSync(earlier, { recursive: true, force: true });
  }

  #list(url: string, stored: StoredPage): StoredPage {
    const { file = "", sha256, headers } = stored;
    this.#files.set(file.toLowerCase(), { file, url, sha256, headers });
    return stored;
  }

  /** A text file of winnow 0.1 has no URL on record, and is known by its name. */
  #listedEarlier(url: URL): Listed | undefined {
    const named = this.#earlier.get(`${fileStem(url)}.txt`.toLowerCase());
    return this.#earlierByUrl.get(url.href) ?? (named?.url ? undefined : named);
  }

  /** A page keeps its name from crawl to crawl, since the name is its id. */
  #nameFor(url: URL, extension: string): string {
    const earlier = this.#listedEarlier(url)?.file;
    if (earlier?.endsWith(extension) && !this.#files.has(earlier.toLowerCase())) return earlier;
    const stem = fileStem(url);
    let file = stem + extension;
    const key = file.toLowerCase();
    while (this.#files.has(file.toLowerCase()) || this.#earlier.has(file.toLowerCase())) {
      this.#copies.set(key, (this.#copies.get(key) ?? 1) + 1);
      file = `${stem}~${this.#copies.get(key)}${extension}`;
    }
    return file;
  }

  #checkReplaceable(): void {
    if (this.settings.overwrite || !existsSync(this.output)) return;
    const listed = [...this.#earlier.values()];
    const listedAt = statOf(join(this.output, MANIFEST))?.mtime;
    const edited = listed.find(({ file, sha256 }) => {
      const path = join(this.output, file);
      if (!existsSync(path)) return false;
      // Where the list has no checksum, a file that is newer than the list has been edited.
      return sha256 ? sha256Of(readFileSync(path)) !== sha256 : statOf(path)!.mtime! > listedAt!;
    });
    if (edited) throw wouldLose(join(this.output, edited.file));
    const [stranger] = strangers(this.output, [MANIFEST, ...listed.map(({ file }) => file)]);
    if (stranger) throw wouldLose(stranger);
  }
}

function sha256Of(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** The paths of the files below `folder` other than `files`. */
function strangers(folder: string, files: Iterable<string>): string[] {
  const key = (path: string): string => path.normalize().toLowerCase();
  const known = new Set([...files].map((file) => key(join(folder, file))));
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && entry.name !== ".DS_Store")
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => !known.has(key(path)));
}

/** A URL as a relative path without an extension, which is legal everywhere and cannot leave its folder. */
export function fileStem(url: URL): string {
  const folders = url.pathname.split("/");
  const name = (folders.pop()!.replace(/\.(html?|txt)$/i, "") || "index") + url.search;
  // A folder must not take the name of a page's file.
  const parents = [url.host, ...folders.filter(Boolean).slice(0, 8)].map((folder) =>
    safeName(unescape(folder)).replace(/\.(html|txt)$/i, "_$1")
  );
  return [...parents, safeName(unescape(name))].join("/");
}
