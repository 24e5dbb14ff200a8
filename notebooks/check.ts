import { isDeepStrictEqual } from "node:util";

/** One thing that an answer must do. */
interface Goal {
  /** Tries the answer. */
  got: () => unknown;
  /** What that should give. */
  want: unknown;
  /** What to look at, if it gives something else. */
  hint: string;
}

const LONGEST_VALUE = 240;

/** Tries each goal. Under one that is not met, it says what the answer gave and what to look at. */
export async function check(goals: Record<string, Goal>): Promise<object> {
  const lines: string[] = [];
  let isSolved = true;
  for (const [name, goal] of Object.entries(goals)) {
    const fault = await faultOf(goal);
    if (fault) isSolved = false;
    lines.push(fault ? `✗ ${name}\n    ${fault}\n    ${goal.hint}` : `✓ ${name}`);
  }
  lines.push(isSolved ? "Solved." : "Not yet.");
  return { [Symbol.for("Jupyter.display")]: () => ({ "text/plain": lines.join("\n") }) };
}

async function faultOf({ got, want }: Goal): Promise<string | undefined> {
  try {
    const given = await got();
    if (isDeepStrictEqual(given, want)) return undefined;
    const isNoneWanted = Array.isArray(want) && want.length === 0;
    return `Your answer gave ${shown(given)}, and should give ${isNoneWanted ? "none" : shown(want)}.`;
  } catch (error) {
    return `Your answer gave an error: ${error instanceof Error ? error.message : error}`;
  }
}

function shown(value: unknown): string {
  const text = Deno.inspect(value, { breakLength: Infinity, compact: true, iterableLimit: 4, strAbbreviateSize: 120 });
  const line = text.replace(/\n\s*/g, " ");
  return line.length > LONGEST_VALUE ? `${line.slice(0, LONGEST_VALUE)}…` : line;
}
