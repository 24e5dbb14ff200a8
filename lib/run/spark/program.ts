import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PACKAGE = fileURLToPath(new URL("../../../", import.meta.url));

/** Fills `folder` with all that an executor needs: Deno, the library and its dependencies. `main.js` runs one task. */
export async function stageProgram(folder: string): Promise<void> {
  for (const name of ["lib", "deno.lock"]) {
    if (existsSync(join(PACKAGE, name))) cpSync(join(PACKAGE, name), join(folder, name), { recursive: true });
  }
  const { dependencies } = JSON.parse(await Deno.readTextFile(join(PACKAGE, "package.json")));
  await Deno.writeTextFile(join(folder, "package.json"), JSON.stringify({ type: "module", dependencies }));
  await Deno.writeTextFile(join(folder, "deno.json"), "{}");
  await Deno.writeTextFile(join(folder, "main.js"), `import "./lib/spark_task${import.meta.url.slice(-3)}";\n`);
  await Deno.copyFile(Deno.execPath(), join(folder, Deno.build.os === "windows" ? "deno.exe" : "deno"));

  // Spark unpacks no symbolic links. The hoisted layout has none but those to programs.
  const args = ["install", "--quiet", "--node-modules-dir=manual", "--node-modules-linker=hoisted"];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: folder }).output();
  if (!success) throw new Error(`The program for Spark could not be gathered: ${new TextDecoder().decode(stderr)}`);
  rmSync(join(folder, "node_modules", ".bin"), { recursive: true, force: true });
}
