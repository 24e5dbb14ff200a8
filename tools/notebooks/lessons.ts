import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "../../lib/core/options.ts";
import { type Cell, execute, type KernelKind, notebookOf, ROOT, sourceOf } from "./execute.ts";

/** The folder of the course. */
export const NOTEBOOKS: string = join(ROOT, "notebooks");

/** The file name of every notebook. */
export function notebookNames(): string[] {
  return readdirSync(NOTEBOOKS).filter((name) => name.endsWith(".ipynb")).sort();
}

/** A notebook, run afresh. */
export interface Run {
  /** The file as it should be stored. */
  file: string;
  /** Each error in a cell, each exercise that passes unsolved, and each solution that does not pass. */
  faults: string[];
}

/** Runs a notebook, and then in the same kernel each of its solutions, followed by that exercise's check. */
export async function runNotebook(name: string): Promise<Run> {
  const cells: Cell[] = JSON.parse(await Deno.readTextFile(join(NOTEBOOKS, name))).cells;
  const checks = cells.filter(isCheck);
  const solutions = await solutionsOf(name);
  const executed = await executeApart([...cells, ...checks.flatMap((check, n) => [solutions[n] ?? check, check])]);
  const [lesson, solved] = [executed.slice(0, cells.length), executed.slice(cells.length)];
  const faults = [
    ...executed.flatMap(errorsOf),
    ...lesson.filter(isCheck).filter(isSolved).map((cell) => `This passes unsolved:\n${sourceOf(cell)}`),
    ...solved.filter(isCheck).filter((cell) => !isSolved(cell)).map((cell) => `A solution fails:\n${verdictOf(cell)}`),
  ];
  if (solutions.length !== checks.length) faults.push(`${checks.length} checks have ${solutions.length} solutions.`);
  return { file: `${JSON.stringify(notebookOf(lesson), asJupyterSaves, 1)}\n`, faults };
}

/** Runs cells beside a copy of the samples, so that they neither find nor overwrite what the user has in `out`. */
export async function executeApart(cells: readonly Cell[], kernel?: KernelKind): Promise<Cell[]> {
  // Within the checkout, where the kernel finds its deno.json and its lock file.
  await Deno.mkdir(join(ROOT, ".jupyter"), { recursive: true });
  const copy = await Deno.makeTempDir({ dir: join(ROOT, ".jupyter") });
  try {
    for (const name of ["notebooks", "data"]) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    return await execute(cells, join(copy, "notebooks"), kernel);
  } finally {
    await Deno.remove(copy, { recursive: true });
  }
}

async function solutionsOf(name: string): Promise<Cell[]> {
  const path = join(NOTEBOOKS, "solutions", name.replace(/ipynb$/, "md"));
  const page = existsSync(path) ? await Deno.readTextFile(path) : "";
  return [...page.matchAll(/^```ts\n(.*?)^```/gms)].map(([, source]) => ({ cell_type: "code", source }));
}

function isCheck(cell: Cell): boolean {
  return cell.cell_type === "code" && /^await check\(/m.test(sourceOf(cell));
}

function verdictOf(check: Cell): string {
  return String(check.outputs?.at(-1)?.data?.["text/plain"]);
}

function isSolved(check: Cell): boolean {
  return verdictOf(check).endsWith("Solved.");
}

function errorsOf(cell: Cell): string[] {
  const errors = cell.outputs?.filter((output) => output.output_type === "error") ?? [];
  return errors.map(({ ename, evalue }) => `${ename}: ${evalue}\nin the cell:\n${sourceOf(cell)}`);
}

/** Sorted keys and a line to a string, so that saving a notebook in JupyterLab changes little. */
function asJupyterSaves(key: string, value: unknown): unknown {
  if (typeof value === "string" && /^(source|text|text\/\w+|image\/svg\+xml)$/.test(key)) return value.split(/(?<=\n)/);
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1)) : value;
}
