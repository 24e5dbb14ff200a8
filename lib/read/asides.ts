// The endings that browsers give, in each of their languages, to the folder of a saved page's images and frames.
// deno-fmt-ignore
const ASSET_ENDINGS = [
  "files", "file", "filer", "fichiers", "dateien", "archivos", "arquivos", "ficheiros", "bestanden", "pliki", "soubory",
  "súbory", "bylos", "datoteke", "dosyalar", "elemei", "failid", "fails", "fajlovi", "fitxers", "fitxategiak",
  "tiedostot", "fișiere", "файлы", "файли", "файлове", "αρχεία", "ファイル", "文件", "檔案", "파일",
];
const ASSETS = new RegExp(`[._-](?:${ASSET_ENDINGS.join("|")})$`, "i");
const PAGE_ENDINGS = [".html", ".htm", ".xhtml", ".HTML", ".HTM"];

/**
 * Whether a folder has a name such as "story_files". It is skipped only if a page such as "story.html" is beside it.
 */
export function mayHoldAssets(name: string): boolean {
  return ASSETS.test(name);
}

/** The reason to skip a file or a folder, such as a backup, or nothing if it should be read. */
export function asideReason(name: string, hasSibling: (name: string) => boolean): string | undefined {
  if ((name.startsWith(".") && name !== "..") || name === "__MACOSX") return "hidden";
  if (name === "robots.txt") return "rules for crawlers";
  if (name.endsWith(".orig") || name.endsWith("~")) return "a backup copy";
  if (/\.(?:part|crdownload)$/.test(name)) return "an unfinished crawl or download";
  const page = name.replace(ASSETS, "");
  const isAssets = page !== name && PAGE_ENDINGS.some((ending) => hasSibling(page + ending));
  return isAssets ? "the images and frames of a saved page" : undefined;
}
