/** Cuts a declared title, such as "Seal delays ferry | News | The Courier", at its separators. */
import { keyOf } from "../../text/letters.ts";

/** A stretch of a declared title: which stretch it is, its text, and its key. */
export type Part = [sign: string, value: string, key: string];

/** What usually stands between a title and the name of its site or section. */
export const SEPARATOR = / (?:[-–—·•»«›/~]|::|--|\/\/) | ?[|｜] ?|(?<=[\u4e00-\u9fff])[-_]/;
const AT_SEPARATOR = new RegExp(`(${SEPARATOR.source})`);
/** These also belong to titles, as in "Review: Emma (1815)", so they only ever cut off what is known to be the site's. */
const AT_ANY_SEPARATOR = new RegExp(`(${SEPARATOR.source}| ?: | (?=\\()| >>? (?<!<.*))`);

/** The pieces of a title at even places, with their separators between them. A `>` that closes a `<` is none. */
export function piecesOf(title: string): string[] {
  return title.split(AT_ANY_SEPARATOR);
}

/** The ways to cut the names of the site and its sections off a declared title. */
export function partsOf(title: string, isSiteName: (key: string) => boolean): Part[] {
  const all = piecesOf(title);
  let from = 0, to = all.length - 1;
  while (to > from && isSiteName(keyOf(all[to]))) to -= 2;
  while (from < to && isSiteName(keyOf(all[from]))) from += 2;
  const rest = all.slice(from, to + 1).join(""), isNamed = rest.length < title.length;
  const pieces = rest.split(AT_SEPARATOR), keys = pieces.map((piece, index) => index % 2 ? "" : keyOf(piece));
  const part = (sign: string, first: number, last: number): Part => [
    sign,
    pieces.slice(first, last + 1).join(""),
    keys.slice(first, last + 1).join(""),
  ];
  const last = pieces.length - 1, parts = [part(isNamed ? "without site" : last > 0 ? "whole" : "alone", 0, last)];
  if (last === 0) return parts;
  const longest = keys.indexOf(keys.reduce((a, b) => b.length > a.length ? b : a));
  const bar = pieces.findIndex((piece) => piece.includes("|"));
  parts.push(part("first", 0, 0), part("last", last, last), part("longest", longest, longest));
  if (!isNamed) parts.push(part("all but last", 0, last - 2));
  if (bar > 0) parts.push(part("before bar", 0, bar - 1));
  return parts;
}
