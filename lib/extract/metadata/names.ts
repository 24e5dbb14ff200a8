import type { Span } from "../../core/span.ts";
import { daysIn } from "../../text/days.ts";
import { isCapitalised, isLowerCase, keyOf, tidy } from "../../text/letters.ts";

const BY = "by|von|par|por|door|av|af|di";
/** Words for "by" that mean something else in other languages. */
const ONLY_IN: Readonly<Record<string, RegExp>> = {
  par: /^fr/i,
  por: /^(?:es|pt)/i,
  door: /^nl/i,
  av: /^(?:sv|n[obn])/i,
  af: /^da/i,
  di: /^it/i,
};
const ROLE = "authors?|autor(?:in|en|a|e)?|auteure?|автор|作者|记者|text|interview|words";
const WORD = "[a-zà-ÿ]{2,16} ";

/** Every label holds this, and few other lines do. */
const PART_OF_LABEL = new RegExp(`\\b(?:${BY})\\b|${ROLE}`, "i");
const AT_START = new RegExp(
  `^(?:(?:${WORD}){0,3}?(${BY})(?: ?: ?|\\s|$)|(?:about the )?(?:${ROLE})(?: ?[:：]\\s?|\\n|$))`,
  "i",
);
const LATER = new RegExp(`(?:[\\d|•·,—–-] ?|[ap]m )(?:${WORD})?(?:(${BY}):? |(?:${ROLE})(?:: |：))`, "i");
const CREDIT_AT_END = /(?:\w+ (?:and|&) )?\w+ by:?\s*$/i;
/** "Photo by" and "Sort by" introduce no author. */
const OTHER_CREDIT =
  /photo|foto|image|bild|illustr|review|check|edit|translat|design|sort|filter|power|sponsor|shop|browse|sold|trusted|used/i;

/** The words in a line that introduce an author: "Written by" or "Autorin:", at its start or after a date or separator. */
export function labelIn(line: string, locale: string): Span | undefined {
  const match = PART_OF_LABEL.test(line) && (AT_START.exec(line) ?? LATER.exec(line));
  if (!match || OTHER_CREDIT.test(match[0]) || ONLY_IN[match[1]?.toLowerCase()]?.test(locale) === false) return;
  return { start: match.index, end: match.index + match[0].length };
}

/** Whether a text ends in a credit such as "Edited by", so that the name after it is not the author's. */
export function endsInOtherCredit(text: string): boolean {
  const credit = / by:?\s*$/i.test(text) ? CREDIT_AT_END.exec(text)?.[0] : undefined;
  return credit !== undefined && OTHER_CREDIT.test(credit) && !/writ/i.test(credit);
}

const AFTER_NAME =
  / [-–—/@] |[|•·(\n:]|\.? (?:on|am|um|in|at|[Uu]pdated|[Pp]ublished|[Pp]osted|Last|Reviewed|[Ee]dited)(?:[ :]|$)/;
const NOT_A_NAME =
  /https?|www\.|\S@|[{}<>=*?!]|^[\d\s.,]*$|^(?:admin(?:istrator)?|author|no author|name|unknown|anonymous|user|guest|null|undefined|updated|asked|sun|mon|tue|wed|thu|fri|sat)$/i;
const JOB =
  /, [^,]{0,40}(?:editor|correspondent|reporter|writer|columnist|director|founder|manager|officer|expert|analyst|specialist|contributor|redakteur|journalist|\bC[ETM]O\b).*/i;
const PARTICLE = /^(?:de|del|da|di|du|van|von|der|la|le|al|el|bin)$/;
/** What stands before the last name in a list. */
export const AND = /,? (?:and|und|et|y|e|&) /;
const BETWEEN_PEOPLE = new RegExp(`${AND.source}|[,;] `);

/** The name or names in a byline, without its label and whatever follows them. */
export function nameIn(byline: string, locale: string): string | undefined {
  const whole = byline.slice(0, 200).trim().replace(/^By(?=[A-Z][a-z])/, ""), label = labelIn(whole, locale);
  const line = whole.slice(label?.start === 0 ? label.end : 0).trim().split(AFTER_NAME, 1)[0];
  const name = tidy(line.slice(0, daysIn(line, locale)[0]?.start)).replace(JOB, "").replace(
    /^[@\s]+| (?:le|el|il|op|den|em) ?$|[\s,;–—-]+$/g,
    "",
  );
  if (name.length < 2 || name.length > 120 || NOT_A_NAME.test(name) || keyOf(name) === "") return undefined;
  if (/ by\b/i.test(name)) return undefined;
  const isProse =
    peopleIn(name).join(" ").split(" ").filter((word) => isLowerCase(word) && !PARTICLE.test(word)).length > 2;
  return isProse ? undefined : name;
}

/** The names in a list of them. */
export function peopleIn(names: string): string[] {
  return names.split(BETWEEN_PEOPLE);
}

/** Whether this looks like one person's name, in a script with capitals. */
export function isPerson(name: string): boolean {
  if (name.length > 50 || !isCapitalised(name) || /[\d,:;!?()|/&\n]/.test(name)) return false;
  const words = name.split(" ").filter((word) => !PARTICLE.test(word));
  return words.length >= 2 && words.filter((word) => !word.endsWith(".")).length <= 3 && words.every(isCapitalised);
}

/** The form of a name, in a word. */
export function shapeOf(name: string): string {
  if (isPerson(name)) return "person";
  if (!name.includes(" ")) return /^[A-Z][a-zà-ÿ]+$/.test(name) ? "word" : "handle";
  if (peopleIn(name).every(isPerson)) return "people";
  if (name.includes(",")) return "with comma";
  return name.split(" ").some(isLowerCase) ? "phrase" : "capitals";
}
