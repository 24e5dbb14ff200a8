import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "../core/errors.ts";

const PACKAGE = new URL("../../", import.meta.url);
const COPIED = ["notebooks", "data"];
const IGNORED = [".envs", ".jupyter", ".ipynb_checkpoints", "out"];

/** Makes `folder` a workspace: the notebooks, the sample pages, and a `deno.json` that finds this copy of winnow. */
export async function initWorkspace(folder: string): Promise<void> {
  const taken = [...COPIED, "deno.json", "deno.jsonc"].find((name) => existsSync(join(folder, name)));
  if (taken) throw new UsageError(`"${join(folder, taken)}" already exists. Give winnow init a new folder.`);
  for (const name of COPIED) {
    const filter = (path: string): boolean => !IGNORED.includes(basename(path));
    await cp(fileURLToPath(new URL(name, PACKAGE)), resolve(folder, name), { recursive: true, filter });
  }
  await Deno.writeTextFile(join(folder, "deno.json"), `${JSON.stringify(configuration(), null, 2)}\n`);
  const gitignore = join(folder, ".gitignore");
  if (!existsSync(gitignore)) await Deno.writeTextFile(gitignore, `${IGNORED.join("\n")}\n`);
}

function configuration(): object {
  const extension = import.meta.url.slice(-3);
  const imports = {
    "winnow": new URL(`lib/mod${extension}`, PACKAGE).href,
    "winnow/records": new URL(`lib/records/mod${extension}`, PACKAGE).href,
    // The lesson on extraction shows a DOM from each.
    "linkedom": "npm:linkedom@0.18.15",
    "deno_dom": "jsr:@b-fuze/deno-dom@0.1.56",
  };
  // The same commands as in a checkout, so that the lessons can name them.
  const launcher = JSON.stringify(fileURLToPath(new URL(`lib/cli/launch${extension}`, PACKAGE)));
  // Beside a package, `deno task` would take npm's Deno binary for a script, so Node starts the launcher there.
  const runtime = extension === ".ts" ? "deno run --quiet --allow-all" : "node";
  const tasks = { winnow: `${runtime} ${launcher}`, lab: `${runtime} ${launcher} lab` };
  // A checkout names its dependencies in its own deno.json. A package has them beside it, in node_modules.
  return extension === ".ts"
    ? { tasks, imports, links: [fileURLToPath(PACKAGE)] }
    : { tasks, imports, nodeModulesDir: "manual" };
}
