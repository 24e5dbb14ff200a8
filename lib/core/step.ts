import type { Cut } from "./cuts.ts";
import type { Document } from "./document.ts";
import type { Checked, Documented, Shape, WithSchema } from "./options.ts";
import type { Context, Round } from "./rounds.ts";

/** What a step returns when it does more than cut its input's text. */
export interface Revision {
  /** The document after the step, with its cuts already made. */
  document: Document;
  /** What was cut. It is called only when somebody looks. Without `text`, spans are in the input's text. */
  trace?: (
    input: Document,
  ) => { cuts: Cut[]; text?: string; /** Notes on what stayed, such as scores. */ kept?: Cut[] };
  /** Why the step left this document alone, for the funnel. */
  spared?: string;
}

/** What a step returns to put several documents in the place of one. Each has an id of its own. */
export interface Pieces {
  /** At least one. To leave none, return a cut with its reason. */
  pieces: readonly Document[];
}

/** A step's answer for one document. If the step throws instead, that document fails and the run goes on. */
export type Decision = readonly Cut[] | Revision | Pieces;

/** How a method of a corpus is called. */
export interface Signature<S extends Shape = Shape> {
  /** The method's name, and the step's name in a recipe. */
  name: string;
  options: S;
  /** The option that may be given bare, as the first argument. */
  argument?: keyof S & string;
  /** Set where it works on tokens. */
  after?: "tokenize";
  /** Whether it accepts pages that are not yet extracted. */
  takesPages?: boolean;
}

interface Definition<S extends Shape, Settings> extends Signature<S> {
  /** The steps that must not come earlier. A step that cuts text names "tokenize". */
  before?: readonly string[];
  /** Whether its result is worth caching for the next cell. */
  costly?: boolean;
  /** The reason that each of the user's patterns gives its cuts, so that one that matched nothing can be named. */
  reasons?(options: Checked<S>): readonly string[];
  /** The paths of the files that it reads. A change to one is a new input, and no export may replace one. */
  files?(options: Checked<S>): readonly string[];
  /** Throws a `UsageError` for options that do not fit each other, or the names of the steps before. */
  check?(options: Checked<S>, earlier: readonly string[]): void;
  /** Loads and compiles what the step needs, once on each thread. Without it, the settings are the options. */
  prepare?(options: Checked<S>): Settings | Promise<Settings>;
}

/** A step that maps one document. */
export interface LocalDefinition<S extends Shape, Settings> extends Definition<S, Settings> {
  /** It may be asynchronous only for the sake of a user's function. */
  apply(document: Document, settings: Settings): Decision | Promise<Decision>;
}

/** A document as it goes into the rounds, and the plain data that was noted of it. */
export interface Studied<Notes> {
  document: Document;
  notes: Notes;
}

/** A step that needs the whole corpus, less its rounds. */
export interface CorpusWide<S extends Shape, Settings, Notes, Value, State> extends Definition<S, Settings> {
  /**
   * Work that each document needs only once, such as scanning a page. The runner keeps what this returns, not what it
   * was given. A list of cuts settles the document at once, and it takes no part in the rounds.
   */
  study?(document: Document, settings: Settings): Studied<Notes> | Cut[] | Promise<Studied<Notes> | Cut[]>;
  /** With the options for which `when` holds there are no rounds, and this `apply` judges each document by itself. */
  alone?: {
    when(options: Checked<S>): boolean;
    apply(context: Pick<Context<Settings, Notes>, "document" | "settings" | "notes">): Decision;
  };
  /** Decides on one document, given the answers of the last round. */
  apply(context: Context<Settings, Notes, Value, State>): Decision;
}

/** A step, as the runner sees it. */
export type AnyStep =
  | LocalDefinition<Shape, unknown> & { rounds?: undefined; study?: undefined; alone?: undefined }
  | CorpusWide<Shape, unknown, unknown, unknown, unknown> & {
    rounds: readonly Round<unknown, unknown, unknown, unknown>[];
  };

/** A step whose schema agrees with its documented `Options`. */
export type Step<Options> = AnyStep & Documented<Options>;

const steps = new Map<string, AnyStep>();

/** Every step that has been defined, by the name that it has in recipes. */
export const STEPS: ReadonlyMap<string, AnyStep> = steps;

/** Makes a step known to recipes, workers and Spark. */
export function register<Defined extends AnyStep>(step: Defined): Defined {
  steps.set(step.name, step);
  return step;
}

/** Defines a step that maps one document. */
export function localStep<S extends Shape, Settings = Checked<S>>(
  step: LocalDefinition<S, Settings>,
): AnyStep & WithSchema<S> {
  return register(step as LocalDefinition<Shape, unknown> & WithSchema<S>);
}
