import { resolve } from "node:path";
import { didYouMean, UsageError } from "../core/errors.ts";
import { checkOptions, isRecord } from "../core/options.ts";
import { type AnyStep, type Signature, STEPS } from "../core/step.ts";
import { statOf } from "../read/paths.ts";

/** One use of a step: its name, and its options as they were given. */
export interface Call {
  step: string;
  options: Readonly<Record<string, unknown>>;
}

/** A step that is ready to run on this thread. */
export interface Prepared {
  step: AnyStep;
  settings: unknown;
}

/** The step with this name. */
export function stepNamed(name: string): AnyStep {
  const step = STEPS.get(name);
  if (step) return step;
  const names = [...STEPS.keys()].sort();
  throw new UsageError(
    `There is no step "${name}".${didYouMean(name, names) || ` The steps are ${names.join(", ")}.`}`,
  );
}

/** The call's options, with their defaults filled in. */
export function optionsOf(call: Call): Record<string, unknown> {
  return checkOptions(call.step, stepNamed(call.step).options, call.options);
}

/** How many rounds the call needs. With none, it judges each document by itself. */
export function roundsOf(call: Call): number {
  const { rounds, alone } = stepNamed(call.step);
  return !rounds || alone?.when(optionsOf(call)) ? 0 : rounds.length;
}

/** The error for a step or a view that was called on a corpus without tokens. */
export function lackOfTokens({ name }: Signature): UsageError {
  return new UsageError(`${name}() works on tokens, and this corpus has only text. Add .tokenize() before .${name}().`);
}

/** The calls with one more, whose options and place are checked. */
export function withCall(calls: readonly Call[], step: AnyStep, given: unknown): Call[] {
  const { name } = step;
  const options = checkOptions(name, step.options, given);
  const earlier = calls.map((call) => call.step);
  const misplaced = step.before?.find((other) => earlier.includes(other));
  if (misplaced === name) throw new UsageError(`This corpus already has ${name}(). Change the earlier call instead.`);
  if (misplaced) {
    throw new UsageError(`${name}() cannot follow ${misplaced}(). Move .${name}() before .${misplaced}().`);
  }
  step.check?.(options, earlier);
  return [...calls, { step: name, options: mapLeaves(given ?? {}, (leaf) => leaf) as Call["options"] }];
}

/** A deep copy of options, with `change` applied to all that is neither a list nor a plain object. */
function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value) || value instanceof Set) return Array.from(value, (item) => mapLeaves(item, change));
  if (!isRecord(value)) return change(value);
  const given = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(given.map(([key, item]) => [key, mapLeaves(item, change)]));
}

/** The options as JSON can hold them. */
export function encodeOptions({ options }: Call): Record<string, unknown> {
  return mapLeaves(options, (leaf) => {
    if (leaf instanceof RegExp) return { $regexp: leaf.source, flags: leaf.flags };
    if (typeof leaf === "function") return { $function: leaf.name };
    return typeof leaf === "number" && !Number.isFinite(leaf) ? { $number: String(leaf) } : leaf;
  }) as Record<string, unknown>;
}

/** Whether the call holds a user's function, which can be neither sent to a worker, cached nor saved. */
export function holdsFunction({ options }: Call): boolean {
  let found = false;
  mapLeaves(options, (leaf) => found ||= typeof leaf === "function");
  return found;
}

/** The paths of the files that a call reads, as they were typed. */
export function filesOf(call: Call): readonly string[] {
  return stepNamed(call.step).files?.(optionsOf(call)) ?? [];
}

/** A string that is equal for calls that do the same, to files that have not changed. */
export function keyOf(call: Call): string {
  const versions = filesOf(call).map((path) => [resolve(path), statOf(path)?.size, statOf(path)?.mtime]);
  return JSON.stringify([call.step, encodeOptions(call), ...versions]);
}

const MOST_PREPARED = 64;
const preparedByKey = new Map<string, Prepared>();

/** The call's step, with what it needs loaded. */
export async function prepare(call: Call): Promise<Prepared> {
  const key = holdsFunction(call) ? "" : keyOf(call);
  let prepared = preparedByKey.get(key);
  if (prepared) return prepared;
  const step = stepNamed(call.step);
  const options = optionsOf(call);
  prepared = { step, settings: step.prepare ? await step.prepare(options) : options };
  if (preparedByKey.size >= MOST_PREPARED) preparedByKey.clear();
  if (key) preparedByKey.set(key, prepared);
  return prepared;
}
