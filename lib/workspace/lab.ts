import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UsageError } from "../core/errors.ts";
import { jupyterIn } from "./jupyter.ts";

const FIRST_LESSON = "notebooks/01-the-whole-walk.ipynb";

/** How JupyterLab is started. */
export interface LabOptions {
  /** By default, the first free port from 8888. */
  port?: number;
  /** Whether to open a browser. */
  browser: boolean;
}

/** Starts JupyterLab on the workspace that holds `folder`, with the first lesson open. */
export async function startLab(folder: string, { port, browser }: LabOptions): Promise<Deno.ChildProcess> {
  const root = workspaceOf(folder);
  const { python, env } = await jupyterIn(root);
  const args = ["-m", "jupyterlab"];
  if (existsSync(join(root, FIRST_LESSON))) args.push(`--LabApp.default_url=/lab/tree/${FIRST_LESSON}`);
  if (port !== undefined) args.push(`--port=${port}`);
  if (!browser) args.push("--no-browser");
  return new Deno.Command(python, { args, env, cwd: root }).spawn();
}

/** Whether a Deno configuration in this folder tells the kernel what "winnow" means. */
function isWorkspace(folder: string): boolean {
  const paths = ["deno.json", "deno.jsonc"].map((name) => join(folder, name));
  return paths.some((path) => existsSync(path) && Deno.readTextFileSync(path).includes("winnow"));
}

function workspaceOf(folder: string): string {
  for (let root = resolve(folder); existsSync(root); root = dirname(root)) {
    if (isWorkspace(root)) return root;
    if (root === dirname(root)) break;
  }
  throw new UsageError(`"${resolve(folder)}" is not in a workspace. Make one with: winnow init my-workspace`);
}
