import assert from "node:assert/strict";
import { join } from "node:path";
import { executeApart, notebookNames, NOTEBOOKS } from "../../tools/notebooks/lessons.ts";

const START = `import { readPages } from "winnow"; const table = readPages([{ text: "The ferry sank." }]).ngrams(1);`;

/** The outputs of each cell, in a real kernel. */
async function outputsOf(...sources) {
  const cells = await executeApart([START, ...sources].map((source) => ({ cell_type: "code", source })));
  return cells.slice(1).map((cell) => cell.outputs);
}

Deno.test("every table and plot arrives, and in its own cell", async () => {
  const sources = Array.from({ length: 20 }, (_, n) => n % 2 === 0 ? "table" : "await table.show()");
  for (const outputs of await outputsOf(...sources)) {
    assert.deepEqual(outputs.map(({ data }) => Object.keys(data).sort()), [
      ["text/html", "text/plain"],
      ["application/vnd.vegalite.v5+json", "image/svg+xml", "text/plain"],
    ]);
  }
});

Deno.test("a forgotten await still shows the result, or the mistake", async () => {
  const [[size], saved, [failed]] = await outputsOf(
    "table.size()",
    `table.plot().save("plot.svg")`,
    `table.plot().save("plot.pdf")`,
  );
  assert.deepEqual([size.data, saved], [{ "text/plain": "3" }, []]);
  assert.match(failed.evalue, /".svg" or ".png"/);
});

Deno.test("a mistake in a cell shows its message, and none of the library's frames", async () => {
  const outputs = await outputsOf(
    `readPages("data/pages")`,
    `readPages("../data/pages").extract().tokenize({ minLenght: 2 })`,
    `readPages("../data/pages").ngrams(3)`,
  );
  const [path, option, step] = outputs.map(([{ traceback }]) => traceback.join("\n"));
  assert.match(path, /^UsageError: .* Did you mean "\.\.\/data\/pages"\?$/);
  assert.match(option, /^UsageError: .* Did you mean "minLength"\?$/);
  assert.match(step, /^UsageError: .* Add \.extract\(\) before \.ngrams\(\)\.$/);
});

Deno.test("an error is shown once, even from work that no cell waits for, and whatever was thrown", async () => {
  const outputs = await outputsOf(`Promise.reject(new Error("lost")); undefined`, `Promise.reject("no")`, `throw 5`);
  assert.deepEqual(outputs.map((cell) => cell.map(({ traceback }) => traceback[0])), [
    ["Error: lost"],
    ['Error: "no"'],
    ["Error: 5"],
  ]);
});

Deno.test("a comment that is never closed is a syntax error, and a glob is not", async () => {
  const [[comment], [glob]] = await outputsOf("1 /* one\n+ 2", `"pages/*.html".length`);
  assert.match(comment.evalue, /Unterminated block comment/);
  assert.equal(glob.data["text/plain"], "12");
});

Deno.test("the front leaves a cell's value as Deno would give it", async () => {
  const outputs = await outputsOf("{ a: 1 }", "1 + 1 // two", "const three = 3;", "if (three) { 4 }", "");
  assert.deepEqual(outputs.map(([output]) => output?.data["text/plain"]), ["{ a: 1 }", "2", undefined, "4", undefined]);
});

Deno.test("on Deno's bare kernel, importing winnow changes nothing global", async () => {
  const source = `const keys = () => [globalThis, Promise.prototype, Object.prototype].flatMap(Reflect.ownKeys);
    const before = new Set(keys());
    const listen = Deno.addSignalListener;
    Deno.addSignalListener = () => { throw new Error("It listens for a signal."); };
    await import("winnow");
    Deno.addSignalListener = listen;
    // Zod keeps its settings there, and Deno its support for Node's modules.
    const added = keys().filter((key) => !before.has(key) && !/zod|^nodeBootstrap$/.test(String(key)));
    if (added.length > 0) throw new Error(added.map(String).join());`;
  const [{ outputs }] = await executeApart([{ cell_type: "code", source }], "bare");
  assert.deepEqual(outputs, []);
});

for (const name of notebookNames()) {
  Deno.test(`${name} runs on Deno's bare kernel`, async () => {
    const { cells } = JSON.parse(await Deno.readTextFile(join(NOTEBOOKS, name)));
    const outputs = (await executeApart(cells, "bare")).flatMap((cell) => cell.outputs ?? []);
    assert.deepEqual(outputs.filter((output) => output.output_type === "error"), []);
    assert.ok(outputs.some((output) => output.data));
  });
}
