import { fileURLToPath } from "node:url";
import { findProgram } from "../../../lib/core/python.ts";

/** What a process and its children took. */
export interface Cost {
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
}

// Python can ask what a child process used, and Deno cannot.
const MEASURE = `
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
if done.returncode: sys.exit(done.stderr.decode())
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps(dict(seconds=time.perf_counter() - start, cpuSeconds=used.ru_utime + used.ru_stime,
    peakMegabytes=used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))))`;

/** The path of a file, given from the checkout. */
export function inCheckout(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

/** What a command prints. */
export async function output([program, ...args]: string[]): Promise<string> {
  const { success, stdout } = await new Deno.Command(program, { args, stderr: "inherit" }).output();
  if (!success) throw new Error(`Failed: ${program} ${args.join(" ")}`);
  return new TextDecoder().decode(stdout);
}

/** Runs a command. A quick one is run three times, and the best counts. */
export async function measure(command: string[], tries = 3): Promise<Cost> {
  const cost: Cost = JSON.parse(await output([findProgram(["python3"]) ?? "python", "-c", MEASURE, ...command]));
  const again = tries > 1 && cost.seconds < 3 ? await measure(command, tries - 1) : cost;
  return again.seconds < cost.seconds ? again : cost;
}

/** The command line of the CLI. */
export function cli(...args: string[]): string[] {
  return [Deno.execPath(), "run", "-A", inCheckout("lib/cli/launch.ts"), ...args];
}

/** The command line of a script that has `readPages`. */
export function script(code: string): string[] {
  return [Deno.execPath(), "eval", "--config", inCheckout("deno.json"), `import { readPages } from "winnow"; ${code}`];
}

/** "1.25 s". */
export function inSeconds(seconds: number): string {
  return `${seconds < 100 ? seconds.toPrecision(seconds < 1 ? 2 : 3) : Math.round(seconds)} s`;
}
