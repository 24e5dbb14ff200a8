import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { madeUpRows, ROOT, scratch, toLines } from "../support.ts";

const ignore = Deno.build.os === "windows";
const ROWS = toLines(madeUpRows(4000, 1));
const LAUNCHER = join(ROOT, "lib", "cli", "launch.ts");
const SCRIPT = `import { readPages } from "winnow";
  await readPages("in.jsonl", { jobs: 1 }).dedupe().dropRepeats().export("out/a.jsonl");`;

/** Starts an export, signals it once its draft is there, and gives its status and what is left when all has ended. */
async function stopped(args, signal) {
  using folder = scratch({ "in.jsonl": ROWS, "out/other.txt": "" });
  const child = new Deno.Command(Deno.execPath(), { args, cwd: folder.path(), stdout: "piped", stderr: "null" })
    .spawn();
  const left = () => readdirSync(folder.path("out"), { recursive: true });
  while (!left().some((name) => name.endsWith("lock"))) await sleep(2);
  child.kill(signal);
  // The launcher's child holds this pipe too, so it closes only when both have ended.
  const { code } = await child.output();
  return [code, left()];
}

Deno.test("Ctrl-C leaves no draft and no output, in a script or a command", { ignore }, async () => {
  const script = ["eval", "--config", join(ROOT, "deno.json"), SCRIPT];
  assert.deepEqual(await stopped(script, "SIGINT"), [130, ["other.txt"]]);
  const command = ["run", "-A", LAUNCHER, "clean", "in.jsonl", "--jobs", "1", "-o", "out/a.parquet"];
  assert.deepEqual(await stopped(command, "SIGINT"), [130, ["other.txt"]]);
  assert.deepEqual(await stopped(command, "SIGTERM"), [143, ["other.txt"]]);
});

Deno.test("killing the launcher ends the command, which publishes nothing", { ignore }, async () => {
  // Without the permission to write, the launcher has to start a child, as it always does under Node.
  const launcher = ["run", "--allow-run", "--allow-read", "--allow-env", LAUNCHER];
  const command = [...launcher, "clean", "in.jsonl", "--jobs", "1", "-o", "out/a.jsonl"];
  assert.deepEqual(await stopped(command, "SIGKILL"), [137, ["other.txt"]]);
  assert.deepEqual(await stopped(command, "SIGINT"), [130, ["other.txt"]]);
});
