import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf, UsageError } from "../core/errors.ts";
import { readJsonFile } from "../core/json.ts";
import { checkOptions, isRecord } from "../core/options.ts";
import { type Call, encodeOptions, stepNamed, withCall } from "../run/call.ts";

/** The version of the recipes that this release writes. */
const VERSION = 1;

/** A corpus's steps, as JSON. `step` is the method's name. */
export interface Recipe {
  /** Of the format. */
  version: number;
  /** In order. `options` holds only what was given. */
  steps: { step: string; options?: Record<string, unknown> }[];
}

/**
 * The recipe of these calls. An export passes `await redactionOf(calls)`: an option that it changes is saved as
 * `{ $redacted }`, and its step can no longer be replayed.
 */
export function recipeOf(calls: readonly Call[], redact: (text: string) => string = (text) => text): Recipe {
  const steps = calls.map(({ step, options: given }) => {
    const needed = neededPart(given, checkOptions(step, stepNamed(step).options, given)) as Call["options"];
    const encoded = encodeOptions({ step, options: needed });
    // The replacement of redact() may well look like an address.
    const options = step === "redact" ? encoded : redacted(encoded, redact) as Call["options"];
    return Object.keys(options).length > 0 ? { step, options } : { step };
  });
  return { version: VERSION, steps };
}

/** What was given, without what the step's schema ignores, such as the example in a row of `repeats()`. */
function neededPart(given: unknown, checked: unknown): unknown {
  if (Array.isArray(checked)) {
    if (!Array.isArray(given)) return neededPart(given, checked[0]);
    return given.map((item, index) => neededPart(item, checked[index]));
  }
  if (!isRecord(given) || !isRecord(checked)) return given;
  const kept = Object.entries(given).filter(([key]) => Object.hasOwn(checked, key));
  return Object.fromEntries(kept.map(([key, item]) => [key, neededPart(item, checked[key])]));
}

function redacted(value: unknown, redact: (text: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => redacted(item, redact));
  const written = isRecord(value) ? value.$regexp : value;
  if (typeof written === "string") {
    // A pattern may spell an address as an expression, or without punctuation, a part or a label. Each is tried.
    const readings = [
      isRecord(value) ? textMatchedBy : String,
      withAddressesRestored,
      withSlotsFilled,
      withLabelRestored,
    ];
    let [text, leaks] = [written, false];
    for (const read of readings) {
      const [reading, clean] = [read(text), redact(read(text))];
      text = clean;
      leaks ||= clean !== reading;
    }
    return leaks ? { $redacted: text } : value;
  }
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [redact(key), redacted(item, redact)]);
  const leaks = Object.keys(value).some((key) => redact(key) !== key);
  return leaks ? { $redacted: Object.fromEntries(entries) } : Object.fromEntries(entries);
}

/** Roughly, a text that a regular expression matches: /\(415\)\s*555[-.]2671/ gives "(415) 555-2671". */
function textMatchedBy(source: string): string {
  return source.replace(/\\(.)|\[\^?(\\?.)(?:\\.|[^\]\\])*\]|\(\?[:=!]|\{[\d,]+\}|[()?*+^$]/gs, (_, escaped, first) => {
    const character: string = escaped ?? first?.at(-1) ?? "";
    const isClass = (escaped ?? first?.[1]) !== undefined && /[bsWD]/.test(character);
    return isClass ? " " : character;
  });
}

/** Bare digits count as a phone number only after a label, which the page may have had and the pattern lacks. */
function withLabelRestored(phrase: string): string {
  return /^[\d ()./-]+$/.test(phrase) ? `Phone: ${phrase}` : phrase;
}

/** A template of `repeats()` may hold half an address, as in "{…}@example.com" or "ann@{…}". */
function withSlotsFilled(phrase: string): string {
  return phrase.replaceAll("{…}@", "x@").replace(/@\{…\}(?:\.[a-z]+)*/g, "@example.org");
}

/** A row of `ngrams()` has lost its punctuation, so that "ann@example.com" reads "ann example com". */
function withAddressesRestored(phrase: string): string {
  return phrase.replace(
    /(?<=\w) ([\w-]+) (com|org|edu|gov|co uk)\b/g,
    (_, host, end) => `@${host}.${end.replace(" ", ".")}`,
  );
}

/** The absolute path of a recipe that is given as a file. */
export function recipeFileOf(given: Recipe | string | URL): string | undefined {
  if (isFile(given)) return given instanceof URL ? fileURLToPath(given) : resolve(given);
}

function isFile(given: unknown): given is string | URL {
  return typeof given === "string" || given instanceof URL;
}

/** The calls, followed by those of a recipe or of the file that holds one. */
export function withRecipe(calls: readonly Call[], given: Recipe | string | URL): Call[] {
  const name = isFile(given) ? `The recipe "${given}"` : "The recipe";
  const recipe: unknown = isFile(given) ? readJsonFile(given, "recipe") : given;
  if (isRecord(recipe) && typeof recipe.version === "string") {
    throw new UsageError(`${name} has its version in quotation marks. Write "version": ${VERSION}.`);
  }
  // A newer recipe may have another form, so its version is looked at first.
  if (isRecord(recipe) && typeof recipe.version === "number" && recipe.version !== VERSION) {
    const advice = recipe.version > VERSION ? " Upgrade winnow to run it." : "";
    throw new UsageError(`${name} has version ${recipe.version}, and this winnow reads version ${VERSION}.${advice}`);
  }
  if (!isRecord(recipe) || recipe.version !== VERSION || !Array.isArray(recipe.steps)) {
    throw new UsageError(`${name} must have the form { "version": ${VERSION}, "steps": [{ "step": "extract" }] }.`);
  }
  return recipe.steps.reduce((earlier: Call[], entry: unknown, index) => {
    try {
      return withEntry(earlier, entry);
    } catch (error) {
      throw new UsageError(`${name}, step ${index + 1}: ${messageOf(error)}`, { cause: error });
    }
  }, [...calls]);
}

function withEntry(earlier: readonly Call[], entry: unknown): Call[] {
  const { step, options, ...stray } = isRecord(entry) ? entry : {} as Record<string, unknown>;
  if (typeof step !== "string") throw new Error(`It must have the form { "step": NAME, "options": { … } }.`);
  const [strayKey] = Object.keys(stray);
  if (strayKey !== undefined) throw new Error(`"${strayKey}" cannot stand beside "step". Put it inside "options".`);
  return withCall(earlier, stepNamed(step), decoded(options ?? {}, step));
}

function decoded(value: unknown, step: string): unknown {
  if (Array.isArray(value)) return value.map((item) => decoded(item, step));
  if (!isRecord(value)) return value;
  if (typeof value.$regexp === "string") return new RegExp(value.$regexp, value.flags as string | undefined);
  if (typeof value.$number === "string") return Number(value.$number);
  if ("$redacted" in value) {
    throw new Error(
      `${step}() held personal data, which redact() took out of the recipe: ${JSON.stringify(value.$redacted)}. ` +
        `Type that option in again, remove the step, or call .${step}() in a script.`,
    );
  }
  if (value.$function === "Table") {
    throw new Error(
      `${step}() held a Table, which a recipe cannot keep. Export the table, and give ${step}() its path.`,
    );
  }
  if ("$function" in value) {
    throw new Error(
      `${step}() held a function, which a recipe cannot keep. Remove the step, or call .${step}() in a script.`,
    );
  }
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, decoded(item, step)]));
}
