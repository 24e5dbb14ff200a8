import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { BESIDE, sourceFolderOf, WITHIN } from "../read/exports.ts";
import { describeSteps } from "./methods.ts";

/** The methods paragraphs, as plain text, of those `inputs` that are winnow's own datasets, the oldest first. */
export function historyOf(inputs: readonly string[]): string[] {
  const datasets = new Map<string, { name: string; recipe: string }>();
  for (const input of inputs) {
    // A page is never a dataset, and there may be millions.
    if (!/\.html?$/i.test(input)) {
      datasets.set(input + BESIDE.card, { name: basename(input), recipe: input + BESIDE.recipe });
    }
    const data = `${sep}${WITHIN.data}${sep}`;
    for (let at = -1; (at = input.indexOf(data, at + 1)) >= 0;) {
      const folder = resolve(dirname(input.slice(0, at + data.length)));
      datasets.set(join(folder, WITHIN.card), { name: basename(folder), recipe: join(folder, WITHIN.recipe) });
    }
  }
  const own = [...datasets].filter(([card]) => existsSync(card) && sourceFolderOf(card) !== undefined);
  return [...new Set(own.flatMap(([card, { name, recipe }]) => paragraphsOf(card) ?? fromRecipe(name, recipe)))];
}

function paragraphsOf(card: string): string[] | undefined {
  const section = /^## Methods\n\n([^]*?)\n\n## /m.exec(readFileSync(card, "utf8").replaceAll("\r", ""))?.[1];
  return section?.split("\n\n").map((text) =>
    text.replace(/\\(.)/g, "$1").replaceAll("&lt;", "<").replaceAll("&amp;", "&")
  );
}

/** The cards of winnow 0.1 have no such paragraph, but their recipe tells the steps. */
function fromRecipe(name: string, recipe: string): string[] {
  try {
    const steps = describeSteps(JSON.parse(readFileSync(recipe, "utf8")).steps);
    return [[`The dataset "${name}" was made with winnow 0.1.0.`, ...steps].join(" ")];
  } catch {
    return [`The dataset "${name}" was made with winnow 0.1.0, by a recipe that is no longer beside it.`];
  }
}
