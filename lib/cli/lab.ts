import { Command, InvalidArgumentError } from "commander";
import type { LabOptions } from "../workspace/lab.ts";

/** `winnow lab`. */
export function labCommand(): Command {
  return new Command("lab")
    .description("open the notebooks in JupyterLab, which is installed into the workspace on first use")
    .argument("[DIR]", "a folder of the workspace", ".")
    .option("--port <N>", "the port to listen on (default: the first free one from 8888)", parsePort)
    .option("--no-browser", "print the address and open no browser")
    .action(async (folder: string, options: LabOptions) => {
      const { startLab } = await import("../workspace/lab.ts");
      const lab = await startLab(folder, options);
      // Ctrl-C reaches Jupyter too, which asks before it stops.
      Deno.addSignalListener("SIGINT", () => {});
      if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", () => lab.kill());
      const stopLab = (): void => lab.kill();
      addEventListener("unload", stopLab);
      const { code } = await lab.status;
      removeEventListener("unload", stopLab);
      Deno.exit(code);
    });
}

/** `winnow init`. */
export function initCommand(): Command {
  return new Command("init")
    .description("make a workspace with the notebooks and the sample pages")
    .argument("[DIR]", "the folder to make it in", ".")
    .action(async (folder: string) => {
      const { initWorkspace } = await import("../workspace/init.ts");
      await initWorkspace(folder);
      const [place, argument] = folder === "." ? ["this folder", ""] : [folder, ` ${JSON.stringify(folder)}`];
      console.error(`Made a workspace in ${place}. Open it with: winnow lab${argument}`);
    });
}

function parsePort(text: string): number {
  const port = Number(text);
  if (!Number.isInteger(port) || port < 1 || port > 65_535) throw new InvalidArgumentError("Give 1 to 65535.");
  return port;
}
