import { Buffer } from "node:buffer";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf } from "../core/errors.ts";
import { statOf } from "../read/paths.ts";
import { realPathOf } from "./guard.ts";
import { beforeStopping, letSignalsIn } from "./interrupts.ts";

/** What a file holds, whole or in pieces. */
export type FileContent = string | Uint8Array | AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

const BATCH_BYTES = 262_144;

/** The content as bytes, with small pieces joined so that each write is worth its cost. */
export async function* batched(content: FileContent): AsyncGenerator<Uint8Array> {
  let text = "";
  for await (const piece of typeof content === "string" || content instanceof Uint8Array ? [content] : content) {
    if (typeof piece === "string" && (text += piece).length < BATCH_BYTES) continue;
    if (text) yield Buffer.from(text);
    text = "";
    if (typeof piece !== "string") yield piece;
  }
  if (text) yield Buffer.from(text);
}

/** A hidden folder beside an output, where files are made before they take their names. Declare it with `using`. */
export class DraftFolder implements Disposable {
  readonly #output: string;
  readonly #folder: string;
  // Held while this process lives, so that a later run can tell an abandoned draft from a busy one.
  readonly #lock: Deno.FsFile;
  readonly #stopWatching: () => void;
  #isRemoved = false;

  /** `output` is the path of the main file to come. */
  constructor(output: string) {
    this.#output = output;
    const real = realPathOf(output);
    const [parent, prefix] = [dirname(real), `.${basename(real).replace(/[^\w.-]/g, "_").slice(0, 50)}.`];
    this.#folder = this.#attempt(() => {
      mkdirSync(parent, { recursive: true });
      if (!clearedFolders.has(parent)) clearAbandonedDrafts(parent);
      return Deno.makeTempDirSync({ dir: parent, prefix, suffix: ".partial" });
    });
    this.#lock = this.#attempt(() => Deno.openSync(this.pathOf("unlocked"), { write: true, create: true }));
    this.#stopWatching = beforeStopping(() => this[Symbol.dispose]());
    this.#lock.lockSync(true);
    Deno.renameSync(this.pathOf("unlocked"), this.pathOf("lock"));
  }

  /** Where the draft keeps this name. */
  pathOf(name: string): string {
    return join(this.#folder, name);
  }

  /** Writes a file of the draft. Unless it is `durable`, it may not yet have reached the disk. */
  async write(name: string, content: FileContent, { durable = true, append = false } = {}): Promise<void> {
    using file = this.#attempt(() => {
      Deno.mkdirSync(dirname(this.pathOf(name)), { recursive: true });
      return Deno.openSync(this.pathOf(name), { write: true, create: true, append });
    });
    for await (const bytes of batched(content)) {
      for (let done = 0; done < bytes.length;) done += this.#attempt(() => file.writeSync(bytes.subarray(done)));
      await letSignalsIn();
    }
    if (durable) this.#attempt(() => file.syncSync());
  }

  /** Gives files or folders of the draft their paths, in order. */
  publish(moves: readonly (readonly [name: string, path: string])[]): void {
    this.#attempt(() => {
      for (const [name, path] of moves) {
        const [real, earlier] = [realPathOf(path), statOf(path)];
        // A private file stays private.
        if (earlier?.mode && Deno.build.os !== "windows") Deno.chmodSync(this.pathOf(name), earlier.mode & 0o777);
        // A folder cannot be renamed over another, so the old one is moved away first, and put back on a failure.
        const aside = earlier?.isDirectory ? this.pathOf(`replaced-${name}`) : undefined;
        if (aside) Deno.renameSync(real, aside);
        try {
          Deno.renameSync(this.pathOf(name), real);
        } catch (error) {
          if (aside) Deno.renameSync(aside, real);
          throw error;
        }
      }
    });
  }

  #attempt<T>(act: () => T): T {
    try {
      if (this.#isRemoved) throw new Error("interrupted");
      return act();
    } catch (cause) {
      const reason = messageOf(cause).replace(/ \(os error.*/, "");
      throw new Error(`Could not write "${this.#output}": ${reason}.`, { cause });
    }
  }

  /** Removes whatever was not published. */
  [Symbol.dispose](): void {
    if (this.#isRemoved) return;
    this.#isRemoved = true;
    this.#stopWatching();
    this.#lock.close();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}

// Listing a folder for each of the many files written into it would take quadratic time.
const clearedFolders = new Set<string>();

/** Removes the drafts that killed processes left in a folder. */
export function clearAbandonedDrafts(folder: string): void {
  clearedFolders.add(folder);
  // Drafts of Spark's tasks lie inside the job's own draft, and are removed with that.
  if (/\.partial(?:$|[/\\])/.test(folder) || !statOf(folder)?.isDirectory) return;
  for (const name of readdirSync(folder)) {
    if (/^\..+\.[\da-f]+\.partial$/.test(name)) removeIfAbandoned(join(folder, name));
  }
}

function removeIfAbandoned(draft: string): void {
  if (!existsSync(join(draft, "lock"))) return;
  try {
    const lock = Deno.openSync(join(draft, "lock"), { write: true });
    const isAbandoned = lock.tryLockSync(true);
    lock.close();
    if (isAbandoned) rmSync(draft, { recursive: true, force: true });
  } catch {
    // It is another user's, or another run has just removed it. Neither should stop this one.
  }
}
