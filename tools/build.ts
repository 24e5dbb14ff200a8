// Builds dist/, the JavaScript and types that the npm package ships. npm runs this before it packs.
import { cpSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { runtimeProblem } from "../lib/core/runtime.ts";

async function run(program: string, args: string[]): Promise<void> {
  const { success, stderr } = await new Deno.Command(program, { args }).output();
  if (!success) throw new Error(`${program} failed: ${new TextDecoder().decode(stderr)}`);
}

rmSync("dist", { recursive: true, force: true });
await Deno.mkdir("dist");
const tarball = join("dist", "built.tgz");
await run(Deno.execPath(), ["pack", "--allow-dirty", "--no-source-maps", "-o", tarball]);
await run("tar", ["-xzf", tarball, "-C", "dist", "--strip-components=1"]);
await Deno.remove(tarball);

// `deno pack` loosens the versions of dependencies, and Spark's executors must get the same ones as the driver.
const { version, dependencies } = JSON.parse(await Deno.readTextFile("package.json"));
await Deno.writeTextFile(
  join("dist", "package.json"),
  JSON.stringify({ type: "module", version, dependencies }, null, 2),
);

// Node cannot parse the library, so it gets modules with the same names, which say that Deno is needed.
for (const [entry, stub] of [["lib/mod.ts", "lib/node.js"], ["lib/records/mod.ts", "lib/records/node.js"]]) {
  const names = Object.keys(await import(pathToFileURL(entry).href));
  const source = `export let ${names.join(", ")};\nthrow new Error(${JSON.stringify(runtimeProblem())});\n`;
  await Deno.writeTextFile(join("dist", stub), source);
}

for (const name of ["notebooks", "data"]) {
  cpSync(name, join("dist", name), { recursive: true, filter: (path) => !basename(path).startsWith(".") });
}
