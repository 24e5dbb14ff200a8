#!/usr/bin/env node
// The `winnow` command. It runs under Node or Deno, reads no page, and runs main.ts with only what the command needs.
import process from "node:process";
import { runtimeProblem } from "../core/runtime.ts";
import { PERMISSIONS, permissionsFor } from "./permissions.ts";

const isDeno = "Deno" in globalThis;
const extension = import.meta.url.slice(-3);
const main = new URL(`main${extension}`, import.meta.url);
const args = process.argv.slice(2);
const needed = permissionsFor(args);

/** Whether this process has the dependencies and the permissions that the command needs. */
function canRunHere(): boolean {
  try {
    import.meta.resolve("commander");
    const isOwnConfig = import.meta.resolve("winnow") === new URL("../mod.ts", import.meta.url).href;
    return isOwnConfig && needed.every((name) => Deno.permissions.querySync({ name }).state === "granted");
  } catch {
    return false;
  }
}

/** Gives up every other permission and runs the command, which saves starting a second Deno. */
async function runHere(): Promise<void> {
  for (const name of PERMISSIONS) if (!needed.includes(name)) Deno.permissions.revokeSync({ name });
  await import(main.href);
}

async function runInChild(): Promise<void> {
  const [{ spawn }, { createRequire }, { constants }, { fileURLToPath }] = await Promise.all([
    import("node:child_process"),
    import("node:module"),
    import("node:os"),
    import("node:url"),
  ]);
  // npm's own shim for Deno would start a second Node.
  const deno = isDeno ? process.execPath : createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
  // A checkout names its dependencies in deno.json, and a package has them in node_modules. The user's own
  // configuration applies to neither.
  const dependencies = extension === ".ts"
    ? ["--config", fileURLToPath(new URL("../../deno.json", import.meta.url))]
    : ["--no-config", "--no-lock", "--node-modules-dir=manual"];
  const allowed = needed === PERMISSIONS ? ["--allow-all"] : needed.map((name) => `--allow-${name}`);
  const flags = ["run", "--quiet", "--no-prompt", ...dependencies, ...allowed];
  const env = { ...process.env, WINNOW_LAUNCHER: String(process.pid) };
  const child = spawn(deno, [...flags, fileURLToPath(main), ...args], { stdio: "inherit", env });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal!]));
}

const problem = isDeno && runtimeProblem(Deno.version.deno);
if (problem) {
  console.error(problem);
  process.exit(1);
}
await (isDeno && canRunHere() ? runHere() : runInChild());
