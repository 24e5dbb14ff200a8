import * as z from "zod";
import { listOf, type Pattern, pattern } from "../../core/options.ts";
import { sentenceBounds } from "../../text/sentences.ts";
import { matcherOf } from "../patterns.ts";
import { SLOT } from "./template.ts";

/** A row of `repeats()`, as far as a recipe needs it. */
export interface ChosenRow {
  /** With `{…}` for each part that varies. */
  phrase: string;
  /** Without it, the phrase is chosen on every site. */
  site?: string;
  /** With `share`, it lowers the thresholds as far as the phrase needs to be found again. */
  pages?: number;
  /** Of the site's pages. */
  share?: number;
}

/** A row of `repeats()`, or a string or regular expression to find in a repeat. */
export type Choice = Pattern | ChosenRow;

const choice = z.union([
  pattern,
  z.object({
    phrase: z.string().min(1),
    site: z.string().optional(),
    pages: z.int().min(1).optional(),
    share: z.number().min(0).max(1).optional(),
  }),
]);

/** The schema of one {@link Choice} or several. It leaves out a row's other columns, and has one error for a whole list. */
export const choices: z.ZodType<Choice[]> = listOf(z.unknown()).transform((items, context) => {
  const checked = items.map((item) => choice.safeParse(item).data);
  if (!checked.includes(undefined)) return checked as Choice[];
  const message = 'must hold strings, regular expressions or rows from "await corpus.repeats().rows()"';
  context.issues.push({ code: "custom", message, input: items[checked.indexOf(undefined)] });
  return z.NEVER;
});

/** One repeat on one page. */
export interface Instance {
  /** As the page has it. */
  text: string;
  /** With slots where it varies. */
  phrase: string;
  /** The site of the page. */
  site: string;
}

/** Whether the choice is a row. */
export function isRow(chosen: Choice): chosen is ChosenRow {
  return typeof chosen === "object" && !(chosen instanceof RegExp);
}

/** Tells whether a repeat is among the choices. */
export function chooser(choices: readonly Choice[]): (instance: Instance) => boolean {
  const tests = choices.map(testOf);
  return (instance) => tests.some((test) => test(instance));
}

function testOf(chosen: Choice): (instance: Instance) => boolean {
  if (isRow(chosen)) {
    const phrases = withSentences(chosen.phrase);
    return (instance) => (chosen.site ?? instance.site) === instance.site && phrases.some((one) => fits(instance, one));
  }
  const alternatives = chosen instanceof RegExp ? [[chosen]] : withSentences(chosen).map(fixedParts);
  const matchers = alternatives.filter((parts) => parts.length > 0).map((parts) => parts.map(matcherOf));
  return ({ text }) => matchers.some((parts) => parts.every((part) => part.find(text)));
}

/** A phrase and each of its sentences, since a row joins the sentences that always stand together. */
function withSentences(phrase: string): string[] {
  const bounds = sentenceBounds({ text: phrase.replaceAll(SLOT, "Xxx") });
  const sentences = Array.from({ length: bounds.length / 2 }, (_, n) => phrase.slice(bounds[2 * n], bounds[2 * n + 1]));
  return [...new Set([phrase, ...sentences])];
}

function fixedParts(phrase: string): string[] {
  return phrase.split(SLOT).filter((part) => part.trim() !== "");
}

/** Whether a repeat has a row's phrase, or fills its slots. */
export function fits({ text, phrase }: Omit<Instance, "site">, chosen: string): boolean {
  const words = (written: string): string => written.replace(/[^\p{L}\p{N}]+/gu, "");
  if (!chosen.includes(SLOT)) return words(chosen) === words(phrase);
  // On a small site a slot may hold one value so often that some pages take it for fixed.
  const parts = chosen.split(SLOT);
  const isLike = phrase.includes(SLOT) || text.length <= chosen.length + 24 * (parts.length - 1);
  if (!isLike || !text.startsWith(parts[0]) || !text.endsWith(parts.at(-1)!)) return false;
  let reached = 0;
  return parts.every((part) => {
    const at = text.indexOf(part, reached);
    reached = at + part.length;
    return at >= 0;
  });
}
