import assert from "node:assert/strict";
import { join } from "node:path";
import { findProgram } from "../../lib/core/python.ts";
import { runtimeProblem } from "../../lib/core/runtime.ts";
import { ROOT, run, scratch } from "../support.ts";

Deno.test("an old Deno, and Node, are told which Deno is needed", () => {
  assert.match(runtimeProblem("2.5.6"), /needs Deno 2\.9 or later, and this is Deno 2\.5\.6/);
  assert.match(runtimeProblem("1.46.3"), /needs Deno 2\.9/);
  assert.match(runtimeProblem(undefined), /needs Deno 2\.9 or later, and this is not Deno/);
  assert.deepEqual(["2.9.0", "2.10.1", "3.0.0"].map(runtimeProblem), [undefined, undefined, undefined]);
});

Deno.test("on Windows, Spark's launcher is the .cmd and not the shell script beside it", () => {
  using folder = scratch({ "spark-submit": "", "spark-submit.cmd": "" });
  assert.equal(findProgram(["spark-submit"], [folder.path()], "windows"), folder.path("spark-submit.cmd"));
  assert.equal(findProgram(["spark-submit"], [folder.path()], "linux"), folder.path("spark-submit"));
});

Deno.test("a venv that fails passes on Python's advice", { ignore: Deno.build.os === "windows" }, async () => {
  using folder = scratch({ python3: "#!/bin/sh\necho 'You need to install python3-venv.'\nexit 1\n" });
  Deno.chmodSync(folder.path("python3"), 0o755);
  const script = `import { pythonEnvironment } from "./lib/core/python.ts";
    await pythonEnvironment("x", { conda: ["x"] }, ${JSON.stringify(folder.path())});`;
  const args = ["eval", "--config", join(ROOT, "deno.json"), script];
  const { stderr } = await run(Deno.execPath(), args, { cwd: ROOT, env: { PATH: folder.path() } });
  assert.match(stderr, /The install failed: .* -m venv .*\nYou need to install python3-venv\./);
});
