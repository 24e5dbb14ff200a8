// AutoSlog (Riloff, 1993): each labelled phrase fills in the first template that fits it, with its own trigger word.
import type { RuleStep } from "../../steps/kind.ts";
import type { Phrase } from "../../steps/phrases/phrases.ts";
import { reliability, type SlotExamples } from "./slots.ts";

/** The facts that each template asks for. With no parser, a phrase's neighbours stand for its role in the clause. */
const TEMPLATES = [
  // Speaker: <x>
  [/^before=:$/, /^label=\S+$/],
  // <x> seeks; <x> will speak
  [/^after=#(MD|VB[DZP])$/, /^nextVerb=/],
  // appointed <x>
  [/^before=#VB.?$/, /^lastVerb=/],
  // seeks a <x>; for a <x>
  [/^before=#DT$/, /^before2=/],
  // held in <x>
  [/^before=#(IN|TO)$/, /^lastVerb=/, /^before=\p{L}+$/u],
  // Anything else is triggered by the token before it, and the kind of the one before that.
  [/^kindBefore2=/],
];

/** One pattern for each filler. AutoSlog left the bad ones for a person to discard; here the labels do that. */
export function learnTriggers(slot: SlotExamples): RuleStep {
  const patterns = new Map([...slot.fillers].map(patternOf).map((pattern) => [pattern.join("\n"), pattern]));
  const tried = [...patterns.values()].map((pattern) => ({ pattern, trust: reliability(slot.test(pattern)) }));
  return {
    phrases: tried.filter(({ trust }) => trust > 0.5).sort((a, b) => b.trust - a.trust).map(({ pattern }) => pattern),
  };
}

function patternOf({ facts }: Phrase): string[] {
  const filled = (template: readonly RegExp[]): string[] =>
    template.flatMap((form) => facts.find((fact) => form.test(fact)) ?? []);
  const template = TEMPLATES.find((template) => filled(template).length === template.length)!;
  // The filler's coarse type stands for AutoSlog's semantic constraint, and fixes where the phrase ends.
  return filled([...template, /^looks=/]);
}
