import assert from "node:assert/strict";
import { join } from "node:path";
import { notebookNames, NOTEBOOKS, runNotebook } from "../../tools/notebooks/lessons.ts";
import { ROOT } from "../support.ts";

/** Each cell's source with the text of its outputs, which makes a difference readable. */
const asRead = ({ source, outputs = [] }) =>
  [source, ...outputs.map((output) => output.text ?? output.data?.["text/plain"])].flat().join("");

for (const name of notebookNames()) {
  Deno.test(`${name} runs alone and twice, judges right and wrong answers, and has current outputs`, async () => {
    const { file, faults } = await runNotebook(name);
    assert.deepEqual(faults, []);
    assert.ok(!file.includes(JSON.stringify(ROOT).slice(1, -1)), "An output names this machine's folders.");
    assert.ok(file.length < 250_000, "The outputs are too large to read on GitHub with ease.");

    const [fresh, stored] = [file, Deno.readTextFileSync(join(NOTEBOOKS, name))].map((text) => JSON.parse(text).cells);
    const stale = fresh.findIndex((cell, n) => JSON.stringify(cell.outputs) !== JSON.stringify(stored[n].outputs));
    if (stale < 0) return;
    assert.fail(
      `Cell ${stale + 1} has a stale output. Run "deno task notebooks ${name}", and read the prose against it.\n\n` +
        `Stored:\n${asRead(stored[stale])}\n\nNow:\n${asRead(fresh[stale])}`,
    );
  });
}
