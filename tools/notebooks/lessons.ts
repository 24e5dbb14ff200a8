import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../lib/core/options.ts";
import { type Cell, execute, type KernelKind, notebookOf, ROOT, sourceOf } from "./execute.ts";
import { WRONG_ANSWERS } from "./wrong_answers.ts";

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
  /** Each error in a cell, each cell that differs when run again, and each answer that its check misjudges. */
  faults: string[];
}

/** An answer to an exercise, the cell that checks it, and whether it should pass. */
interface Attempt {
  answer: Cell;
  check: Cell;
  isRight: boolean;
}

/** Runs each cell of a notebook twice, then each exercise's wrong answers and its solution, each with its check. */
export async function runNotebook(name: string): Promise<Run> {
  const cells: Cell[] = JSON.parse(await Deno.readTextFile(join(NOTEBOOKS, name))).cells;
  const checks = cells.filter(isCheck);
  const [solutions, wrongAnswers] = [await solutionsOf(name), WRONG_ANSWERS[name] ?? []];
  const attempts = checks.flatMap((check, n): Attempt[] => [
    ...(wrongAnswers[n] ?? []).map((source) => ({ answer: codeCell(source), check, isRight: false })),
    { answer: solutions[n] ?? check, check, isRight: true },
  ]);
  const pairs = [...cells.map((cell) => [cell, cell]), ...attempts.map(({ answer, check }) => [answer, check])];
  const executed = await executeApart(pairs.flat());
  const [firsts, seconds] = [0, 1].map((side) => executed.filter((_, index) => index % 2 === side));
  const lesson = firsts.slice(0, cells.length);
  const faults = [
    ...executed.flatMap(errorsOf),
    ...lesson.flatMap((cell, n) => differenceOf(cell, seconds[n])),
    ...lesson.filter(isCheck).filter(isSolved).map((cell) => `This passes unsolved:\n${sourceOf(cell)}`),
    ...attempts.flatMap((attempt, n) => misjudgementOf(attempt, seconds[cells.length + n])),
  ];
  if (solutions.length !== checks.length) faults.push(`${checks.length} checks have ${solutions.length} solutions.`);
  if (checks.some((_, n) => !wrongAnswers[n]?.length)) faults.push("An exercise has no wrong answers to test it with.");
  return { file: `${JSON.stringify(notebookOf(lesson), asJupyterSaves, 1)}\n`, faults: [...new Set(faults)] };
}

function differenceOf(first: Cell, second: Cell): string[] {
  const [once, twice] = [first, second].map(({ outputs = [] }) => outputs.map(({ text, data }) => text ?? data));
  return isDeepStrictEqual(once, twice) ? [] : [`This gives another output when it is run again:\n${sourceOf(first)}`];
}

function misjudgementOf({ answer, isRight }: Attempt, checked: Cell): string[] {
  const verdict = verdictOf(checked);
  if (isRight ? isSolved(checked) : /^✗.*\n +Your answer gave .*\n +(?!undefined)\S/m.test(verdict)) return [];
  const fault = isRight ? "A solution fails" : "A wrong answer is not refused with a reason";
  return [`${fault}:\n${sourceOf(answer)}\n${verdict}`];
}

function codeCell(source: string): Cell {
  return { cell_type: "code", source };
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
  return [...page.matchAll(/^```ts\n(.*?)^```/gms)].map(([, source]) => codeCell(source));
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
