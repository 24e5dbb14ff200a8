import { dayInValue, daysIn } from "../text/days.ts";
import type { ColumnRole } from "./options.ts";

/** A row's value in its standard form. It is empty if the row has none. */
export interface Standard {
  value: string;
  /** Whether nothing was lost, such as a time of day. Otherwise the row's own value is kept beside it. */
  isWhole: boolean;
}

/** The standard form of a row's id, date, language or other metadata, if the value can be understood as that. */
export function readMetadata(role: ColumnRole, given: string): Standard | undefined {
  const text = given.trim();
  if (text === "") return { value: "", isWhole: true };
  if (role === "date") return standardDate(text);
  if (role !== "language") return { value: role === "title" || role === "author" ? given : text, isWhole: true };
  const code = knownCodes.get(text) && text.length === 2 ? text : isLanguageTag(text) ? languageOf(text) : undefined;
  return code ? { value: code, isWhole: code === text.toLowerCase() } : undefined;
}

function standardDate(text: string): Standard | undefined {
  const day = dayInValue(text, "");
  if (!day) return undefined;
  if (day === text) return { value: day, isWhole: true };
  const [{ start, end } = { start: 0, end: /^\d{8}$/.test(text) ? 8 : 0 }, second] = daysIn(text, "");
  // In "1-5 March 2024", the day that was found is only the end of a range.
  if (second || /\d/.test(text.slice(0, start))) return undefined;
  return { value: day, isWhole: start === 0 && /^(?:[T ]0?0:00(?::00(?:\.0+)?)?Z?)?$/.test(text.slice(end)) };
}

/** The ISO 639-1 code of a language that is given as a tag or a code, such as "en-GB" or "eng". */
export function languageOf(text: string): string | undefined {
  const code = /^[a-z]{2,3}(?![a-z])/i.exec(text)?.[0];
  return code && (code.length === 2 ? code.toLowerCase() : new Intl.Locale(code).language);
}

const knownCodes = new Map<string, boolean>([["en", true]]);
let languageNames: Intl.DisplayNames | undefined;

/** Whether a text is a language's tag, and not a name such as "Old English", "Go" or "Lua". */
function isLanguageTag(text: string): boolean {
  // Codes are written all in small letters or all in capitals, and names start with one capital.
  const code = /^([a-z]{2,3}|[A-Z]{2,3})(?:[-_][A-Za-z\d]{2,8})*$/.exec(text)?.[1];
  if (!code || (/^[A-Z]{3}/.test(code) && languageOf(code)?.length !== 2)) return false;
  return knownCodes.getOrInsertComputed(code.toLowerCase(), (code) => {
    languageNames ??= new Intl.DisplayNames("en", { type: "language", fallback: "none" });
    return languageNames.of(code) !== undefined;
  });
}
