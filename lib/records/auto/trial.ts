import { type Region, textOf, valueKey } from "../page/region.ts";
import type { RuleStep } from "../steps/kind.ts";
import { runStep } from "../steps/run.ts";

interface Result {
  regions: Region[];
  /** The results of the steps that were tried next. */
  next: Map<string, Result>;
}

/** Runs the thousands of rules that a learner tries, and never runs the same start of a rule twice. */
export class Trials {
  readonly #results = new Map<Region, Result>();
  readonly #stepKeys = new WeakMap<RuleStep, string>();
  readonly #textKeys = new WeakMap<object, string>();

  /** The regions that some steps give from a scope. */
  regions(steps: readonly RuleStep[], scope: Region): Region[] {
    if (!this.#results.has(scope)) this.#results.set(scope, { regions: [scope], next: new Map() });
    let result = this.#results.get(scope)!;
    for (const step of steps) {
      if (result.regions.length === 0) break;
      if (!this.#stepKeys.has(step)) this.#stepKeys.set(step, JSON.stringify(step));
      const key = this.#stepKeys.get(step)!;
      if (!result.next.has(key)) result.next.set(key, { regions: runStep(step, result.regions), next: new Map() });
      result = result.next.get(key)!;
    }
    return result.regions;
  }

  /** The key of a region's text. */
  key(region: Region): string {
    const owner = region.element ?? region;
    if (!this.#textKeys.has(owner)) this.#textKeys.set(owner, valueKey(textOf(region)));
    return this.#textKeys.get(owner)!;
  }

  /** The keys of the first `limit` values that some steps give. */
  keys(steps: readonly RuleStep[], scope: Region, limit: number): string[] {
    const keys: string[] = [];
    for (const region of this.regions(steps, scope)) {
      const key = this.key(region);
      if (key && keys.push(key) >= limit) break;
    }
    return keys;
  }
}
