import { fstatSync, globSync, type Stats } from "node:fs";
import { basename, dirname, join, normalize, relative, resolve, sep } from "node:path";
import { UsageError } from "../core/errors.ts";
import type { ListedFile } from "../core/source.ts";
import { asideReason } from "./asides.ts";
import { withoutOwnOutput } from "./exports.ts";
import { formatOf, holdsMany } from "./formats.ts";
import { legacyNamesIn } from "./legacy_names.ts";
import { causeOf } from "./page.ts";
import { missingPath, statOf } from "./paths.ts";

/** The files that the paths name, each once: in the order given, and within a folder or a glob sorted by path. */
export function listInputs(paths: readonly string[]): ListedFile[] {
  const seen = new Set<string>();
  const outputs = [1, 2].flatMap(fileBehind);
  return paths.flatMap(listOne).filter(({ path }) => !seen.has(path) && seen.add(path)).map((file) =>
    outputs.some((output) => isSameFile(file, output))
      ? { ...file, bytes: 0, changed: 0, skipped: "the output of this run" }
      : file
  );
}

/** The file that standard output or error is redirected to, if it is. */
function fileBehind(descriptor: number): Stats[] {
  try {
    return [fstatSync(descriptor)].filter((stats) => stats.isFile());
  } catch {
    return [];
  }
}

function isSameFile({ path, bytes }: ListedFile, output: Stats): boolean {
  // The output only grows, so a smaller file needs no second look.
  const info = bytes >= output.size ? statOf(path) : undefined;
  return info?.ino === output.ino && info.dev === output.dev;
}

const GLOB = /[*?[{]/;

function listOne(typed: string): ListedFile[] {
  const info = statOf(typed);
  if (info && !info.isDirectory) return [listed(dirname(typed), basename(typed), info)];
  if (info) return sorted(typed, walk(typed, [""]));

  const parts = normalize(typed).split(sep);
  // A folder may really be called "[old]".
  const fixed = parts.findIndex((part, index) => GLOB.test(part) && !statOf(parts.slice(0, index + 1).join(sep)));
  if (fixed < 0) throw new UsageError(missingPath(typed));
  const root = parts.slice(0, fixed).join(sep) || (fixed > 0 ? sep : ".");
  if (!statOf(root)) throw new UsageError(missingPath(root, parts.slice(fixed).join("/")));
  const pattern = parts.slice(fixed).join("/");
  const matches = globSync(pattern, { cwd: root });
  if (matches.length > 0) return sorted(root, walk(root, matches.map((match) => withSlashes(relative(".", match)))));
  const deeper = globSync(`**/${pattern}`, { cwd: root }).length > 0;
  const hint = deeper ? ` Did you mean "${withSlashes(join(root, "**", pattern))}"?` : "";
  throw new UsageError(`No file matches "${typed}".${hint}`);
}

function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

function listed(root: string, name: string, info?: Deno.FileInfo): ListedFile {
  const origin = holdsMany(formatOf(name)) ? join(root, name) : join(root, ".");
  return {
    path: resolve(root, name),
    name,
    origin: withSlashes(origin),
    bytes: info?.isFile ? info.size : 0,
    changed: info?.isFile ? info.mtime?.getTime() ?? 0 : 0,
    // A pipe could be read only once, and would block the run if nothing wrote to it.
    ...info && !info.isFile && { failed: "a pipe or a device, not a file" },
  };
}

function sorted(root: string, files: ListedFile[]): ListedFile[] {
  return withoutOwnOutput(resolve(root), files).sort((a, b) => a.name < b.name ? -1 : 1);
}

// Deno has no way to list such a folder, not even through WASI.
const UNLISTABLE = "the name of this folder is not UTF-8; rename it, or pack the input with tar and give the archive";

/** The files at and below `names`, which are relative to `root`. */
function walk(root: string, names: readonly string[]): ListedFile[] {
  const files: ListedFile[] = [];
  const entered = new Set<string>();
  const direct = names.toSorted().reverse();
  // Links wait until last, so that a folder with two routes to it is named by the real one.
  const linked: string[] = [];
  for (let name; (name = direct.pop() ?? linked.pop()) !== undefined;) {
    const path = join(root, name);
    try {
      const info = Deno.statSync(path);
      if (!info.isDirectory) {
        files.push(listed(root, name, info));
        continue;
      }
      const real = Deno.realPathSync(path);
      if (entered.has(real) || resolve(Deno.realPathSync(root)).startsWith(join(real, sep))) continue;
      entered.add(real);
      const children = [...Deno.readDirSync(path)].sort((a, b) => a.name < b.name ? 1 : -1);
      const siblings = new Set(children.map((child) => child.name));
      const within = (child: string): string => name === "" ? child : `${name}/${child}`;
      const isGarbled = (child: string): boolean => child.includes("\ufffd") && !statOf(join(path, child));
      for (const child of children.some((child) => isGarbled(child.name)) ? legacyNamesIn(path) : []) {
        const failed = child.isFolder ? UNLISTABLE : undefined;
        const skipped = asideReason(child.name, () => false);
        // Its own time cannot be asked for, so it has that of its folder.
        files.push({
          ...listed(root, within(child.name)),
          url: child.url,
          changed: Number(info.mtime),
          failed,
          skipped,
        });
      }
      for (const child of children) {
        if (isGarbled(child.name)) continue;
        const below = within(child.name);
        const skipped = asideReason(child.name, (sibling) => siblings.has(sibling));
        if (skipped) files.push({ ...listed(root, below), skipped });
        else (child.isSymlink ? linked : direct).push(below);
      }
    } catch (error) {
      files.push({ ...listed(root, name), failed: causeOf(error) });
    }
  }
  return files;
}
