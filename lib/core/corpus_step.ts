import type { Checked, Shape, WithSchema } from "./options.ts";
import type { Round } from "./rounds.ts";
import { type AnyStep, type CorpusWide, register } from "./step.ts";

/**
 * Defines a step that needs the whole corpus. Its `values` and `keys` are its last round, and `follows` names the round
 * before that. It holds no state, and a document reads only its own keys, so the step runs the same on any cluster.
 */
export function corpusStep<
  S extends Shape,
  Value,
  State,
  Settings = Checked<S>,
  Notes = undefined,
  EarlierValue = unknown,
  EarlierState = unknown,
>(
  step:
    & CorpusWide<S, Settings, Notes, Value, State>
    & Round<NoInfer<Settings>, NoInfer<Notes>, Value, State, EarlierValue, EarlierState>,
): AnyStep & WithSchema<S> {
  const rounds: Round<unknown, unknown, unknown, unknown>[] = [];
  for (let round: typeof rounds[number] | undefined = step; round; round = round.follows) rounds.unshift(round);
  return register({ ...step, rounds } as AnyStep & WithSchema<S>);
}
