import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { UsageError } from "../core/errors.ts";
import type { Entry, InputFile } from "../core/source.ts";
import { entryOf } from "../read/row.ts";
import type { ReadOptions } from "../read/options.ts";
import { listInputs } from "../read/inputs.ts";
import { statOf } from "../read/paths.ts";
import type { Source } from "../run/source.ts";

/** A path or a glob; a page or a text itself; a row with `html` or `text`; or a DOM document. */
export type Input = string | URL | object;

/** A string with markup or a line break is content. Any other names files. */
export function isPath(input: unknown): input is string | URL {
  return input instanceof URL || (typeof input === "string" && !/[<\n]/.test(input));
}

function pathOf(input: string | URL): string {
  if (input === "") throw new UsageError('readPages() was given an empty path. The working folder is ".".');
  if (/^https?:\/\//i.test(String(input))) {
    throw new UsageError(`readPages() reads saved pages. To fetch this one, use await crawl(["${input}"]).`);
  }
  return input instanceof URL ? fileURLToPath(input) : input;
}

function listed(given: unknown): unknown[] {
  if (given === undefined || given === null || given instanceof Promise) {
    const advice = given ? "Put await before it." : 'Give it a path, such as readPages("pages").';
    throw new UsageError(`readPages() was given ${given ? "a promise" : "nothing"}. ${advice}`);
  }
  if (typeof given === "object" && Symbol.asyncIterator in given) {
    throw new UsageError("readPages() takes a list, not a corpus or a stream. Give it await Array.fromAsync(rows).");
  }
  const isList = typeof given === "object" && Symbol.iterator in given && !ArrayBuffer.isView(given);
  return isList ? [...given as Iterable<unknown>] : [given];
}

let listsInMemory = 0;

/** Checks and copies the inputs. The function that it returns looks at the files afresh each time it is called. */
export function sourceOf(given: Input | Iterable<Input>, options: ReadOptions): () => Source {
  const inputs = listed(given);
  if (inputs.some((input) => input instanceof Promise || Symbol.asyncIterator in Object(input))) {
    throw new UsageError("readPages() takes paths, pages or rows. Await each promise, and each corpus's .toArray().");
  }
  const paths = inputs.filter(isPath).map(pathOf);
  const entries: Entry[] = inputs.flatMap((input, position) =>
    isPath(input) ? [] : [structuredClone(entryOf(input, position, options))]
  );
  if (paths.length > 0 && entries.length > 0) {
    throw new UsageError(
      `readPages() takes paths or pages, not both, and "${paths[0]}" reads as a path. Give text as { text: "…" }.`,
    );
  }
  if (paths.length === 0) {
    const source = {
      names: entries.length > 0 ? ["memory"] : [],
      parts: entries,
      options,
      key: `memory ${listsInMemory++}`,
    };
    return () => source;
  }
  // A wrong path is named by the call that gave it.
  listInputs(paths.filter((path) => !statOf(path)));
  return (): Source => {
    const files = listInputs(paths);
    return { names: paths, parts: files, options, key: fingerprint(files, options) };
  };
}

function fingerprint(files: readonly InputFile[], options: ReadOptions): string {
  const hash = createHash("sha1").update(JSON.stringify(options));
  for (const file of files) hash.update(JSON.stringify(file));
  return hash.digest("base64");
}
