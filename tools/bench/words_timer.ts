// Times steps in a process of their own, so that no word is remembered from another job. It prints CPU seconds.
// Usage: words_timer.ts TEXTS.json STEPS_AS_JSON corpus|last
import { readPages, type Recipe } from "winnow";
import type { Document } from "../../lib/core/document.ts";
import { rowOf } from "../../lib/core/row.ts";
import type { Revision } from "../../lib/core/step.ts";
import { decisionOn } from "../../lib/run/apply.ts";
import { prepare } from "../../lib/run/call.ts";

const [file, recipe, part] = Deno.args;
const steps: Recipe["steps"] = JSON.parse(recipe);
const pages = (JSON.parse(Deno.readTextFileSync(file)) as string[]).map((text, n) => ({ id: String(n), text }));

async function secondsOf(work: () => Promise<void>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** From pages to rows, loading and caching included. */
function throughCorpus(): Promise<number> {
  return secondsOf(async () => {
    for await (const _row of readPages(pages, { jobs: 1 }).withRecipe({ version: 1, steps }));
  });
}

/** The last step's own work, loading included, on a batch at a time as in a run. */
async function lastStep(): Promise<number> {
  let total = 0;
  for (let from = 0; from < pages.length; from += 200) {
    let documents: Document[] = pages.slice(from, from + 200).map((page) => ({ ...page, origin: "" }));
    for (const [index, { step: name, options = {} }] of steps.entries()) {
      const seconds = await secondsOf(async () => {
        const prepared = await prepare({ step: name, options });
        documents = await Array.fromAsync(
          documents,
          async (each) => (await decisionOn(each, prepared) as Revision).document,
        );
        // The peers give lists of strings. Ours are made once, however many steps follow, so the first step pays.
        if (steps.length === 1) documents.forEach(rowOf);
      });
      if (index === steps.length - 1) total += seconds;
    }
  }
  return total;
}

console.log(String(await (part === "last" ? lastStep() : throughCorpus())));
