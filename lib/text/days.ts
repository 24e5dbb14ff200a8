import type { Span } from "../core/span.ts";
import { LETTERS } from "./letters.ts";

/** A day that a text names, as YYYY-MM-DD, and where. */
export interface Day extends Span {
  day: string;
}

// deno-fmt-ignore
const ENGLISH = [
  "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
  "december",
];
/** Templates often declare English whatever they hold, so these are tried on every page. */
const WIDESPREAD = ["de", "de-AT", "fr", "es", "it", "pt", "nl", "ru"];

type Months = ReadonlyMap<string, number>;

/** Each name, and each start of one that is three letters or more, with its month. One that fits two months has 0. */
function monthTable(names: readonly (readonly string[])[]): Months {
  const table = new Map<string, number>();
  for (const year of names) {
    year.forEach((name, index) => {
      for (let length = Math.min(3, name.length); length <= name.length; length++) {
        const start = name.slice(0, length);
        table.set(start, (table.get(start) ?? index + 1) === index + 1 ? index + 1 : 0);
      }
    });
  }
  for (const year of names) year.forEach((name, index) => table.set(name, index + 1));
  return table;
}

const tables = new Map<string, Months>([["en", monthTable([ENGLISH])]]);

/** Intl takes 15 ms to start, so it is asked only for a word that English lacks. */
function monthsOf(language: string): Months {
  if (!tables.has(language)) {
    // Beside a day, many languages put the month in another case.
    const styles = [{ month: "long" }, { month: "short" }, { month: "long", day: "numeric" }] as const;
    const names = styles.map((style) => {
      const format = new Intl.DateTimeFormat([language, "en"], { ...style, calendar: "gregory", timeZone: "UTC" });
      return ENGLISH.map((_, month) => {
        const name = format.formatToParts(Date.UTC(2001, month, 15)).find((part) => part.type === "month")!.value;
        return name.toLowerCase().replace(/^(?:de |d’)|\.$/g, "");
      });
    });
    tables.set(language, monthTable(names));
  }
  return tables.get(language)!;
}

function monthNamed(name: string, language: string): number {
  // "listopad" is October in Croatian and November in Polish, so the page's own language goes before the others.
  for (const candidate of ["en", language, ...WIDESPREAD]) {
    const month = monthsOf(candidate).get(name);
    if (month) return month;
  }
  return 0;
}

const YEAR = String.raw`(?:1[5-9]\d\d|20\d\d)`;
const NAME = String.raw`([${LETTERS}]{3,14})\.?`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th|er|º|°)?`;
const NUMBERS = new RegExp(
  String
    .raw`(?<![\d.])(?:(${YEAR}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)|(\d\d?)([-/]|\. ?)(\d\d?)\5(${YEAR}|\d\d(?![-/.]\d)))(?!\d)`,
  "g",
);
const NAMED = new RegExp(
  String
    .raw`(?<![\d:])(?:${DAY}\.?[-/ ]?(?:de |of )?${NAME}[-/, ]{1,3}(?:de |del )?(${YEAR}|['’]\d\d)|(${YEAR})\.?[- ]${NAME}[- ](\d\d?))(?![\d:])` +
    String.raw`|(?<![${LETTERS}])${NAME}[- ]?${DAY}(?:[-, ]{1,3}| [\d:]{8} (?:[a-z]{3,4} )?)(${YEAR}|['’]\d\d)(?!\d)`,
  "g",
);

/** Arabic, Persian, Devanagari, Bengali and full-width digits. */
const OTHER_DIGITS = /[٠-٩۰-۹०-९০-৯０-９]/g;
/** Every date holds one of these, and few other texts do. */
const PART_OF_DATE = /\d{4}|\d[-/.] ?\d\d?[-/.] ?\d\d|['’]\d\d|[٠-٩۰-۹०-९০-৯０-９]/;

function asciiDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  return String((code & 15) - (code > 0x900 && code < 0xa00 ? 6 : 0));
}

function dayOf(year: string, month: number, day: number): string | undefined {
  const short = Number(year.slice(-2)), full = year.length === 4 ? Number(year) : short + (short < 80 ? 2000 : 1900);
  if (month < 1 || month > 12 || day < 1 || new Date(Date.UTC(full, month - 1, day)).getUTCDate() !== day) return;
  return `${full}-${String(month).padStart(2, "0")}-${String(day).padStart(2, "0")}`;
}

/** 03/04/2021 is read by the custom of the page's locale. Where that is plain "en" or unknown, it is not read. */
function dayOfNumbers(
  first: number,
  separator: string,
  second: number,
  year: string,
  locale: string,
): string | undefined {
  if (separator[0] === "." && first <= 31 && second <= 12) return dayOf(year, second, first);
  if (first > 12 || first === second) return dayOf(year, second, first);
  if (second > 12 || /^en[-_]us/i.test(locale)) return dayOf(year, first, second);
  return /^(?:en|en[-_]ca|)$/i.test(locale) ? undefined : dayOf(year, second, first);
}

/** Every whole date in a short text, in order and as written: no time zone is applied. `locale` is like "en-GB". */
export function daysIn(written: string, locale: string): Day[] {
  const days: Day[] = [];
  if (!PART_OF_DATE.test(written)) return days;
  // The one capital whose small letter is longer would shift every place after it.
  const text = written.replace(OTHER_DIGITS, asciiDigit).replaceAll("İ", "i").toLowerCase();
  const add = (match: RegExpExecArray, day: string | undefined): void => {
    if (day) days.push({ day, start: match.index, end: match.index + match[0].length });
  };
  for (let match; (match = NUMBERS.exec(text));) {
    const [, year, month, day, first, separator, second, lastYear] = match;
    // 1.2.10 is a version, and 01.02.10 a date.
    if (lastYear?.length === 2 && separator !== "/" && first.length + second.length < 4) continue;
    add(match, year ? dayOf(year, +month, +day) : dayOfNumbers(+first, separator, +second, lastYear, locale));
  }
  const language = /^[a-z]{2,3}(?![a-z])/i.exec(locale)?.[0].toLowerCase() ?? "en";
  for (let match; (match = NAMED.exec(text));) {
    const name = match[2] ?? match[5] ?? match[7], year = match[3] ?? match[4] ?? match[9];
    const day = dayOf(year, monthNamed(name, language), Number(match[1] ?? match[6] ?? match[8]));
    add(match, day);
    if (!day) NAMED.lastIndex = match.index + /^(?:\d+|[^\d .-]+)/.exec(match[0])![0].length;
  }
  return days.sort((a, b) => a.start - b.start);
}

/** What systems write when they have no date: the start of Unix time in any zone, or of a spreadsheet's. */
const UNSET = /^(?:1970-01-01[T ]\d\d:[03]0:00|1969-12-31[T ]\d\d:[03]0:00|1899-12-3[01][T ]00:00|1900-01-01[T ]00:00)/;

/** The day in a value that is meant for machines, which may also be 20210309 or seconds since 1970. */
export function dayInValue(value: string | undefined, locale: string): string | undefined {
  if (!value) return undefined;
  if (UNSET.test(value)) return undefined;
  // Ten or thirteen digits that start with 1 are a count of seconds, unless they spell a recent date and an hour.
  if (/^1(?!9[89])\d{9}(?:\d{3})?$/.test(value)) return new Date(+value.slice(0, 10) * 1000).toISOString().slice(0, 10);
  const plain = /^(1\d{3}|20\d\d)(-?)(\d\d)\2(\d\d)(?:\D|$|\d{4,6}$)/.exec(value);
  if (plain) return dayOf(plain[1], +plain[3], +plain[4]);
  return daysIn(value.slice(0, 80), locale)[0]?.day;
}
