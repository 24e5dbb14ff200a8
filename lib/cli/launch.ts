#!/usr/bin/env node
// The `winnow` command. It runs under Node or Deno, reads no page, and starts Deno with what the command needs.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { runtimeProblem } from "../core/runtime.ts";
import { permissionsFor } from "./permissions.ts";

const problem = "Deno" in globalThis && runtimeProblem(Deno.version.deno);
if (problem) {
  console.error(problem);
  process.exit(1);
}

const extension = import.meta.url.slice(-3);
const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

// npm's own shim for Deno would start a second Node.
const deno = "Deno" in globalThis
  ? process.execPath
  : createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
// A checkout names its dependencies in deno.json, and a package has them in node_modules. The user's own configuration
// applies to neither.
const dependencies = extension === ".ts"
  ? ["--config", pathOf("../../deno.json")]
  : ["--no-config", "--no-lock", "--node-modules-dir=manual"];
const args = process.argv.slice(2);
const flags = ["run", "--quiet", "--no-prompt", ...dependencies, ...permissionsFor(args)];

const env = { ...process.env, WINNOW_LAUNCHER: String(process.pid) };
const child = spawn(deno, [...flags, pathOf(`main${extension}`), ...args], { stdio: "inherit", env });
let interrupts = 0;
// A command that is too busy to hear Ctrl-C is ended by the third. Jupyter counts them itself.
process.on("SIGINT", () => child.kill(++interrupts > 2 && args[0] !== "lab" ? "SIGKILL" : "SIGINT"));
process.on("SIGTERM", () => child.kill("SIGTERM"));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal!]));
