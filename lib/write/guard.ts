import { resolve, sep } from "node:path";
import { UsageError } from "../core/errors.ts";
import { statOf } from "../read/paths.ts";

/** Throws unless each of `paths` is free or is a plain file, and is none of `inputs` under any name. */
export function refuseToReplace(paths: readonly string[], inputs: readonly string[]): void {
  const other = paths.find((path) => statOf(path)?.isFile === false);
  if (other) throw new UsageError(`"${other}" is not a file. Choose another name for the output.`);
  refuseInputsAt(paths, inputs);
}

/** Throws if one of `inputs` is at one of `paths` or below it, through links or not. */
export function refuseInputsAt(paths: readonly string[], inputs: readonly string[]): void {
  const taken = paths.filter(statOf);
  const realInputs = taken.length > 0 ? inputs.map((input) => realPathOf(input) + sep) : [];
  for (const path of taken) {
    const real = realPathOf(path) + sep;
    const input = inputs.find((_, index) => realInputs[index].startsWith(real));
    if (input) throw new UsageError(`Writing "${path}" would replace the input "${input}". Choose another output.`);
  }
}

/** An absolute path with its links followed, if there is anything at it. */
export function realPathOf(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch {
    return resolve(path);
  }
}
