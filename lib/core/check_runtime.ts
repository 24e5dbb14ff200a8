// The library's entry points import this first, so that an old Deno is named before anything can fail on it.
import { runtimeProblem } from "./runtime.ts";

const problem = runtimeProblem(globalThis.Deno?.version.deno);
if (problem) throw new Error(problem);
