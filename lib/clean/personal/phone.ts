import type { CountryCode } from "libphonenumber-js/max";
import type { Span } from "../../core/span.ts";
import { isPhoneNumber, isWholeInternational, type NumberContext } from "./phone_number.ts";

// libphonenumber's own search needs one country, and takes dates, ids and amounts for that country's numbers. So the
// candidates are found here, and the library says which of them are in a numbering plan.

const PHONE_WORD =
  "(?<![a-z])(?:tel|tél|tlf|tfno|ph|(?:cell|home|work|office|mobile|contact)?phone|t[eé]l[eé](?:fo+n|fón|phone)[a-z]*|" +
  "fon|(?:tele)?fax|mob|mobile?|m[oó]vil|cell|cel+ular[e]?|handy|hotline|helpline|rufnummer|whatsapp|sms|msisdn)" +
  "s?(?:num(?:[bm]er)?s?|n[or])?(?![a-z])|" +
  "(?<![а-я])(?:тел(?:ефон[а-я]*)?|факс)|τηλ[α-ω]*|电话|手机|電話|传真|전화(?:번호)?|هاتف|☎|📞";
const IS_PHONE_WORD = new RegExp(PHONE_WORD, "i");
const PHONE_LABEL = new RegExp(
  `(?:${PHONE_WORD}|\\b(?:call|dial|ring|wa\\.me/))(?:[ .-]{1,2}(?:us|me|now|today|number|no|nr|on|at|is|\\(\\w+\\))){0,3}[\\s.:：=#|*"—-]{0,6}$`,
  "i",
);
const OTHER_LABEL =
  /\b(?:isbn|issn|ean|sku|doi|(?<!to )order|invoice|serial|part|ref|id)\b(?:[ -](?:no|number|1[03]))?[\s.:#]{0,3}$/i;
/** What stands between two numbers of a list, which share its label. */
const LIST_GAP = /^[ ,;/]*(?:(?:or|and|oder|ou|o) )?$/;

/** Digits with the separators that a number may have. A run may hold several numbers. */
const RUN = /(?:\(?\+ ?\(?|\()?\d(?:(?:\)? ?[./-]? ?\(?)\d){5,}/g;
/** As in 25.03.2024, 2024-03-25, 25/03/24, 20240325 123456, 8.30-12.00 and 12:34:56 +0100. */
const DATE_OR_TIME = new RegExp(
  "(?<!\\d[./-]?)(?:" + [
    /\d\d?(?<a>[./-])\d\d?\k<a>(?:19|20)\d\d/,
    /(?:19|20)\d\d(?<b>[./-])[01]?\d\k<b>[0-3]?\d(?:-\d\d(?:-?\d\d){1,2})?/,
    /[0-3]\d(?<c>[./-])[0-3]\d\k<c>\d\d/,
    /(?:19|20)\d\d[01]\d[0-3]\d(?:[ -]?[0-2]\d[0-5]\d[0-5]\d)/,
    /[0-2]?\d\.[0-5]\d ?- ?[0-2]?\d\.[0-5]\d/,
    /\d\d?:\d\d(?::\d\d(?:[.,]\d+)?(?: ?[+-]\d{4})?)?/,
  ].map(({ source }) => source).join("|") + ")(?!\\d|[./]\\d|-\\d+(?![\\d:]))",
  "g",
);
/** A state and its ZIP code, as in "MA 02134-1234", which may stand right beside other digits. "PH" is a label. */
const STATE_AND_ZIP = /(?<=\b(?:[A-OQ-Z][A-Z]|P[AR]),? )\d{5}[ -]\d{4}(?![\d-])/g;
const EXTENSION = /,? ?(?:x|ext\.?|extension) ?\d{1,6}\b/iy;
/** The bytes and the offset of a hex dump. */
const HEX_BEFORE = /(?:\b(?:[\da-f]{2}){1,4}:? +){2}$|\b[\da-f]{4,}: +$/i;
const HEX_AFTER = /^(?: +(?:[\da-f]{2}){1,2}\b){2}/i;
/** The most parts, between spaces or slashes, that one number has. */
const MOST_PARTS = 8;

/**
 * These words have other senses, as in "mobile views". They mean a phone only alone, or with a word that goes with one.
 */
const OTHER_SENSE =
  /\b(?:cell|mobile?|mob|ph|sms|handy|whatsapp) (?=[a-z])(?!n[or]s?\b|num|contact|home|work|office|primary|main|alt|raw|e164|intl|formatted)/gi;

/** Whether the name of a field or a column says that it holds phone numbers: "cell" does, and "cell_id" does not. */
export function namesPhones(name: string): boolean {
  const words = name.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ");
  return (IS_PHONE_WORD.test(words.replace(OTHER_SENSE, "")) ||
    /\b(?:call|contact)\w* ?(?:number|no)|^calle[re]$/i.test(words)) &&
    !namesOtherNumbers(name);
}

/** Whether a name ends in a word such as "id" or "date". */
export function namesOtherNumbers(name: string): boolean {
  return /(?:^|[^a-z])(?:ids?|date|time|timestamp|at|on|count|price|imei|serial|model|type)$/
    .test(name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase());
}

/** The phone numbers in a text. `isLabelled` says that the whole text stands under a label such as "Phone". */
export function findPhones(written: string, countries: readonly CountryCode[], isLabelled = false): Span[] {
  if (written.search(RUN) < 0) return [];
  const masked = ({ length }: string): string => "~".repeat(length);
  const text = written.replace(DATE_OR_TIME, masked).replace(STATE_AND_ZIP, masked);
  const isInPhoneColumn = phoneColumns(text);
  const found: Span[] = [];
  let labelledUpTo = -Infinity;
  for (const { index, 0: run } of text.matchAll(RUN)) {
    const before = text.slice(Math.max(0, index - 40), index);
    const goesOn = index - labelledUpTo < 8 && LIST_GAP.test(text.slice(labelledUpTo, index));
    const isPhone = isLabelled || goesOn || PHONE_LABEL.test(before) || isInPhoneColumn(index);
    const label = isPhone ? "phone" : OTHER_LABEL.test(before) ? "other" : undefined;
    for (const { start, end } of numbersIn(text, { start: index, end: index + run.length }, { label, countries })) {
      EXTENSION.lastIndex = end;
      found.push({ start, end: EXTENSION.test(text) ? EXTENSION.lastIndex : end });
      if (isPhone) labelledUpTo = found.at(-1)!.end;
    }
  }
  return found;
}

/** The phone numbers in a run of digits. Each starts and ends at a space, a slash or an end of the run. */
function numbersIn(text: string, run: Span, evidence: NumberContext): Span[] {
  const parts = Array.from(
    text.slice(run.start, run.end).matchAll(/(?:\(?\+ ?\(?|\()?\d(?:[^ /]*\d)?/g),
    ({ index, 0: { length } }) => ({ start: run.start + index, end: run.start + index + length }),
  );
  const isDump = HEX_BEFORE.test(text.slice(Math.max(0, run.start - 20), run.start)) ||
    HEX_AFTER.test(text.slice(run.end, run.end + 14));
  const found: Span[] = [];
  for (let first = 0; first < parts.length; first++) {
    const start = parts[first].start +
      (/^\([^)]*$/.test(text.slice(parts[first].start, parts[first].start + 8)) ? 1 : 0);
    const isFirst = first === 0 || found.at(-1)?.end === parts[first - 1].end;
    // As in a DOI or a URL's path.
    if (!isFirst && text[start - 1] === "/") continue;
    const here = isFirst ? evidence : { countries: evidence.countries };
    const candidates = parts.slice(first, first + MOST_PARTS).map(({ end }) => ({ start, end })).filter((span) => {
      const written = text.slice(span.start, span.end);
      // Groups of digits with only spaces between may be a table's row or a hex dump, so they must stand alone.
      const standsAlone = !isDump &&
        (span.end === run.end ? isFirst : first === 0 && /^ ?\/ | - /.test(text.substr(span.end, 3)));
      const isPlausible = here.label === "phone" || standsAlone || /^\(?\+|\) ?\d|\d[.-]\d+$/.test(written);
      return isPlausible && isApart(text, span) && isPhoneNumber(written, here);
    });
    // The longest is taken, unless a shorter one is complete: "+44 20 7946 0958 24 hours a day".
    const isComplete = ({ start, end }: Span): boolean =>
      /\d{3}\D{1,2}\d{3}[.-]\d{4}$/.test(text.slice(start, end)) || isWholeInternational(text.slice(start, end));
    const number = candidates.findLast(isComplete) ?? candidates.at(-1);
    if (!number) continue;
    found.push(number);
    while (parts[first].end < number.end) first++;
  }
  return found;
}

/** Whether digits are no part of a longer word, amount or code. */
function isApart(text: string, { start, end }: Span): boolean {
  const before = text.slice(Math.max(0, start - 12), start);
  const isJoined = /[\w$€£]$/.test(before) && !/[+(]/.test(text[start]) && !PHONE_LABEL.test(before);
  EXTENSION.lastIndex = end;
  const runsOn = /^(?![a-z]{4})(?:[\w%]|,\d{1,3}(?!\d|[ .-]\d))/.test(text.slice(end, end + 6)) &&
    !EXTENSION.test(text);
  return !isJoined && !runsOn;
}

/** Tells whether a place is in a table's column that is headed "Phone" or the like. It must be asked in order. */
function phoneColumns(text: string): (at: number) => boolean {
  const cells: Span[] = [];
  let header: boolean[] | undefined;
  let start = 0;
  for (const line of text.includes("\t") ? text.split("\n") : []) {
    const row = line.split("\t");
    // A table may have a title row above its header, or a second header further down.
    if (row.length < 2) header = undefined;
    else if (!header || !/\d{4}/.test(line)) {
      header = row.map((cell, column) => header?.[column] || (cell.length < 30 && namesPhones(cell)));
    }
    for (const [column, { length }] of row.entries()) {
      if (header?.[column]) cells.push({ start, end: start + length });
      start += length + 1;
    }
  }
  let next = 0;
  return (at) => {
    while (next < cells.length && cells[next].end <= at) next++;
    return next < cells.length && cells[next].start <= at;
  };
}
