import { UsageError } from "../../core/errors.ts";
import type { Finder } from "./occurrences.ts";
import { fold } from "./search.ts";

/** Copying a passage this long often changes it a little: a bullet is gained, or a symbol lost. */
const PASSAGE_LENGTH = 60;
const SHOWN_WORDS = 20;

/** A value of an example that is not on its page. */
export interface Absence {
  /** It names the value, and the page's nearest text if any is near. */
  message: string;
  /** Whether learning can go on without it: it is a long passage, and most values of its field were found. */
  isMinor: boolean;
}

/** The values that were not found on a page. */
export function absencesOf(
  id: string,
  wanted: readonly { field: string; value: string; candidates: readonly unknown[] }[],
  finder: Finder,
): Absence[] {
  return [...Map.groupBy(wanted, ({ field }) => field)].flatMap(([field, values]) => {
    const missing = values.filter(({ candidates }) => candidates.length === 0);
    return [...new Set(missing.map(({ value }) => value))].map((value) => {
      const nearest = finder.nearest(value);
      const [given, found] = aroundDifference(value, nearest ?? "");
      const message = `The ${field.trim().replaceAll("\n", ".")} ${given} is not on the page ${id}. ` +
        (nearest ? `The nearest text is ${found}.` : "Nothing there is like it.");
      return { message, isMinor: value.length >= PASSAGE_LENGTH && 2 * missing.length <= values.length };
    });
  });
}

/** Throws one error that names every absent value of some pages, unless all are minor. */
export function refuseAbsences(pages: readonly { absences: readonly Absence[] }[]): void {
  const absences = pages.flatMap(({ absences }) => absences);
  if (absences.some(({ isMinor }) => !isMinor)) throw new UsageError(absences.map(({ message }) => message).join("\n"));
}

/** Two texts in quotes. Long ones are cut down to the words where they part. */
function aroundDifference(first: string, second: string): string[] {
  const texts = [first, second].map((text) => text.trim().split(/\s+/));
  const parting = texts[0].findIndex((word, index) => fold(word) !== fold(texts[1][index] ?? ""));
  const from = texts[0].length > SHOWN_WORDS ? Math.max(0, parting - SHOWN_WORDS / 4) : 0;
  return texts.map((words) => {
    const shown = words.slice(from, from + SHOWN_WORDS).join(" ").slice(0, 300);
    return `"${from > 0 ? "…" : ""}${shown}${words.length > from + SHOWN_WORDS ? "…" : ""}"`;
  });
}
