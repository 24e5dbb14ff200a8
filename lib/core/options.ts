import * as z from "zod";
import { didYouMean, UsageError } from "./errors.ts";

/** Each option's name and schema. */
export type Shape = z.ZodRawShape;

/** Options once checked, with their defaults filled in. */
export type Checked<S extends Shape> = z.output<z.ZodObject<S>>;

/** What a step or a view says of its schema, so that the compiler can hold it against the documented `Options`. */
export interface Documented<Options> {
  /** Each documented option has a schema, which gives values of its type. */
  options: { [Name in keyof Options]-?: z.ZodType<Options[Name]> };
  /** It is never set. Its type fits only where the schema has no other names. */
  readonly optionNames?: (name: keyof Options) => keyof Options;
}

/** What the definition of a step or a view with the schema `S` offers to be {@link Documented}. */
export interface WithSchema<S extends Shape> {
  options: S;
  readonly optionNames?: (name: keyof S) => keyof S;
}

/** A plain string, matched literally, or a regular expression. */
export type Pattern = string | RegExp;

/** The schema of a whole number of at least `min`, or `Infinity`. */
export function bound(min: number): z.ZodType<number> {
  return z.custom<number>(
    (value) => value === Infinity || (Number.isInteger(value) && (value as number) >= min),
    `must be a whole number from ${min}, or Infinity`,
  );
}

/** The schema of a user's function. */
export function callback<F>(): z.ZodType<F> {
  return z.custom<F>((value) => typeof value === "function", "must be a function");
}

/** The schema of a list, where one item may be given without its brackets. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  const asList = (value: unknown): unknown =>
    value instanceof Set ? [...value] : Array.isArray(value) ? value : [value];
  return z.preprocess((value) => value === undefined ? value : asList(value), z.array(item));
}

/** The schema of a {@link Pattern}. */
export const pattern: z.ZodType<Pattern> = z.custom<Pattern>(
  (value) => value instanceof RegExp || (typeof value === "string" && value.trim() !== ""),
  "must be a regular expression or a string that is not blank",
);

const MOST_COMPLAINTS = 3;

/** A checked copy of the options given to `call`. Notebook cells are not type-checked, so every call starts here. */
export function checkOptions<S extends Shape>(call: string, shape: S, given: unknown = {}): Checked<S> {
  if (!isRecord(given)) {
    const [example] = Object.keys(shape);
    const takes = example ? `its options as an object, such as { ${example}: … }` : "no options";
    throw new UsageError(`${call}() takes ${takes}, but was given ${describe(given)}.`);
  }
  const result = z.strictObject(shape).safeParse(given, { reportInput: true, error: requirement, jitless: true });
  if (result.success) return result.data as Checked<S>;
  // A long list of wrong items has the same fault in each.
  const { issues } = result.error;
  const more = issues.length > MOST_COMPLAINTS ? ` There are ${issues.length - MOST_COMPLAINTS} more faults.` : "";
  throw new UsageError(issues.slice(0, MOST_COMPLAINTS).map((issue) => complaint(call, shape, issue)).join(" ") + more);
}

/** Refuses arguments that `call` would otherwise ignore. */
export function checkNoArguments(call: string, args: ArrayLike<unknown>, advice: string): void {
  if (args.length > 0) throw new UsageError(`${call}() takes no arguments. ${advice}`);
}

/** The options of a call whose first argument, where `argument` names one, is also an option. */
export function gatherOptions(call: string, argument: string | undefined, args: readonly unknown[]): unknown {
  const most = argument ? 2 : 1;
  if (args.length > most) {
    throw new UsageError(`${call}() takes at most ${most} arguments, not ${args.length}. Put a list in [brackets].`);
  }
  const [first, rest] = args;
  if (!argument || (isRecord(first) && rest === undefined)) return first ?? {};
  if (rest !== undefined && !isRecord(rest)) {
    throw new UsageError(
      `${call}() takes options after "${argument}", not ${describe(rest)}. Put a list in [brackets].`,
    );
  }
  return first === undefined ? rest ?? {} : { [argument]: first, ...rest };
}

/** Whether this is a plain `{ … }` object. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

function describe(value: unknown): string {
  const text = Deno.inspect(value, { depth: 1, iterableLimit: 4, breakLength: Infinity });
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

function quoted(names: readonly unknown[]): string {
  return names.map(describe).join(", ");
}

const TYPE_NAMES: Record<string, string> = {
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

function requirement(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case "invalid_value":
      return `must be one of ${quoted(issue.values)}`;
    case "too_small":
      if (typeof issue.input !== "number") return `must have a length of at least ${issue.minimum}`;
      return `must be ${issue.inclusive ? "at least" : "over"} ${issue.minimum}`;
    case "too_big":
      if (typeof issue.input !== "number") return `must have a length of at most ${issue.maximum}`;
      return `must be ${issue.inclusive ? "at most" : "under"} ${issue.maximum}`;
    default:
      return "must have one of its documented forms";
  }
}

function complaint(call: string, shape: Shape, issue: z.core.$ZodIssue): string {
  const path = issue.path.map(String);
  if (issue.code === "unrecognized_keys") {
    const known = namesAt(shape, path);
    const all = known.length > 0 ? ` Its options are ${quoted(known)}.` : "";
    return issue.keys
      .map((key) => `${call}() has no option "${[...path, key].join(".")}".${didYouMean(key, known) || all}`)
      .join(" ");
  }
  const name = path.join(".");
  if (issue.input === undefined) return `${call}() needs "${name}", which ${issue.message}.`;
  const hint = issue.code === "invalid_value" ? didYouMean(String(issue.input), issue.values.map(String)) : "";
  return `In ${call}(), "${name}" ${issue.message}, but is ${describe(issue.input)}.${hint}`;
}

function namesAt(shape: Shape, [name, ...below]: readonly string[]): string[] {
  if (name === undefined) return Object.keys(shape);
  let schema: unknown = shape[name];
  while (schema instanceof z.ZodType && "innerType" in schema.def) schema = schema.def.innerType;
  return schema instanceof z.ZodObject ? namesAt(schema.shape, below) : [];
}
