import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type PythonEnvironment, pythonEnvironment } from "../core/python.ts";

/** The name that Deno gives its own kernel, so that the notebooks also open in a Jupyter that was set up by hand. */
export const KERNEL = { name: "deno", display_name: "Deno", language: "typescript" } as const;

const FRONT = fileURLToPath(new URL("front/kernel.py", import.meta.url));

const SETTINGS = {
  // A container often has no other user. The server still listens on localhost alone, behind its token.
  ServerApp: { allow_root: true },
  MultiKernelManager: { default_kernel_name: KERNEL.name },
  // The search for language servers runs npm, which writes to the home folder.
  LanguageServerManager: { autodetect: false },
  LabApp: { extension_manager: "readonly" },
};

/** Jupyter with Deno's kernel behind winnow's front, installed on first use. All that it writes stays below `root`. */
export async function jupyterIn(root: string): Promise<PythonEnvironment> {
  const { python, env } = await pythonEnvironment("jupyter", { conda: ["jupyterlab>=4.4,<5", "nbclient"] }, root);
  // JupyterLab runs its own copy of yarn, which crashes if the nearest package.json says that scripts are modules.
  await writeJson(resolve(root, ".envs", "jupyter", "package.json"), { type: "commonjs" });
  const home = resolve(root, ".jupyter");
  // `deno jupyter --install` would write this to the home folder.
  await writeJson(join(home, "kernels", KERNEL.name, "kernel.json"), {
    argv: [python, "-B", FRONT, Deno.execPath(), "-f", "{connection_file}"],
    display_name: KERNEL.display_name,
    language: KERNEL.language,
  });
  await writeJson(join(home, "jupyter_server_config.json"), SETTINGS);
  await writeJson(join(home, "labconfig", "page_config.json"), {
    // The first asks to fetch news, and the second logs an error for every cell of a kernel that has no debugger.
    disabledExtensions: {
      "@jupyterlab/apputils-extension:announcements": true,
      "@jupyterlab/debugger-extension": true,
    },
  });
  await writeJson(join(home, "labconfig", "default_setting_overrides.json"), {
    // The first Tab starts Deno's language server, which takes longer than the second that JupyterLab would wait.
    "@jupyterlab/completer-extension:manager": { providerTimeout: 30_000 },
    // The solutions are Markdown files, which would open as source.
    "@jupyterlab/docmanager-extension:plugin": { defaultViewers: { markdown: "Markdown Preview" } },
  });
  const folders = {
    JUPYTER_PATH: home,
    JUPYTER_DATA_DIR: home,
    JUPYTER_CONFIG_DIR: home,
    JUPYTER_RUNTIME_DIR: join(home, "runtime"),
    IPYTHONDIR: join(home, "ipython"),
  };
  return { python, env: { ...env, ...folders } };
}

async function writeJson(path: string, value: object): Promise<void> {
  await Deno.mkdir(dirname(path), { recursive: true });
  await Deno.writeTextFile(path, `${JSON.stringify(value, null, 2)}\n`);
}
