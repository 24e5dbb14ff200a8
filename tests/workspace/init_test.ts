import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { run, scratch, winnow } from "../support.ts";

Deno.test("a new workspace has the notebooks and samples, and finds winnow from its notebooks folder", async () => {
  using folder = scratch();
  assert.equal((await winnow(["init", "my space"], { cwd: folder.path() })).code, 0);
  assert.ok(existsSync(folder.path("my space/notebooks/workbench.ipynb")));
  const script = `import { readPages } from "winnow"; import "winnow/records"; import "linkedom";
    console.log((await readPages("../data/pages/gazette/harbour-fire.html").extract().toArray())[0].author);`;
  const { stdout, stderr } = await run(Deno.execPath(), ["eval", script], { cwd: folder.path("my space/notebooks") });
  assert.equal(stdout, "Mara Quill\n", stderr);
  const task = await run(Deno.execPath(), ["task", "winnow", "extract", "data/pages/gazette/harbour-fire.html"], {
    cwd: folder.path("my space/notebooks"),
  });
  assert.match(task.stdout, /net lofts/, task.stderr);
});

Deno.test("init makes the working folder a workspace, with a dot or with no argument", async () => {
  for (const args of [["init", "."], ["init"]]) {
    using folder = scratch();
    const { code, stderr } = await winnow(args, { cwd: folder.path() });
    assert.equal(code, 0, stderr);
    assert.ok(existsSync(folder.path("notebooks/workbench.ipynb")));
  }
});

Deno.test("init overwrites nothing", async () => {
  using folder = scratch({ "notebooks/mine.ipynb": "{}" });
  const { code, stderr } = await winnow(["init", "."], { cwd: folder.path() });
  assert.notEqual(code, 0);
  assert.match(stderr, /"notebooks" already exists/);
  assert.deepEqual(readdirSync(folder.path()), ["notebooks"]);
});

Deno.test("lab outside a workspace says how to make one, and installs nothing", async () => {
  using folder = scratch({ "package.json": '{ "dependencies": { "winnow": "*" } }', "deno.json": "{}" });
  const { code, stderr } = await winnow(["lab"], { cwd: folder.path() });
  assert.notEqual(code, 0);
  assert.match(stderr, /winnow init/);
  assert.deepEqual(readdirSync(folder.path()).sort(), ["deno.json", "package.json"]);
});
