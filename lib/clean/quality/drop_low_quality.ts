import * as z from "zod";
import type { Cut } from "../../core/cuts.ts";
import type { Document } from "../../core/document.ts";
import { applyEdits } from "../../core/edits.ts";
import { type Documented, listOf } from "../../core/options.ts";
import { localStep, type Step } from "../../core/step.ts";
import { formatNumber } from "../../text/format.ts";
import { hashText } from "../../text/hash.ts";
import { type LanguageDetector, languageDetector } from "../../text/language.ts";
import { spanAt, type Verbatim, verbatimSpans } from "../../text/verbatim.ts";
import { C4, C4_LINES, type C4Options, CITATION } from "./c4.ts";
import { FINEWEB, type FineWebOptions } from "./fineweb.ts";
import { GOPHER, type GopherOptions } from "./gopher.ts";
import { type Lines, proseOf } from "./prose.ts";
import type { PageRule } from "./rule.ts";

/** A published set of quality rules. */
export type RuleSet = "gopher" | "c4" | "fineweb";

/** Options of `dropLowQuality()`. A rule that is given a limit applies even if its set is not among `rules`. */
export interface DropLowQualityOptions extends GopherOptions, C4Options, FineWebOptions {
  /** The sets of rules to apply. Default: all three. */
  rules?: RuleSet | readonly RuleSet[];
}

type Limit = number | boolean;

const SETS: Record<RuleSet, Record<string, { limit: Limit }>> = {
  gopher: GOPHER,
  c4: { ...C4_LINES, citations: { limit: true }, ...C4 },
  fineweb: FINEWEB,
};

const limit = z.custom<Limit>(
  (value) => value === false || (typeof value === "number" && value >= 0),
  "must be a number from 0, or false to turn the rule off",
);

// The type of each table of rules names its documented options, so these are the same.
const ruleOptions = Object.fromEntries<z.ZodType>(
  Object.values(SETS).flatMap((set) => Object.entries(set))
    .map(([name, rule]) => [name, (rule.limit === true ? z.boolean() : limit).optional()]),
) as Documented<GopherOptions & C4Options & FineWebOptions>["options"];

interface Settings {
  /** The limit of each rule that is on. */
  limits: Map<string, number>;
  detect: LanguageDetector;
}

function limitsOf(sets: readonly RuleSet[], given: Readonly<Record<string, unknown>>): Map<string, number> {
  const limits = new Map<string, number>();
  for (const [set, rules] of Object.entries(SETS)) {
    for (const [name, rule] of Object.entries(rules)) {
      // FineWeb found that this rule of C4's removes too much, and has a milder one in its place.
      const isOn = sets.includes(set as RuleSet) && !(name === "unpunctuatedLines" && sets.includes("fineweb"));
      const limit = given[name] ?? (isOn && rule.limit);
      if (limit !== false) limits.set(name, Number(limit));
    }
  }
  return limits;
}

function firstBroken<Input>(
  set: string,
  rules: Record<string, PageRule<Input>>,
  page: Input,
  limits: Settings["limits"],
): Cut | undefined {
  for (const name in rules) {
    const limit = limits.get(name);
    const figure = limit === undefined ? undefined : rules[name].measure(page, limit);
    if (limit === undefined || figure === undefined) continue;
    const isFloor = name.startsWith("min");
    if (isFloor ? figure >= limit : figure <= limit) continue;
    return { reason: `${set} ${name}`, detail: `${formatNumber(figure)} is ${isFloor ? "under" : "over"} ${limit}` };
  }
}

/** The text with each formula as one word of the same length, so that LaTeX's braces and signs break no rule. */
function withFormulasAsWords(text: string, verbatim: readonly Verbatim[]): string {
  const edits = verbatim.filter(({ kind }) => kind === "formula").map(({ start, end }) => {
    // The word is made from the formula, so that different formulas do not look like repeats.
    const word = `f${hashText(text, start, end)[0].toString(36)}`.slice(0, end - start);
    return { start, end, replacement: word.padStart(end - start) };
  });
  return edits.length > 0 ? applyEdits(text, edits) : text;
}

function cutsOf(document: Document, { limits, detect }: Settings): Cut[] {
  const verbatim = verbatimSpans(document);
  const page = proseOf(withFormulasAsWords(document.text, verbatim), detect);
  const broken = firstBroken("Gopher", GOPHER, page, limits);
  if (broken) return [broken];

  const cuts: Cut[] = [];
  const lineRules = Object.entries(C4_LINES).filter(([name]) => limits.has(name));
  const lines = page.lines.filter((line) => {
    const rule = lineRules.find(([name, { rejects }]) => rejects(line, limits.get(name)!, page));
    // A line of code or a formula stays, since the rest would be broken without it, but it does not count as prose.
    if (rule && !spanAt(verbatim, line.end - 1)?.isBlock) {
      cuts.push({ span: { start: line.start, end: line.end }, reason: `C4 ${rule[0]}` });
    }
    return !rule;
  });
  const left: Lines = { ...page, lines, text: lines.map(({ text }) => text).join("\n") };
  const brokenLater = firstBroken("C4", C4, left, limits) ?? firstBroken("FineWeb", FINEWEB, left, limits);
  if (brokenLater) return [brokenLater];
  for (const { index, 0: { length } } of limits.has("citations") ? page.text.matchAll(CITATION) : []) {
    const span = { start: index, end: index + length };
    if (!spanAt(verbatim, index)) cuts.push({ span, reason: "C4 citations", replacement: "" });
  }
  return cuts;
}

/** Judges a page by Gopher's rules, cuts lines by C4's, and judges what is left by C4's and FineWeb's. */
export const dropLowQuality: Step<DropLowQualityOptions> = localStep({
  name: "dropLowQuality",
  options: { rules: listOf(z.enum(["gopher", "c4", "fineweb"])).default(["gopher", "c4", "fineweb"]), ...ruleOptions },
  argument: "rules",
  before: ["tokenize"],
  prepare: async (options) => ({ limits: limitsOf(options.rules, options), detect: await languageDetector() }),
  apply: cutsOf,
});
