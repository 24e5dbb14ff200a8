import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { jupyterIn, KERNEL } from "../../lib/workspace/jupyter.ts";

/** The checkout. */
export const ROOT: string = fileURLToPath(new URL("../../", import.meta.url));

/** One output of a cell, in Jupyter's format. */
export interface Output {
  output_type: "stream" | "display_data" | "execute_result" | "error";
  text?: string;
  data?: Record<string, unknown>;
  ename?: string;
  evalue?: string;
}

/** One cell, in Jupyter's format. */
export interface Cell {
  cell_type: "markdown" | "code";
  source: string | string[];
  outputs?: Output[];
}

/** A cell's source, which a file holds as a list of lines. */
export function sourceOf(cell: Cell): string {
  return [cell.source].flat().join("");
}

/** A notebook of these cells, with nothing in it that differs from one machine to the next. */
export function notebookOf(cells: readonly Cell[]): object {
  let count = 0;
  return {
    cells: cells.map(({ cell_type, source, outputs = [] }, index) => ({
      cell_type,
      id: `cell-${index + 1}`,
      metadata: {},
      source,
      ...cell_type === "code" && { execution_count: ++count, outputs },
    })),
    metadata: { kernelspec: KERNEL, language_info: { name: "typescript", file_extension: ".ts" } },
    nbformat: 4,
    nbformat_minor: 5,
  };
}

/** Which kernel runs the cells: the one of `winnow lab`, or Deno's own with no front, as in VS Code. */
export type KernelKind = "front" | "bare";

/** The cells with their outputs, from a fresh kernel of real Jupyter that works in `folder`. */
export async function execute(cells: readonly Cell[], folder: string, kernel: KernelKind = "front"): Promise<Cell[]> {
  const { python, env } = await jupyterIn(ROOT);
  if (kernel === "bare") env.JUPYTER_PATH = await describeBareKernel();
  const args = [fileURLToPath(new URL("./execute.py", import.meta.url))];
  const piped = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(python, { args, env, cwd: folder, ...piped }).spawn();
  const [{ success, stdout, stderr }] = await Promise.all([
    child.output(),
    Response.json(notebookOf(cells)).body!.pipeTo(child.stdin),
  ]);
  if (!success) throw new Error(`Jupyter failed:\n${new TextDecoder().decode(stderr)}`);
  const executed: Cell[] = JSON.parse(new TextDecoder().decode(stdout)).cells;
  return executed.map((cell) => ({ ...cell, outputs: cell.outputs?.filter(isShown).map(withoutColours) }));
}

/** Writes the description that `deno jupyter --install` would, and returns the folder where Jupyter finds it. */
async function describeBareKernel(): Promise<string> {
  const home = join(ROOT, ".jupyter", "bare");
  const folder = join(home, "kernels", KERNEL.name);
  const argv = [Deno.execPath(), "jupyter", "--kernel", "--conn", "{connection_file}"];
  await Deno.mkdir(folder, { recursive: true });
  await Deno.writeTextFile(join(folder, "kernel.json"), JSON.stringify({ ...KERNEL, argv }));
  return home;
}

/** A progress bar that has ended leaves an empty output. */
function isShown({ data }: Output): boolean {
  return data === undefined || Object.keys(data).length > 0;
}

/** Whether the kernel colours its text depends on the terminal that started it. */
function withoutColours(output: Output): Output {
  const plain = output.data?.["text/plain"];
  if (typeof plain === "string") {
    return { ...output, data: { ...output.data, "text/plain": stripVTControlCharacters(plain) } };
  }
  return output.text === undefined ? output : { ...output, text: stripVTControlCharacters(output.text) };
}
