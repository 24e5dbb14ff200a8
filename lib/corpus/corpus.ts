import * as z from "zod";
import { checkNoArguments, checkOptions, gatherOptions, isRecord } from "../core/options.ts";
import { type Row, rowOf } from "../core/row.ts";
import type { Step } from "../core/step.ts";
import type { Findings, View } from "../core/view.ts";
import { type Call, checkAfter, stepNamed, STEPS, withCall } from "../run/call.ts";
import { outputOf } from "../run/pipeline.ts";
import { inputsOf, type Plan } from "../run/plan.ts";
import type * as steps from "../run/steps.ts";
import { type Display, Displayed } from "../show/displayed.ts";
import { EXPORT_OPTIONS, type ExportOptions } from "../write/options.ts";
import type { DiffRow } from "./diff.ts";
import type { DoubtRow } from "./doubts.ts";
import { Explanation } from "./explanation.ts";
import type { Exported } from "./export.ts";
import type { FunnelRow } from "./funnel.ts";
import { type Recipe, recipeOf, withRecipe } from "./recipe.ts";
import type { RemovedRow } from "./removed.ts";
import { surveyOf } from "./survey.ts";
import { Table } from "./table.ts";
import * as views from "./views.ts";

type StepMethods = {
  [Name in keyof typeof steps]: (typeof steps)[Name] extends Step<infer Args> ? (...args: Args) => Corpus : never;
};
type ViewMethods = {
  [Name in keyof typeof views]: (typeof views)[Name] extends View<infer Args, infer Found extends object>
    ? (...args: Args) => Table<Found>
    : never;
};

/** A corpus has a method for every step, which gives a new corpus, and for every view, which gives a table. */
export interface Corpus extends StepMethods, ViewMethods {}

/** A source and a list of steps. It is immutable, and does no work until it is shown, read or exported. */
export class Corpus extends Displayed {
  readonly #start: () => Omit<Plan, "calls">;
  readonly #calls: readonly Call[];

  /** Use `readPages()` or `crawl()` to get one. */
  constructor(start: () => Omit<Plan, "calls">, calls: readonly Call[] = []) {
    super();
    this.#start = start;
    this.#calls = calls;
  }

  static {
    const define = (name: string, method: (this: Corpus, ...args: unknown[]) => unknown): void =>
      void Object.defineProperty(this.prototype, name, { value: method, writable: true, configurable: true });
    for (const [name, step] of STEPS) {
      define(name, function (...args) {
        return new Corpus(this.#start, withCall(this.#calls, step, gatherOptions(name, step.argument, args)));
      });
    }
    for (const view of Object.values(views) as View<never, object>[]) {
      define(view.name, function (...args) {
        return this.#view(view, gatherOptions(view.name, view.argument, args));
      });
    }
  }

  /** The steps as JSON, to save and to run again with `withRecipe()` or `winnow clean --recipe`. */
  recipe(): Recipe {
    return recipeOf(this.#calls);
  }

  /** This corpus followed by the steps of a recipe, or of the file that holds one. */
  withRecipe(recipe: Recipe | string | URL): Corpus {
    return new Corpus(this.#start, withRecipe(this.#calls, recipe));
  }

  /** Every row, in input order. */
  toArray(): Promise<Row[]> {
    checkNoArguments("toArray", arguments, "To stop early, use for await (const row of corpus).");
    return Array.fromAsync(this);
  }

  /** Each row in turn, without holding them all. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Row> {
    for await (const document of outputOf(Corpus.planOf(this))) yield rowOf(document);
  }

  /** The documents and words left after each step, by reason. */
  funnel(): Table<FunnelRow> {
    checkNoArguments("funnel", arguments, "Filter its .rows() instead.");
    return this.#table([], async (plan) => (await import("./funnel.ts")).funnelOf(plan));
  }

  /** Every cut, with its step, reason and text. */
  removed(): Table<RemovedRow> {
    checkNoArguments("removed", arguments, "Filter its .rows(), or see one page with .explain(id).");
    return this.#table([], async (plan) => (await import("./removed.ts")).removedOf(plan));
  }

  /**
   * The pages most worth checking, each with why: the suspect ones, those that cleaning cut most or dropped, and the
   * shortest. Give an id to `explain()`.
   *
   * @example
   * ```ts
   * import { readPages } from "winnow";
   * await readPages("data/pages").extract().dropRepeats().doubts().show();
   * ```
   */
  doubts(): Table<DoubtRow> {
    checkNoArguments("doubts", arguments, "For the first five, use .head(5).");
    return this.#table([], async (plan) => (await import("./doubts.ts")).doubtsOf(plan));
  }

  /** What this corpus removes that `other` keeps, and the reverse, the largest changes first. */
  diff(other: Corpus): Table<DiffRow> {
    checkOptions("diff", { other: z.custom((value) => value instanceof Corpus, "must be a corpus") }, { other });
    return this.#table([other], async (plan, others) => (await import("./diff.ts")).diffOf(plan, others));
  }

  /** One page through every step, its text coloured by what removed it and why. */
  explain(id: string | number): Explanation {
    checkOptions("explain", { id: z.string().or(z.int()) }, { id });
    return new Explanation(async () => (await import("./explain.ts")).storyOf(Corpus.planOf(this), String(id)));
  }

  /** Writes the dataset, with its recipe and its card. The path's extension picks the format. */
  async export(path: string, options?: ExportOptions): Promise<Exported> {
    checkOptions("export", { path: z.string().min(1) }, { path });
    const checked = checkOptions("export", EXPORT_OPTIONS, options);
    return await (await import("./export.ts")).exportPlan(Corpus.planOf(this), path, checked);
  }

  /** Writes one self-contained HTML page that shows what the steps removed, and the pages most worth checking. */
  async report(path: string): Promise<void> {
    checkOptions("report", { path: z.string().min(1) }, { path });
    await (await import("./report.ts")).writeReport(Corpus.planOf(this), path);
  }

  /** What `console.log` prints, which cannot wait for the documents. */
  [Symbol.for("Deno.customInspect")](): string {
    return `${["Corpus", ...this.#calls.map(asTyped)].join(".")} (to see it, await its .show() or .toArray())`;
  }

  /** @internal */
  protected async display(): Promise<Display> {
    const [{ overviewOf }, { corpusDisplay }] = await Promise.all([
      import("./overview.ts"),
      import("../show/corpus.ts"),
    ]);
    return corpusDisplay(await overviewOf(Corpus.planOf(this), this.#calls.map(asTyped)));
  }

  /** @internal A corpus as the runner sees it, with its files as they stand now. */
  static planOf(corpus: Corpus): Plan {
    return { ...corpus.#start(), calls: corpus.#calls };
  }

  #view(view: View<never, object>, given: unknown): Table<object> {
    const others = Object.values(isRecord(given) ? given : {}).filter((value) => value instanceof Corpus);
    const optionsWith = (plans: readonly Plan[]): Record<string, unknown> => {
      const surveyed = (value: unknown): unknown =>
        value instanceof Corpus ? surveyOf(plans[others.indexOf(value)], view) : value;
      const entries = isRecord(given) && Object.entries(given).map(([name, value]) => [name, surveyed(value)]);
      return checkOptions(view.name, view.options, entries ? Object.fromEntries(entries) : given);
    };
    const options = optionsWith(others.map(Corpus.planOf));
    checkAfter(view, this.#calls.map(({ step }) => step));
    return this.#table(
      others,
      (plan, ...plans) => view.find(surveyOf(plan, view), others.length > 0 ? optionsWith(plans) : options),
    );
  }

  /** A table that is worked out once, and again when a file of this corpus or of the `others` has changed. */
  #table<Found extends object>(others: Corpus[], find: (...plans: Plan[]) => Promise<Findings<Found>>): Table<Found> {
    const plansNow = (): Plan[] => [this, ...others].map(Corpus.planOf);
    let last: { key: string; findings: Findings<Found> } | undefined;
    return new Table(async () => {
      const plans = plansNow();
      const key = plans.map(({ source }) => source.key).join();
      if (last?.key !== key) last = { key, findings: await find(...plans) };
      return last.findings;
    }, () => plansNow().flatMap(inputsOf));
  }
}

/** A call as it would be typed. */
function asTyped({ step, options }: Call): string {
  const { argument = "" } = stepNamed(step);
  const { [argument]: first, ...rest } = options;
  const given = [first, Object.keys(rest).length > 0 ? rest : undefined].filter((value) => value !== undefined);
  const style = { depth: 2, iterableLimit: 6, strAbbreviateSize: 60, breakLength: Infinity, compact: true };
  return `${step}(${given.map((value) => Deno.inspect(value, style)).join(", ")})`;
}
