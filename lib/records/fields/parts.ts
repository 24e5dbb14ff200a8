// A template also writes within a text node: "by " before a name, or " / " between a publisher and a year.
import { type Region, stringRegion, textOf } from "../page/region.ts";
import { tokensOf } from "../page/tokens.ts";
import type { RuleStep } from "../steps/kind.ts";
import { runSteps } from "../steps/run.ts";
import type { FoundColumn } from "./columns.ts";
import { CONSTANT } from "../page/template.ts";

/** A column, and the word of the template that led up to its values. */
export interface ColumnPart extends FoundColumn {
  lead?: string;
  /** Whether its values are parts of another column's. */
  isPart?: boolean;
}

/** Marks that part two values wherever they stand, and marks that may also stand within one. */
const SEPARATORS = ["/", "|", "·", "•", ";"], WEAK_SEPARATORS = ["(", "[", "-", "–", ","];
const CLOSERS: Record<string, string> = { "(": ")", "[": "]" };
const LONGEST_LEAD = 4;
/** Fewer values than this may share a word or a mark by chance. */
const ENOUGH = 8;
/** The share of values that must have a sure separator. A part such as a year may be missing from the others. */
const MOST = 0.7;
const MAX_PARTS = 5;
/** The share of a column's values that must have several names, or a remark, for the column to be split. */
const SOME = 0.1;

function textsOf({ cells }: FoundColumn): string[] {
  return cells.flatMap((cell) => cell.slice(0, 1).map(textOf));
}

function followedBy(column: ColumnPart, steps: RuleStep[]): ColumnPart {
  const cells = column.cells.map((cell) => cell.flatMap((region) => runSteps(steps, region)).filter(textOf));
  return { ...column, rules: column.rules.map((rule) => [...rule, ...steps]), cells };
}

function isUsual<Item>(items: readonly Item[], test: (item: Item) => unknown): boolean {
  return items.filter(test).length >= CONSTANT * items.length;
}

/** The columns that one holds, once the template's own words and marks are taken out of its values. */
export function partsOf(column: FoundColumn): ColumnPart[] {
  if (column.kind === "prose" || column.kind === "list") return [column];
  const whole = column.kind === "subject" ? column : trimmed(column);
  const names = whole.kind === "text" && asNames(whole);
  if (names) return [names];
  const labelled = whole.kind === "text" && splitAtLabel(whole);
  if (labelled) return labelled.flatMap(partsOf);
  // A word may separate too, as in "Emma by Jane Austen" and "Gull Press in 1998".
  const texts = textsOf(whole), words = texts[0]?.match(/(?<= )\p{Ll}+(?= )/gu) ?? [];
  for (const mark of [...SEPARATORS, ...texts.length >= ENOUGH ? [...WEAK_SEPARATORS, ...words] : []]) {
    const parts = splitAt(whole, mark);
    if (parts.length < (/\p{L}/u.test(mark) ? 2 : 1)) continue;
    const isSure = SEPARATORS.includes(mark) && whole.kind === "text";
    return [...isSure ? [] : [whole], ...parts.flatMap(partsOf)];
  }
  // Some values have a remark that others lack, as in "Gull Press; 2nd edition".
  const mark = SEPARATORS.find((mark) =>
    texts.filter((text) => text.includes(`${mark} `)).length >= Math.max(2, SOME * texts.length)
  );
  return mark ? [whole, { ...followedBy(whole, [{ until: [[mark]] }]), kind: "text" }] : [whole];
}

/** A column without the words that lead up to nearly all its values, and the marks at either end. */
function trimmed(column: ColumnPart): ColumnPart {
  const tokens = column.cells.flat().map((region) => tokensOf(region).filter(({ element }) => !element));
  if (tokens.length === 0) return column;
  const isMark = (text = ""): boolean => /^[\p{P}|]$/u.test(text) && !/[#%]/.test(text);
  const [first, last] = [tokens[0][0].text, tokens[0].at(-1)!.text];
  if (isMark(first) && isUsual(tokens, (all) => all[0].text === first && all.length > 1)) {
    const closer = CLOSERS[first] ? [{ dropSuffix: [CLOSERS[first]] }] : [];
    return trimmed(followedBy(column, [{ dropPrefix: [first] }, ...closer]));
  }
  if (/^[.,;|:(/\-–·]$/.test(last) && isUsual(tokens, (all) => all.at(-1)!.text === last && all.length > 1)) {
    return trimmed(followedBy(column, [{ dropSuffix: [last] }]));
  }
  // Under a label, a word that all values share is a part of them, as the month is of a site's newest books.
  if (column.seed.label || column.lead) return column;
  const lead = leadOf(
    column,
    tokens.map((all) => all.slice(0, Math.min(LONGEST_LEAD, all.length - 1)).map(({ text }) => text.toLowerCase())),
  );
  return lead ? trimmed({ ...followedBy(column, [{ dropLead: lead }]), lead }) : column;
}

/** The last of the words that nearly all of a column's values start with, given the first tokens of each. */
function leadOf(column: ColumnPart, starts: readonly string[][]): string | undefined {
  // "By" is a lead whatever comes before it, as in "edited by".
  if (isUsual(starts, (texts) => texts.includes("by"))) return "by";
  const isDate = isUsual(textsOf(column), (text) => /^\p{L}+ (\d\d?, )?\d{4}$/u.test(text));
  if (starts.length < ENOUGH || isDate) return undefined;
  const end = starts[0].findIndex((word, at) =>
    !/^\p{L}+$/u.test(word) || !isUsual(starts, (texts) => texts[at] === word)
  );
  return starts[0].slice(0, end < 0 ? undefined : end).at(-1);
}

/** A column as a list, if its values are people's names with commas between. */
function asNames(column: ColumnPart): ColumnPart | undefined {
  const list = followedBy(column, [{ nth: 1 }, { split: ", " }, { split: " and " }]);
  const several = list.cells.filter(({ length }) => length > 1);
  const isName = (region: Region): boolean =>
    /^(\p{Lu}[\p{L}.'’-]*\s?){2,4}$/u.test(textOf(region).slice(0, 60)) && /\s/.test(textOf(region));
  const counts = new Set(list.cells.map(({ length }) => length).filter(Boolean));
  const isList = several.length >= SOME * list.cells.length && counts.size > 1 && isUsual(several.flat(), isName);
  return isList ? { ...list, kind: "list" } : undefined;
}

/** A column's values before and after a label that nearly all hold, as in "0141036141 ISBN-13: 9780141036144". */
function splitAtLabel(column: ColumnPart): ColumnPart[] | undefined {
  const texts = textsOf(column), lead = texts[0]?.match(/\s(\p{Lu}[\p{L}\d-]*(?: [\p{L}\d]+)?):\s/u)?.[1];
  if (!lead || !isUsual(texts, (text) => text.includes(` ${lead}:`))) return undefined;
  const landmark = tokensOf(stringRegion(`${lead}:`)).map(({ text }) => text);
  return [followedBy(column, [{ until: [landmark] }]), {
    ...followedBy(column, [{ after: [landmark] }]),
    lead,
    isPart: false,
  }];
}

/** The parts of a column's values, if nearly all have a mark between them the same number of times. */
function splitAt(column: ColumnPart, mark: string): ColumnPart[] {
  // A mark with no space beside it is within a value, as in "1/2" and "e-book".
  const apart = new RegExp(
    `${",;".includes(mark) ? "" : "\\s"}${RegExp.escape(mark)}${CLOSERS[mark] ? "" : "\\s"}`,
    "g",
  );
  const texts = textsOf(column), counts = texts.map((text) => text.match(apart)?.length ?? 0);
  const count = counts.toSorted((a, b) => a - b)[counts.length >> 1];
  if (
    !count || count >= MAX_PARTS ||
    counts.filter((own) => own >= count).length < (SEPARATORS.includes(mark) ? MOST : CONSTANT) * counts.length
  ) return [];
  // The comma of "June 1, 2010" parts nothing.
  if (mark === "," && isUsual(texts, (text) => /^[^,]*\d,/.test(text))) return [];
  // The first part is the likeliest to hold the mark by chance, so the others are counted from the end.
  return Array.from({ length: count + 1 }, (_, index) => {
    const steps: RuleStep[] = [
      ...index < count ? [{ beforeLast: Array(count - index).fill([mark]) }] : [],
      ...index > 0 ? [{ afterLast: [[mark]] }, ...CLOSERS[mark] ? [{ until: [[CLOSERS[mark]]] }] : []] : [],
    ];
    const part = followedBy(column, steps), rest = followedBy(column, [{ until: [[mark]] }]);
    // A name at the start is there even when a later part is not.
    if (index === 0 && isUsual(textsOf(part), (text) => /\p{L}/u.test(text) && !/\d/.test(text))) {
      part.rules.push(...rest.rules);
      part.cells = part.cells.map((cell, page) => cell.length > 0 ? cell : rest.cells[page]);
    }
    return { ...part, kind: "text" as const, isPart: true };
  }).filter((part) => new Set(textsOf(part)).size > 1);
}
