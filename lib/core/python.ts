import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { UsageError } from "./errors.ts";

/** A Python that has the packages asked for. */
export interface PythonEnvironment {
  /** The interpreter's path. */
  python: string;
  /** Variables that put the environment's programs on the PATH. */
  env: Record<string, string>;
}

/** What to install: conda-forge's packages, and PyPI's names for them where those differ. */
export interface PythonPackages {
  conda: readonly string[];
  pip?: readonly string[];
}

const WINDOWS = Deno.build.os === "windows";

/**
 * The environment `.envs/NAME` below `root`, installed on first use: from conda-forge where micromamba or conda is
 * present, else with pip in a virtual environment.
 */
export async function pythonEnvironment(
  name: string,
  packages: PythonPackages,
  root = ".",
): Promise<PythonEnvironment> {
  const folder = resolve(root, ".envs", name);
  const programs = WINDOWS ? [folder, join(folder, "Scripts"), join(folder, "Library", "bin")] : [join(folder, "bin")];
  const python = (): string => findProgram(["python"], programs) ?? "python";
  // Written last, so that an interrupted install starts again.
  const receipt = join(folder, "installed.json");
  if (!existsSync(receipt) || Deno.readTextFileSync(receipt) !== JSON.stringify(packages)) {
    console.error(`Installing ${packages.conda.join(", ")} into ${folder}`);
    if (existsSync(folder)) await Deno.remove(folder, { recursive: true });
    const conda = findProgram(["micromamba", "conda"]);
    if (conda) {
      const channel = ["--override-channels", "-c", "conda-forge"];
      await install(conda, ["create", "-y", "-q", "-p", folder, ...channel, ...packages.conda], root);
    } else {
      const system = findProgram(["python3", "python"]);
      if (!system) throw new UsageError(`${packages.conda[0]} needs Python. Install micromamba, conda or Python 3.`);
      await install(system, ["-m", "venv", folder], root);
      await install(
        python(),
        ["-m", "pip", "install", "-q", "--no-cache-dir", ...packages.pip ?? packages.conda],
        root,
      );
    }
    await Deno.writeTextFile(receipt, JSON.stringify(packages));
  }
  return { python: python(), env: { PATH: [...programs, Deno.env.get("PATH")].join(delimiter) } };
}

/** The path of the first of `names` that is in one of `folders`, by default those of the PATH. */
export function findProgram(
  names: readonly string[],
  folders: readonly string[] = (Deno.env.get("PATH") ?? "").split(delimiter),
  os: string = Deno.build.os,
): string | undefined {
  const files = names.flatMap((name) => (os === "windows" ? [".exe", ".cmd", ".bat"] : [""]).map((end) => name + end));
  return files.flatMap((file) => folders.map((folder) => join(folder, file))).find((path) => existsSync(path));
}

async function install(program: string, args: string[], root: string): Promise<void> {
  // Installers keep their package cache and their list of environments in the home folder unless it is moved.
  const home = resolve(root, ".envs");
  const env = { MAMBA_ROOT_PREFIX: home, CONDA_PKGS_DIRS: join(home, "pkgs"), CONDA_REGISTER_ENVS: "false" };
  const { success, stdout } = await new Deno.Command(program, { args, env, stderr: "inherit" }).output();
  if (success) return;
  // `venv` gives its advice, such as which system package to install, on standard output.
  const advice = new TextDecoder().decode(stdout).trim();
  throw new Error(`The install failed: ${program} ${args.join(" ")}${advice && `\n${advice}`}`);
}
